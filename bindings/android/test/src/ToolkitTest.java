package io.github.pixcl.test;

import static io.github.pixcl.test.Pictures.BYTES;
import static io.github.pixcl.test.Pictures.HEIGHT;
import static io.github.pixcl.test.Pictures.WIDTH;
import static io.github.pixcl.test.Pictures.assertRefused;
import static io.github.pixcl.test.Pictures.bitmap;
import static io.github.pixcl.test.Pictures.bytesOf;
import static io.github.pixcl.test.Pictures.frame;
import static io.github.pixcl.test.Pictures.noise;
import static io.github.pixcl.test.Pictures.opaque;
import static io.github.pixcl.test.Pictures.run;
import static io.github.pixcl.test.Pictures.translucent;
import static org.junit.Assert.assertArrayEquals;
import static org.junit.Assert.assertEquals;

import android.graphics.Bitmap;
import android.graphics.Rect;
import io.github.pixcl.BlendingMode;
import io.github.pixcl.Filter;
import io.github.pixcl.Frame;
import io.github.pixcl.Layout;
import io.github.pixcl.Toolkit;
import io.github.pixcl.Yuv;
import java.util.Arrays;
import java.util.Random;
import org.junit.Test;

/** Holds each operation to the Toolkit's definition of it, in floating point, on the stored bytes. */
public class ToolkitTest {
    private final byte[] pixels = translucent(1);

    private interface Formula {
        double at(int x, int y, int channel);
    }

    private static int level(byte[] picture, int x, int y, int channel) {
        int at = Math.max(0, Math.min(y, HEIGHT - 1)) * WIDTH + Math.max(0, Math.min(x, WIDTH - 1));
        return picture[picture.length == BYTES ? 4 * at + channel : at] & 0xff;
    }

    private static void assertWithin(double levels, String what, Bitmap got, Formula want) {
        byte[] bytes = bytesOf(got);
        int step = bytes.length / got.getWidth() / got.getHeight();
        for (int i = 0; i < bytes.length; i++) {
            int x = i / step % got.getWidth();
            int y = i / step / got.getWidth();
            double level = want.at(x, y, i % step);
            if (!Double.isNaN(level)) {
                assertEquals(what + " at " + x + "," + y + "," + i % step,
                        Math.max(0, Math.min(level, 255)), bytes[i] & 0xff, levels);
            }
        }
    }

    private static Bitmap applied(byte[] picture, boolean asStored, Filter filter) {
        Bitmap bitmap = bitmap(picture);
        Frame frame = asStored ? Frame.of(bitmap).asStored() : Frame.of(bitmap);
        run(frame, frame, filter);
        return bitmap;
    }

    private static double blended(BlendingMode mode, int src, int dst, double srcAlpha, double dstAlpha) {
        switch (mode) {
            case SRC: return src;
            case DST: return dst;
            case SRC_OVER: return src + dst * (1 - srcAlpha);
            case DST_OVER: return dst + src * (1 - dstAlpha);
            case SRC_IN: return src * dstAlpha;
            case DST_IN: return dst * srcAlpha;
            case SRC_OUT: return src * (1 - dstAlpha);
            case DST_OUT: return dst * (1 - srcAlpha);
            case SRC_ATOP: return src * dstAlpha + dst * (1 - srcAlpha);
            case DST_ATOP: return dst * srcAlpha + src * (1 - dstAlpha);
            case XOR: return src ^ dst;
            case MULTIPLY: return src * dst / 255.0;
            case ADD: return src + dst;
            case SUBTRACT: return dst - src;
            default: return 0;
        }
    }

    @Test
    public void blend() {
        byte[] top = translucent(2);
        assertEquals(15, BlendingMode.values().length);
        for (BlendingMode mode : BlendingMode.values()) {
            boolean bytewise = mode.compareTo(BlendingMode.XOR) >= 0;
            Frame source = Frame.of(bitmap(top));
            Filter filter = Toolkit.blend(mode, bytewise ? source.asStored() : source);
            // Straight colours are rounded on the way in and out, and so is alpha.
            assertWithin(bytewise ? 0.5 : 2, mode.name(), applied(pixels, bytewise, filter), (x, y, c) -> blended(mode,
                    level(top, x, y, c), level(pixels, x, y, c),
                    level(top, x, y, 3) / 255.0, level(pixels, x, y, 3) / 255.0));
        }
    }

