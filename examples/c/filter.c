/*
 * Filters NV21 frames, as a phone's camera gives them, into RGBA.
 *
 *   cc filter.c $(pkg-config --cflags --libs pixcl) -o filter
 *   ./filter 1920 1080 vivid auto < frames.nv21 > frames.rgba
 */
#include <pixcl.h>
#include <stdio.h>
#include <stdlib.h>

static void fail(const char *why) {
    (void)fprintf(stderr, "filter: %s\n", why);
    exit(EXIT_FAILURE);
}

static void check(pixcl_status status) {
    if (status != PIXCL_OK) {
        fail(pixcl_error());
    }
}

static pixcl_plane allocate(size_t size) {
    pixcl_plane plane = {.data = malloc(size), .size = size};
    if (plane.data == NULL) {
        fail("out of memory");
    }
    return plane;
}

int main(int argc, char **argv) {
    if (argc != 5) {
        fail("give a width, a height, a recipe and a device");
    }
    pixcl_image source = {
        .layout = PIXCL_NV21,
        .yuv = PIXCL_BT601_FULL,
        .width = (int32_t)strtol(argv[1], NULL, 10),
        .height = (int32_t)strtol(argv[2], NULL, 10),
    };
    pixcl_image result = {.layout = PIXCL_RGBA};
    pixcl_options options = {0};
    pixcl_handle pipeline = 0;
    pixcl_handle video = 0;
    check(pixcl_pipeline_new(argv[3], NULL, 0, &pipeline));
    check(pixcl_video_new(pipeline, &video));
    check(pixcl_device_open(argv[4], &options.device));
    check(pixcl_result_size(video, &source, &result.width, &result.height, &options));

    size_t width = (size_t)source.width;
    size_t height = (size_t)source.height;
    pixcl_plane in = allocate(width * height + 2 * ((width + 1) / 2) * ((height + 1) / 2));
    pixcl_plane out = allocate(4 * (size_t)result.width * (size_t)result.height);
    source.planes[0] = in;
    result.planes[0] = out;

    size_t got = 0;
    while ((got = fread(in.data, 1, in.size, stdin)) == in.size) {
        check(pixcl_run(video, &source, &result, &options));
        if (fwrite(out.data, out.size, 1, stdout) != 1 || fflush(stdout) != 0) {
            fail("cannot write");
        }
    }

    check(pixcl_free(options.device));
    check(pixcl_free(video));
    check(pixcl_free(pipeline));
    free(in.data);
    free(out.data);
    if (got > 0 || ferror(stdin)) {
        fail("cannot read a whole frame");
    }
    return EXIT_SUCCESS;
}
