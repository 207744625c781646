package android.media;

import android.graphics.Rect;
import java.nio.ByteBuffer;

/** Stands in for Android's. Its constructors are for tests. */
public class Image implements AutoCloseable {
    private final int format;
    private final Rect crop;
    private Plane[] planes;

    public Image(int format, Rect crop, Plane... planes) {
        this.format = format;
        this.crop = crop;
        this.planes = planes;
    }

    public int getFormat() {
        return format;
    }

    public Rect getCropRect() {
        return crop;
    }

    public Plane[] getPlanes() {
        if (planes == null) {
            throw new IllegalStateException("the image is closed");
        }
        return planes;
    }

    @Override
    public void close() {
        planes = null;
    }

    public static class Plane {
        private final ByteBuffer buffer;
        private final int rowStride;
        private final int pixelStride;

        public Plane(ByteBuffer buffer, int rowStride, int pixelStride) {
            this.buffer = buffer;
            this.rowStride = rowStride;
            this.pixelStride = pixelStride;
        }

        public ByteBuffer getBuffer() {
            return buffer;
        }

        public int getRowStride() {
            return rowStride;
        }

        public int getPixelStride() {
            return pixelStride;
        }
    }
}
