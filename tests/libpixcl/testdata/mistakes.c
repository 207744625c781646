/* Each mistake gives an error that names it. There is no OpenCL driver. */
#include "host.h"
#include <sys/wait.h>

#define BAD(call, words) FAILS(call, PIXCL_BAD_ARGUMENT, words)
#define TOO_LARGE(call) FAILS(call, PIXCL_TOO_LARGE, "the limit is 300000000 pixels")
#define BAD_IMAGE(change, words)                                                                   \
    do {                                                                                           \
        pixcl_image image = good;                                                                  \
        change;                                                                                    \
        BAD(pixcl_run(invert, &image, &other, NULL), words);                                       \
        BAD(pixcl_run(invert, &other, &image, NULL), words);                                       \
        BAD(pixcl_histogram(&image, &counts, NULL), words);                                        \
    } while (0)

static void images(void) {
    pixcl_handle invert = pipeline_of(INVERT);
    pixcl_image good = noise(8, 6);
    pixcl_image other = noise(8, 6);
    pixcl_counts counts;
    BAD(pixcl_run(invert, NULL, &good, NULL), "the source is NULL");
    BAD(pixcl_run(invert, &good, NULL, NULL), "the result is NULL");
    BAD(pixcl_histogram(&good, NULL, NULL), "NULL");
    BAD(pixcl_result_size(invert, &good, NULL, NULL, NULL), "NULL");
    BAD_IMAGE(image.layout = 0, "0 is not a pixcl_layout");
    BAD_IMAGE(image.layout = 256 + PIXCL_RGBA, "257 is not a pixcl_layout");
    BAD_IMAGE(image.yuv = -1, "-1 is not a pixcl_yuv");
    BAD_IMAGE(image.width = 0, "empty");
    BAD_IMAGE(image.height = INT32_MIN, "empty");
    BAD_IMAGE(image.width = 1 << 21, "too large");
    BAD_IMAGE(image.planes[0].data = NULL, "plane 0 is NULL");
    BAD_IMAGE(image.planes[0].size--, "191 bytes, and needs 192");
    BAD_IMAGE(image.planes[0].stride = 31, "stride is 31");
    BAD_IMAGE(image.planes[0].stride = (size_t)-32, "-32");
    BAD_IMAGE(image.layout = PIXCL_RGBA16, "192 bytes, and needs 384");
    BAD_IMAGE((image.layout = PIXCL_RGBA16, image.planes[0].stride = 32), "stride is 32");
    BAD_IMAGE((image.layout = PIXCL_NV21, image.planes[0].size = 71), "plane 1");
    BAD_IMAGE((image.layout = PIXCL_I420, image.planes[1] = image.planes[0]), "plane 2 is NULL");
    BAD_IMAGE(image.layout = PIXCL_YUV_420_888, "chroma_step");

    pixcl_image deep = noise(16, 6);
    deep.layout = PIXCL_RGBA16;
    deep.width = 8;
    BAD(pixcl_run(invert, &good, &deep, NULL), "\"depth\": 16");
    pixcl_image narrow = noise(7, 6);
    BAD(pixcl_run(invert, &good, &narrow, NULL), "must be 8x6, not 7x6");
    for (pixcl_image giant = good; giant.layout <= PIXCL_RGBA16; giant.layout++) {
        giant.width = giant.height = giant.layout == PIXCL_BGRA ? INT32_MAX : 17321;
        TOO_LARGE(pixcl_result_size(invert, &giant, &other.width, &other.height, NULL));
        TOO_LARGE(pixcl_run(invert, &giant, &giant, NULL));
        TOO_LARGE(pixcl_histogram(&giant, &counts, NULL));
    }
    pixcl_handle crop =
        pipeline_of(RECIPE("{\"name\":\"crop\",\"x\":50,\"width\":8,\"height\":6}"));
    FAILS(pixcl_run(crop, &good, &other, NULL), PIXCL_FAILED, "crop");

    /* These are no mistakes: a size that is not known, and a result in the source's place. */
    pixcl_handle turn = pipeline_of(RECIPE("{\"name\":\"rotate\",\"angle\":180}"));
    good.planes[0].size = SIZE_MAX;
    OK(pixcl_run(turn, &good, &other, NULL));
    OK(pixcl_run(turn, &good, &good, NULL));
    EXPECT(same(&other, &good));
}

