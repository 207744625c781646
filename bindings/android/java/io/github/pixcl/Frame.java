package io.github.pixcl;

import android.graphics.Bitmap;
import android.graphics.ImageFormat;
import android.graphics.PixelFormat;
import android.graphics.Rect;
import android.media.Image;
import java.nio.ByteBuffer;

/**
 * A view of pixels that the caller owns, as the source or the result of a run. It copies nothing,
 * so one frame serves while the memory is filled again and again.
 */
public final class Frame {
    private static final int MAX_SIDE = 1 << 20;
    private static final Runnable ALWAYS_THERE = () -> {};

    final Object[] memory;
    final int[] shape;
    private final Plane[] planes;
    private final Yuv yuv;
    /** Throws if the owner has given up the memory. */
    private final Runnable presence;

    private Frame(int layout, int width, int height, Yuv yuv, Runnable presence, Plane... planes) {
        if (Math.min(width, height) < 1 || Math.max(width, height) > MAX_SIDE) {
            throw new IllegalArgumentException(
                    "a frame has 1 to " + MAX_SIDE + " pixels a side, not " + width + "x" + height);
        }
        this.planes = planes;
        this.yuv = yuv;
        this.presence = presence;
        memory = new Object[planes.length];
        shape = new int[Native.HEAD_LENGTH + planes.length * Native.PLANE_LENGTH];
        shape[Native.LAYOUT] = layout;
        shape[Native.WIDTH] = width;
        shape[Native.HEIGHT] = height;
        shape[Native.YUV] = yuv.code;
        memory[0] = planes[0].memory;
        planes[0].describe(hasChroma() ? "Y" : "the pixels", width * planes[0].step, height, shape, Native.HEAD_LENGTH);
        for (int i = 1; i < planes.length; i++) {
            memory[i] = planes[i].memory;
            shape[Native.CHROMA_STEP] = planes[i].step;
            planes[i].describe(i == 1 ? "U" : "V", (half(width) - 1L) * planes[i].step + 1, half(height), shape,
                    Native.HEAD_LENGTH + i * Native.PLANE_LENGTH);
        }
    }

    /**
     * Views an ARGB_8888 bitmap, premultiplied or not, or an ALPHA_8 one, which is taken as grey.
     *
     * @throws IllegalArgumentException for any other configuration
     */
    public static Frame of(Bitmap bitmap) {
        int layout = layoutOf(bitmap);
        int width = bitmap.getWidth();
        int height = bitmap.getHeight();
        Runnable presence = () -> {
            if (layoutOf(bitmap) != layout || bitmap.getWidth() != width || bitmap.getHeight() != height) {
                throw new IllegalStateException("the bitmap was reconfigured after its frame was made");
            }
        };
        Plane plane = Plane.of(bitmap, layout == Native.GRAY ? 1 : 4);
        return new Frame(layout, width, height, Yuv.BT601_FULL, presence, plane);
    }

    /**
     * Views the crop rectangle of an image from a camera or a codec, in YUV_420_888 or RGBA_8888.
     * Keep the image open while a run uses it.
     */
    public static Frame of(Image image) {
        int format = image.getFormat();
        if (format != ImageFormat.YUV_420_888 && format != PixelFormat.RGBA_8888) {
            throw new IllegalArgumentException(
                    "an image must be YUV_420_888 or RGBA_8888, not of format 0x" + Integer.toHexString(format));
        }
        Image.Plane[] given = image.getPlanes();
        Plane[] planes = new Plane[given.length];
        for (int i = 0; i < planes.length; i++) {
            // Whoever read it before may have moved its position.
            ByteBuffer buffer = given[i].getBuffer();
            planes[i] = Plane.of(buffer, -buffer.position(), given[i].getRowStride(), given[i].getPixelStride());
        }
        int layout = format == ImageFormat.YUV_420_888 ? Native.YUV_420_888 : Native.RGBA_PREMULTIPLIED;
        // A codec's buffers may end with the rectangle. A closed image throws when asked for its planes.
        Rect crop = image.getCropRect();
        return new Frame(layout, crop.right, crop.bottom, Yuv.BT601_FULL, image::getPlanes, planes).region(crop);
    }

    /** Views an array whose rows have no more padding than their layout asks for. */
    public static Frame of(byte[] pixels, Layout layout, int width, int height) {
        return of(ByteBuffer.wrap(pixels), layout, width, height);
    }

    /** Views an array whose rows start so many bytes apart. */
    public static Frame of(byte[] pixels, Layout layout, int width, int height, int rowStride) {
        return of(ByteBuffer.wrap(pixels), layout, width, height, rowStride);
    }

    /** Views a buffer from its position, whose rows have no more padding than their layout asks for. */
    public static Frame of(ByteBuffer pixels, Layout layout, int width, int height) {
        return of(pixels, layout, width, height, layout == Layout.YV12 ? to16(width) : width * stepOf(layout));
    }

