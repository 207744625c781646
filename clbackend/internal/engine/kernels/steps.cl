// Colour steps run at the end of whichever kernel comes before them. They are
// data, four ints each (kind, place in data, argument), so that no chain of them
// needs a program of its own.

#define PX_XOR 0
#define PX_TABLE 1
#define PX_MATRIX 2
#define PX_LUMA 3

PX_INLINE int4 px_look_up(__global const uchar *table, int4 v) {
    return (int4)(table[v.x], table[v.y], table[v.z], table[v.w]);
}

PX_INLINE int4 px_mix(int4 w, int offset, int4 r, int4 g, int4 b, int4 a) {
    return px_level((w.x * r + w.y * g + w.z * b + w.w * a + offset) >> 12);
}

// A cube is 3 x 256 positions, then its entries.
PX_INLINE uint px_cube(uint p, __global const int *cube, int side) {
    const uint4 c = px_unpack(p);
    const int3 position = (int3)(cube[c.x], cube[256 + c.y], cube[512 + c.z]);
    const int3 cell = min(position >> 12, (int3)(side - 2));
    // A fraction above its axis's stride sorts both at once.
    const int3 key = (position - (cell << 12)) << 16 | (int3)(1, side, side * side);
    const int most = max(key.x, max(key.y, key.z)), least = min(key.x, min(key.y, key.z));
    const int f1 = most >> 16, f2 = (key.x ^ key.y ^ key.z ^ most ^ least) >> 16, f3 = least >> 16;
    const int first = cell.x + side * (cell.y + side * cell.z), last = first + 1 + side + side * side;
    __global const ushort4 *entries = (__global const ushort4 *)(cube + 768);
    const int4 sum = (4096 - f1) * convert_int4(entries[first]) + (f1 - f2) * convert_int4(entries[first + (most & 0xffff)]) +
                     (f2 - f3) * convert_int4(entries[last - (least & 0xffff)]) + f3 * convert_int4(entries[last]);
    return px_pack((uint4)(as_uint4((sum + (1 << 19)) >> 20).xyz, c.w));
}

PX_INLINE uint4 px_colour(uint4 q, __global const int *data, int4 job) {
    for (int i = 0; i < job.z; i++) {
        const int4 code = ((__global const int4 *)(data + job.y))[i];
        if (code.x == PX_XOR) {
            q ^= (uint)code.z;
            continue;
        }
        const int4 r = px_channel(q, 0), g = px_channel(q, 1), b = px_channel(q, 2);
        const uint4 alpha = q & PX_ALPHA;
        if (code.x == PX_TABLE) {
            __global const uchar *t = (__global const uchar *)(data + code.y);
            q = alpha | px_join(px_look_up(t, r), px_look_up(t + 256, g), px_look_up(t + 512, b));
        } else if (code.x == PX_MATRIX) {
            __global const int4 *m = (__global const int4 *)(data + code.y);
            const int4 a = px_channel(q, 3), offsets = m[4];
            q = px_join(px_mix(m[0], offsets.x, r, g, b, a), px_mix(m[1], offsets.y, r, g, b, a), px_mix(m[2], offsets.z, r, g, b, a));
            if (code.z) q |= alpha;
            else q |= as_uint4(px_mix(m[3], offsets.w, r, g, b, a)) << 24;
        } else if (code.x == PX_LUMA) {
            q = alpha | (uint4)(px_luma(q.x), px_luma(q.y), px_luma(q.z), px_luma(q.w)) * 0x010101u;
        } else {
#pragma unroll 1
            for (int k = 0; k < 4; k++) q = (uint4)(q.yzw, px_cube(q.x, data + code.y, code.z));
        }
    }
    return q;
}
