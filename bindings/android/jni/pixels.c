#include "pixels.h"

#include <android/bitmap.h>

_Static_assert(JAVA(RGBA) == PIXCL_RGBA && JAVA(RGBA_PREMULTIPLIED) == PIXCL_RGBA_PREMULTIPLIED &&
                   JAVA(BGRA) == PIXCL_BGRA && JAVA(GRAY) == PIXCL_GRAY &&
                   JAVA(YUV_420_888) == PIXCL_YUV_420_888,
               "Native.java has the layouts of pixcl.h");
_Static_assert(JAVA(BT601_FULL) == PIXCL_BT601_FULL && JAVA(BT601_LIMITED) == PIXCL_BT601_LIMITED &&
                   JAVA(BT709_FULL) == PIXCL_BT709_FULL &&
                   JAVA(BT709_LIMITED) == PIXCL_BT709_LIMITED,
               "Native.java has the meanings of YUV of pixcl.h");

bool throw_new(JNIEnv *env, const char *class_name, const char *message) {
    if (!(*env)->ExceptionCheck(env)) {
        jclass class = (*env)->FindClass(env, class_name);
        if (class != NULL) {
            (*env)->ThrowNew(env, class, message);
        }
    }
    return false;
}

static bool hold_memory(JNIEnv *env, held_plane *plane) {
    void *start = NULL;
    AndroidBitmapInfo info;
    switch (plane->kind) {
    case JAVA(ARRAY):
        // A critical section would stop the collector for the whole run. Android never copies a
        // large array.
        plane->capacity = (size_t)(*env)->GetArrayLength(env, plane->memory);
        start = (*env)->GetByteArrayElements(env, plane->memory, &plane->is_copy);
        break;
    case JAVA(DIRECT_BUFFER):
        plane->capacity = (size_t)(*env)->GetDirectBufferCapacity(env, plane->memory);
        start = (*env)->GetDirectBufferAddress(env, plane->memory);
        break;
    default:
        if (AndroidBitmap_getInfo(env, plane->memory, &info) != ANDROID_BITMAP_RESULT_SUCCESS ||
            AndroidBitmap_lockPixels(env, plane->memory, &start) != ANDROID_BITMAP_RESULT_SUCCESS) {
            return false;
        }
        plane->capacity = (size_t)info.stride * info.height;
    }
    plane->start = start;
    plane->owns = start != NULL;
    return plane->owns;
}

/* Planes in one array must share one copy of it, or U would overwrite V. */
static bool share_memory(JNIEnv *env, const pixels *held, held_plane *plane) {
    for (const held_plane *earlier = held->planes; earlier < plane; earlier++) {
        if ((*env)->IsSameObject(env, earlier->memory, plane->memory)) {
            plane->start = earlier->start;
            plane->capacity = earlier->capacity;
            plane->is_copy = earlier->is_copy;
            return true;
        }
    }
    return false;
}

bool hold_pixels(JNIEnv *env, jobjectArray memory, jintArray shape, pixels *held) {
    jint numbers[JAVA(HEAD_LENGTH) + MAX_PLANES * JAVA(PLANE_LENGTH)];
    jsize count = (*env)->GetArrayLength(env, memory);
    (*env)->GetIntArrayRegion(env, shape, 0, (*env)->GetArrayLength(env, shape), numbers);
    held->image = (pixcl_image){.layout = numbers[JAVA(LAYOUT)],
                                .width = numbers[JAVA(WIDTH)],
                                .height = numbers[JAVA(HEIGHT)],
                                .yuv = numbers[JAVA(YUV)],
                                .chroma_step = numbers[JAVA(CHROMA_STEP)]};
    for (jsize i = 0; i < count; i++) {
        const jint *own = numbers + JAVA(HEAD_LENGTH) + i * JAVA(PLANE_LENGTH);
        held_plane *plane = &held->planes[held->count++];
        plane->memory = (*env)->GetObjectArrayElement(env, memory, i);
        plane->kind = own[JAVA(KIND)];
        plane->row_bytes = (size_t)own[JAVA(ROW_BYTES)];
        plane->rows = (size_t)own[JAVA(ROWS)];
        size_t offset = (size_t)own[JAVA(OFFSET)];
        size_t stride = (size_t)own[JAVA(STRIDE)];
        size_t size = (plane->rows - 1) * stride + plane->row_bytes;
        bool there = share_memory(env, held, plane) || hold_memory(env, plane);
        if (!there || offset > plane->capacity || size > plane->capacity - offset) {
            return throw_new(env, "java/lang/IllegalStateException",
                             "the frame's memory is gone, or cannot be locked");
        }
        held->image.planes[i] =
            (pixcl_plane){.data = plane->start + offset, .size = size, .stride = stride};
    }
    return true;
}

/* Row by row, since other threads may be writing other regions of the array. */
void commit_pixels(JNIEnv *env, const pixels *held) {
    for (int i = 0; i < held->count; i++) {
        const held_plane *plane = &held->planes[i];
        for (size_t y = 0; plane->is_copy && y < plane->rows; y++) {
            const uint8_t *row =
                (const uint8_t *)held->image.planes[i].data + y * held->image.planes[i].stride;
            (*env)->SetByteArrayRegion(env, plane->memory, (jsize)(row - plane->start),
                                       (jsize)plane->row_bytes, (const jbyte *)row);
        }
    }
}

void release_pixels(JNIEnv *env, pixels *held) {
    // Unlocking a bitmap uses JNI, which a pending exception forbids.
    jthrowable pending = (*env)->ExceptionOccurred(env);
    (*env)->ExceptionClear(env);
    for (int i = 0; i < held->count; i++) {
        const held_plane *plane = &held->planes[i];
        if (plane->owns && plane->kind == JAVA(ARRAY)) {
            (*env)->ReleaseByteArrayElements(env, plane->memory, (jbyte *)plane->start, JNI_ABORT);
        } else if (plane->owns && plane->kind == JAVA(BITMAP)) {
            AndroidBitmap_unlockPixels(env, plane->memory);
        }
    }
    if (pending != NULL) {
        (*env)->Throw(env, pending);
        (*env)->DeleteLocalRef(env, pending);
    }
}
