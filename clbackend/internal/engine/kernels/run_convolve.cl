// This is widen_and_sum, with a shortcut for opaque pixels away from the edges: the two
// that share a weight are added first, red and blue at once.
PX_INLINE channels fold_down(__global const uint *in, int4 in_rect, int x, int y, __global const short *weights, int taps) {
    const int radius = taps / 2;
    if (has_rows(in_rect, x, y - radius, taps)) {
        __global const uint *above = in + px_index(in_rect, x, y - radius), *below = in + px_index(in_rect, x, y + radius);
        uintv all = GET(__global, in + px_index(in_rect, x, y));
        const int centre = weights[radius];
        intv r = centre * channel(all, 0), g = centre * channel(all, 1), b = centre * channel(all, 2);
#pragma unroll 1
        for (int k = 0; k < radius; k++, above += stride(in_rect), below -= stride(in_rect)) {
            const uintv p = GET(__global, above), q = GET(__global, below), rb = (p & 0xff00ffu) + (q & 0xff00ffu);
            const int weight = weights[k];
            r += weight * as_intv(rb & 0x1ffu), g += weight * (channel(p, 1) + channel(q, 1)), b += weight * as_intv(rb >> 16);
            all &= p & q;
        }
        if (common_bits(all) >= PX_ALPHA) return opaque_sums(r, g, b);
    }
    return widen_and_sum(in, in_rect, x, y - radius, weights, taps, 0);
}

#define KEEP(plane, sum) STORE(__local, int, LANES, plane + i, rounded(sum))
#define AT(plane, k) LOAD(__local, int, LANES, plane + (i + (k)))
#define PAIR(plane, k) (AT(plane, -(k)) + AT(plane, k))

// Widen, a vertical and a horizontal convolution, and Narrow, with no curve. No weight is
// negative, so nothing needs a clamp. arg is (taps, place of the weights) for each in turn. The
// row between them is small enough to stay in the cache, which is all that local memory is here.
RUN_KERNEL void run_convolve(PX_PARAMETERS) {
    __local intv planes[4][SPAN / LANES];
    __local int *r = (__local int *)planes[0], *g = r + SPAN, *b = g + SPAN, *a = b + SPAN;
    PX_RUN(SPAN - 2 * MARGIN, 1);
    const int radius = arg.s2 / 2, reach = (radius + LANES - 1) & -LANES;
    EACH_VECTOR(x, left - reach, right + reach) {
        const channels sums = fold_down(in, in_rect, x, y, (__global const short *)(data + arg.s1), arg.s0);
        const int i = x - left + MARGIN;
        KEEP(r, sums.r), KEEP(g, sums.g), KEEP(b, sums.b), KEEP(a, sums.a);
    }
#if TEAM > 1
    barrier(CLK_LOCAL_MEM_FENCE);
#endif

    __global const short *weights = (__global const short *)(data + arg.s3) + radius;
    EACH_VECTOR(x, left, right) {
        const int i = x - left + MARGIN, centre = weights[0];
        channels c = {centre * AT(r, 0), centre * AT(g, 0), centre * AT(b, 0), AT(a, 0)};
#pragma unroll 1
        for (int k = 1; k <= radius; k++) {
            const int weight = weights[k];
            c.r += weight * PAIR(r, k), c.g += weight * PAIR(g, k), c.b += weight * PAIR(b, k);
        }
        c.r = rounded(c.r), c.g = rounded(c.g), c.b = rounded(c.b);
        intv alphas = c.a;
#pragma unroll 1
        for (int k = LANES; k <= reach; k += LANES) alphas &= AT(a, -k) & AT(a, k);
        uintv pixels = narrow_opaque(c, 0);
        if (common_bits(as_uintv(alphas)) != PX_WIDE_ONE) { // no alpha exceeds it
            c.a *= centre;
#pragma unroll 1
            for (int k = 1; k <= radius; k++) c.a += (int)weights[k] * PAIR(a, k);
            c.a = rounded(c.a);
            pixels = narrow(c, 0);
        }
        PUT_PIXELS(x, y, pixels);
    }
}
