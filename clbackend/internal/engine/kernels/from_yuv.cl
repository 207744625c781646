// A buffer of bytes is padded to quads as any other is, so a quad of them is a uint.
// arg is (the op.FromWeights, log2 of a block's width, and of its height), and Cb comes first
// unless the kernel says otherwise.

PX_INLINE int4 bytes_at(__global const uint *p, int4 r, int x, int y) {
    return as_int4(px_unpack(p[px_index(r, x, y) >> 2]));
}

#define TERM(v, weight) ((((v) - 128) * (weight) + 64) >> 7)

PX_INLINE uint4 from_yuv(int4 luma, int4 cb, int4 cr, int8 w) {
    const int4 l = TERM(luma, w.s0) + w.s1;
    const int4 r = l + TERM(cr, w.s2), g = l + TERM(cb, w.s3) + TERM(cr, w.s4), b = l + TERM(cb, w.s5);
    return px_join(px_level(r >> 6), px_level(g >> 6), px_level(b >> 6)) | PX_ALPHA;
}

#define PUT_YUV(cb, cr) PX_PUT(x, y, from_yuv(bytes_at(in, in_rect, x, y), cb, cr, arg))

__kernel void from_luma(PX_PARAMETERS) {
    PX_ITEM(4, 1);
    PUT_YUV((int4)128, (int4)128);
}

// In place of the width, arg has whether Cr is first.
__kernel void from_pairs(PX_PARAMETERS) {
    PX_ITEM(4, 1);
    const int4 pairs = bytes_at(other, other_rect, x, y >> arg.s7);
    PUT_YUV(arg.s6 ? pairs.yyww : pairs.xxzz, arg.s6 ? pairs.xxzz : pairs.yyww);
}

PX_INLINE int4 chroma_at(__global const uint *p, int4 r, int x, int y, int8 arg) {
    const int4 four = bytes_at(p, r, x >> arg.s6, y >> arg.s7);
    return !arg.s6 ? four : x & 4 ? four.zzww : four.xxyy;
}

__kernel void from_planes(PX_PARAMETERS, __global const uint *restrict cr, const int4 cr_rect) {
    PX_ITEM(4, 1);
    PUT_YUV(chroma_at(other, other_rect, x, y, arg), chroma_at(cr, cr_rect, x, y, arg));
}
