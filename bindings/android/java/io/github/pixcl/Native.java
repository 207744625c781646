package io.github.pixcl;

import java.nio.charset.StandardCharsets;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/**
 * The functions of pixcl.h. Text crosses as bytes, since JNI's own UTF-8 spoils emoji. A picture
 * crosses as the memory of each plane, and a shape, whose places are named here.
 */
final class Native {
    static final int OK = 0;
    static final int BAD_ARGUMENT = 1;
    static final int BAD_HANDLE = 2;
    static final int BAD_RECIPE = 3;
    static final int TOO_LARGE = 4;
    static final int CANCELLED = 6;

    static final int RGBA = 1;
    static final int RGBA_PREMULTIPLIED = 2;
    static final int BGRA = 3;
    static final int GRAY = 4;
    static final int YUV_420_888 = 10;

    static final int BT601_FULL = 0;
    static final int BT601_LIMITED = 1;
    static final int BT709_FULL = 2;
    static final int BT709_LIMITED = 3;

    // A shape starts with these.
    static final int LAYOUT = 0;
    static final int WIDTH = 1;
    static final int HEIGHT = 2;
    static final int YUV = 3;
    static final int CHROMA_STEP = 4;
    static final int HEAD_LENGTH = 5;

    // These follow for each plane.
    static final int KIND = 0;
    static final int OFFSET = 1;
    static final int STRIDE = 2;
    static final int ROW_BYTES = 3;
    static final int ROWS = 4;
    static final int PLANE_LENGTH = 5;

    // The kinds of memory.
    static final int ARRAY = 0;
    static final int DIRECT_BUFFER = 1;
    static final int BITMAP = 2;

    static {
        System.loadLibrary("pixcl");
    }

    private Native() {}

    /** Throws what a status stands for. It must follow the call at once, on the same thread. */
    static void check(int status) {
        switch (status) {
            case OK:
                return;
            case BAD_ARGUMENT:
            case BAD_RECIPE:
            case TOO_LARGE:
                throw new IllegalArgumentException(text(error()));
            case BAD_HANDLE: // no other handle is ever freed while it can be used
                throw new IllegalStateException("the pipeline is closed");
            case CANCELLED:
                throw new CancellationException("the run was cancelled");
            default:
                throw new PixclException(text(error()));
        }
    }

    static byte[] cString(String text) {
        if (text.indexOf('\0') >= 0) {
            throw new IllegalArgumentException("a name or a recipe holds a NUL character");
        }
        return (text + '\0').getBytes(StandardCharsets.UTF_8);
    }

    static String text(byte[] utf8) {
        return new String(utf8, StandardCharsets.UTF_8);
    }

    static native byte[] error();

    static native void free(long handle);

    static native int setCacheDir(byte[] path);

    static native void setInBackground(boolean inBackground);

    static native int openDevice(byte[] name, long[] device);

    /** A file with a shape has a picture's memory as its content, and any other has bytes. */
    static native int newPipeline(
            byte[] recipe, byte[][] names, Object[] contents, int[] @Nullable [] shapes, long[] pipeline);

    static native int newVideo(long pipeline, long[] video);

    static native int newToken(long[] token);

    static native void cancel(long token);

    static native int resultSize(long pipeline, long device, Object[] memory, int[] shape, int[] size);

    /** Fills in the report with the device's name, and why it stood in for another. */
    static native int run(
            long pipeline,
            long device,
            long token,
            Object[] sourceMemory,
            int[] sourceShape,
            Object[] resultMemory,
            int[] resultShape,
            byte[][] report);

    /** Counts each byte of a pixel apart, or with weights in 256ths, their sum. */
    static native void count(Object[] memory, int[] shape, int @Nullable [] weights, int[] counts);
}
