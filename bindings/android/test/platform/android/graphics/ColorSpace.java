package android.graphics;

public final class ColorSpace {
    public enum Named { SRGB, DISPLAY_P3 }

    private static final ColorSpace[] NAMED = {new ColorSpace(), new ColorSpace()};

    public static ColorSpace get(Named name) {
        return NAMED[name.ordinal()];
    }
}
