/* The Toolkit's histograms. They count stored bytes, where pixcl_histogram counts visible colours.
 */
#include "pixels.h"

enum { LEVELS = 256, CHANNELS = 4 };

static void count_bytes(const uint8_t *row, size_t length, size_t step, jint *counts) {
    for (size_t i = 0; i < length; i += step) {
        for (size_t c = 0; c < step; c++) {
            counts[row[i + c] * step + c]++;
        }
    }
}

static void count_sums(const uint8_t *row, size_t length, size_t step, const jint *weights,
                       jint *counts) {
    for (size_t i = 0; i < length; i += step) {
        jint sum = LEVELS / 2 - 1; // the Toolkit rounds a half down
        for (size_t c = 0; c < step; c++) {
            sum += row[i + c] * weights[c];
        }
        // Rounded weights may add up to more than one.
        counts[sum / LEVELS < LEVELS ? sum / LEVELS : LEVELS - 1]++;
    }
}

JNIEXPORT void JNICALL Java_io_github_pixcl_Native_count(JNIEnv *env, jclass class,
                                                         jobjectArray memory, jintArray shape,
                                                         jintArray given_weights, jintArray out) {
    pixels held = {0};
    if (hold_pixels(env, memory, shape, &held)) {
        jint counts[LEVELS * CHANNELS] = {0};
        jint weights[CHANNELS] = {0};
        size_t length = held.planes[0].row_bytes;
        size_t step = length / (size_t)held.image.width;
        if (given_weights != NULL) {
            (*env)->GetIntArrayRegion(env, given_weights, 0, (jsize)step, weights);
        }
        for (size_t y = 0; y < held.planes[0].rows; y++) {
            const uint8_t *row =
                (const uint8_t *)held.image.planes[0].data + y * held.image.planes[0].stride;
            if (given_weights != NULL) {
                count_sums(row, length, step, weights, counts);
            } else {
                count_bytes(row, length, step, counts);
            }
        }
        (*env)->SetIntArrayRegion(env, out, 0, (*env)->GetArrayLength(env, out), counts);
    }
    release_pixels(env, &held);
}
