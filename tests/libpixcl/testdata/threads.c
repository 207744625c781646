/* Shares handles between threads, follows progress, and cancels. */
#include "host.h"
#include <pthread.h>

enum { THREADS = 6, ROUNDS = 20 };

static pixcl_handle blur;
static pixcl_handle device;
static pixcl_image source;
static pixcl_image expected;

static void *work(void *unused) {
    pixcl_image result = noise(source.width, source.height);
    char own[32];
    (void)snprintf(own, sizeof own, "%p", (void *)&result);
    for (int i = 0; i < ROUNDS; i++) {
        pixcl_handle made = 0;
        EXPECT(pixcl_device_open(own, &made) == PIXCL_BAD_ARGUMENT);
        memset(result.planes[0].data, 0, result.planes[0].size);
        OK(pixcl_free(pipeline_of(INVERT)));
        OK(pixcl_run(blur, &source, &result, &(pixcl_options){.device = device}));
        EXPECT(same(&result, &expected) && strstr(pixcl_error(), own));
    }
    return unused;
}

static _Thread_local double reached = -1;

static void follow(double done, void *user) {
    EXPECT(reached >= 0 && done > reached && done <= 1 && user == (void *)1);
    reached = done;
}

static void *cancel(void *token) {
    OK(pixcl_cancel(*(pixcl_handle *)token));
    return NULL;
}

static void cancel_elsewhere(double done, void *token) {
    pthread_t thread;
    EXPECT(done < 1);
    EXPECT(pthread_create(&thread, NULL, cancel, token) == 0);
    EXPECT(pthread_join(thread, NULL) == 0);
}

static void free_both(double done, void *handles) {
    (void)done;
    for (pixcl_handle *handle = handles; handle < (pixcl_handle *)handles + 2; handle++) {
        OK(pixcl_free(*handle));
        *handle = 0;
    }
}

int main(void) {
    device = device_named("cpu");
    blur = pipeline_of(RECIPE("{\"name\":\"blur\",\"sigma\":2}"));
    source = noise(67, 45);
    expected = noise(67, 45);
    OK(pixcl_run(blur, &source, &expected, NULL));
    pthread_t threads[THREADS];
    for (int i = 0; i < THREADS; i++) {
        EXPECT(pthread_create(&threads[i], NULL, work, NULL) == 0);
    }
    for (int i = 0; i < THREADS; i++) {
        EXPECT(pthread_join(threads[i], NULL) == 0);
    }

    pixcl_image large = noise(2048, 2048);
    pixcl_image result = noise(2048, 2048);
    pixcl_options options = {.device = device, .progress = follow, .user = (void *)1};
    reached = 0;
    OK(pixcl_run(blur, &large, &result, &options));
    EXPECT(reached == 1);

    pixcl_handle slow = pipeline_of(RECIPE("{\"name\":\"median\",\"radius\":9}"));
    options.progress = cancel_elsewhere;
    options.user = &options.token;
    OK(pixcl_token_new(&options.token));
    FAILS(pixcl_run(slow, &large, &large, &options), PIXCL_CANCELLED, "cancel");
    result = noise(2048, 2048);
    EXPECT(same(&large, &result));
    pixcl_image deep = large;
    pixcl_image shallow = large;
    deep.layout = PIXCL_RGBA16;
    deep.width = shallow.width = 1024;
    OK(pixcl_token_new(&options.token));
    FAILS(pixcl_run(slow, &deep, &shallow, &options), PIXCL_CANCELLED, "cancel");
    EXPECT(same(&large, &result));
    protect(large.planes[0], PROT_NONE);
    FAILS(pixcl_run(blur, &large, &result, &options), PIXCL_CANCELLED, "cancel");

    pixcl_handle in_use[] = {blur, device};
    large = noise(2048, 2048);
    options = (pixcl_options){.device = device, .progress = free_both, .user = in_use};
    OK(pixcl_run(blur, &large, &large, &options));
    EXPECT(in_use[1] == 0);
    return EXIT_SUCCESS;
}
