// Where alpha overshoots, the colours come down with it.
PX_INLINE intv lessen(intv c, intv a) {
    const intv excess = max(a - 65535, (intv)0);
    return c - quotient(as_uintv(c) * as_uintv(excess) + as_uintv(a >> 1), max(a, (intv)1));
}

PX_INLINE intv at_least_0(intv c) { return max(c, (intv)0); }

PX_INLINE uintv wide_level(intv c) { return as_uintv(min(c, (intv)65535)); }

// Rounds a pass's sums and writes them, through a Narrow if narrows is set.
PX_INLINE void put_sums(__global uint *out, int4 out_rect, int x, int y, channels sums, int narrows, __global const int *data, int4 steps) {
    channels c = {at_least_0(rounded(sums.r)), at_least_0(rounded(sums.g)), at_least_0(rounded(sums.b)), at_least_0(rounded(sums.a))};
    const bool opaque = common_bits(as_uintv(c.a == PX_WIDE_ONE));
    if (!opaque && !common_bits(as_uintv(c.a <= 65535))) c.r = lessen(c.r, c.a), c.g = lessen(c.g, c.a), c.b = lessen(c.b, c.a);
    if (narrows) {
        uintv pixels = narrow_opaque(c, PX_CURVE);
        if (!opaque) {
            const channels clamped = {as_intv(wide_level(c.r)), as_intv(wide_level(c.g)), as_intv(wide_level(c.b)), as_intv(wide_level(c.a))};
            pixels = narrow(clamped, PX_CURVE);
        }
        PUT_PIXELS(x, y, pixels);
        return;
    }
    const uintv rg = wide_level(c.r) | wide_level(c.g) << 16, ba = wide_level(c.b) | wide_level(c.a) << 16;
    uintv first = 0, second = 0;
    first.even = rg.lo, first.odd = ba.lo, second.even = rg.hi, second.odd = ba.hi;
    __global uint *p = out + 2 * px_index(out_rect, x, y);
    if (LANES == 4 || x + LANES <= out_rect.z) {
        SET(__global, p, first), SET(__global, p + LANES, second);
        return;
    }
    uint edge[2 * LANES];
    SET(__private, edge, first), SET(__private, edge + LANES, second);
#pragma unroll 1
    for (int i = 0; i < 2 * (out_rect.z - x); i++) p[i] = edge[i];
}

#define PUT_SUMS(x, y, sums) put_sums(out, out_rect, x, y, sums, arg.s7, data, steps)

// Parts channels that alternate, in each half of a vector's pixels.
PX_INLINE channels part(intv rb, intv ga, intv rb2, intv ga2) {
    const channels c = {(intv)(rb.even, rb2.even), (intv)(ga.even, ga2.even), (intv)(rb.odd, rb2.odd), (intv)(ga.odd, ga2.odd)};
    return c;
}

// Returns the sums of a vertical pass over Wide pixels, from the start of a quad. What lies
// outside the rectangle is junk. A word has two channels, which are parted only at the end.
PX_INLINE channels sum_wide(__global const uint *in, int4 r, int x, int top, __global const short *weights, int taps) {
    uintv words = 0, high = 0, words2 = 0, high2 = 0;
    __global const uint *column = in + 2 * px_index(r, x, r.y);
#pragma unroll 1
    for (int k = 0; k < taps; k++) {
        __global const uint *p = column + 2 * stride(r) * (px_clamp_y(r, top + k) - r.y);
        uintv first, second;
        if (LANES == 4 || x + LANES <= r.z) {
            first = GET(__global, p), second = GET(__global, p + LANES);
        } else {
            uint edge[2 * LANES];
#pragma unroll 1
            for (int i = 0; i < 2 * LANES; i++) edge[i] = p[min(i, 2 * (r.z - x) - 1)];
            first = GET(__private, edge), second = GET(__private, edge + LANES);
        }
        const uint weight = (uint)weights[k];
        words += weight * first, high += weight * (first >> 16), words2 += weight * second, high2 += weight * (second >> 16);
    }
    return part(as_intv(words - (high << 16)), as_intv(high), as_intv(words2 - (high2 << 16)), as_intv(high2));
}

// This is widen_and_sum, with a shortcut for opaque pixels away from the edges.
PX_INLINE channels sum_down(__global const uint *in, int4 in_rect, int x, int top, __global const short *weights, int taps, px_curve curve) {
    if (!CURVED && has_rows(in_rect, x, top, taps)) {
        __global const uint *row = in + px_index(in_rect, x, top);
        intv r = 0, g = 0, b = 0;
        uintv all = PX_ALPHA;
#pragma unroll 1
        for (int k = 0; k < taps; k++, row += stride(in_rect)) {
            const uintv p = GET(__global, row);
            const int weight = weights[k];
            r += weight * channel(p, 0), g += weight * channel(p, 1), b += weight * channel(p, 2);
            all &= p;
        }
        if (common_bits(all) == PX_ALPHA) return opaque_sums(r, g, b);
    }
    return widen_and_sum(in, in_rect, x, top, weights, taps, curve);
}

RUN_KERNEL void run_vertical(PX_PARAMETERS) {
    PX_RUN(SPAN, 1);
    __global const short *weights = WEIGHTS(y);
    const int start = START(y);
    EACH_VECTOR(x, left, right) {
        channels sums;
        if (arg.s6) sums = sum_down(in, in_rect, x, start, weights, TAPS, PX_CURVE);
        else sums = sum_wide(in, in_rect, x, start, weights, TAPS);
        PUT_SUMS(x, y, sums);
    }
}

// Returns the sums of one pixel, from a row of Wide ones. Away from the edges it takes four taps at once.
PX_INLINE int4 sum_along(__global const ushort *in, int4 r, int row, int start, __global const short *weights, int taps) {
    int4 sum = 0;
    int k = 0;
    if (is_inside(r, start, start + taps)) {
        int16 sums = 0;
#pragma unroll 1
        for (; k + 4 <= taps; k += 4) {
            const int4 four = convert_int4(LOAD(__global, short, 4, weights + k));
            sums += four.s0000111122223333 * convert_int16(LOAD(__global, ushort, 16, in + 4 * (row + start + k)));
        }
        sum = (sums.lo + sums.hi).lo + (sums.lo + sums.hi).hi;
    }
#pragma unroll 1
    for (; k < taps; k++) sum += (int)weights[k] * convert_int4(((__global const ushort4 *)in)[row + px_clamp_x(r, start + k)]);
    return sum;
}

// It takes in no Widen, which it would repeat for every tap.
RUN_KERNEL void run_horizontal(PX_PARAMETERS) {
    PX_RUN(SPAN, 1);
    EACH_VECTOR(x, left, right) {
        union {
            int4 pixels[LANES];
            intv vectors[4];
        } each;
#if LANES > 4
#pragma unroll 1
#else
#pragma unroll
#endif
        for (int i = 0; i < LANES; i++) {
            const int column = px_clamp_x(out_rect, x + i);
            each.pixels[i] = sum_along((__global const ushort *)in, in_rect, px_index(in_rect, 0, y), START(column), WEIGHTS(column), TAPS);
        }
        const intv p = each.vectors[0], q = each.vectors[1], r = each.vectors[2], s = each.vectors[3];
        PUT_SUMS(x, y, part((intv)(p.even, q.even), (intv)(p.odd, q.odd), (intv)(r.even, s.even), (intv)(r.odd, s.odd)));
    }
}
