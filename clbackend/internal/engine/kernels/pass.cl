// Where alpha overshoots, the colours come down with it.
PX_INLINE uint4 round_sum(int4 sum) {
    uint4 c = as_uint4(max(sum >> 14, (int4)0));
    if (c.w > 65535u) c -= (c * (c.w - 65535u) + (c.w >> 1)) / c.w;
    return min(c, (uint4)65535u);
}

__kernel void pass_vertical(PX_PARAMETERS) {
    PX_ITEM(4, 1);
    __global const short *weights = WEIGHTS(y);
    const int start = START(y);
    int4 sums[4] = {(int4)(1 << 13), (int4)(1 << 13), (int4)(1 << 13), (int4)(1 << 13)};
    for (int k = 0; k < TAPS; k++) add_quad(sums, weights[k], in, in_rect, x, start + k, WIDENS);
    const uint4 four[4] = {round_sum(sums[0]), round_sum(sums[1]), round_sum(sums[2]), round_sum(sums[3])};
    PUT_WIDE(x, y, four);
}

// One pixel an item, so that neighbouring items read neighbouring pixels.
__kernel void pass_horizontal(PX_PARAMETERS) {
    PX_ITEM(1, 1);
    if (x < out_rect.x) return;
    __global const short *weights = WEIGHTS(x);
    const int start = START(x), i = px_index(out_rect, x, y);
    int4 sum = (int4)(1 << 13);
    for (int k = 0; k < TAPS; k++) sum += (int)weights[k] * get_wide(in, in_rect, start + k, y, WIDENS);
    if (arg.s7) out[i] = px_colour((uint4)NARROW(round_sum(sum)), data, steps).x;
    else ((__global uint2 *)out)[i] = pack_wide(round_sum(sum));
}
