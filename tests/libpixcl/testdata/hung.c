/* hung MOCK has the driver hang, does what a program may do meanwhile, and wakes it. */
#include "host.h"
#include <dlfcn.h>
#include <pthread.h>
#include <signal.h>

static char hanging[4096];
static int (*mock_set)(const char *key, const char *value);
static int (*mock_get)(const char *key);

static void await_hang(void) {
    while (access(hanging, F_OK) != 0) {
        usleep(1000);
    }
}

static void wake(void) { EXPECT(unlink(hanging) == 0); }

/* A device goes once its abandoned work has ended. */
static void free_and_await(pixcl_handle device) {
    OK(pixcl_free(device));
    while (mock_get("objects") > 0) {
        usleep(1000);
    }
}

static void *cancel_once_hung(void *token) {
    await_hang();
    OK(pixcl_cancel(*(pixcl_handle *)token));
    return NULL;
}

static void take_memory_away(const char *hung_call, pixcl_layout layout) {
    /* These are laid out so that a device could work on them where they lie. */
    pixcl_image source = noise(256, 256);
    pixcl_image result = noise(256, 256);
    source.layout = result.layout = (int32_t)layout;
    pixcl_handle invert = pipeline_of(INVERT);
    pixcl_options options = {.device = device_named("opencl")};
    OK(pixcl_token_new(&options.token));
    OK(pixcl_run(invert, &source, &result, &options));

    pthread_t thread;
    mock_set("hang", hung_call);
    EXPECT(pthread_create(&thread, NULL, cancel_once_hung, &options.token) == 0);
    FAILS(pixcl_run(invert, &source, &result, &options), PIXCL_CANCELLED, "cancel");
    EXPECT(pthread_join(thread, NULL) == 0);
    protect(source.planes[0], PROT_NONE);
    protect(result.planes[0], PROT_NONE);
    wake();
    free_and_await(options.device);
}

static pixcl_handle video;

static void *cancel_soon(void *token) {
    usleep(50 * 1000); /* any sooner, and the run might not be waiting yet */
    OK(pixcl_cancel(*(pixcl_handle *)token));
    return NULL;
}

static void *queue_once_hung(void *hung_token) {
    pixcl_image picture = noise(8, 8);
    pixcl_options options = {0};
    pthread_t thread;
    OK(pixcl_token_new(&options.token));
    await_hang();
    EXPECT(pthread_create(&thread, NULL, cancel_soon, &options.token) == 0);
    FAILS(pixcl_run(video, &picture, &picture, &options), PIXCL_CANCELLED, "cancel");
    EXPECT(pthread_join(thread, NULL) == 0);
    return cancel_once_hung(hung_token);
}

static void cancel_before_its_turn(void) {
    pixcl_image picture = noise(8, 8);
    pixcl_options options = {.device = device_named("opencl")};
    OK(pixcl_token_new(&options.token));
    OK(pixcl_video_new(pipeline_of(INVERT), &video));
    OK(pixcl_run(video, &picture, &picture, &options));

    pthread_t thread;
    mock_set("hang", "clEnqueueNDRangeKernel");
    EXPECT(pthread_create(&thread, NULL, queue_once_hung, &options.token) == 0);
    FAILS(pixcl_run(video, &picture, &picture, &options), PIXCL_CANCELLED, "cancel");
    EXPECT(pthread_join(thread, NULL) == 0);
    wake();
    free_and_await(options.device);
}

static void on_signal(int number) { (void)number; }

static void *install_once_hung(void *unused) {
    await_hang();
    EXPECT(signal(SIGTERM, on_signal) != SIG_ERR);
    wake();
    return unused;
}

static void install_handler_during_build(void) {
    pixcl_options options = {.device = device_named("opencl")};
    pthread_t thread;
    pixcl_image picture = noise(8, 8);
    mock_set("hang", "clBuildProgram");
    EXPECT(pthread_create(&thread, NULL, install_once_hung, NULL) == 0);
    OK(pixcl_run(pipeline_of(INVERT), &picture, &picture, &options));
    EXPECT(pthread_join(thread, NULL) == 0 && signal(SIGTERM, SIG_DFL) == on_signal);
    free_and_await(options.device);
}

int main(int argc, char **argv) {
    EXPECT(argc == 2);
    (void)snprintf(hanging, sizeof hanging, "%s.hanging", argv[1]);
    OK(pixcl_free(device_named("opencl")));
    void *mock = dlopen(argv[1], RTLD_NOW);
    *(void **)&mock_set = dlsym(mock, "mock_set");
    *(void **)&mock_get = dlsym(mock, "mock_get");

    take_memory_away("clEnqueueMapBuffer", PIXCL_RGBA);
    take_memory_away("clEnqueueNDRangeKernel", PIXCL_RGBA);
    take_memory_away("clEnqueueMapBuffer", PIXCL_NV21);
    take_memory_away("clEnqueueNDRangeKernel", PIXCL_NV21);
    cancel_before_its_turn();
    install_handler_during_build();
    return EXIT_SUCCESS;
}
