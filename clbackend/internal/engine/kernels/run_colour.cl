RUN_KERNEL void run_colour(PX_PARAMETERS) {
    PX_RUN(SPAN, 1);
    EACH_VECTOR(x, left, right) PUT_PIXELS(x, y, get_pixels(in, in_rect, x, y));
}
