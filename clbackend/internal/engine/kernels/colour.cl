__kernel void colour(PX_PARAMETERS) {
    PX_ITEM(4, 1);
    PX_PUT(x, y, px_get_quad(in, in_rect, x, y));
}

// Counts a column of arg.s0 pixels. out is the histogram, and out_rect the
// pixels to count.
#define COUNT(counts)                                                    \
    const int x = corner.x + (int)get_global_id(0);                      \
    const int top = corner.y + (int)get_global_id(1) * arg.s0;           \
    for (int y = top; y < min(top + arg.s0, out_rect.w); y++) {          \
        const uint p = px_get(in, in_rect, x, y);                        \
        if (x < out_rect.x || x >= out_rect.z || p >> 24 == 0) continue; \
        atomic_inc(counts + (p & 255u));                                 \
        atomic_inc(counts + 256 + (p >> 8 & 255u));                      \
        atomic_inc(counts + 512 + (p >> 16 & 255u));                     \
        atomic_inc(counts + 768 + px_luma(p));                           \
    }

__kernel void histogram(PX_PARAMETERS) { COUNT(out) }

__kernel void histogram_local(PX_PARAMETERS) {
    __local uint counts[1024];
    const int items = (int)(get_local_size(0) * get_local_size(1));
    const int item = (int)(get_local_id(1) * get_local_size(0) + get_local_id(0));
    for (int i = item; i < 1024; i += items) counts[i] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    COUNT(counts)
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int i = item; i < 1024; i += items) {
        if (counts[i] != 0) atomic_add(out + i, counts[i]);
    }
}
