// What every program starts with. The arithmetic is specified in internal/engine/op.
//
// An RGBA8 pixel is a uint, red in the low byte; a Wide or Deep pixel is two. Kernels
// work on quads: four pixels from an x that is a multiple of 4. A buffer holds a
// rectangle (x0, y0, x1, y1) of a picture, padded to whole quads, so that vector
// pointers into it are aligned. It has every pixel that is needed, so clamping
// to it is the same as clamping to the picture.

// Every kernel's parameters. data has the plan's weights and tables, and arg is
// the primitive's own. steps is (place of the colour steps, their number, a mask
// to xor with if there are none, place of the curve). corner is where this launch starts.
#define PX_PARAMETERS                                           \
    __global uint *restrict out, const int4 out_rect,           \
    __global const uint *restrict in, const int4 in_rect,       \
    __global const uint *restrict other, const int4 other_rect, \
    __global const int *restrict data, const int8 arg, const int4 steps, const int2 corner

// Declares (x, y), the corner of this work item's pixels.
#define PX_ITEM(wide, tall)                                  \
    const int x = corner.x + (int)get_global_id(0) * (wide); \
    const int y = corner.y + (int)get_global_id(1) * (tall); \
    if (x >= out_rect.z || y >= out_rect.w) return

#define PX_PUT(left, row, four) ((__global uint4 *)out)[px_index(out_rect, left, row) >> 2] = px_colour(four, data, steps)
#define PX_INLINE static inline __attribute__((always_inline))
#define PX_ALPHA 0xff000000u
#define PX_WIDE_ONE 0xff00

PX_INLINE int px_index(int4 r, int x, int y) {
    return (y - r.y) * (((r.z + 3) & ~3) - (r.x & ~3)) + x - (r.x & ~3);
}

PX_INLINE int px_clamp_x(int4 r, int x) { return min(max(x, r.x), r.z - 1); }

PX_INLINE int px_clamp_y(int4 r, int y) { return min(max(y, r.y), r.w - 1); }

PX_INLINE uint px_get(__global const uint *p, int4 r, int x, int y) {
    return p[px_index(r, px_clamp_x(r, x), px_clamp_y(r, y))];
}

// The quad must touch the rectangle's columns. What lies outside them is junk.
PX_INLINE uint4 px_get_quad(__global const uint *p, int4 r, int x, int y) {
    return ((__global const uint4 *)p)[px_index(r, x, px_clamp_y(r, y)) >> 2];
}

// Reads a quad and the pixel on each side of it.
PX_INLINE void px_get_six(uint *six, __global const uint *p, int4 r, int x, int y) {
    const uint4 q = px_get_quad(p, r, x, y);
    six[0] = px_get(p, r, x - 1, y);
    six[5] = px_get(p, r, x + 4, y);
    six[1] = q.x;
    six[2] = x + 1 < r.z ? q.y : six[5];
    six[3] = x + 2 < r.z ? q.z : six[5];
    six[4] = x + 3 < r.z ? q.w : six[5];
}

// Takes one channel of four pixels.
PX_INLINE int4 px_channel(uint4 four, int c) { return as_int4((four >> (uint)(8 * c)) & 255u); }

PX_INLINE uint4 px_join(int4 r, int4 g, int4 b) { return as_uint4(r | g << 8 | b << 16); }

PX_INLINE int4 px_level(int4 v) { return min(max(v, (int4)0), (int4)255); }

// Takes the four channels of one pixel.
PX_INLINE uint4 px_unpack(uint p) { return (uint4)(p & 255u, p >> 8 & 255u, p >> 16 & 255u, p >> 24); }

PX_INLINE uint px_pack(uint4 c) { return c.x | c.y << 8 | c.z << 16 | c.w << 24; }

// Dividing by 8 leaves 15 bits, for which 33555 / 2^22 divides by 125 exactly.
#define PX_LUMA_OF(r, g, b) (((299 * (r) + 587 * (g) + 114 * (b) + 500) >> 3) * 33555 >> 22)

PX_INLINE uint px_luma(uint p) {
    const uint4 c = px_unpack(p);
    return PX_LUMA_OF(c.x, c.y, c.z);
}

// A curve is 256 lights and then 65536 levels. Only a program with CURVED set reads it.
#ifndef CURVED
#define CURVED 0
#endif
typedef __global const ushort *px_curve;
#define PX_CURVE ((px_curve)(data + steps.w))
#define PX_LEVEL(curve, light) ((uint)((__global const uchar *)((curve) + 256))[light])

PX_INLINE uint4 px_widen_opaque(uint p, px_curve curve) {
    const uint4 c = px_unpack(p);
    return (uint4)(CURVED ? (uint3)(curve[c.x], curve[c.y], curve[c.z]) : c.xyz << 8, PX_WIDE_ONE);
}

PX_INLINE uint4 px_widen(uint p, px_curve curve) {
    const uint4 c = px_unpack(p);
    if (!CURVED) return (uint4)((c.xyz * (65793u * c.w) + 32896u) >> 16, c.w << 8);
    const uint4 light = px_widen_opaque(p, curve);
    return c.w == 255 ? light : (light * c.w + 127u) / 255u;
}

// n / d for n below 2^24 and a quotient up to 256, or 255 if it is larger. The
// float estimate is within one, and the remainder corrects it.
PX_INLINE uint px_quotient(int n, int d, float reciprocal) {
    const int q = min((int)((float)n * reciprocal), 300), rest = n - q * d;
    return (uint)min(q + (rest >= d) - (rest < 0), 255);
}

PX_INLINE uint px_levels(uint3 light, px_curve curve) {
    return PX_LEVEL(curve, light.x) | PX_LEVEL(curve, light.y) << 8 | PX_LEVEL(curve, light.z) << 16;
}

PX_INLINE uint px_narrow(uint4 c, px_curve curve) {
    const uint4 rounded = min((c + 128u) >> 8, (uint4)255u);
    if (c.w == PX_WIDE_ONE) return CURVED ? px_levels(c.xyz, curve) | PX_ALPHA : px_pack(rounded);
    if (rounded.w == 0) return 0;
    if (CURVED) return px_levels(min(((uint)PX_WIDE_ONE * c.xyz + (c.w >> 1)) / c.w, (uint3)65535u), curve) | rounded.w << 24;
    const int4 n = as_int4(255u * c + (c.w >> 1));
    const int a = (int)c.w;
    const float reciprocal = 1.0f / (float)a;
    return px_pack((uint4)(px_quotient(n.x, a, reciprocal), px_quotient(n.y, a, reciprocal), px_quotient(n.z, a, reciprocal), rounded.w));
}
