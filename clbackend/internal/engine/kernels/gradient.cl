// One row's part in the gradients of a quad.
typedef struct {
    int4 across, smooth;
    uint4 alpha;
} sobel_row;

PX_INLINE sobel_row get_sobel_row(__global const uint *in, int4 in_rect, int x, int y) {
    uint p[6];
    px_get_six(p, in, in_rect, x, y);
    const int4 centre = as_int4((uint4)(px_luma(p[1]), px_luma(p[2]), px_luma(p[3]), px_luma(p[4])));
    const int4 left = (int4)((int)px_luma(p[0]), centre.xyz), right = (int4)(centre.yzw, (int)px_luma(p[5]));
    const sobel_row row = {right - left, left + 2 * centre + right, (uint4)(p[1], p[2], p[3], p[4]) & PX_ALPHA};
    return row;
}

// An item goes down arg.s0 rows.
__kernel void gradient(PX_PARAMETERS) {
    PX_ITEM(4, arg.s0);
    sobel_row above = get_sobel_row(in, in_rect, x, y - 1), level = get_sobel_row(in, in_rect, x, y);
    for (int row = y; row < min(y + arg.s0, out_rect.w); row++) {
        const sobel_row below = get_sobel_row(in, in_rect, x, row + 1);
        const int4 gx = above.across + 2 * level.across + below.across, gy = below.smooth - above.smooth;
        // Below 256 a whole number's root is at least 1/2048 from a half, eight
        // times the 4 ulp that OpenCL allows sqrt, so the rounding is exact.
        const int4 root = convert_int4(sqrt(convert_float4(min(gx * gx + gy * gy, (int4)(255 * 255)))) + 0.5f);
        PX_PUT(x, row, level.alpha | as_uint4(root) * 0x010101u);
        above = level, level = below;
    }
}
