/* The methods of Native.java. One that has thrown returns a status that nobody reads. */
#include <stdlib.h>
#include <string.h>

#include "pixels.h"

#define METHOD(name) JNICALL Java_io_github_pixcl_Native_##name

_Static_assert(JAVA(OK) == PIXCL_OK && JAVA(BAD_ARGUMENT) == PIXCL_BAD_ARGUMENT &&
                   JAVA(BAD_HANDLE) == PIXCL_BAD_HANDLE && JAVA(BAD_RECIPE) == PIXCL_BAD_RECIPE &&
                   JAVA(TOO_LARGE) == PIXCL_TOO_LARGE && JAVA(CANCELLED) == PIXCL_CANCELLED,
               "Native.java has the statuses of pixcl.h");

static void out_of_memory(JNIEnv *env) {
    throw_new(env, "java/lang/OutOfMemoryError", "pixcl has no memory for a copy");
}

static jbyteArray to_bytes(JNIEnv *env, const char *text) {
    jsize length = (jsize)strlen(text);
    jbyteArray bytes = (*env)->NewByteArray(env, length);
    if (bytes != NULL) {
        (*env)->SetByteArrayRegion(env, bytes, 0, length, (const jbyte *)text);
    }
    return bytes;
}

/* Returns a copy for free(), or NULL after throwing. */
static char *from_bytes(JNIEnv *env, jbyteArray bytes) {
    jsize length = (*env)->GetArrayLength(env, bytes);
    char *copy = malloc((size_t)length + 1);
    if (copy == NULL) {
        out_of_memory(env);
        return NULL;
    }
    (*env)->GetByteArrayRegion(env, bytes, 0, length, (jbyte *)copy);
    return copy;
}

static jint give_handle(JNIEnv *env, pixcl_status status, pixcl_handle handle, jlongArray out) {
    if (status == PIXCL_OK) {
        (*env)->SetLongArrayRegion(env, out, 0, 1, &(jlong){(jlong)handle});
    }
    return (jint)status;
}

JNIEXPORT jbyteArray METHOD(error)(JNIEnv *env, jclass class) {
    return to_bytes(env, pixcl_error());
}

JNIEXPORT void METHOD(free)(JNIEnv *env, jclass class, jlong handle) {
    (void)pixcl_free((pixcl_handle)handle); // closing twice is harmless
}

JNIEXPORT jint METHOD(setCacheDir)(JNIEnv *env, jclass class, jbyteArray path) {
    char *text = from_bytes(env, path);
    pixcl_status status = text != NULL ? pixcl_set_cache_dir(text) : PIXCL_FAILED;
    free(text);
    return (jint)status;
}

JNIEXPORT void METHOD(setInBackground)(JNIEnv *env, jclass class, jboolean in_background) {
    pixcl_set_in_background(in_background);
}

JNIEXPORT jint METHOD(openDevice)(JNIEnv *env, jclass class, jbyteArray name, jlongArray out) {
    pixcl_handle device = 0;
    char *text = from_bytes(env, name);
    pixcl_status status = text != NULL ? pixcl_device_open(text, &device) : PIXCL_FAILED;
    free(text);
    return give_handle(env, status, device, out);
}

static bool hold_file(JNIEnv *env, jbyteArray name, jobject content, jintArray shape,
                      pixcl_file *file, pixels *picture) {
    file->name = from_bytes(env, name);
    if (file->name == NULL) {
        return false;
    }
    if (shape != NULL) {
        file->image = &picture->image;
        return hold_pixels(env, content, shape, picture);
    }
    file->size = (size_t)(*env)->GetArrayLength(env, content);
    file->data = from_bytes(env, content);
    return file->data != NULL;
}

