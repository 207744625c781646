package android.graphics;

import java.nio.ByteBuffer;

/** Stands in for Android's, with rows that are always padded. Its fields are for tests. */
public final class Bitmap {
    public enum Config { ALPHA_8, RGB_565, ARGB_8888, RGBA_F16, HARDWARE }

    public ByteBuffer pixels;
    public int locks;
    public int width;
    public boolean mutable = true;
    private final int height;
    private final int rowBytes;
    private final Config config;
    private final ColorSpace space;
    private boolean alpha;
    private boolean premultiplied = true;
    private boolean recycled;
    private int density;

    private Bitmap(int width, int height, Config config, boolean alpha, ColorSpace space) {
        this.width = width;
        this.height = height;
        this.config = config;
        this.alpha = alpha;
        this.space = config == Config.ALPHA_8 ? null : space;
        rowBytes = width * (config == Config.ALPHA_8 ? 1 : 4) + 12;
        pixels = ByteBuffer.allocateDirect(rowBytes * height);
    }

    public static Bitmap createBitmap(int width, int height, Config config) {
        return new Bitmap(width, height, config, true, ColorSpace.get(ColorSpace.Named.SRGB));
    }

    public static Bitmap createBitmap(int width, int height, Config config, boolean alpha, ColorSpace space) {
        return new Bitmap(width, height, config, alpha, space);
    }

    public void copyPixelsFromBuffer(java.nio.Buffer from) {
        pixels.duplicate().put((ByteBuffer) from);
    }

    public void copyPixelsToBuffer(java.nio.Buffer to) {
        ((ByteBuffer) to).put(pixels.duplicate());
    }

    public int getWidth() {
        return width;
    }

    public int getHeight() {
        return height;
    }

    public int getRowBytes() {
        return rowBytes;
    }

    public Config getConfig() {
        return config;
    }

    public ColorSpace getColorSpace() {
        return space;
    }

    public int getDensity() {
        return density;
    }

    public void setDensity(int density) {
        this.density = density;
    }

    public boolean hasAlpha() {
        return alpha;
    }

    public void setHasAlpha(boolean hasAlpha) {
        alpha = hasAlpha;
    }

    public boolean isPremultiplied() {
        return premultiplied && alpha;
    }

    public void setPremultiplied(boolean premultiplied) {
        this.premultiplied = premultiplied;
    }

    public boolean isMutable() {
        return mutable;
    }

    public boolean isRecycled() {
        return recycled;
    }

    public void recycle() {
        recycled = true;
    }
}
