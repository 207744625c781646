/*
 * pixcl filters pictures on the CPU or through OpenCL, with the same bytes on each.
 *
 * Any function may be called from any thread, and a handle may be used by many at
 * once. The caller owns all memory: nothing that a function is given is read or
 * written after it returns. Text is UTF-8. The manual is docs/c-library.md.
 */
#ifndef PIXCL_H
#define PIXCL_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The release, such as "1.2.3". */
const char *pixcl_version(void);

typedef enum pixcl_status {
    PIXCL_OK = 0,
    PIXCL_BAD_ARGUMENT = 1, /* a pointer, a name or a picture's description */
    PIXCL_BAD_HANDLE = 2,   /* freed, never given out, or of another kind */
    PIXCL_BAD_RECIPE = 3,   /* or a file that it names */
    PIXCL_TOO_LARGE = 4,    /* a picture is over the limit of 300 million pixels */
    PIXCL_NO_DEVICE = 5,
    PIXCL_CANCELLED = 6,
    PIXCL_FAILED = 7 /* the device failed, or the filters do not suit the picture */
} pixcl_status;

/* Why this thread's last failed call failed, until another of its calls does. Never NULL. */
const char *pixcl_error(void);

/* A device, a pipeline, a video or a token. None is 0, and no number is given out twice. */
typedef uint64_t pixcl_handle;

/* Frees a handle of any kind, and accepts 0. Calls that are using it carry on. */
pixcl_status pixcl_free(pixcl_handle handle);

/* Pictures */

typedef enum pixcl_layout {
    PIXCL_RGBA = 1,               /* straight alpha */
    PIXCL_RGBA_PREMULTIPLIED = 2, /* as in an Android Bitmap */
    PIXCL_BGRA = 3,               /* straight alpha */
    PIXCL_GRAY = 4,
    PIXCL_RGBA16 = 5, /* straight alpha, as uint16_t in the machine's byte order */

    /* Chroma has half the width and half the height, rounded up. */
    PIXCL_I420 = 6,         /* planes Y, U, V */
    PIXCL_YV12 = 7,         /* planes Y, V, U */
    PIXCL_NV12 = 8,         /* planes Y, UVUV... */
    PIXCL_NV21 = 9,         /* planes Y, VUVU... */
    PIXCL_YUV_420_888 = 10, /* planes Y, U, V, as Android's camera gives them; see chroma_step */

    PIXCL_I422 = 11, /* planes Y, U, V, with chroma of half the width */
    PIXCL_I444 = 12  /* planes Y, U, V, all of one size */
} pixcl_layout;

/* How Y, U and V stand for colours. */
typedef enum pixcl_yuv {
    PIXCL_BT601_FULL = 0, /* JPEG, and most of Android's cameras */
    PIXCL_BT601_LIMITED = 1,
    PIXCL_BT709_FULL = 2,
    PIXCL_BT709_LIMITED = 3 /* most video */
} pixcl_yuv;

typedef struct pixcl_plane {
    void *data;
    size_t size;   /* the bytes that may be touched; the last row needs no padding */
    size_t stride; /* the bytes from one row to the next, or 0 for no padding */
} pixcl_plane;

/*
 * If planes[1].data is NULL, all the planes lie in planes[0], one after another. Where
 * rows of chroma are half as long as its rows, they have half its stride, rounded up.
 */
typedef struct pixcl_image {
    int32_t layout; /* a pixcl_layout */
    int32_t width, height;
    int32_t yuv;         /* a pixcl_yuv, for grey and the layouts that have chroma */
    int32_t chroma_step; /* for PIXCL_YUV_420_888, the bytes from one U or V to the next */
    pixcl_plane planes[3];
} pixcl_image;

/* Devices */

/*
 * Names the folder for compiled programs and timings, in place of the user's cache
 * folder, unless PIXCL_CACHE_DIR is set. Call it before opening or listing devices. An
 * Android app must.
 */
