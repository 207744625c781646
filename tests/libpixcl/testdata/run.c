/*
 * run RECIPE DEVICE CUBE reads a source and a result, and writes the result's planes and
 * the source's counts. The recipe may name "source" and "grade.cube".
 */
#include "host.h"

static size_t number(void) {
    uint32_t value = 0;
    EXPECT(fread(&value, sizeof value, 1, stdin) == 1);
    return value;
}

static pixcl_image read_image(void) {
    pixcl_image image = {0};
    image.layout = (int32_t)number();
    image.width = (int32_t)number();
    image.height = (int32_t)number();
    image.yuv = (int32_t)number();
    image.chroma_step = (int32_t)number();
    for (size_t i = 0, planes = number(); i < planes; i++) {
        image.planes[i] = guarded(number());
        image.planes[i].stride = number();
        EXPECT(fread(image.planes[i].data, image.planes[i].size, 1, stdin) == 1);
    }
    return image;
}

static void protect_image(const pixcl_image *image, int access) {
    for (int i = 0; i < 3 && image->planes[i].data; i++) {
        protect(image->planes[i], access);
    }
}

int main(int argc, char **argv) {
    EXPECT(argc == 4);
    pixcl_image copy = read_image();
    pixcl_image source = read_image();
    pixcl_image result = read_image();
    protect_image(&source, PROT_READ);

    pixcl_plane cube = guarded(strlen(argv[3]));
    memcpy(cube.data, argv[3], cube.size);
    pixcl_file files[] = {
        {.name = "source", .image = &copy},
        {.name = "grade.cube", .data = cube.data, .size = cube.size},
    };
    pixcl_handle pipeline = 0;
    OK(pixcl_pipeline_new(argv[1], files, 2, &pipeline));
    protect_image(&copy, PROT_NONE);
    protect(cube, PROT_NONE);

    pixcl_report report;
    pixcl_options options = {.device = device_named(argv[2]), .report = &report};
    int32_t width = 0;
    int32_t height = 0;
    OK(pixcl_result_size(pipeline, &source, &width, &height, &options));
    EXPECT(width == result.width && height == result.height);
    OK(pixcl_run(pipeline, &source, &result, &options));
    EXPECT(report.device[0] != 0 && report.fallback[0] == 0);
    OK(pixcl_free(options.device));

    for (int i = 0; i < 3 && result.planes[i].data; i++) {
        EXPECT(fwrite(result.planes[i].data, result.planes[i].size, 1, stdout) == 1);
    }
    pixcl_counts counts;
    OK(pixcl_histogram(&source, &counts, NULL));
    EXPECT(fwrite(&counts, sizeof counts, 1, stdout) == 1);
    return EXIT_SUCCESS;
}
