// The output is luma, and the further buffers take chroma. All are bytes, of which a quad is a uint.
// arg is (place of the weights and biases of luma and chroma, log2 of a block's width, and of its height).

PX_INLINE int4 weighed(uint4 four, __global const int *data, int8 arg, int sample) {
    const int4 w = vload4(sample, data + arg.s0);
    return px_channel(four, 0) * w.x + px_channel(four, 1) * w.y + px_channel(four, 2) * w.z + w.w;
}

PX_INLINE uint bytes_of(int4 levels) { return px_pack(as_uint4(min(levels, (int4)255))); }

// Past the right edge of an odd width, the last pixel repeats.
PX_INLINE uint4 whole_blocks(__global const uint *p, int4 r, int x, int y) {
    const uint4 q = px_get_quad(p, r, x, y);
    return (uint4)(q.x, x + 1 < r.z ? q.y : q.x, q.z, x + 3 < r.z ? q.w : q.z);
}

#define PUT_LUMA                                        \
    PX_ITEM(4, 1);                                      \
    const uint4 above = whole_blocks(in, in_rect, x, y); \
    out[px_index(out_rect, x, y) >> 2] = bytes_of(weighed(above, data, arg, 0) >> BITS)

// Gives one sample for each of a quad's two blocks.
PX_INLINE int2 halved(uint4 above, uint4 below, __global const int *data, int8 arg, int sample) {
    const int4 down = weighed(above, data, arg, sample) + weighed(below, data, arg, sample);
    return (down.even + down.odd) >> (BITS + 2);
}

// A tile that starts or ends within a block has luma whose chroma is another tile's.
#define CHROMA_PLACE(left, count)                                                     \
    if ((y & arg.s2) || (left) + (count) <= first_rect.x || (left) >= first_rect.z) return; \
    const int place = px_index(first_rect, left, y >> arg.s2);                        \
    const uint4 below = whole_blocks(in, in_rect, x, y + arg.s2)

__kernel void to_luma(PX_PARAMETERS) { PUT_LUMA; }

__kernel void to_pairs(PX_PARAMETERS, __global uint *restrict first, const int4 first_rect) {
    PUT_LUMA;
    CHROMA_PLACE(x, 4);
    first[place >> 2] = bytes_of(((int4)(halved(above, below, data, arg, 1), halved(above, below, data, arg, 2))).xzyw);
}

__kernel void to_planes(PX_PARAMETERS, __global uint *restrict first, const int4 first_rect, __global uint *restrict second, const int4 second_rect) {
    PUT_LUMA;
    CHROMA_PLACE(x >> arg.s1, 4 >> arg.s1);
    if (arg.s1) {
        const uint both = bytes_of((int4)(halved(above, below, data, arg, 1), halved(above, below, data, arg, 2)));
        ((__global ushort *)first)[place >> 1] = (ushort)both;
        ((__global ushort *)second)[place >> 1] = (ushort)(both >> 16);
    } else {
        first[place >> 2] = bytes_of(weighed(above, data, arg, 1) >> BITS);
        second[place >> 2] = bytes_of(weighed(above, data, arg, 2) >> BITS);
    }
}