static void recipes(void) {
    pixcl_handle made = 7;
    pixcl_image picture = noise(2, 2);
    BAD(pixcl_pipeline_new(NULL, NULL, 0, &made), "the recipe is NULL");
    EXPECT(made == 0);
    BAD(pixcl_pipeline_new(INVERT, NULL, 0, NULL), "NULL");
    BAD(pixcl_pipeline_new(INVERT, NULL, 1, &made), "NULL");
    pixcl_file files[] = {{.name = "a.png", .data = "\x89PNG", .size = 4}, {.name = "./a.png"}};
    BAD(pixcl_pipeline_new(INVERT, files, SIZE_MAX, &made), "limit");
    BAD(pixcl_pipeline_new(INVERT, files, 2, &made), "two files");
    BAD(pixcl_pipeline_new(INVERT, files + 1, 1, &made), "an image or data");
    BAD(pixcl_pipeline_new(INVERT, &(pixcl_file){.image = &picture}, 1, &made), "needs a name");

    const char *recipes[][2] = {
        {"", "not JSON"},
        {"vivd", "vivid"},
        {"{\"version\":1,", "not valid JSON"},
        {RECIPE("{\"name\":\"blurr\"}"), "\"blur\""},
        {RECIPE("{\"name\":\"blur\",\"sigma\":-1}"), "sigma"},
        {RECIPE("{\"name\":\"blend\",\"file\":\"a.png\"}"), "no codecs"},
        {RECIPE("{\"name\":\"blend\",\"file\":\"host.h\"}"), "reads none from disk"},
        {RECIPE("{\"name\":\"lut\",\"file\":\"../doc.go\"}"), "reads none from disk"},
        {RECIPE("{\"name\":\"text\"}"), "TEXT=1"},
    };
    for (size_t i = 0; i < sizeof recipes / sizeof *recipes; i++) {
        FAILS(pixcl_pipeline_new(recipes[i][0], files, 1, &made), PIXCL_BAD_RECIPE, recipes[i][1]);
    }

    /* A saved recipe names each file by where it lay. */
    pixcl_file saved[] = {{.name = "../a.png", .image = &picture},
                          {.name = "/b.png", .image = &picture}};
    OK(pixcl_pipeline_new(RECIPE("{\"name\":\"blend\",\"file\":\"../a.png\"},"
                                 "{\"name\":\"blend\",\"file\":\"/b.png\"}"),
                          saved, 2, &made));
}

static void handles(void) {
    pixcl_image source = noise(8, 6);
    pixcl_image result = noise(8, 6);
    pixcl_handle invert = pipeline_of(INVERT);
    pixcl_handle cpu = device_named("cpu");
    pixcl_handle made = 0;
    FAILS(pixcl_run(0, &source, &result, NULL), PIXCL_BAD_HANDLE, "never given out");
    FAILS(pixcl_run(cpu, &source, &result, NULL), PIXCL_BAD_HANDLE, "not a pipeline");
    FAILS(pixcl_video_new(cpu, &made), PIXCL_BAD_HANDLE, "not a pipeline");
    FAILS(pixcl_cancel(invert), PIXCL_BAD_HANDLE, "not a token");
    pixcl_options options = {.token = cpu};
    FAILS(pixcl_run(invert, &source, &result, &options), PIXCL_BAD_HANDLE, "not a token");
    OK(pixcl_free(cpu));
    options = (pixcl_options){.device = cpu};
    FAILS(pixcl_run(invert, &source, &result, &options), PIXCL_BAD_HANDLE, "has been freed");
    OK(pixcl_free(invert));
    EXPECT(pipeline_of(INVERT) != invert);
    FAILS(pixcl_free(invert), PIXCL_BAD_HANDLE, "has been freed");
    FAILS(pixcl_free(UINT64_MAX), PIXCL_BAD_HANDLE, "never given out");
    OK(pixcl_free(0));
}

static void videos(void) {
    pixcl_image small = noise(4, 4);
    pixcl_image large = noise(8, 6);
    pixcl_handle video = 0;
    OK(pixcl_video_new(pipeline_of(INVERT), &video));
    OK(pixcl_run(video, &small, &small, NULL));
    FAILS(pixcl_run(video, &large, &large, NULL), PIXCL_FAILED, "the others are 4x4");
    OK(pixcl_video_new(video, &video));
    OK(pixcl_run(video, &large, &large, NULL));
}

static void devices(void) {
    pixcl_handle made = 0;
    pixcl_device_info list[2];
    size_t count = 0;
    BAD(pixcl_set_cache_dir(NULL), "NULL");
    BAD(pixcl_devices(NULL, 1, &count), "NULL");
    BAD(pixcl_devices(list, 2, NULL), "NULL");
    BAD(pixcl_device_open(NULL, &made), "NULL");
    BAD(pixcl_device_open("gpu", &made), "use auto, cpu");
    FAILS(pixcl_device_open("opencl", &made), PIXCL_NO_DEVICE, "no OpenCL device");
    OK(pixcl_devices(NULL, 0, &count));
    OK(pixcl_devices(list, 2, &count));
    EXPECT(count == 1 && strcmp(list[0].id, "cpu") == 0);

    char name[9000] = "x";
    for (size_t i = 1; i + 3 < sizeof name; i += 2) {
        memcpy(name + i, "é", 3);
    }
    BAD(pixcl_device_open(name, &made), "éé");
    EXPECT(strcmp(pixcl_error() + strlen(pixcl_error()) - 2, "é") == 0);

    pixcl_report report;
    pixcl_options options = {.device = device_named("auto"), .report = &report};
    pixcl_image picture = noise(8, 6);
    OK(pixcl_run(pipeline_of(INVERT), &picture, &picture, &options));
    EXPECT(strstr(report.fallback, "OpenCL") != NULL);
}

static void forking(void) {
    pid_t child = fork();
    if (child == 0) {
        pixcl_handle made = 0;
        FAILS(pixcl_token_new(&made), PIXCL_FAILED, "fork");
        _exit(EXIT_SUCCESS);
    }
    int status = 0;
    EXPECT(waitpid(child, &status, 0) == child && status == 0);
}

int main(void) {
    EXPECT(pixcl_error()[0] == 0);
    puts(pixcl_version());
    forking();
    images();
    recipes();
    handles();
    videos();
    devices();
    return EXIT_SUCCESS;
}
