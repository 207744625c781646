package io.github.pixcl.test;

import static io.github.pixcl.test.Pictures.BYTES;
import static io.github.pixcl.test.Pictures.HEIGHT;
import static io.github.pixcl.test.Pictures.WIDTH;
import static io.github.pixcl.test.Pictures.assertFails;
import static io.github.pixcl.test.Pictures.assertRefused;
import static io.github.pixcl.test.Pictures.bitmap;
import static io.github.pixcl.test.Pictures.bytesOf;
import static io.github.pixcl.test.Pictures.direct;
import static io.github.pixcl.test.Pictures.filtered;
import static io.github.pixcl.test.Pictures.frame;
import static io.github.pixcl.test.Pictures.noise;
import static io.github.pixcl.test.Pictures.opaque;
import static io.github.pixcl.test.Pictures.run;
import static io.github.pixcl.test.Pictures.translucent;
import static org.junit.Assert.assertArrayEquals;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertSame;
import static org.junit.Assert.assertTrue;

import android.graphics.Bitmap;
import android.graphics.ColorSpace;
import android.graphics.ImageFormat;
import android.graphics.PixelFormat;
import android.graphics.Rect;
import android.media.Image;
import io.github.pixcl.Device;
import io.github.pixcl.Filter;
import io.github.pixcl.Frame;
import io.github.pixcl.Layout;
import io.github.pixcl.Pipeline;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.junit.After;
import org.junit.Test;

/** Holds bitmaps and images to arrays, which SameAsGoTest holds to Go. */
public class FrameTest {
    private static final Filter BLUR = new Filter("blur");
    private static final Rect WHOLE = new Rect(0, 0, WIDTH, HEIGHT);
    private static final int CHROMA_ROWS = 19;
    private static final int CHROMA_COLUMNS = 23;

    private final Pipeline blur = Pipeline.of(Device.cpu(), BLUR);
    private final byte[] nv21 = noise(WIDTH * HEIGHT + 2 * CHROMA_COLUMNS * CHROMA_ROWS, 1);

    @After
    public void close() {
        blur.close();
    }

    @Test
    public void paddedBitmaps() {
        byte[] pixels = translucent(1);
        Bitmap source = bitmap(pixels);
        byte[] premultiplied = filtered(pixels, Layout.RGBA_PREMULTIPLIED, BLUR);
        assertArrayEquals(premultiplied, bytesOf(blur.run(source)));

        source.setPremultiplied(false);
        Bitmap straight = blur.run(source);
        assertFalse(straight.isPremultiplied());
        assertArrayEquals(filtered(pixels, Layout.RGBA, BLUR), bytesOf(straight));
        assertArrayEquals(pixels, bytesOf(source));

        byte[] mask = noise(WIDTH * HEIGHT, 2);
        assertArrayEquals(filtered(mask, Layout.GRAY, BLUR), bytesOf(blur.run(bitmap(mask))));
    }

    @Test
    public void theSmokeTestPasses() {
        Smoke.main(new String[0]);
    }

    @Test
    public void aNewBitmapKeepsTheColourSpaceAndDensity() {
        ColorSpace wide = ColorSpace.get(ColorSpace.Named.DISPLAY_P3);
        Bitmap source = Bitmap.createBitmap(5, 4, Bitmap.Config.ARGB_8888, true, wide);
        source.setDensity(420);
        assertSame(wide, blur.run(source).getColorSpace());
        assertEquals(420, blur.run(source).getDensity());
    }

