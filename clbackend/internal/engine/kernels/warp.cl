// arg is (place of the columns, place of the rows, background, the input's size).
__kernel void warp(PX_PARAMETERS) {
    PX_ITEM(1, 1);
    const int2 q = (vload2(x, data + arg.s0) + vload2(y, data + arg.s1) + 2) >> 2;
    uint4 sum = 1u << 15;
#pragma unroll
    for (int k = 0; k < 4; k++) {
        const int sx = (q.x >> 8) + (k & 1), sy = (q.y >> 8) + (k >> 1);
        const int wx = k & 1 ? q.x & 255 : 256 - (q.x & 255), wy = k >> 1 ? q.y & 255 : 256 - (q.y & 255);
        const bool inside = (uint)sx < (uint)arg.s3 && (uint)sy < (uint)arg.s4;
        sum += (uint)(wx * wy) * px_widen(inside ? px_get(in, in_rect, sx, sy) : as_uint(arg.s2), PX_CURVE);
    }
    out[px_index(out_rect, x, y)] = px_colour((uint4)px_narrow(sum >> 16, PX_CURVE), data, steps).x;
}
