// Widen, a vertical and a horizontal convolution, and Narrow, through local
// memory. No weight is negative, so nothing needs a clamp. The program repeats
// this file for each NAME and RADIUS, which keeps the windows in registers; the
// weights, from the centre outwards at data[arg.s0] and data[arg.s1], are padded
// with zeros. A group is GROUP items in a row, and makes ROWS rows.

#define MARGIN ((RADIUS + 3) & ~3)
#define QUADS ((GROUP - 2 * MARGIN) / 4)

#ifndef FOLD
// The weighted sum of the values around v[i], added to start.
#define FOLD(sum, start, v, i)        \
    uint sum = (start) + w[0] * v[i]; \
    _Pragma("unroll") for (int k = 1; k <= RADIUS; k++) sum += w[k] * (v[(i) - k] + v[(i) + k])

// Convolves one channel down the column, into the low or high half of sums.
#define DOWN(value, start, shift, high)                                         \
    {                                                                           \
        uint v[ROWS + 2 * RADIUS];                                              \
        _Pragma("unroll") for (int i = 0; i < ROWS + 2 * RADIUS; i++) {         \
            const uint p = column[i];                                           \
            v[i] = (value);                                                     \
        }                                                                       \
        _Pragma("unroll") for (int i = 0; i < ROWS; i++) {                      \
            FOLD(sum, start, v, i + RADIUS);                                    \
            sums[i] = (high) ? sums[i] | sum >> (shift) << 16 : sum >> (shift); \
        }                                                                       \
    }

#define WEIGH(c) (((c) * (65793u * (p >> 24)) + 32896u) >> 16)

#define KEEP(plane, extra) \
    _Pragma("unroll") for (int i = 0; i < ROWS; i++) ((__local uint *)plane[i])[item] = sums[i] | (extra)

// Reads the window of a quad from a plane.
#define FETCH(name, plane)                                                                      \
    uint name[4 + 2 * MARGIN];                                                                  \
    _Pragma("unroll") for (int i = 0; i <= MARGIN / 2; i++) {                                   \
        const uint4 q = plane[row][place + i];                                                  \
        name[4 * i] = q.x, name[4 * i + 1] = q.y, name[4 * i + 2] = q.z, name[4 * i + 3] = q.w; \
    }

// Convolves the low or high halves of a window into four unshifted sums.
#define ALONG(name, pairs, high)                                                                                        \
    uint4 name;                                                                                                         \
    {                                                                                                                   \
        uint v[4 + 2 * MARGIN];                                                                                         \
        _Pragma("unroll") for (int i = 0; i < 4 + 2 * MARGIN; i++) v[i] = (high) ? pairs[i] >> 16 : pairs[i] & 0xffffu; \
        FOLD(s0, 1u << 13, v, MARGIN);                                                                                  \
        FOLD(s1, 1u << 13, v, MARGIN + 1);                                                                              \
        FOLD(s2, 1u << 13, v, MARGIN + 2);                                                                              \
        FOLD(s3, 1u << 13, v, MARGIN + 3);                                                                              \
        name = (uint4)(s0, s1, s2, s3);                                                                                 \
    }
#endif

__kernel __attribute__((reqd_work_group_size(GROUP, 1, 1))) void NAME(PX_PARAMETERS) {
    __local uint4 red_green[ROWS][GROUP / 4], blue_alpha[ROWS][GROUP / 4];
    const int item = (int)get_local_id(0);
    const int left = corner.x + (int)get_group_id(0) * 4 * QUADS, top = corner.y + (int)get_group_id(1) * ROWS;

    uint w[RADIUS + 1], column[ROWS + 2 * RADIUS], sums[ROWS], alphas = PX_ALPHA;
#pragma unroll
    for (int k = 0; k <= RADIUS; k++) w[k] = (uint)data[arg.s0 + k];
    if (top - RADIUS >= in_rect.y && top + ROWS + RADIUS <= in_rect.w) {
        __global const uint *p = in + px_index(in_rect, px_clamp_x(in_rect, left - MARGIN + item), top - RADIUS);
        const int stride = px_index(in_rect, in_rect.x & ~3, in_rect.y + 1);
#pragma unroll
        for (int i = 0; i < ROWS + 2 * RADIUS; i++) column[i] = p[i * stride];
    } else {
#pragma unroll
        for (int i = 0; i < ROWS + 2 * RADIUS; i++) column[i] = px_get(in, in_rect, left - MARGIN + item, top - RADIUS + i);
    }
#pragma unroll
    for (int i = 0; i < ROWS + 2 * RADIUS; i++) alphas &= column[i];

    if (alphas == PX_ALPHA) {
        DOWN(p & 255u, 1u << 5, 6, false)
        DOWN(p >> 8 & 255u, 1u << 5, 6, true)
        KEEP(red_green, 0);
        DOWN(p >> 16 & 255u, 1u << 5, 6, false)
        KEEP(blue_alpha, (uint)PX_WIDE_ONE << 16);
    } else {
        DOWN(WEIGH(p & 255u), 1u << 13, 14, false)
        DOWN(WEIGH(p >> 8 & 255u), 1u << 13, 14, true)
        KEEP(red_green, 0);
        DOWN(WEIGH(p >> 16 & 255u), 1u << 13, 14, false)
        DOWN(p >> 24, 1u << 5, 6, true)
        KEEP(blue_alpha, 0);
    }
    barrier(CLK_LOCAL_MEM_FENCE);

#pragma unroll
    for (int k = 0; k <= RADIUS; k++) w[k] = (uint)data[arg.s1 + k];
    const int place = item % (GROUP / 4), x = left + 4 * place;
    if (place >= QUADS || x >= out_rect.z) return;
#pragma unroll 1
    for (int row = item / (GROUP / 4); row < min(ROWS, out_rect.w - top); row += 4) {
        FETCH(rg, red_green)
        ALONG(r, rg, false)
        ALONG(g, rg, true)
        FETCH(ba, blue_alpha)
        ALONG(b, ba, false)
        alphas = PX_ALPHA; // no alpha exceeds PX_WIDE_ONE, so its top byte tells
#pragma unroll
        for (int i = MARGIN - RADIUS; i < MARGIN + 4 + RADIUS; i++) alphas &= ba[i];
        uint4 pixels;
        if (alphas == PX_ALPHA) {
            pixels = PX_ALPHA | (r + (1u << 21)) >> 22 | (g + (1u << 21)) >> 22 << 8 | (b + (1u << 21)) >> 22 << 16;
        } else {
            ALONG(a, ba, true)
            pixels = (uint4)(px_narrow((uint4)(r.x, g.x, b.x, a.x) >> 14), px_narrow((uint4)(r.y, g.y, b.y, a.y) >> 14),
                             px_narrow((uint4)(r.z, g.z, b.z, a.z) >> 14), px_narrow((uint4)(r.w, g.w, b.w, a.w) >> 14));
        }
        PX_PUT(x, top + row, pixels);
    }
}
