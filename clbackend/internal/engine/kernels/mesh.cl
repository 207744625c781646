// arg is (place of the blocks, blocks in a row, place of the points, background, the
// size beyond which that lies or else 0, reach, the kernel's own). A block is its
// first point, the points in a row and the shift. With WIDE set, pixels are Wide, and the
// background is a place.

// Returns a pixel's position, in 1024ths.
PX_INLINE int2 mesh_position(__global const int *data, int8 arg, __global const uint *shifts, int4 shifts_rect, int x, int y) {
    __global const int *block = data + arg.s0 + 3 * ((y >> 5) * arg.s1 + (x >> 5));
    const int across = block[1], k = block[2], within = (1 << k) - 1;
    __global const int2 *corner = (__global const int2 *)(data + arg.s2) + block[0] + ((y & 31) >> k) * across + ((x & 31) >> k);
    int2 p = corner[0];
    if (k > 0) {
        const int2 top = p + ((corner[1] - p) * (x & within) >> k);
        const int2 bottom = corner[across] + ((corner[across + 1] - corner[across]) * (x & within) >> k);
        p = top + ((bottom - top) * (y & within) >> k);
    }
    if (arg.s6 > 0) {
        const uint d = px_get(shifts, shifts_rect, x, y);
        p += (int2)(as_int(d << 16) >> 16, as_int(d) >> 16) * arg.s6 >> 5;
    }
    return p;
}

PX_INLINE uint4 mesh_tap(__global const uint *in, int4 in_rect, __global const int *data, int8 arg, px_curve curve, int x, int y) {
    const bool inside = arg.s4 == 0 || ((uint)x < (uint)arg.s4 && (uint)y < (uint)arg.s5);
#ifdef WIDE
    return inside ? as_uint4(get_wide(in, in_rect, x, px_clamp_y(in_rect, y), 0, curve)) : unpack_wide(as_uint2(vload2(0, data + arg.s3)));
#else
    return px_widen(inside ? px_get(in, in_rect, x, y) : as_uint(arg.s3), curve);
#endif
}

#ifdef WIDE
#define MESH_PUT(c) ((__global uint2 *)out)[px_index(out_rect, x, y)] = pack_wide(c)
#else
#define MESH_PUT(c) out[px_index(out_rect, x, y)] = px_colour((uint4)px_narrow(c, PX_CURVE), data, steps).x
#endif

// Its own argument is 512 to take the nearest pixel, or 0.
__kernel void mesh_bilinear(PX_PARAMETERS) {
    PX_ITEM(1, 1);
    int2 p = mesh_position(data, arg, other, other_rect, x, y);
    if (arg.s7 != 0) p = (p + arg.s7) & ~1023;
    const int2 q = (p + 2) >> 2;
    uint4 sum = 1u << 15;
#pragma unroll
    for (int k = 0; k < 4; k++) {
        const int wx = k & 1 ? q.x & 255 : 256 - (q.x & 255), wy = k >> 1 ? q.y & 255 : 256 - (q.y & 255);
        sum += (uint)(wx * wy) * mesh_tap(in, in_rect, data, arg, PX_CURVE, (q.x >> 8) + (k & 1), (q.y >> 8) + (k >> 1));
    }
    MESH_PUT(sum >> 16);
}

// Its own argument is the place of the weights.
__kernel void mesh_bicubic(PX_PARAMETERS) {
    PX_ITEM(1, 1);
    const int2 q = (mesh_position(data, arg, other, other_rect, x, y) + 2) >> 2;
    __global const short *weights = (__global const short *)(data + arg.s7);
    int4 sum = 1 << 12;
    for (int i = 0; i < 4; i++) {
        int4 column = 1 << 14;
#pragma unroll
        for (int j = 0; j < 4; j++)
            column += (int)weights[4 * (q.y & 255) + j] * as_int4(mesh_tap(in, in_rect, data, arg, PX_CURVE, (q.x >> 8) + i - 1, (q.y >> 8) + j - 1));
        sum += (int)weights[4 * (q.x & 255) + i] * (column >> 15);
    }
    uint4 c = as_uint4(max(sum >> 13, (int4)0));
    if (c.w > 65535u) c -= (c * (c.w - 65535u) + c.w / 2) / c.w;
    MESH_PUT(min(c, (uint4)65535u));
}
