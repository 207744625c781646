/* Android's functions for bitmaps, over the Bitmap.java beside this. */
#include <android/bitmap.h>
#include <stddef.h>

static jfieldID field(JNIEnv *env, jobject bitmap, const char *name, const char *type) {
    jclass class = (*env)->GetObjectClass(env, bitmap);
    jfieldID id = (*env)->GetFieldID(env, class, name, type);
    (*env)->DeleteLocalRef(env, class);
    return id;
}

static void add_locks(JNIEnv *env, jobject bitmap, jint change) {
    jfieldID locks = field(env, bitmap, "locks", "I");
    (*env)->MonitorEnter(env, bitmap);
    (*env)->SetIntField(env, bitmap, locks, (*env)->GetIntField(env, bitmap, locks) + change);
    (*env)->MonitorExit(env, bitmap);
}

int AndroidBitmap_getInfo(JNIEnv *env, jobject jbitmap, AndroidBitmapInfo *info) {
    *info = (AndroidBitmapInfo){
        .height = (uint32_t)(*env)->GetIntField(env, jbitmap, field(env, jbitmap, "height", "I")),
        .stride =
            (uint32_t)(*env)->GetIntField(env, jbitmap, field(env, jbitmap, "rowBytes", "I"))};
    return ANDROID_BITMAP_RESULT_SUCCESS;
}

int AndroidBitmap_lockPixels(JNIEnv *env, jobject jbitmap, void **addrPtr) {
    jobject pixels = (*env)->GetObjectField(env, jbitmap,
                                            field(env, jbitmap, "pixels", "Ljava/nio/ByteBuffer;"));
    if (pixels == NULL) {
        return ANDROID_BITMAP_RESULT_ALLOCATION_FAILED;
    }
    *addrPtr = (*env)->GetDirectBufferAddress(env, pixels);
    (*env)->DeleteLocalRef(env, pixels);
    add_locks(env, jbitmap, 1);
    return ANDROID_BITMAP_RESULT_SUCCESS;
}

int AndroidBitmap_unlockPixels(JNIEnv *env, jobject jbitmap) {
    add_locks(env, jbitmap, -1);
    return ANDROID_BITMAP_RESULT_SUCCESS;
}
