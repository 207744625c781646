// Settles a median a bit at a time, from the top. A window is eight planes with one
// bit for each pixel, so one popcount looks at 32 pixels. A mask has those that can
// still be the median: it starts as data[arg.s1], which leaves a window of radius
// arg.s0 out of this program's RADIUS.
//
// A group turns its pixels into planes in local memory. Then each item slides the
// window down ROWS rows of one column, a channel at a time.

#define SIDE (2 * RADIUS + 1)
#define WORDS ((SIDE * SIDE + 31) / 32)
#define MARGIN ((RADIUS + 3) & ~3)
#define TALL (GROUP / COLUMNS * ROWS + 2 * RADIUS)
// Three blocks of 32 pixels cover a row. For a narrow window they overlap, so that it lies in one.
#define STRIDE (RADIUS <= 4 ? 24 : 32)

// Moves bit i of word j to bit j of word i.
PX_INLINE void transpose(uint *words) {
#pragma unroll
    for (int step = 0; step < 5; step++) {
        const int far = 16 >> step;
        const uint low = 0xffffffffu / ((1u << far) + 1);
#pragma unroll
        for (int pair = 0; pair < 16; pair++) {
            const int i = pair / far * 2 * far + pair % far;
            const uint a = words[i], b = words[i + far];
            words[i] = bitselect(b << far, a, low), words[i + far] = bitselect(b, a >> far, low);
        }
    }
}

// Moves a row into the top of a plane, and the oldest one out. The abs changes nothing, but
// keeps Oclgrind's compiler from making a funnel shift, which its simulator cannot run.
PX_INLINE void slide(uint *plane, uint row) {
#pragma unroll
    for (int w = 0; w < WORDS; w++) plane[w] = abs(plane[w] >> SIDE) | (w + 1 < WORDS ? plane[(w + 1) % WORDS] : row) << (32 - SIDE);
}

__kernel __attribute__((reqd_work_group_size(GROUP, 1, 1))) void NAME(PX_PARAMETERS) {
    __local uint4 blocks[8][3 * TALL]; // four planes in each
    __local uint alphas;
    const int item = (int)get_local_id(0), radius = arg.s0;
    const int left = corner.x + (int)get_group_id(0) * COLUMNS, top = corner.y + (int)get_group_id(1) * (GROUP / COLUMNS * ROWS);
    if (item == 0) alphas = PX_ALPHA;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (item < 3 * TALL) {
        const int x = left - MARGIN + item % 3 * STRIDE, y = top - radius + item / 3;
        uint words[32], all = PX_ALPHA;
#pragma unroll
        for (int i = 0; i < 32; i += 4) {
            const uint4 q = x >= in_rect.x && x + 32 <= in_rect.z ? px_get_quad(in, in_rect, x + i, y) : get_shifted(in, in_rect, x + i, y);
            all &= (words[i] = q.x) & (words[i + 1] = q.y) & (words[i + 2] = q.z) & (words[i + 3] = q.w);
        }
        if (all != PX_ALPHA) atomic_and(&alphas, all);
        transpose(words);
#pragma unroll
        for (int i = 0; i < 32; i += 4) blocks[i / 4][item] = (uint4)(words[i], words[i + 1], words[i + 2], words[i + 3]);
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    const int x = left + item % COLUMNS, y = top + item / COLUMNS * ROWS, rows = min(ROWS, out_rect.w - y);
    if (x >= out_rect.z || rows <= 0) return;
    const int block = (item % COLUMNS + (STRIDE == 32 ? MARGIN - radius : 0)) / STRIDE, channels = alphas == PX_ALPHA ? 3 : 4;
    const uint shift = item % COLUMNS + MARGIN - radius - block * STRIDE, rank = 2 * radius * (radius + 1);
    const int first = px_index(out_rect, x, y), stride = px_index(out_rect, x, y + 1) - first;
#pragma unroll 1
    for (int c = 0; c < channels; c++) {
        uint planes[8][WORDS] = {{0}};
        int from = 3 * (y - top) + block;
#pragma unroll 1
        for (int row = -2 * radius; row < rows; row++, from += 3) {
#pragma unroll
            for (int four = 0; four < 2; four++) {
                uint4 bits = blocks[2 * c + four][from] >> shift;
                if (STRIDE == 32) bits |= blocks[2 * c + four][from + (block < 2)] << 1 << (31 - shift);
                slide(planes[4 * four], bits.x), slide(planes[4 * four + 1], bits.y);
                slide(planes[4 * four + 2], bits.z), slide(planes[4 * four + 3], bits.w);
            }
            if (row < 0) continue;
            uint mask[WORDS], above = rank, median = 0; // above counts the masked pixels that come before the median
#pragma unroll
            for (int w = 0; w < WORDS; w++) mask[w] = (uint)data[arg.s1 + w];
#pragma unroll
            for (int bit = 7; bit >= 0; bit--) {
                uint rest = above;
#pragma unroll
                for (int w = 0; w < WORDS; w++) rest -= popcount(mask[w] & planes[bit][w]);
                const uint set = as_uint(as_int(rest) >> 31);
                above = min(above, rest), median |= set & 1u << bit;
#pragma unroll
                for (int w = 0; w < WORDS; w++) mask[w] &= ~(planes[bit][w] ^ set);
            }
            const int i = first + row * stride;
            const uint p = (c > 0 ? out[i] : channels == 3 ? PX_ALPHA : 0) | median << 8 * c;
            out[i] = c + 1 < channels ? p : px_colour((uint4)p, data, steps).x;
        }
    }
}
