// What the source that is generated for expressions uses. Lanes outside the picture
// hold junk, so every operation is defined for any value.

#define PX_WRAP(a, operator, b) as_int4(as_uint4(a) operator as_uint4(b))

PX_INLINE uint4 px_get_four(__global const uint *p, int4 r, int x, int y) {
    return (uint4)(px_get(p, r, x, y), px_get(p, r, x + 1, y), px_get(p, r, x + 2, y), px_get(p, r, x + 3, y));
}

PX_INLINE uint2 px_get_pair(__global const uint *p, int4 r, int x, int y) {
    return ((__global const uint2 *)p)[px_index(r, px_clamp_x(r, x), px_clamp_y(r, y))];
}

PX_INLINE uint8 px_get_pairs(__global const uint *p, int4 r, int x, int y) {
    return (uint8)(px_get_pair(p, r, x, y), px_get_pair(p, r, x + 1, y), px_get_pair(p, r, x + 2, y), px_get_pair(p, r, x + 3, y));
}

PX_INLINE uint4 px_bytes(int4 r, int4 g, int4 b, int4 a) {
    return px_join(px_level(r), px_level(g), px_level(b)) | as_uint4(px_level(a)) << 24;
}

PX_INLINE uint4 px_short(int4 v) { return as_uint4(min(max(v, (int4)0), (int4)65535)); }

PX_INLINE uint8 px_pairs(int4 r, int4 g, int4 b, int4 a) {
    const uint4 even = px_short(r) | px_short(g) << 16, odd = px_short(b) | px_short(a) << 16;
    return (uint8)(even.x, odd.x, even.y, odd.y, even.z, odd.z, even.w, odd.w);
}

// A Deep pixel is a pair too, with the high byte of each value first.
PX_INLINE uint8 px_swap(uint8 v) { return (v & 0x00ff00ffu) << 8 | (v >> 8 & 0x00ff00ffu); }

PX_INLINE int4 px_entries(__global const int *table, uint last, int4 index) {
    const uint4 i = min(as_uint4(index), (uint4)last);
    return (int4)(table[i.x], table[i.y], table[i.z], table[i.w]);
}

// The float root is within one of the answer, and the remainder corrects it.
PX_INLINE int4 px_root(int4 v) {
    const int4 a = max(v, (int4)0), r = min(convert_int4(sqrt(convert_float4(a))), (int4)46340), rest = a - r * r;
    return r - (rest > r + r) + (rest < 0);
}
