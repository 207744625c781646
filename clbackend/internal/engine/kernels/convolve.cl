// Widen, a vertical and a horizontal convolution, and Narrow, through local
// memory. No weight is negative, so nothing needs a clamp. There is a program
// for each NAME and RADIUS, which keeps the windows in registers; the weights,
// from the centre outwards at data[arg.s0] and data[arg.s1], are padded with
// zeros. A group is GROUP items in a row, and makes ROWS rows.
//
// A loop over channels is unrolled only where its body is short. A long one gains
// nothing, and takes several times as long to compile.

#if RADIUS <= 2
#define EACH_DOWN _Pragma("unroll")
#else
#define EACH_DOWN _Pragma("unroll 1")
#endif
#if RADIUS <= 6
#define EACH_ALONG _Pragma("unroll")
#else
#define EACH_ALONG _Pragma("unroll 1")
#endif

#define MARGIN ((RADIUS + 3) & ~3)
#define QUADS ((GROUP - 2 * MARGIN) / 4)
#define TALL (ROWS + 2 * RADIUS)
#define WIDE (4 + 2 * MARGIN)

// The weighted sum of the values around *v, added to sum.
PX_INLINE uint fold(uint sum, const uint *w, const uint *v) {
    sum += w[0] * v[0];
#pragma unroll
    for (int k = 1; k <= RADIUS; k++) sum += w[k] * (v[-k] + v[k]);
    return sum;
}

// Narrows four sums of opaque pixels.
PX_INLINE uint4 levels(uint4 sums, px_curve curve) {
    if (!CURVED) return (sums + (1u << 21)) >> 22;
    const uint4 light = sums >> 14;
    return (uint4)(PX_LEVEL(curve, light.x), PX_LEVEL(curve, light.y), PX_LEVEL(curve, light.z), PX_LEVEL(curve, light.w));
}

__kernel __attribute__((reqd_work_group_size(GROUP, 1, 1))) void NAME(PX_PARAMETERS) {
    __local uint2 planes[4][ROWS][GROUP / 4]; // a quad of one wide channel in each
    const int item = (int)get_local_id(0);
    const int left = corner.x + (int)get_group_id(0) * 4 * QUADS, top = corner.y + (int)get_group_id(1) * ROWS;

    uint w[RADIUS + 1], column[TALL], alphas = PX_ALPHA;
#pragma unroll
    for (int k = 0; k <= RADIUS; k++) w[k] = (uint)data[arg.s0 + k];
    const int stride = px_index(in_rect, in_rect.x & ~3, in_rect.y + 1);
    int at = px_index(in_rect, px_clamp_x(in_rect, left - MARGIN + item), px_clamp_y(in_rect, top - RADIUS));
#pragma unroll
    for (int i = 0; i < TALL; i++) {
        alphas &= column[i] = in[at];
        if ((uint)(top - RADIUS + i - in_rect.y) < (uint)(in_rect.w - in_rect.y - 1)) at += stride;
    }
    const bool opaque = alphas == PX_ALPHA;
    EACH_DOWN for (int c = 0; c < 4; c++) {
        if (c == 3 && opaque) break;
        uint v[TALL], shift = 6;
#pragma unroll
        for (int i = 0; i < TALL; i++) v[i] = column[i] >> 8 * c & 255u;
        if (CURVED && c < 3) {
            shift = 14;
#pragma unroll
            for (int i = 0; i < TALL; i++) v[i] = PX_CURVE[v[i]];
        }
        if (!opaque && c < 3) {
            shift = 14;
#pragma unroll
            for (int i = 0; i < TALL; i++) v[i] = CURVED ? (v[i] * (column[i] >> 24) + 127u) / 255u : (v[i] * (65793u * (column[i] >> 24)) + 32896u) >> 16;
        }
#pragma unroll
        for (int i = 0; i < ROWS; i++) ((__local ushort *)planes[c][i])[item] = (ushort)(fold(1u << (shift - 1), w, v + RADIUS + i) >> shift);
    }
    if (opaque) {
#pragma unroll
        for (int i = 0; i < ROWS; i++) ((__local ushort *)planes[3][i])[item] = PX_WIDE_ONE;
    }
    barrier(CLK_LOCAL_MEM_FENCE);

#pragma unroll
    for (int k = 0; k <= RADIUS; k++) w[k] = (uint)data[arg.s1 + k];
    const int place = item % (GROUP / 4), x = left + 4 * place;
    if (place >= QUADS || x >= out_rect.z) return;
#pragma unroll 1
    for (int row = item / (GROUP / 4); row < min(ROWS, out_rect.w - top); row += 4) {
        uint2 all = (uint2)0xff00ff00u; // no alpha exceeds PX_WIDE_ONE, so its top byte tells
#pragma unroll
        for (int i = 0; i < WIDE / 4; i++) all &= planes[3][row][place + i];
        const int channels = (all.x & all.y) == 0xff00ff00u ? 3 : 4;
        uint4 r = 0, g = 0, b = 0, a = 0;
        EACH_ALONG for (int c = 3; c >= 0; c--) {
            if (c == channels) continue;
            uint v[WIDE];
#pragma unroll
            for (int i = 0; i < WIDE / 4; i++) {
                const uint2 q = planes[c][row][place + i];
                v[4 * i] = q.x & 0xffffu, v[4 * i + 1] = q.x >> 16, v[4 * i + 2] = q.y & 0xffffu, v[4 * i + 3] = q.y >> 16;
            }
            a = b, b = g, g = r;
            r = (uint4)(fold(1u << 13, w, v + MARGIN), fold(1u << 13, w, v + MARGIN + 1), fold(1u << 13, w, v + MARGIN + 2), fold(1u << 13, w, v + MARGIN + 3));
        }
        uint4 pixels = PX_ALPHA | levels(r, PX_CURVE) | levels(g, PX_CURVE) << 8 | levels(b, PX_CURVE) << 16;
        if (channels == 4) {
#pragma unroll 1
            for (int k = 0; k < 4; k++) {
                pixels = (uint4)(pixels.yzw, px_narrow((uint4)(r.x, g.x, b.x, a.x) >> 14, PX_CURVE));
                r = r.yzwx, g = g.yzwx, b = b.yzwx, a = a.yzwx;
            }
        }
        PX_PUT(x, top + row, pixels);
    }
}