pixcl_status pixcl_set_cache_dir(const char *path);

/* Says that a phone's app is off the screen, where being killed is no fault of the driver's. */
void pixcl_set_in_background(int in_background);

typedef struct pixcl_device_info {
    char id[32]; /* for pixcl_device_open */
    char name[224];
} pixcl_device_info;

/*
 * Loads the OpenCL drivers, and lists the CPU and then each usable device, the best
 * first. It fills in at most capacity entries, and sets *count to how many there are.
 */
pixcl_status pixcl_devices(pixcl_device_info *list, size_t capacity, size_t *count);

/*
 * Opens "auto", "cpu", "opencl" or "opencl:N". Only auto turns to the CPU when a
 * driver fails. Free each device before the program exits.
 */
pixcl_status pixcl_device_open(const char *name, pixcl_handle *device);

/* Pipelines */

/* What a recipe names as a file: a picture, or else the bytes of a .cube table or a font. */
typedef struct pixcl_file {
    const char *name;
    const pixcl_image *image;
    const void *data;
    size_t size;
} pixcl_file;

/*
 * Makes a pipeline from JSON such as {"version":1,"filters":[{"name":"blur","sigma":2}]},
 * or from the name of a built-in look. The recipe can name only the files given here,
 * which are copied, and none on disk.
 */
pixcl_status pixcl_pipeline_new(const char *recipe, const pixcl_file *files, size_t file_count,
                                pixcl_handle *pipeline);

/*
 * Makes a stand-in for a pipeline, for one sequence of frames of one size. Filters that
 * adapt to a picture follow the scene without flicker, and grain moves. Its runs take
 * turns. One that is made from a video starts afresh.
 */
pixcl_status pixcl_video_new(pixcl_handle pipeline, pixcl_handle *video);

/* Makes a token, through which another thread can stop calls. */
pixcl_status pixcl_token_new(pixcl_handle *token);

/* Has the calls that are given the token, now or later, return PIXCL_CANCELLED soon. */
pixcl_status pixcl_cancel(pixcl_handle token);

typedef struct pixcl_report {
    char device[224];   /* the name of the one that made the pixels */
    char fallback[800]; /* why the CPU stood in for another, or "" */
} pixcl_report;

/* Any member may be 0, and so may a pointer to the whole. */
typedef struct pixcl_options {
    pixcl_handle device; /* 0 is the CPU */
    pixcl_handle token;
    /*
     * Told the fraction done, which rises and ends at 1. It is called on the caller's
     * thread while the work goes on. It may call the library, and must return: no
     * exception and no longjmp.
     */
    void (*progress)(double done, void *user);
    void *user;
    pixcl_report *report; /* filled in by a run that succeeds */
} pixcl_options;

/* Gives the size of the result. Unless the recipe trims, only the source's size is read. */
pixcl_status pixcl_result_size(pixcl_handle pipeline, const pixcl_image *source, int32_t *width,
                               int32_t *height, const pixcl_options *options);

/*
 * Filters source into result, which has the result's size and any layout. One without
 * alpha gets the picture over black, and padding is left as it is. If the two share
 * memory, the source is copied first. After a failure the source is as it was, and any
 * other pixels of the result are undefined.
 */
pixcl_status pixcl_run(pixcl_handle pipeline, const pixcl_image *source, const pixcl_image *result,
                       const pixcl_options *options);

/* The number of pixels at each level. Luma is 0.299 R + 0.587 G + 0.114 B, rounded. */
typedef struct pixcl_counts {
    uint32_t red[256], green[256], blue[256], luma[256];
} pixcl_counts;

/* Counts straight colours, leaving out wholly transparent pixels. Only the token applies. */
pixcl_status pixcl_histogram(const pixcl_image *image, pixcl_counts *counts,
                             const pixcl_options *options);

#ifdef __cplusplus
}
#endif

#endif
