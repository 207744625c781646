// Each vector goes down ROWS rows, and keeps what the two before gave.
RUN_KERNEL void run_gradient(PX_PARAMETERS) {
    PX_RUN(SPAN, ROWS);
    EACH_VECTOR(x, left, right) {
        intv across_above = 0, across = 0, smooth_above = 0, smooth = 0;
        uintv alpha = 0;
#pragma unroll 1
        for (int row = y - 2; row < min(y + ROWS, out_rect.w); row++) {
            const uintv p = get_pixels(in, in_rect, x, row + 1);
            const intv centre = PX_LUMA_OF(channel(p, 0), channel(p, 1), channel(p, 2));
            const intv before = PREPEND((int)px_luma(px_get(in, in_rect, x - 1, row + 1)), centre);
            const intv after = APPEND(centre, (int)px_luma(px_get(in, in_rect, x + LANES, row + 1)));
            const intv across_below = after - before, smooth_below = before + 2 * centre + after;
            if (row >= y) {
                const floatv gx = convert_floatv(across_above + 2 * across + across_below), gy = convert_floatv(smooth_below - smooth_above);
                // The squares are whole numbers below 2^24, and gradient.cl says why the root is exact.
                const intv root = min(convert_intv(sqrt(gx * gx + gy * gy) + 0.5f), (intv)255);
                PUT_PIXELS(x, row, alpha | as_uintv(root) * 0x010101u);
            }
            across_above = across, across = across_below, smooth_above = smooth, smooth = smooth_below;
            alpha = p & PX_ALPHA;
        }
    }
}
