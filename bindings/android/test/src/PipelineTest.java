package io.github.pixcl.test;

import static io.github.pixcl.test.Pictures.APP;
import static io.github.pixcl.test.Pictures.assertFails;
import static io.github.pixcl.test.Pictures.assertRefused;
import static io.github.pixcl.test.Pictures.bitmap;
import static io.github.pixcl.test.Pictures.bytesOf;
import static io.github.pixcl.test.Pictures.direct;
import static io.github.pixcl.test.Pictures.frame;
import static io.github.pixcl.test.Pictures.noise;
import static io.github.pixcl.test.Pictures.opaque;
import static io.github.pixcl.test.Pictures.run;
import static org.junit.Assert.assertArrayEquals;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import android.graphics.Bitmap;
import android.util.Size;
import io.github.pixcl.Cancellation;
import io.github.pixcl.Device;
import io.github.pixcl.Filter;
import io.github.pixcl.Frame;
import io.github.pixcl.Layout;
import io.github.pixcl.Pipeline;
import io.github.pixcl.PixclException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import org.junit.Test;

public class PipelineTest {
    private static final byte[] NEGATIVE = "LUT_1D_SIZE 2\n1 1 1\n0 0 0\n".getBytes(StandardCharsets.UTF_8);

    private static Pipeline.Builder recipe(String filters) {
        return new Pipeline.Builder(Device.cpu()).recipe(
                ("{'version': 2, 'filters': [" + filters + "]}").replace('\'', '"'));
    }

    private static Pipeline.Builder lut(String file) {
        return recipe("{'name': 'lut', 'file': '" + file + "'}");
    }

    private static byte[] result(Pipeline.Builder builder) {
        try (Pipeline pipeline = builder.build()) {
            return bytesOf(pipeline.run(bitmap(opaque(1))));
        }
    }

    private static byte[] result(Filter... filters) {
        return result(new Pipeline.Builder(Device.cpu()).add(filters));
    }

    @Test
    public void filtersAreWhatARecipeSays() {
        Filter sharpen = new Filter("convolve").with("kernel", new float[] {-0.1f, 1.2f, -1e-4f}).with("width", 3);
        assertArrayEquals(
                result(recipe("{'name': 'local', 'mask': {'name': 'rect-mask', 'x': '10%', 'invert': true}, 'filters': "
                        + "[{'name': 'convolve', 'kernel': [-0.1, 1.2, -0.0001], 'width': 3}, {'name': 'invert'}]}, "
                        + "{'name': 'blur', 'sigma': 1.5}")),
                result(new Filter("local")
                                .with("mask", new Filter("rect-mask").with("x", "10%").with("invert", true))
                                .with("filters", sharpen, new Filter("invert")),
                        new Filter("blur").with("sigma", 9).with("sigma", 1.5)));
        assertFalse(Arrays.equals(opaque(1), result(new Pipeline.Builder(Device.cpu()).recipe("noir"))));
    }

    @Test
    public void colourTablesComeFromMemory() {
        byte[] want = result(new Filter("invert"));
        assertArrayEquals(want, result(new Filter("lut").with("file", NEGATIVE)));
        String name = "../tables/né🎞.cube";
        assertArrayEquals(want, result(lut(name).file(name, NEGATIVE)));

        byte[] hald = new byte[4 * 64];
        Arrays.fill(hald, (byte) 255);
        for (int i = 0; i < 64 * 3; i++) {
            hald[i / 3 * 4 + i % 3] = (byte) (255 - 85 * (i / 3 >> 2 * (i % 3) & 3));
        }
        try (Pipeline pipeline = lut("a.png").file("a.png", Frame.of(hald, Layout.RGBA, 8, 8)).build()) {
            Arrays.fill(hald, (byte) 0);
            assertArrayEquals(want, bytesOf(pipeline.run(bitmap(opaque(1)))));
        }
    }

    @Test
    public void manyFilesAtOnce() {
        Filter[] layers = new Filter[40];
        Bitmap top = bitmap(opaque(2));
        Arrays.fill(layers, new Filter("blend").with("file", Frame.of(top)));
        assertArrayEquals(opaque(2), result(layers));
        Frame lost = Frame.of(top);
        Bitmap held = bitmap(opaque(3));
        top.pixels = null;
        assertFails(IllegalStateException.class, "cannot be locked",
                () -> recipe("").file("held", Frame.of(held)).file("lost", lost).build());
        assertEquals(0, held.locks + top.locks);
    }

