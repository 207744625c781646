package io.github.pixcl;

/** How pixels lie in an array or a buffer. Chroma has half the width and half the height, rounded up. */
public enum Layout {
    /** Red, green, blue and straight alpha. */
    RGBA,
    /** The colours are multiplied by alpha, as in a Bitmap. */
    RGBA_PREMULTIPLIED,
    /** Blue, green, red and straight alpha. */
    BGRA,
    /** One byte for each pixel. */
    GRAY,
    /** The rows of Y, and then rows of V and U in turn, with the same stride. */
    NV21,
    /** The rows of Y, and then rows of U and V in turn, with the same stride. */
    NV12,
    /** The rows of Y, and then those of U and of V, with half the stride. */
    I420,
    /** Android's: Y, V and U, with each stride rounded up to a multiple of 16. */
    YV12
}
