// arg is (place of X, place of Y, transpose).
__kernel void remap(PX_PARAMETERS) {
    PX_ITEM(4, 1);
    const int line = data[arg.s1 + y];
    uint p[4];
#pragma unroll
    for (int k = 0; k < 4; k++) {
        const int index = data[arg.s0 + px_clamp_x(out_rect, x + k)];
        p[k] = px_get(in, in_rect, arg.s2 ? line : index, arg.s2 ? index : line);
    }
    PX_PUT(x, y, (uint4)(p[0], p[1], p[2], p[3]));
}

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

// arg is (the input's corner, its size, background).
__kernel void pad(PX_PARAMETERS) {
    PX_ITEM(4, 1);
    const int sy = y - arg.s1;
    uint p[4];
#pragma unroll
    for (int k = 0; k < 4; k++) {
        const int sx = x + k - arg.s0;
        p[k] = (uint)sx < (uint)arg.s2 && (uint)sy < (uint)arg.s3 ? px_get(in, in_rect, sx, sy) : as_uint(arg.s4);
    }
    PX_PUT(x, y, (uint4)(p[0], p[1], p[2], p[3]));
}