    /** Views a buffer from its position, which never moves. Its rows start so many bytes apart. */
    public static Frame of(ByteBuffer pixels, Layout layout, int width, int height, int rowStride) {
        Plane first = Plane.of(pixels, 0, rowStride, stepOf(layout));
        if (codeOf(layout) != Native.YUV_420_888) {
            return new Frame(codeOf(layout), width, height, Yuv.BT601_FULL, ALWAYS_THERE, first);
        }
        boolean paired = layout == Layout.NV21 || layout == Layout.NV12;
        int stride = half(rowStride);
        if (paired) {
            stride = Math.max(rowStride, 2 * half(width));
        } else if (layout == Layout.YV12) {
            stride = to16(stride);
        }
        long start = (long) rowStride * height;
        Plane second = Plane.of(pixels, start, stride, paired ? 2 : 1);
        Plane third = Plane.of(pixels, start + (paired ? 1 : (long) stride * half(height)), stride, second.step);
        boolean swapped = layout == Layout.NV21 || layout == Layout.YV12;
        return yuv(width, height, first, swapped ? third : second, swapped ? second : third);
    }

    /** Views the planes of YUV_420_888 from their positions, such as those of CameraX's ImageProxy. */
    public static Frame ofPlanes(
            int width,
            int height,
            ByteBuffer y,
            int yRowStride,
            ByteBuffer u,
            ByteBuffer v,
            int chromaRowStride,
            int chromaPixelStride) {
        if (chromaPixelStride < 1) {
            throw new IllegalArgumentException("chroma's pixel stride is " + chromaPixelStride + ", not 1 or more");
        }
        return yuv(width, height, Plane.of(y, 0, yRowStride, 1), Plane.of(u, 0, chromaRowStride, chromaPixelStride),
                Plane.of(v, 0, chromaRowStride, chromaPixelStride));
    }

    /** Returns the width in pixels. */
    public int getWidth() {
        return shape[Native.WIDTH];
    }

    /** Returns the height in pixels. */
    public int getHeight() {
        return shape[Native.HEIGHT];
    }

    /** Returns a view whose Y, U and V have another meaning than {@link Yuv#BT601_FULL}. */
    public Frame withYuv(Yuv meaning) {
        return new Frame(shape[Native.LAYOUT], getWidth(), getHeight(), meaning, presence, planes);
    }

    /** Returns a view in which filters see premultiplied bytes as they are stored, as RenderScript does. */
    public Frame asStored() {
        return shape[Native.LAYOUT] == Native.RGBA_PREMULTIPLIED
                ? new Frame(Native.RGBA, getWidth(), getHeight(), yuv, presence, planes)
                : this;
    }

    /** Returns a view of a part. With chroma, its left and top must be even. */
    public Frame region(Rect part) {
        if (part.isEmpty() || part.left < 0 || part.top < 0 || part.right > getWidth() || part.bottom > getHeight()) {
            throw new IllegalArgumentException(part + " is not a part of " + getWidth() + "x" + getHeight());
        }
        if (hasChroma() && (part.left % 2 != 0 || part.top % 2 != 0)) {
            throw new IllegalArgumentException("a part of a YUV frame starts at an even place, unlike " + part);
        }
        Plane[] moved = new Plane[planes.length];
        for (int i = 0; i < moved.length; i++) {
            moved[i] = i == 0 ? planes[i].from(part.left, part.top) : planes[i].from(part.left / 2, part.top / 2);
        }
        return new Frame(shape[Native.LAYOUT], part.width(), part.height(), yuv, presence, moved);
    }

    int bytesPerPixel() {
        return planes[0].step;
    }

    void checkReadable() {
        presence.run();
        for (Plane plane : planes) {
            plane.checkThere();
        }
    }

    void checkWritable() {
        checkReadable();
        for (Plane plane : planes) {
            if (!plane.writable) {
                throw new IllegalArgumentException("the result is "
                        + (plane.memory instanceof Bitmap ? "an immutable bitmap" : "a read-only buffer"));
            }
        }
    }

    private boolean hasChroma() {
        return planes.length > 1;
    }

    private static Frame yuv(int width, int height, Plane... planes) {
        return new Frame(Native.YUV_420_888, width, height, Yuv.BT601_FULL, ALWAYS_THERE, planes);
    }

    private static int layoutOf(Bitmap bitmap) {
        if (bitmap.isRecycled()) {
            throw new IllegalStateException("the bitmap is recycled");
        }
        Bitmap.Config config = bitmap.getConfig();
        if (config == Bitmap.Config.ALPHA_8) {
            return Native.GRAY;
        }
        if (config != Bitmap.Config.ARGB_8888) {
            throw new IllegalArgumentException("a bitmap must be ARGB_8888 or ALPHA_8, not " + config
                    + "; convert it with copy(Bitmap.Config.ARGB_8888, false)");
        }
        // One without alpha never says that it is premultiplied.
        return bitmap.hasAlpha() && !bitmap.isPremultiplied() ? Native.RGBA : Native.RGBA_PREMULTIPLIED;
    }

    private static int codeOf(Layout layout) {
        switch (layout) {
            case RGBA:
                return Native.RGBA;
            case RGBA_PREMULTIPLIED:
                return Native.RGBA_PREMULTIPLIED;
            case BGRA:
                return Native.BGRA;
            case GRAY:
                return Native.GRAY;
            default:
                return Native.YUV_420_888;
        }
    }

    private static int stepOf(Layout layout) {
        return layout == Layout.GRAY || codeOf(layout) == Native.YUV_420_888 ? 1 : 4;
    }

    private static int half(int length) {
        return length - length / 2;
    }

    private static int to16(int length) {
        return (length + 15) / 16 * 16;
    }
}
