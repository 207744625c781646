PX_INLINE uint unpremultiplied(uint p) {
    const int a = (int)(p >> 24);
    if (a == 0) return 0;
    const int4 n = 255 * as_int4(px_unpack(p)) + (a >> 1);
    const float reciprocal = 1.0f / (float)a;
    return px_pack((uint4)(px_quotient(n.x, a, reciprocal), px_quotient(n.y, a, reciprocal), px_quotient(n.z, a, reciprocal), a));
}

// Divides by 255 as ((n + 128)·257) >> 16.
#define WEIGHED(c) ((px_channel(p, c) * px_channel(p, 3) + 128) * 257 >> 16)

// arg is (the op.Repack).
__kernel void repack(PX_PARAMETERS) {
    PX_ITEM(4, 1);
    uint4 p = px_get_quad(in, in_rect, x, y);
    if (arg.s0 == SWAP) {
        p = (p & 0xff00ff00u) | (p >> 16 & 255u) | (p & 255u) << 16;
    } else if (arg.s0 == PREMULTIPLY) {
        p = px_join(WEIGHED(0), WEIGHED(1), WEIGHED(2)) | (p & PX_ALPHA);
    } else if ((p.x & p.y & p.z & p.w) < PX_ALPHA) {
        p = (uint4)(unpremultiplied(p.x), unpremultiplied(p.y), unpremultiplied(p.z), unpremultiplied(p.w));
    }
    PX_PUT(x, y, p);
}
