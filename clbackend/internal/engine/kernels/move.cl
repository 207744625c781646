// Kernels that only move pixels. With DEEP set those have eight bytes, and no colour steps follow.

#ifdef DEEP
typedef uint2 px_pixel;
#define PX_PUT_FOUR(x, y, p) ((__global uint8 *)out)[px_index(out_rect, x, y) >> 2] = (uint8)(p[0], p[1], p[2], p[3])
// Times 257, a level is the same in either byte order.
#define PX_BACKGROUND(p) (257u * (px_unpack(p).xz | px_unpack(p).yw << 16))
#else
typedef uint px_pixel;
#define PX_PUT_FOUR(x, y, p) PX_PUT(x, y, (uint4)(p[0], p[1], p[2], p[3]))
#define PX_BACKGROUND(p) (p)
#endif

PX_INLINE px_pixel get_pixel(__global const uint *p, int4 r, int x, int y) {
    return ((__global const px_pixel *)p)[px_index(r, px_clamp_x(r, x), px_clamp_y(r, y))];
}

// arg is (place of X, place of Y, transpose).
__kernel void remap(PX_PARAMETERS) {
    PX_ITEM(4, 1);
    const int line = data[arg.s1 + y];
    px_pixel p[4];
#pragma unroll
    for (int k = 0; k < 4; k++) {
        const int index = data[arg.s0 + px_clamp_x(out_rect, x + k)];
        p[k] = get_pixel(in, in_rect, arg.s2 ? line : index, arg.s2 ? index : line);
    }
    PX_PUT_FOUR(x, y, p);
}

// arg is (the input's corner, its size, background).
__kernel void pad(PX_PARAMETERS) {
    PX_ITEM(4, 1);
    const int sy = y - arg.s1;
    px_pixel p[4];
#pragma unroll
    for (int k = 0; k < 4; k++) {
        const int sx = x + k - arg.s0;
        p[k] = (uint)sx < (uint)arg.s2 && (uint)sy < (uint)arg.s3 ? get_pixel(in, in_rect, sx, sy) : PX_BACKGROUND(as_uint(arg.s4));
    }
    PX_PUT_FOUR(x, y, p);
}

// arg is the box. Where the tile misses it, the other buffer holds nothing.
__kernel void patch(PX_PARAMETERS) {
    PX_ITEM(4, 1);
    const int2 low = max(arg.s01, other_rect.xy), high = min(arg.s23, other_rect.zw);
    px_pixel p[4];
#pragma unroll
    for (int k = 0; k < 4; k++)
        p[k] = x + k >= low.x && x + k < high.x && y >= low.y && y < high.y ? get_pixel(other, other_rect, x + k, y) : get_pixel(in, in_rect, x + k, y);
    PX_PUT_FOUR(x, y, p);
}
