// All the bytes of a vector are compared at once. OpenCL's longest vector holds only a
// quad, but compilers for processors know longer ones.
#if LANES == 4
typedef uchar16 bytes;
#define AS_BYTES as_uchar16
#define AS_PIXELS as_uint4
#define MIN min
#define MAX max
#else
typedef uchar bytes __attribute__((ext_vector_type(4 * LANES)));
#define AS_BYTES(v) __builtin_astype(v, bytes)
#define AS_PIXELS(v) __builtin_astype(v, uintv)
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) < (b) ? (b) : (a))
#endif

PX_INLINE bytes get_bytes(__global const uint *p, int4 r, int x, int y) { return AS_BYTES(get_pixels(p, r, x, y)); }

PX_INLINE bytes least(bytes a, bytes b, bytes c) { return MIN(MIN(a, b), c); }

PX_INLINE bytes most(bytes a, bytes b, bytes c) { return MAX(MAX(a, b), c); }

PX_INLINE bytes middle(bytes a, bytes b, bytes c) { return MAX(MIN(a, b), MIN(MAX(a, b), c)); }

// Sorts each row's triples; the median is then the middle of the highest low, the
// middle middle and the lowest high.
RUN_KERNEL void run_median3(PX_PARAMETERS) {
    PX_RUN(SPAN, ROWS);
    EACH_VECTOR(x, left, right) {
        bytes low1 = 0, mid1 = 0, high1 = 0, low2 = 0, mid2 = 0, high2 = 0;
#pragma unroll 1
        for (int row = y - 2; row < min(y + ROWS, out_rect.w); row++) {
            const bytes a = get_bytes(in, in_rect, x - 1, row + 1), b = get_bytes(in, in_rect, x, row + 1), c = get_bytes(in, in_rect, x + 1, row + 1);
            const bytes low = least(a, b, c), mid = middle(a, b, c), high = most(a, b, c);
            if (row >= y) PUT_PIXELS(x, row, AS_PIXELS(middle(most(low2, low1, low), middle(mid2, mid1, mid), least(high2, high1, high))));
            low2 = low1, mid2 = mid1, high2 = high1, low1 = low, mid1 = mid, high1 = high;
        }
    }
}
