// arg is (amount, threshold).
__kernel void unsharp(PX_PARAMETERS) {
    PX_ITEM(4, 1);
    const uint4 sharp = px_get_quad(in, in_rect, x, y), soft = px_get_quad(other, other_rect, x, y);
    int4 c[3];
#pragma unroll
    for (int k = 0; k < 3; k++) {
        const int4 v = px_channel(sharp, k), d = v - px_channel(soft, k);
        c[k] = px_level(v + (((d & (max(d, -d) >= arg.s1)) * arg.s0 + 128) >> 8));
    }
    PX_PUT(x, y, px_join(c[0], c[1], c[2]) | (sharp & PX_ALPHA));
}

// arg is (the overlay's corner, its size, opacity, place of the mode's table).
__kernel void blend(PX_PARAMETERS) {
    PX_ITEM(1, 1);
    const int ox = x - arg.s0, oy = y - arg.s1;
    uint p = px_get(in, in_rect, x, y);
    if ((uint)ox < (uint)arg.s2 && (uint)oy < (uint)arg.s3) {
        const uint4 b = px_unpack(p), t = px_unpack(px_get(other, other_rect, ox, oy)), i = b << 8 | t;
        const uint top = (257u * t.w * (uint)arg.s4 + (1u << 14)) >> 15, under = (b.w * (65535u - top) + 127u) / 255u;
        __global const ushort *mode = (__global const ushort *)(data + arg.s5);
        const uint3 mixed = (255u * (255u - b.w) * t.xyz + b.w * (uint3)(mode[i.x], mode[i.y], mode[i.z]) + 127u) / 255u;
        const uint whole = max(255u * (top + under), 1u);
        if (top != 0) p = px_pack((uint4)((top * mixed + 255u * under * b.xyz + whole / 2) / whole, (top + under + 128u) / 257u));
    }
    out[px_index(out_rect, x, y)] = px_colour((uint4)p, data, steps).x;
}
