/* What the programs that test the library share. Each stops at its first failure. */
#ifndef HOST_H
#define HOST_H

#include <pixcl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#define RECIPE(filters) "{\"version\":1,\"filters\":[" filters "]}"
#define INVERT RECIPE("{\"name\":\"invert\"}")

#define EXPECT(condition) expect(condition, __LINE__, #condition)
#define OK(call) EXPECT((call) == PIXCL_OK)
#define FAILS(call, status, words) EXPECT((call) == (status) && strstr(pixcl_error(), words))

static inline void expect(int holds, int line, const char *what) {
    if (!holds) {
        (void)fprintf(stderr, "line %d: %s\nthe last error: %s\n", line, what, pixcl_error());
        _exit(EXIT_FAILURE);
    }
}

/* The sanitizer cannot see what Go touches, so a plane ends at a page that kills. */
static inline pixcl_plane guarded(size_t size) {
    size_t page = (size_t)getpagesize();
    size_t whole = (size + page - 1) / page * page;
    char *start = mmap(NULL, whole + page, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    EXPECT(start != MAP_FAILED && mprotect(start, whole, PROT_READ | PROT_WRITE) == 0);
    return (pixcl_plane){.data = start + whole - size, .size = size};
}

static inline void protect(pixcl_plane plane, int access) {
    size_t before = (uintptr_t)plane.data % (size_t)getpagesize();
    EXPECT(mprotect((char *)plane.data - before, before + plane.size, access) == 0);
}

static inline pixcl_image noise(int32_t width, int32_t height) {
    pixcl_image image = {.layout = PIXCL_RGBA, .width = width, .height = height};
    image.planes[0] = guarded(4 * (size_t)width * (size_t)height);
    for (size_t i = 0; i < image.planes[0].size; i++) {
        ((uint8_t *)image.planes[0].data)[i] = (uint8_t)(i * 2654435761U >> 13);
    }
    return image;
}

static inline int same(const pixcl_image *a, const pixcl_image *b) {
    return memcmp(a->planes[0].data, b->planes[0].data, a->planes[0].size) == 0;
}

static inline pixcl_handle pipeline_of(const char *recipe) {
    pixcl_handle pipeline = 0;
    OK(pixcl_pipeline_new(recipe, NULL, 0, &pipeline));
    return pipeline;
}

static inline pixcl_handle device_named(const char *name) {
    pixcl_handle device = 0;
    OK(pixcl_device_open(name, &device));
    return device;
}

#endif
