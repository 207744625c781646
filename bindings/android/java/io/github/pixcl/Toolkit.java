package io.github.pixcl;

import android.graphics.Rect;
import java.util.Locale;

/**
 * The operations of the RenderScript Toolkit, with its arguments. All but the histograms are
 * filters, so that a pipeline runs several in one pass. Its yuvToRgb is a pipeline with none.
 */
public final class Toolkit {
    private static final int MAX_BLUR_RADIUS = 625;
    private static final int LEVELS = 256;

    private Toolkit() {}

    /** Blends the source into the picture that the pipeline is run on, which is the destination. */
    public static Filter blend(BlendingMode mode, Frame source) {
        String name = mode.name().toLowerCase(Locale.ROOT);
        switch (mode) {
            case CLEAR:
                return colorMatrix(new float[16]);
            case DST:
                return new Filter("color-matrix");
            case XOR:
            case MULTIPLY:
            case ADD:
            case SUBTRACT:
                return new Filter("arithmetic").with("file", source).with("operation", name);
            default:
                String operator = name.replace("src_", "").replace("dst_", "dest-").replace("src", "source");
                return new Filter("blend").with("file", source).with("operator", operator);
        }
    }

    /** Blurs as widely as the Toolkit does at that radius, which here may reach 625. */
    public static Filter blur(int radius) {
        require(radius >= 1 && radius <= MAX_BLUR_RADIUS,
                "blur's radius is from 1 to " + MAX_BLUR_RADIUS + ", not " + radius);
        // Its sigma is 0.4 radius + 0.6, but it cuts the bell off at the radius. This one blurs an edge most alike.
        return new Filter("blur").with("sigma", 0.388 * radius + 0.42);
    }

    /** Multiplies each pixel, as a row, by a 4x4 matrix: the first four numbers say where red goes. */
    public static Filter colorMatrix(float[] matrix) {
        return colorMatrix(matrix, new float[4]);
    }

    /** The same, and then adds four numbers, where 1 is the full range. */
    public static Filter colorMatrix(float[] matrix, float[] addVector) {
        require(matrix.length == 16, "the matrix has 16 numbers, not " + matrix.length);
        require(addVector.length == 4, "addVector has 4 numbers, not " + addVector.length);
        float[] rows = new float[20];
        for (int out = 0; out < 4; out++) {
            for (int in = 0; in < 4; in++) {
                rows[5 * out + in] = matrix[4 * in + out];
            }
            rows[5 * out + 4] = addVector[out];
        }
        return new Filter("color-matrix").with("matrix", rows);
    }

    /** Applies a square kernel to all four channels, without dividing by its sum. Its side may reach 15. */
    public static Filter convolve(float[] coefficients) {
        return new Filter("convolve").with("kernel", coefficients).with("divisor", 1).with("opacity", true);
    }

    /** Looks each channel up in its table of 256 levels. */
    public static Filter lut(byte[] red, byte[] green, byte[] blue, byte[] alpha) {
        Filter colours =
                new Filter("curves").with("red", points(red)).with("green", points(green)).with("blue", points(blue));
        for (int level = 0; level < LEVELS; level++) {
            if (alpha.length != LEVELS || alpha[level] != (byte) level) {
                return colours.after(new Filter("opacity-curve").with("points", points(alpha)));
            }
        }
        return colours;
    }

    /** Looks colours up in a box of RGBA entries, 2 to 256 a side, with red along x changing fastest. */
    public static Filter lut3d(byte[] values, int sizeX, int sizeY, int sizeZ) {
        return new Filter("lut").with("file", new ColorBox(values, sizeX, sizeY, sizeZ).asStack());
    }

    /** Stretches to that size with the Toolkit's cubic, which here also averages where it shrinks. */
    public static Filter resize(int width, int height) {
        require(width > 0 && height > 0, "a picture cannot be resized to " + width + "x" + height);
        return new Filter("resize")
                .with("width", width)
                .with("height", height)
                .with("mode", "stretch")
                .with("kernel", "catmull-rom");
    }

    /** Has the filters before it compute only that part. Run them into {@code result.region(part)}. */
    public static Filter restriction(Rect part) {
        require(!part.isEmpty(), "the restriction " + part + " is empty");
        return new Filter("crop")
                .with("x", part.left)
                .with("y", part.top)
                .with("width", part.width())
                .with("height", part.height());
    }

    /**
     * Counts the stored bytes. With four to a pixel, entry {@code 4 * level + channel} has a count.
     * With one there are 256 entries, and of a YUV frame they count Y.
     */
    public static int[] histogram(Frame frame) {
        frame.checkReadable();
        int[] counts = new int[LEVELS * frame.bytesPerPixel()];
        Native.count(frame.memory, frame.shape, null, counts);
        return counts;
    }

    /** Counts the 256 levels of luma. */
    public static int[] histogramDot(Frame frame) {
        if (frame.bytesPerPixel() == 1) {
            return histogram(frame);
        }
        boolean blueFirst = frame.shape[Native.LAYOUT] == Native.BGRA;
        return histogramDot(frame, new float[] {blueFirst ? 0.114f : 0.299f, 0.587f, blueFirst ? 0.299f : 0.114f, 0});
    }

    /** Counts the 256 levels of a weighted sum of each pixel's bytes. The weights add up to at most 1. */
    public static int[] histogramDot(Frame frame, float[] coefficients) {
        require(coefficients.length == frame.bytesPerPixel(),
                "a pixel has " + frame.bytesPerPixel() + " bytes, but there are "
                        + coefficients.length + " coefficients");
        int[] weights = new int[coefficients.length];
        float sum = 0;
        for (int i = 0; i < weights.length; i++) {
            require(coefficients[i] >= 0, "a coefficient is 0 or more, not " + coefficients[i]);
            sum += coefficients[i];
            weights[i] = Math.round(coefficients[i] * LEVELS);
        }
        require(sum <= 1 + 1e-6, "the coefficients add up to " + sum + ", which is over 1");
        frame.checkReadable();
        int[] counts = new int[LEVELS];
        Native.count(frame.memory, frame.shape, weights, counts);
        return counts;
    }

    private static String points(byte[] table) {
        require(table.length == LEVELS, "a table has 256 entries, not " + table.length);
        StringBuilder points = new StringBuilder();
        for (int level = 0; level < LEVELS; level++) {
            points.append(level == 0 ? "" : ",").append(level).append('/').append(table[level] & 0xff);
        }
        return points.toString();
    }

    private static void require(boolean condition, String otherwise) {
        if (!condition) {
            throw new IllegalArgumentException(otherwise);
        }
    }
}
