// arg is (radius, reciprocal, the length of an item's run).

#define RADIUS arg.s0
#define RUN arg.s2
#define AVERAGE(sum) mul_hi(as_uint4(sum), (uint4)as_uint(arg.s1))

__kernel void box_vertical(PX_PARAMETERS) {
    PX_ITEM(4, RUN);
    int4 sums[4] = {(int4)RADIUS, (int4)RADIUS, (int4)RADIUS, (int4)RADIUS};
    for (int row = y - 2 * RADIUS; row < min(y + RUN, out_rect.w); row++) {
        add_quad(sums, 1, in, in_rect, x, row + RADIUS, WIDENS);
        if (row < y) continue;
        const uint4 four[4] = {AVERAGE(sums[0]), AVERAGE(sums[1]), AVERAGE(sums[2]), AVERAGE(sums[3])};
        PUT_WIDE(x, row, four);
        add_quad(sums, -1, in, in_rect, x, row - RADIUS, WIDENS);
    }
}

__kernel void box_horizontal(PX_PARAMETERS) {
    PX_ITEM(RUN, 1);
    int4 sum = (int4)RADIUS;
    for (int k = -RADIUS; k < RADIUS; k++) sum += get_wide(in, in_rect, x + k, y, WIDENS);
    for (int column = x; column < min(x + RUN, out_rect.z); column += 4) {
        uint4 four[4];
#pragma unroll
        for (int k = 0; k < 4; k++) {
            sum += get_wide(in, in_rect, column + k + RADIUS, y, WIDENS);
            four[k] = AVERAGE(sum);
            sum -= get_wide(in, in_rect, column + k - RADIUS, y, WIDENS);
        }
        PUT_WIDE(column, y, four);
    }
}
