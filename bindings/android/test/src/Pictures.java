package io.github.pixcl.test;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import android.app.Application;
import android.graphics.Bitmap;
import io.github.pixcl.Device;
import io.github.pixcl.Filter;
import io.github.pixcl.Frame;
import io.github.pixcl.Layout;
import io.github.pixcl.Pipeline;
import java.nio.ByteBuffer;
import java.util.Random;
import org.junit.function.ThrowingRunnable;

/** What the tests share. Unless a size is given, a picture is WIDTH by HEIGHT. */
final class Pictures {
    static final int WIDTH = 45;
    static final int HEIGHT = 37;
    static final int BYTES = 4 * WIDTH * HEIGHT;
    static final Application APP = new Application();

    private Pictures() {}

    static byte[] noise(int length, int seed) {
        byte[] bytes = new byte[length];
        new Random(seed).nextBytes(bytes);
        return bytes;
    }

    /** Returns valid premultiplied pixels, of which some are transparent and some opaque. */
    static byte[] translucent(int seed) {
        byte[] pixels = noise(BYTES, seed);
        for (int i = 0; i < BYTES; i += 4) {
            int alpha = Math.max(0, Math.min(255, (pixels[i + 3] & 0xff) * 3 / 2 - 64));
            for (int c = 0; c < 4; c++) {
                pixels[i + c] = (byte) (c == 3 ? alpha : (pixels[i + c] & 0xff) * alpha / 255);
            }
        }
        return pixels;
    }

    static byte[] opaque(int seed) {
        byte[] pixels = noise(BYTES, seed);
        for (int i = 3; i < BYTES; i += 4) {
            pixels[i] = (byte) 255;
        }
        return pixels;
    }

    static Frame frame(byte[] pixels, Layout layout) {
        return Frame.of(pixels, layout, WIDTH, HEIGHT);
    }

    static ByteBuffer direct(byte[] bytes) {
        return ByteBuffer.allocateDirect(bytes.length).put(bytes).flip();
    }

    static byte[] bytesOf(ByteBuffer buffer) {
        byte[] bytes = new byte[buffer.remaining()];
        buffer.duplicate().get(bytes);
        return bytes;
    }

    /** Returns an ALPHA_8 bitmap for one byte to a pixel. */
    static Bitmap bitmap(byte[] pixels) {
        Bitmap.Config config = pixels.length == BYTES ? Bitmap.Config.ARGB_8888 : Bitmap.Config.ALPHA_8;
        Bitmap bitmap = Bitmap.createBitmap(WIDTH, HEIGHT, config);
        int row = pixels.length / HEIGHT;
        for (int y = 0; y < HEIGHT; y++) {
            bitmap.pixels.put(y * bitmap.getRowBytes(), pixels, y * row, row);
        }
        return bitmap;
    }

    /** Returns a bitmap's rows, and checks that it is unlocked and its padding unwritten. */
    static byte[] bytesOf(Bitmap bitmap) {
        assertEquals("locks", 0, bitmap.locks);
        int row = bitmap.getWidth() * (bitmap.getConfig() == Bitmap.Config.ALPHA_8 ? 1 : 4);
        byte[] pixels = new byte[row * bitmap.getHeight()];
        for (int y = 0; y < bitmap.getHeight(); y++) {
            bitmap.pixels.get(y * bitmap.getRowBytes(), pixels, y * row, row);
            assertEquals("padding", 0, bitmap.pixels.getLong(y * bitmap.getRowBytes() + row));
        }
        return pixels;
    }

    static void run(Frame source, Frame result, Filter... filters) {
        try (Pipeline pipeline = Pipeline.of(Device.cpu(), filters)) {
            pipeline.run(source, result);
        }
    }

    static byte[] filtered(byte[] pixels, Layout layout, Filter... filters) {
        byte[] result = new byte[pixels.length];
        run(frame(pixels, layout), frame(result, layout), filters);
        return result;
    }

    static void assertRefused(String cause, ThrowingRunnable call) {
        assertFails(IllegalArgumentException.class, cause, call);
    }

    static void assertFails(Class<? extends Throwable> kind, String cause, ThrowingRunnable call) {
        String message = assertThrows(kind, call).getMessage();
        assertTrue("\"" + message + "\" lacks \"" + cause + "\"", message.contains(cause));
    }
}
