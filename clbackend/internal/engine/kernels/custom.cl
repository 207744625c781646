// What a filter's own source may use, and the kernel that calls it. That source
// follows this file.

typedef struct {
    __global const uint *px_pixels;
    int4 px_rect;
    int px_x, px_y, px_halo;
} window;

PX_INLINE uchar4 at(const window *in, int dx, int dy) {
    const int h = in->px_halo;
    return as_uchar4(px_get(in->px_pixels, in->px_rect, in->px_x + min(max(dx, -h), h), in->px_y + min(max(dy, -h), h)));
}

uchar4 pixel(const window *in, int x, int y, __global const int *args);

// arg is (halo, place of the filter's arguments).
__kernel void px_custom(PX_PARAMETERS) {
    PX_ITEM(4, 1);
    uint4 four = 0;
#pragma unroll 1
    for (int k = 0; k < 4; k++) {
        const window around = {in, in_rect, px_clamp_x(out_rect, x + k), y, arg.s0};
        four = (uint4)(four.yzw, as_uint(pixel(&around, around.px_x, y, data + arg.s1)));
    }
    PX_PUT(x, y, four);
}