    @Test
    public void theResultHasItsOwnSize() {
        try (Pipeline turn = Pipeline.of(Device.cpu(), new Filter("rotate").with("angle", 90))) {
            Size size = turn.resultSize(frame(opaque(1), Layout.RGBA));
            assertEquals("37x45", size.getWidth() + "x" + size.getHeight());
        }
        Filter border = new Filter("extent").with("width", 99).with("height", 99).with("background", "white");
        assertArrayEquals(opaque(1), result(border, new Filter("trim")));
    }

    @Test
    public void grainMovesInAVideo() {
        Bitmap source = bitmap(opaque(1));
        try (Pipeline still = Pipeline.of(Device.cpu(), new Filter("grain")); Pipeline video = still.video()) {
            assertArrayEquals(bytesOf(still.run(source)), bytesOf(still.run(source)));
            byte[] first = bytesOf(video.run(source));
            assertFalse(Arrays.equals(first, bytesOf(video.run(source))));
            try (Pipeline afresh = video.video()) {
                assertArrayEquals(first, bytesOf(afresh.run(source)));
            }
        }
    }

    @Test
    public void errorsNameTheirCause() {
        assertRefused("blur", () -> result(new Filter("blurr")));
        assertRefused("🎞", () -> result(new Filter("🎞\"\\\n")));
        assertRefused("sigma", () -> result(new Filter("blur").with("sigma", -1)));
        assertRefused("sigma must be finite, not NaN", () -> result(new Filter("blur").with("sigma", Float.NaN)));
        assertRefused("warm.cube", () -> lut("warm.cube").build());
        assertRefused("<lut 1>.cube", () -> result(new Filter("lut").with("file", new byte[0])));
        assertRefused("NUL", () -> recipe("\0").build());
        assertFails(IllegalStateException.class, "not both", () -> recipe("").add(new Filter("blur")).build());
        assertRefused("gpu", () -> Device.open(APP, "gpu!"));
        assertFails(PixclException.class, "99", () -> Device.open(APP, "opencl:99"));
    }

    /** An in-place run that takes far longer to finish than to start writing. */
    private static final class SlowRun {
        static final int SIDE = 1024;

        final byte[] before = noise(4 * SIDE * SIDE, 1);
        final ByteBuffer memory = direct(before);
        final Cancellation cancellation = new Cancellation();
        final Pipeline pipeline;
        final FutureTask<?> task;

        SlowRun(Filter... filters) {
            pipeline = Pipeline.of(Device.cpu(), filters);
            Frame frame = Frame.of(memory, Layout.RGBA, SIDE, SIDE);
            task = new FutureTask<>(() -> pipeline.run(frame, frame, cancellation));
            new Thread(task).start();
            while (memory.getLong(0) == ByteBuffer.wrap(before).getLong(0) && !task.isDone()) {
                Thread.yield();
            }
        }
    }

    @Test
    public void cancellingStopsARunAndKeepsItsSource() {
        SlowRun slow = new SlowRun(new Filter("invert"), new Filter("bilateral").with("sigma", 7));
        slow.cancellation.cancel();
        assertTrue(assertThrows(ExecutionException.class, slow.task::get).getCause() instanceof CancellationException);
        assertArrayEquals(slow.before, bytesOf(slow.memory));

        Frame small = frame(opaque(1), Layout.RGBA);
        assertTrue(slow.cancellation.isCancelled());
        assertThrows(CancellationException.class, () -> slow.pipeline.run(small, small, slow.cancellation));
        slow.pipeline.run(small, small, new Cancellation());
        slow.pipeline.close();
    }

    @Test
    public void closingLetsARunFinish() throws Exception {
        Filter[] filters = {new Filter("invert"), new Filter("bilateral").with("sigma", 2)};
        SlowRun slow = new SlowRun(filters);
        slow.pipeline.close();
        slow.pipeline.close();
        System.gc();
        slow.task.get();
        Frame want = Frame.of(slow.before, Layout.RGBA, SlowRun.SIDE, SlowRun.SIDE);
        run(want, want, filters);
        assertArrayEquals(slow.before, bytesOf(slow.memory));
        assertFails(IllegalStateException.class, "closed", () -> slow.pipeline.run(want, want));
    }
}
