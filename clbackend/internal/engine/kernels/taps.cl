// arg is (offsets into in, offsets into other, place of the offsets, ...).

#define OFFSETS ((__global const int2 *)(data + arg.s2))

PX_INLINE uint4 wide_at(__global const uint *p, int4 r, int x, int y) {
    return as_uint4(get_wide(p, r, x, px_clamp_y(r, y), 0, 0));
}

// arg.s3 is the place of the weights.
__kernel void taps(PX_PARAMETERS) {
    PX_ITEM(1, 1);
    __global const short *weights = (__global const short *)(data + arg.s3);
    uint4 sum = 1u << 13;
    for (int k = 0; k < arg.s0; k++) sum += (uint)weights[k] * wide_at(in, in_rect, x + OFFSETS[k].x, y + OFFSETS[k].y);
    for (int k = arg.s0; k < arg.s0 + arg.s1; k++) sum += (uint)weights[k] * wide_at(other, other_rect, x + OFFSETS[k].x, y + OFFSETS[k].y);
    ((__global uint2 *)out)[px_index(out_rect, x, y)] = pack_wide(sum >> 14);
}

PX_INLINE uint4 lesser(uint4 least, uint p, uint flip) {
    return min(least, (uint4)((p & PX_ALPHA ? p : 0u) ^ flip) & (uint4)(0xffu, 0xff00u, 0xff0000u, PX_ALPHA));
}

// arg.s3 is all ones for the maximum, which is the negative's minimum.
__kernel void morph(PX_PARAMETERS) {
    PX_ITEM(1, 1);
    const uint flip = as_uint(arg.s3);
    uint4 least = 0xffffffffu;
    for (int k = 0; k < arg.s0; k++) least = lesser(least, px_get(in, in_rect, x + OFFSETS[k].x, y + OFFSETS[k].y), flip);
    for (int k = arg.s0; k < arg.s0 + arg.s1; k++) least = lesser(least, px_get(other, other_rect, x + OFFSETS[k].x, y + OFFSETS[k].y), flip);
    out[px_index(out_rect, x, y)] = px_colour((uint4)((least.x | least.y | least.z | least.w) ^ flip), data, steps).x;
}