    @Test
    public void aResultIsReusedOrIsTheSource() {
        Bitmap result = bitmap(opaque(9));
        for (int seed = 0; seed < 3; seed++) {
            byte[] pixels = translucent(seed);
            byte[] want = filtered(pixels, Layout.RGBA_PREMULTIPLIED, BLUR);
            Bitmap source = bitmap(pixels);
            blur.run(source, result);
            assertArrayEquals(want, bytesOf(result));
            blur.run(source, source);
            assertArrayEquals(want, bytesOf(source));
            blur.run(frame(pixels, Layout.RGBA_PREMULTIPLIED), frame(pixels, Layout.RGBA_PREMULTIPLIED));
            assertArrayEquals(want, pixels);
        }
        ByteBuffer memory = direct(nv21);
        Frame both = Frame.of(memory, Layout.NV21, WIDTH, HEIGHT);
        memory.flip(); // a frame keeps the position and the limit that it was made with
        blur.run(both, both);
        assertArrayEquals(filtered(nv21, Layout.NV21, BLUR), bytesOf(memory.clear()));
    }

    @Test
    public void theNewResultOfABitmapWithoutAlphaHasIt() {
        Bitmap photo = bitmap(opaque(1));
        photo.setHasAlpha(false);
        Filter fade = new Filter("opacity");
        try (Pipeline pipeline = Pipeline.of(Device.cpu(), fade)) {
            Bitmap result = pipeline.run(photo);
            assertTrue(result.isPremultiplied());
            assertArrayEquals(filtered(opaque(1), Layout.RGBA_PREMULTIPLIED, fade), bytesOf(result));
        }
    }

    @Test
    public void unusableBitmaps() {
        for (String config : new String[] {"RGB_565", "RGBA_F16", "HARDWARE"}) {
            Bitmap other = Bitmap.createBitmap(2, 2, Bitmap.Config.valueOf(config));
            assertRefused("ARGB_8888 or ALPHA_8, not " + config + "; convert it with copy(", () -> blur.run(other));
        }
        Bitmap source = bitmap(opaque(1));
        Bitmap result = bitmap(opaque(2));
        Frame made = Frame.of(result);
        assertRefused("must be 45x37, not 4x4", () -> blur.run(source, Bitmap.createBitmap(4, 4, source.getConfig())));
        result.mutable = false;
        assertRefused("immutable bitmap", () -> blur.run(source, result));
        assertArrayEquals(opaque(2), bytesOf(result));
        result.pixels = null;
        assertFails(IllegalStateException.class, "cannot be locked", () -> blur.run(Frame.of(source), made));
        result.width--;
        assertFails(IllegalStateException.class, "reconfigured", () -> blur.run(made));
        result.recycle();
        assertFails(IllegalStateException.class, "recycled", () -> blur.run(made));
        assertArrayEquals(opaque(1), bytesOf(source));
    }

    /** Returns nv21 as a camera gives it: read-only, padded, and with no padding after the last row. */
    private Image cameraImage(int step, Rect crop) {
        int stride = 64;
        byte[] luma = noise(stride * (HEIGHT - 1) + WIDTH, 2);
        for (int y = 0; y < HEIGHT; y++) {
            System.arraycopy(nv21, y * WIDTH, luma, y * stride, WIDTH);
        }
        int length = stride * (CHROMA_ROWS - 1) + step * (CHROMA_COLUMNS - 1) + 1;
        int startOfU = step == 2 ? 1 : length;
        ByteBuffer chroma = direct(noise(startOfU + length, 3));
        for (int i = 0; i < CHROMA_ROWS * CHROMA_COLUMNS; i++) {
            int at = i / CHROMA_COLUMNS * stride + i % CHROMA_COLUMNS * step;
            chroma.put(at, nv21[WIDTH * HEIGHT + 2 * i]).put(startOfU + at, nv21[WIDTH * HEIGHT + 2 * i + 1]);
        }
        return new Image(ImageFormat.YUV_420_888, crop,
                new Image.Plane(direct(luma).asReadOnlyBuffer(), stride, 1),
                new Image.Plane(chroma.slice(startOfU, length).asReadOnlyBuffer(), stride, step),
                new Image.Plane(chroma.slice(0, length).asReadOnlyBuffer(), stride, step));
    }

