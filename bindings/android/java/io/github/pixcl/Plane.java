package io.github.pixcl;

import android.graphics.Bitmap;
import java.nio.ByteBuffer;

/** Rows of samples in the caller's memory. */
final class Plane {
    final Object memory;
    final boolean writable;
    final int step;
    private final int kind;
    private final long offset;
    private final long end;
    private final int stride;

    private Plane(Object memory, int kind, boolean writable, long offset, long end, int stride, int step) {
        this.memory = memory;
        this.kind = kind;
        this.writable = writable;
        this.offset = offset;
        this.end = end;
        this.stride = stride;
        this.step = step;
    }

    static Plane of(Bitmap bitmap, int step) {
        int stride = bitmap.getRowBytes();
        long length = (long) stride * bitmap.getHeight();
        return new Plane(bitmap, Native.BITMAP, bitmap.isMutable(), 0, length, stride, step);
    }

    /** Returns the plane that starts so many bytes after the buffer's position. */
    static Plane of(ByteBuffer buffer, long start, int stride, int step) {
        long offset = buffer.position() + start;
        if (buffer.isDirect()) {
            ByteBuffer own = buffer.duplicate(); // whose limit stays
            return new Plane(own, Native.DIRECT_BUFFER, !own.isReadOnly(), offset, own.limit(), stride, step);
        }
        if (!buffer.hasArray()) {
            throw new IllegalArgumentException("a read-only buffer must be direct");
        }
        int base = buffer.arrayOffset();
        return new Plane(buffer.array(), Native.ARRAY, true, base + offset, base + buffer.limit(), stride, step);
    }

    Plane from(int column, int row) {
        long moved = offset + (long) row * stride + (long) column * step;
        return new Plane(memory, kind, writable, moved, end, stride, step);
    }

    /** Throws for the buffer of a closed image. Android checks that in Java, but gives JNI the stale address. */
    void checkThere() {
        if (kind == Native.DIRECT_BUFFER) {
            ((ByteBuffer) memory).get((int) offset);
        }
    }

    /** Fills in its part of a shape, if it holds that many rows. The last needs no padding. */
    void describe(String name, long rowBytes, int rows, int[] shape, int at) {
        if (stride < rowBytes) {
            throw new IllegalArgumentException(
                    "the row stride of " + name + " is " + stride + ", but a row has " + rowBytes + " bytes");
        }
        long missing = offset + (long) (rows - 1) * stride + rowBytes - end;
        if (missing > 0) {
            throw new IllegalArgumentException("the memory of " + name + " is " + missing + " bytes too short for "
                    + shape[Native.WIDTH] + "x" + shape[Native.HEIGHT] + " with a row stride of " + stride);
        }
        shape[at + Native.KIND] = kind;
        shape[at + Native.OFFSET] = (int) offset;
        shape[at + Native.STRIDE] = stride;
        shape[at + Native.ROW_BYTES] = (int) rowBytes;
        shape[at + Native.ROWS] = rows;
    }
}
