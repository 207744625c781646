/* The memory of a Java frame, held still while the library works on it. */
#ifndef PIXCL_JNI_PIXELS_H
#define PIXCL_JNI_PIXELS_H

#include <jni.h>
#include <stdbool.h>

#include "io_github_pixcl_Native.h"
#include "pixcl.h"

/* A constant of Native.java. */
#define JAVA(name) io_github_pixcl_Native_##name

enum { MAX_PLANES = 3 };

typedef struct held_plane {
    jobject memory;
    int kind;
    uint8_t *start;
    size_t capacity, row_bytes, rows;
    /* The virtual machine may give a copy of an array. */
    jboolean is_copy;
    /* False where an earlier plane holds the same memory. */
    bool owns;
} held_plane;

typedef struct pixels {
    pixcl_image image;
    held_plane planes[MAX_PLANES];
    int count;
} pixels;

/* Fills in *held, which starts as zeros and must be released even if this fails. On failure it has
 * thrown. */
bool hold_pixels(JNIEnv *env, jobjectArray memory, jintArray shape, pixels *held);

/* Takes a result's rows to the arrays of which they are copies. */
void commit_pixels(JNIEnv *env, const pixels *held);

/* It may be called with an exception pending. */
void release_pixels(JNIEnv *env, pixels *held);

/* Always returns false. */
bool throw_new(JNIEnv *env, const char *class_name, const char *message);

#endif
