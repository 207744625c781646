// What the kernels for devices without dedicated local memory start with. A group of up
// to TEAM items takes a run of a row, and they take its vectors of LANES pixels in turn.
// Only a vector that crosses an edge is read or written piece by piece.

#if TEAM == 1 // or PoCL prints a warning for each vector that is longer than a register
#pragma clang diagnostic ignored "-Wpsabi"
#endif

#define JOIN(name, lanes) name##lanes
#define SIZED(name, lanes) JOIN(name, lanes)
#define intv SIZED(int, LANES)
#define uintv SIZED(uint, LANES)
#define floatv SIZED(float, LANES)
#define as_intv SIZED(as_int, LANES)
#define as_uintv SIZED(as_uint, LANES)
#define convert_intv SIZED(convert_int, LANES)
#define convert_floatv SIZED(convert_float, LANES)

// Loads and stores of n values at any alignment. PoCL's vload and vstore go piece by
// piece, but it reads a packed structure at once.
#if TEAM == 1
#define LOOSE(type, n) struct __attribute__((packed, may_alias)) { SIZED(type, n) v; }
#define LOAD(space, type, n, p) (((space const LOOSE(type, n) *)(p))->v)
#define STORE(space, type, n, p, value) (((space LOOSE(type, n) *)(p))->v = (value))
#else
#define LOAD(space, type, n, p) SIZED(vload, n)(0, p)
#define STORE(space, type, n, p, value) SIZED(vstore, n)(value, 0, p)
#endif
#define GET(space, p) LOAD(space, uint, LANES, p)
#define SET(space, p, value) STORE(space, uint, LANES, p, value)

#if LANES == 16
#define PREPEND(first, v) (intv)(first, (v).s012, (v).s3456, (v).s789abcde)
#define APPEND(v, last) (intv)((v).s12345678, (v).s9abc, (v).sdef, last)
#define AND_QUADS(v) (((v).lo & (v).hi).lo & ((v).lo & (v).hi).hi)
#else
#define PREPEND(first, v) (intv)(first, (v).s012)
#define APPEND(v, last) (intv)((v).s123, last)
#define AND_QUADS(v) (v)
#endif

// The hint stops Intel's compiler from taking the vectors apart to make its own across items.
#define RUN_KERNEL __kernel __attribute__((vec_type_hint(uintv)))

// Declares the group's run, from left to right, and its first row y.
#define PX_RUN(wide, tall)                                     \
    const int left = corner.x + (int)get_group_id(0) * (wide); \
    const int right = min(left + (wide), out_rect.z), y = corner.y + (int)get_group_id(1) * (tall)

#if TEAM == 1
#define EACH_VECTOR(x, from, to) _Pragma("unroll 1") for (int x = (from); x < (to); x += LANES)
#else
#define EACH_VECTOR(x, from, to) _Pragma("unroll 1") for (int x = (from) + LANES * (int)get_local_id(0); x < (to); x += LANES * (int)get_local_size(0))
#endif

// Returns the bits that every lane has.
PX_INLINE uint common_bits(uintv v) {
    const uint4 four = AND_QUADS(v);
    const uint2 two = four.lo & four.hi;
    return two.x & two.y;
}

PX_INLINE intv channel(uintv pixels, int c) { return as_intv(pixels >> (uint)(8 * c) & 255u); }

PX_INLINE bool is_inside(int4 r, int from, int to) { return from >= r.x && to <= r.z; }

// Reads pixels from any x, with the edges repeated.
PX_INLINE uintv get_pixels(__global const uint *p, int4 r, int x, int y) {
    const int row = px_index(r, 0, px_clamp_y(r, y));
    if (is_inside(r, x, x + LANES)) return GET(__global, p + (row + x));
    uint edge[LANES];
#if LANES > 4
#pragma unroll 1
#endif
    for (int i = 0; i < LANES; i++) edge[i] = p[row + px_clamp_x(r, x + i)];
    return GET(__private, edge);
}

// Writes pixels from the start of a quad, through the colour steps.
PX_INLINE void put_pixels(__global uint *out, int4 out_rect, int x, int y, uintv pixels, __global const int *data, int4 steps) {
#if LANES == 4
    PX_PUT(x, y, pixels);
#else
    if (steps.y == 0 && x + LANES <= out_rect.z) {
        SET(__global, out + px_index(out_rect, x, y), pixels ^ (uint)steps.z);
        return;
    }
    uint quads[LANES];
    SET(__private, quads, pixels);
#pragma unroll 1
    for (int i = 0; i < min(LANES, out_rect.z - x); i += 4) PX_PUT(x + i, y, LOAD(__private, uint, 4, quads + i));
#endif
}

#define PUT_PIXELS(x, y, pixels) put_pixels(out, out_rect, x, y, pixels, data, steps)
