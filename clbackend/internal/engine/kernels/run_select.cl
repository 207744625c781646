// Finds each byte's median a bit at a time, by counting the bytes of its window that are
// below a guess. arg.s0 is the radius. It is for processors, whose items have room for taps.

typedef char bytes __attribute__((ext_vector_type(4 * LANES)));

// Signed bytes are quicker to compare.
#define TO_SIGNED 0x80808080u

RUN_KERNEL void run_select(PX_PARAMETERS) {
    PX_RUN(SPAN, ROWS);
    const int radius = arg.s0, side = 2 * radius + 1, rows = min(ROWS, out_rect.w - y);
    EACH_VECTOR(x, left, right) {
        bytes taps[(ROWS + 2 * WIDEST) * (2 * WIDEST + 1)]; // row by row, so that each window is one stretch
#pragma unroll 1
        for (int row = 0; row < rows + 2 * radius; row++) {
#pragma unroll 1
            for (int k = 0; k < side; k++) taps[row * side + k] = __builtin_astype(get_pixels(in, in_rect, x + k - radius, y + row - radius) ^ TO_SIGNED, bytes);
        }
#pragma unroll 1
        for (int row = 0; row < rows; row++) {
            const bytes *window = taps + row * side;
            bytes median = (char)-128;
#pragma unroll 1
            for (int bit = 128; bit != 0; bit >>= 1) {
                const bytes guess = median ^ (char)bit;
                // This turns negative if more than half are below. True is -1, which Oclgrind adds
                // rightly but cannot subtract. An odd square is 1 past a multiple of 8.
                bytes room = (bytes)(char)(side * side / 2) + (window[0] < guess);
#pragma unroll 1
                for (const bytes *w = window + 1; w < window + side * side; w += 8) {
                    room += (w[0] < guess) + (w[1] < guess) + (w[2] < guess) + (w[3] < guess) + (w[4] < guess) + (w[5] < guess) + (w[6] < guess) + (w[7] < guess);
                }
                median = room < (char)0 ? median : guess;
            }
            PUT_PIXELS(x, y + row, __builtin_astype(median, uintv) ^ TO_SIGNED);
        }
    }
}
