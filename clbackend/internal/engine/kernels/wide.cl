// Reading and writing for the one-dimensional primitives, which take in a Widen
// before them (if arg.s6 is set) and a Narrow after them (arg.s7).

#define WIDENS arg.s6, PX_CURVE
#define NARROW(c) px_narrow(c, PX_CURVE)
#define PUT_WIDE(x, y, four)                                                                               \
    if (arg.s7) PX_PUT(x, y, (uint4)(NARROW(four[0]), NARROW(four[1]), NARROW(four[2]), NARROW(four[3]))); \
    else put_wide(out, px_index(out_rect, x, y), four)

PX_INLINE uint4 unpack_wide(uint2 p) { return (uint4)(p.x & 0xffffu, p.x >> 16, p.y & 0xffffu, p.y >> 16); }

PX_INLINE uint2 pack_wide(uint4 c) { return c.xz | c.yw << 16; }

PX_INLINE int4 get_wide(__global const uint *p, int4 r, int x, int y, int widens, px_curve curve) {
    const int i = px_index(r, px_clamp_x(r, x), y);
    return as_int4(widens ? px_widen(p[i], curve) : unpack_wide(((__global const uint2 *)p)[i]));
}

// Adds a quad times a weight to four sums.
PX_INLINE void add_quad(int4 *sums, int weight, __global const uint *p, int4 r, int x, int y, int widens, px_curve curve) {
    const int i = px_index(r, x, px_clamp_y(r, y)) >> 2;
    if (!widens) {
        const uint4 a = ((__global const uint4 *)p)[2 * i], b = ((__global const uint4 *)p)[2 * i + 1];
        sums[0] += weight * as_int4(unpack_wide(a.xy));
        sums[1] += weight * as_int4(unpack_wide(a.zw));
        sums[2] += weight * as_int4(unpack_wide(b.xy));
        sums[3] += weight * as_int4(unpack_wide(b.zw));
        return;
    }
    const uint4 q = ((__global const uint4 *)p)[i];
    const uint pixels[4] = {q.x, q.y, q.z, q.w};
    if ((q.x & q.y & q.z & q.w) >= PX_ALPHA) {
#pragma unroll
        for (int k = 0; k < 4; k++)
            sums[k] += CURVED ? weight * as_int4(px_widen_opaque(pixels[k], curve)) : (weight * 256) * as_int4(px_unpack(pixels[k] | PX_ALPHA));
    } else {
#pragma unroll
        for (int k = 0; k < 4; k++) sums[k] += weight * as_int4(px_widen(pixels[k], curve));
    }
}

PX_INLINE void put_wide(__global uint *p, int index, const uint4 *four) {
    ((__global uint4 *)p)[index >> 1] = (uint4)(pack_wide(four[0]), pack_wide(four[1]));
    ((__global uint4 *)p)[(index >> 1) + 1] = (uint4)(pack_wide(four[2]), pack_wide(four[3]));
}