    private static double convolved(byte[] picture, float[] kernel, int x, int y, int channel) {
        int side = (int) Math.sqrt(kernel.length);
        double sum = 0;
        for (int i = 0; i < kernel.length; i++) {
            sum += kernel[i] * level(picture, x + i % side - side / 2, y + i / side - side / 2, channel);
        }
        return sum;
    }

    @Test
    public void blur() {
        // Hard edges show the most of the Toolkit's cut-off bell.
        byte[] shape = new byte[BYTES];
        byte[] mask = new byte[WIDTH * HEIGHT];
        for (int i = 0; i < mask.length; i++) {
            mask[i] = (byte) (i / WIDTH < 15 ? 255 : 0);
            shape[4 * i] = (byte) (i % WIDTH < 20 ? 255 : 0);
            shape[4 * i + 1] = (byte) (i % WIDTH < 10 ? 255 : 0);
            shape[4 * i + 3] = shape[4 * i];
        }
        for (int radius : new int[] {1, 2, 5, 12, 25}) {
            int side = 2 * radius + 1;
            double sigma = 0.4 * radius + 0.6;
            double[] bell = new double[side * side];
            Arrays.setAll(bell,
                    i -> Math.exp(-Math.pow(Math.hypot(i % side - radius, i / side - radius) / sigma, 2) / 2));
            double sum = Arrays.stream(bell).sum();
            float[] kernel = new float[bell.length];
            for (int i = 0; i < bell.length; i++) {
                kernel[i] = (float) (bell[i] / sum);
            }
            for (byte[] picture : new byte[][] {shape, mask}) {
                assertWithin(radius == 1 ? 7 : 5, "radius " + radius, applied(picture, false, Toolkit.blur(radius)),
                        (x, y, c) -> convolved(picture, kernel, x, y, c));
            }
        }
        byte[] flat = new byte[mask.length];
        Arrays.fill(flat, (byte) 77);
        assertArrayEquals(flat, bytesOf(applied(flat, false, Toolkit.blur(625))));
    }

    private static float[] weights(int count, int seed) {
        Random random = new Random(seed);
        float[] weights = new float[count];
        for (int i = 0; i < count; i++) {
            weights[i] = (random.nextFloat() - 0.4f) * 8 / count;
        }
        return weights;
    }

    @Test
    public void colorMatrix() {
        float[] matrix = weights(16, 1);
        float[] add = {0.1f, 0.2f, -0.1f, 0.3f};
        assertWithin(0.75, "matrix", applied(pixels, true, Toolkit.colorMatrix(matrix, add)), (x, y, c) -> {
            double sum = 255 * add[c];
            for (int in = 0; in < 4; in++) {
                sum += level(pixels, x, y, in) * matrix[4 * in + c];
            }
            return sum;
        });
    }

    @Test
    public void convolve() {
        for (float[] kernel : new float[][] {weights(9, 1), weights(25, 2)}) {
            assertWithin(0.75, kernel.length + " weights", applied(pixels, true, Toolkit.convolve(kernel)),
                    (x, y, c) -> convolved(pixels, kernel, x, y, c));
        }
    }

    @Test
    public void lut() {
        byte[][] tables = {noise(256, 1), noise(256, 2), noise(256, 3), noise(256, 4)};
        for (int round = 0; round < 2; round++) {
            Filter filter = Toolkit.lut(tables[0], tables[1], tables[2], tables[3]);
            assertWithin(0, "lut", applied(pixels, true, filter),
                    (x, y, c) -> tables[c][level(pixels, x, y, c)] & 0xff);
            for (int level = 0; level < 256; level++) {
                tables[3][level] = (byte) level;
            }
        }
    }

