// Widen, a vertical and a horizontal Box, and Narrow, through local memory. arg is
// (radius, reciprocal, the width of a group's output). Each item slides a sum down ROWS
// rows of a column, and then one along a run of a row.

#define RUN (GROUP / ROWS)
#define AVERAGE(sum) mul_hi(sum, (uint4)as_uint(arg.s1))
// Each row is turned by one more, so that items on different rows read different banks.
#define MEAN(row, column) means[row][((column) + (row)) & (GROUP - 1)]

__kernel __attribute__((reqd_work_group_size(GROUP, 1, 1))) void NAME(PX_PARAMETERS) {
    __local uint2 means[ROWS][GROUP];
    const int item = (int)get_local_id(0), radius = arg.s0;
    const int left = corner.x + (int)get_group_id(0) * arg.s2, top = corner.y + (int)get_group_id(1) * ROWS;

    const int x = left - radius + item;
    uint4 sum = (uint4)radius;
#pragma unroll 2
    for (int y = top - radius; y < top + radius; y++) sum += px_widen(px_get(in, in_rect, x, y), PX_CURVE);
#pragma unroll 4
    for (int row = 0; row < ROWS; row++) {
        sum += px_widen(px_get(in, in_rect, x, top + row + radius), PX_CURVE);
        MEAN(row, item) = pack_wide(AVERAGE(sum));
        sum -= px_widen(px_get(in, in_rect, x, top + row - radius), PX_CURVE);
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    const int row = item % ROWS, start = item / ROWS * RUN, end = min(start + RUN, min(arg.s2, out_rect.z - left));
    if (start >= end || top + row >= out_rect.w) return;
    sum = (uint4)radius;
    for (int k = 0; k < 2 * radius; k++) sum += unpack_wide(MEAN(row, start + k));
#pragma unroll 1
    for (int column = start; column < end; column += 4) {
        uint four[4];
#pragma unroll
        for (int k = 0; k < 4; k++) {
            sum += unpack_wide(MEAN(row, column + k + 2 * radius));
            four[k] = NARROW(AVERAGE(sum));
            sum -= unpack_wide(MEAN(row, column + k));
        }
        PX_PUT(left + column, top + row, (uint4)(four[0], four[1], four[2], four[3]));
    }
}
