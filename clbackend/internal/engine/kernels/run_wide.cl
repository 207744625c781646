// Wide pixels, or sums of them, with a vector for each channel.
typedef struct {
    intv r, g, b, a;
} channels;

#if LANES == 16
#define LOOK_UP(table, i) (intv)(FOUR_OF(table, i.s0123), FOUR_OF(table, i.s4567), FOUR_OF(table, i.s89ab), FOUR_OF(table, i.scdef))
#else
#define LOOK_UP(table, i) (intv)(FOUR_OF(table, i))
#endif
#define FOUR_OF(table, i) (int)(table)[i.x], (int)(table)[i.y], (int)(table)[i.z], (int)(table)[i.w]

PX_INLINE intv widen_colour(uintv p, int c, px_curve curve) {
    const intv level = channel(p, c);
    if (CURVED) return as_intv((as_uintv(LOOK_UP(curve, level)) * (p >> 24) + 127u) / 255u);
    return as_intv((as_uintv(level) * (65793u * (p >> 24)) + 32896u) >> 16);
}

PX_INLINE bool has_rows(int4 r, int x, int top, int rows) { return is_inside(r, x, x + LANES) && top >= r.y && top + rows <= r.w; }

PX_INLINE int stride(int4 r) { return px_index(r, r.x & ~3, r.y + 1); }

// An opaque Wide pixel is its bytes shifted left, and so is a sum of them.
PX_INLINE channels opaque_sums(intv r, intv g, intv b) {
    const channels sums = {r * 256, g * 256, b * 256, (intv)(PX_WIDE_ONE << 14)};
    return sums;
}

// Returns the sums of a vertical pass over any RGBA8 pixels, which starts at row top.
PX_INLINE channels widen_and_sum(__global const uint *in, int4 in_rect, int x, int top, __global const short *weights, int taps, px_curve curve) {
    channels sums = {(intv)0, (intv)0, (intv)0, (intv)0};
#pragma unroll 1
    for (int k = 0; k < taps; k++) {
        const uintv p = get_pixels(in, in_rect, x, top + k);
        const int weight = weights[k];
        sums.r += weight * widen_colour(p, 0, curve), sums.g += weight * widen_colour(p, 1, curve), sums.b += weight * widen_colour(p, 2, curve);
        sums.a += weight * (channel(p, 3) << 8);
    }
    return sums;
}

PX_INLINE intv rounded(intv sum) { return (sum + (1 << 13)) >> 14; }

// n / d for a quotient below 2^18. The float estimate is within one, and the remainder corrects it.
PX_INLINE intv quotient(uintv n, intv d) {
    const intv q = convert_intv(convert_floatv(n) * (1.0f / convert_floatv(d)));
    const intv rest = as_intv(n - as_uintv(q) * as_uintv(d));
    return q + (rest >> 31) - ((d - 1 - rest) >> 31);
}

PX_INLINE intv narrow_level(intv c) { return min((c + 128) >> 8, (intv)255); }

// Narrows a colour of opaque pixels.
PX_INLINE intv level_of(intv c, px_curve curve) {
    if (!CURVED) return narrow_level(c);
    const intv light = min(c, (intv)65535);
    return LOOK_UP((__global const uchar *)(curve + 256), light);
}

PX_INLINE intv unweigh(intv c, intv a, px_curve curve) {
    const intv divisor = max(a, (intv)128);
    if (CURVED) return level_of(quotient(as_uintv(min(c, 2 * a)) * (uint)PX_WIDE_ONE + as_uintv(a >> 1), divisor), curve);
    return min(quotient(as_uintv(255 * c + (a >> 1)), divisor), (intv)255);
}

PX_INLINE uintv narrow_opaque(channels c, px_curve curve) {
    return as_uintv(level_of(c.r, curve) | level_of(c.g, curve) << 8 | level_of(c.b, curve) << 16) | PX_ALPHA;
}

PX_INLINE uintv narrow(channels c, px_curve curve) {
    const intv colours = unweigh(c.r, c.a, curve) | unweigh(c.g, c.a, curve) << 8 | unweigh(c.b, c.a, curve) << 16;
    return as_uintv(colours & (c.a >= 128)) | as_uintv(narrow_level(c.a)) << 24;
}