    private double trilinear(byte[] box, int[] sizes, int x, int y, int channel) {
        double sum = 0;
        for (int corner = 0; corner < 8; corner++) {
            double weight = 1;
            int entry = 0;
            for (int axis = 2; axis >= 0; axis--) {
                double place = level(pixels, x, y, axis) * (sizes[axis] - 1) / 255.0;
                int index = Math.min((int) place, sizes[axis] - 2) + (corner >> axis & 1);
                weight *= 1 - Math.abs(place - index);
                entry = entry * sizes[axis] + index;
            }
            sum += weight * (box[4 * entry + channel] & 0xff);
        }
        return sum;
    }

    @Test
    public void lut3d() {
        for (int[] sizes : new int[][] {{2, 2, 2}, {3, 5, 4}, {17, 17, 17}, {33, 33, 33}, {8, 12, 70}}) {
            byte[] box = new byte[4 * sizes[0] * sizes[1] * sizes[2]];
            for (int i = 0; i < box.length; i++) {
                double red = i / 4 % sizes[0] / (sizes[0] - 1.0);
                double green = i / 4 / sizes[0] % sizes[1] / (sizes[1] - 1.0);
                double blue = i / 4 / sizes[0] / sizes[1] / (sizes[2] - 1.0);
                box[i] = (byte) (128 + 127 * Math.sin(i % 4 + 3 * red * green + 2 * blue - red));
            }
            Filter filter = Toolkit.lut3d(box, sizes[0], sizes[1], sizes[2]);
            assertWithin(1.5, Arrays.toString(sizes), applied(pixels, true, filter),
                    (x, y, c) -> c == 3 ? level(pixels, x, y, 3) : trilinear(box, sizes, x, y, c));
        }
    }

    private static double cubic(double distance) {
        double d = Math.abs(distance);
        return d < 1 ? (1.5 * d - 2.5) * d * d + 1 : Math.min(0, ((2.5 - 0.5 * d) * d - 4) * d + 2);
    }

    @Test
    public void resize() {
        // Mid-tones, since pixcl clips what overshoots between its two passes.
        byte[] source = opaque(1);
        for (int i = 0; i < BYTES; i++) {
            source[i] = i % 4 == 3 ? source[i] : (byte) (64 + (source[i] & 127));
        }
        Bitmap larger = Bitmap.createBitmap(100, 50, Bitmap.Config.ARGB_8888);
        run(Frame.of(bitmap(source)), Frame.of(larger), Toolkit.resize(100, 50));
        assertWithin(1, "resize", larger, (x, y, c) -> {
            double u = (x + 0.5) * WIDTH / 100 - 0.5;
            double v = (y + 0.5) * HEIGHT / 50 - 0.5;
            double sum = 0;
            for (int i = 0; i < 16; i++) {
                int column = (int) u - 1 + i % 4;
                int row = (int) v - 1 + i / 4;
                sum += cubic(u - column) * cubic(v - row) * level(source, column, row, c);
            }
            boolean atTheBorder = u < 1 || v < 1 || u > WIDTH - 2 || v > HEIGHT - 2;
            return atTheBorder ? Double.NaN : sum;
        });
    }

    @Test
    public void yuvToRgb() {
        byte[] yuv = noise(48 * 4 + 2 * 32 * 2, 1);
        for (Layout layout : new Layout[] {Layout.NV21, Layout.YV12}) {
            Bitmap rgb = Bitmap.createBitmap(40, 4, Bitmap.Config.ARGB_8888);
            run(Frame.of(yuv, layout, 40, 4).withYuv(Yuv.BT601_LIMITED), Frame.of(rgb));
            boolean planar = layout == Layout.YV12;
            assertWithin(1, layout.name(), rgb, (x, y, c) -> {
                int chroma = planar ? 48 * 4 + y / 2 * 32 + x / 2 : 40 * 4 + y / 2 * 40 + x / 2 * 2;
                double luma = ((yuv[y * (planar ? 48 : 40) + x] & 0xff) - 16) * 255 / 219.0;
                int v = (yuv[chroma] & 0xff) - 128;
                int u = (yuv[chroma + (planar ? 32 * 2 : 1)] & 0xff) - 128;
                return new double[] {luma + 1.596 * v, luma - 0.392 * u - 0.813 * v, luma + 2.017 * u, 255}[c];
            });
        }
    }