    @Test
    public void cameraImages() {
        byte[] want = bytesOf(blur.run(frame(nv21, Layout.NV21)));
        for (int step = 1; step <= 2; step++) {
            Image image = cameraImage(step, WHOLE);
            Image.Plane[] planes = image.getPlanes();
            assertArrayEquals(want, bytesOf(blur.run(Frame.ofPlanes(WIDTH, HEIGHT,
                    planes[0].getBuffer(), 64, planes[1].getBuffer(), planes[2].getBuffer(), 64, step))));
            planes[0].getBuffer().get(new byte[100]);
            Frame frame = Frame.of(image);
            assertArrayEquals(want, bytesOf(blur.run(frame)));
            assertRefused("read-only", () -> blur.run(frame, frame));
            image.close();
            assertFails(IllegalStateException.class, "closed", () -> blur.run(frame));
        }
        Image rgba = new Image(PixelFormat.RGBA_8888, WHOLE, new Image.Plane(direct(opaque(1)), 4 * WIDTH, 4));
        assertArrayEquals(filtered(opaque(1), Layout.RGBA, BLUR), bytesOf(blur.run(Frame.of(rgba))));
        assertRefused("not of format 0x100", () -> Frame.of(new Image(ImageFormat.JPEG, WHOLE)));
    }

    @Test
    public void anImageIsItsCropRectangle() {
        Rect crop = new Rect(4, 6, 31, 20);
        try (Pipeline convert = Pipeline.of(Device.cpu())) {
            Frame whole = Frame.of(convert.run(frame(nv21, Layout.NV21)));
            assertArrayEquals(
                    bytesOf(convert.run(whole.region(crop))), bytesOf(convert.run(Frame.of(cameraImage(2, crop)))));
        }
    }

    @Test
    public void threadsWriteRegionsOfOneArray() {
        byte[] source = opaque(1);
        byte[] result = new byte[BYTES];
        Rect[] columns = new Rect[WIDTH];
        Arrays.setAll(columns, x -> new Rect(x, 0, x + 1, HEIGHT));
        Arrays.stream(columns).parallel().forEach(
                column -> run(frame(source, Layout.RGBA).region(column), frame(result, Layout.RGBA).region(column)));
        assertArrayEquals(source, result);
    }

    @Test
    public void unusableMemory() {
        byte[] pixels = new byte[BYTES];
        assertRefused("1 bytes too short", () -> frame(new byte[BYTES - 1], Layout.RGBA));
        assertRefused("of U is 1 bytes too short", () -> frame(Arrays.copyOf(nv21, nv21.length - 1), Layout.NV21));
        assertRefused("too short", () -> Frame.of(direct(pixels).position(1), Layout.RGBA, WIDTH, HEIGHT));
        assertRefused("too short", () -> Frame.of(direct(pixels).limit(9), Layout.RGBA, WIDTH, HEIGHT));
        assertRefused("too short", () -> Frame.of(pixels, Layout.RGBA, 1 << 15, 1 << 15));
        assertRefused("too short", () -> Frame.of(pixels, Layout.YV12, 2, 2, Integer.MAX_VALUE));
        assertRefused("is 179, but a row has 180", () -> Frame.of(pixels, Layout.RGBA, WIDTH, HEIGHT, 179));
        assertRefused("is -180", () -> Frame.of(pixels, Layout.RGBA, WIDTH, HEIGHT, -180));
        assertRefused("not 0x5", () -> Frame.of(pixels, Layout.GRAY, 0, 5));
        assertRefused("must be direct", () -> Frame.of(ByteBuffer.wrap(pixels).asReadOnlyBuffer(), Layout.GRAY, 1, 1));
        ByteBuffer plane = direct(pixels);
        assertRefused("pixel stride is 0", () -> Frame.ofPlanes(2, 2, plane, 2, plane, plane, 2, 0));
        assertRefused("not a part of 45x37", () -> frame(pixels, Layout.RGBA).region(new Rect(0, 0, WIDTH + 1, 1)));
        assertRefused("even place", () -> frame(nv21, Layout.NV21).region(new Rect(1, 0, 3, 2)));
    }
}