JNIEXPORT jint METHOD(newPipeline)(JNIEnv *env, jclass class, jbyteArray recipe, jobjectArray names,
                                   jobjectArray contents, jobjectArray shapes, jlongArray out) {
    jsize count = (*env)->GetArrayLength(env, names);
    pixcl_file *files = calloc((size_t)count + 1, sizeof *files);
    pixels *pictures = calloc((size_t)count + 1, sizeof *pictures);
    char *text = from_bytes(env, recipe);
    // Each file takes a reference to its name, content and shape, and to each plane.
    bool held = text != NULL && files != NULL && pictures != NULL &&
                (*env)->EnsureLocalCapacity(env, (count + 1) * (3 + MAX_PLANES)) == JNI_OK;
    if (!held) {
        out_of_memory(env);
    }
    jsize begun = 0;
    for (; held && begun < count; begun++) {
        jobject name = (*env)->GetObjectArrayElement(env, names, begun);
        jobject content = (*env)->GetObjectArrayElement(env, contents, begun);
        jobject shape = (*env)->GetObjectArrayElement(env, shapes, begun);
        held = hold_file(env, name, content, shape, &files[begun], &pictures[begun]);
    }
    pixcl_handle pipeline = 0;
    pixcl_status status =
        held ? pixcl_pipeline_new(text, files, (size_t)count, &pipeline) : PIXCL_FAILED;
    for (jsize i = 0; i < begun; i++) {
        release_pixels(env, &pictures[i]);
        free((void *)files[i].name);
        free((void *)files[i].data);
    }
    free(text);
    free(pictures);
    free(files);
    return give_handle(env, status, pipeline, out);
}

JNIEXPORT jint METHOD(newVideo)(JNIEnv *env, jclass class, jlong pipeline, jlongArray out) {
    pixcl_handle video = 0;
    pixcl_status status = pixcl_video_new((pixcl_handle)pipeline, &video);
    return give_handle(env, status, video, out);
}

JNIEXPORT jint METHOD(newToken)(JNIEnv *env, jclass class, jlongArray out) {
    pixcl_handle token = 0;
    pixcl_status status = pixcl_token_new(&token);
    return give_handle(env, status, token, out);
}

JNIEXPORT void METHOD(cancel)(JNIEnv *env, jclass class, jlong token) {
    (void)pixcl_cancel((pixcl_handle)token); // Cancellation gives only live tokens
}

JNIEXPORT jint METHOD(resultSize)(JNIEnv *env, jclass class, jlong pipeline, jlong device,
                                  jobjectArray memory, jintArray shape, jintArray out) {
    pixels source = {0};
    jint size[2] = {0};
    pixcl_status status = PIXCL_FAILED;
    if (hold_pixels(env, memory, shape, &source)) {
        pixcl_options options = {.device = (pixcl_handle)device};
        status =
            pixcl_result_size((pixcl_handle)pipeline, &source.image, &size[0], &size[1], &options);
        (*env)->SetIntArrayRegion(env, out, 0, 2, size);
    }
    release_pixels(env, &source);
    return (jint)status;
}

static bool set_text(JNIEnv *env, jobjectArray texts, jsize index, const char *text) {
    jbyteArray bytes = to_bytes(env, text);
    if (bytes != NULL) {
        (*env)->SetObjectArrayElement(env, texts, index, bytes);
    }
    return bytes != NULL;
}

JNIEXPORT jint METHOD(run)(JNIEnv *env, jclass class, jlong pipeline, jlong device, jlong token,
                           jobjectArray source_memory, jintArray source_shape,
                           jobjectArray result_memory, jintArray result_shape, jobjectArray out) {
    pixels source = {0};
    pixels result = {0};
    pixcl_report report;
    pixcl_options options = {
        .device = (pixcl_handle)device, .token = (pixcl_handle)token, .report = &report};
    pixcl_status status = PIXCL_FAILED;
    if (hold_pixels(env, source_memory, source_shape, &source) &&
        hold_pixels(env, result_memory, result_shape, &result)) {
        status = pixcl_run((pixcl_handle)pipeline, &source.image, &result.image, &options);
    }
    if (status == PIXCL_OK) {
        commit_pixels(env, &result);
        if (set_text(env, out, 0, report.device)) {
            set_text(env, out, 1, report.fallback);
        }
    }
    release_pixels(env, &result);
    release_pixels(env, &source);
    return (jint)status;
}