    @Test
    public void restriction() {
        Rect part = new Rect(5, 7, 30, 20);
        byte[] whole = bytesOf(applied(pixels, false, Toolkit.blur(5)));
        Bitmap result = bitmap(opaque(2));
        run(Frame.of(bitmap(pixels)), Frame.of(result).region(part), Toolkit.blur(5), Toolkit.restriction(part));
        byte[] before = opaque(2);
        assertWithin(0, "restriction", result,
                (x, y, c) -> level(x >= 5 && x < 30 && y >= 7 && y < 20 ? whole : before, x, y, c));
    }

    @Test
    public void histograms() {
        int[] each = new int[1024];
        int[] luma = new int[256];
        int[] weighted = new int[256];
        for (int i = 0; i < 25 * 13; i++) {
            int[] pixel = new int[4];
            for (int c = 0; c < 4; c++) {
                pixel[c] = level(pixels, 5 + i % 25, 7 + i / 25, c);
                each[4 * pixel[c] + c]++;
            }
            luma[(77 * pixel[0] + 150 * pixel[1] + 29 * pixel[2] + 127) / 256]++;
            weighted[(64 * pixel[1] + 128 * pixel[3] + 127) / 256]++;
        }
        Frame part = Frame.of(bitmap(pixels)).region(new Rect(5, 7, 30, 20));
        assertArrayEquals(each, Toolkit.histogram(part));
        assertArrayEquals(luma, Toolkit.histogramDot(part));
        assertArrayEquals(weighted, Toolkit.histogramDot(part, new float[] {0, 0.25f, 0, 0.5f}));

        byte[] bytes = {7, -1, 7, 0, -1, -1, -1, -1};
        int[] grey = new int[256];
        grey[7] = 2;
        grey[0] = 1;
        grey[255] = 1;
        assertArrayEquals(grey, Toolkit.histogram(Frame.of(bytes, Layout.GRAY, 2, 2)));
        assertArrayEquals(grey, Toolkit.histogramDot(Frame.of(bytes, Layout.NV21, 2, 2)));
        assertEquals(1, Toolkit.histogramDot(Frame.of(new byte[] {-1, 0, 0, -1}, Layout.BGRA, 1, 1))[29]);
        float[] roundedUp = {64.5f / 256, 63.5f / 256, 64.5f / 256, 63.5f / 256};
        assertEquals(1, Toolkit.histogramDot(Frame.of(bytes, Layout.RGBA, 2, 1), roundedUp)[255]);
    }

    @Test
    public void wrongArguments() {
        byte[] table = new byte[256];
        Frame frame = frame(pixels, Layout.RGBA);
        assertRefused("from 1 to 625, not 0", () -> Toolkit.blur(0));
        assertRefused("16 numbers, not 20", () -> Toolkit.colorMatrix(new float[20]));
        assertRefused("not a square", () -> applied(pixels, true, Toolkit.convolve(new float[8])));
        assertRefused("256 entries, not 3", () -> Toolkit.lut(table, table, table, new byte[3]));
        assertRefused("not 1x2x2", () -> Toolkit.lut3d(table, 1, 2, 2));
        assertRefused("500 bytes, not 256", () -> Toolkit.lut3d(table, 5, 5, 5));
        assertRefused("to 0x5", () -> Toolkit.resize(0, 5));
        assertRefused("is empty", () -> Toolkit.restriction(new Rect(3, 3, 3, 9)));
        assertRefused("3 coefficients", () -> Toolkit.histogramDot(frame, new float[3]));
        assertRefused("not -1.0", () -> Toolkit.histogramDot(frame, new float[] {-1, 0, 0, 0}));
        assertRefused("over 1", () -> Toolkit.histogramDot(frame, new float[] {1, 1, 0, 0}));
    }
}
