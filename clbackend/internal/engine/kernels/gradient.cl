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

// An item makes ROWS quads, one above the other. It finishes them all before
// the colour steps start, so that the two do not need registers at once.
__kernel void gradient(PX_PARAMETERS) {
    PX_ITEM(4, ROWS);
    uint4 quads[ROWS];
    sobel_row above = get_sobel_row(in, in_rect, x, y - 1), level = get_sobel_row(in, in_rect, x, y);
#pragma unroll
    for (int i = 0; i < ROWS; i++) {
        const sobel_row below = get_sobel_row(in, in_rect, x, y + i + 1);
        const int4 gx = above.across + 2 * level.across + below.across, gy = below.smooth - above.smooth;
        // Below 256 a whole number's root is at least 1/2048 from a half, four
        // times the 4 ulp that OpenCL allows sqrt, so the rounding is exact.
        const int4 root = convert_int4(sqrt(convert_float4(min(gx * gx + gy * gy, (int4)(255 * 255)))) + 0.5f);
        quads[i] = level.alpha | as_uint4(root) * 0x010101u;
        above = level, level = below;
    }
#pragma unroll 1
    for (int row = y; row < min(y + ROWS, out_rect.w); row++) {
        PX_PUT(x, row, quads[0]);
#pragma unroll
        for (int i = 1; i < ROWS; i++) quads[i - 1] = quads[i];
    }
}
