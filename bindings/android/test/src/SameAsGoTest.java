package io.github.pixcl.test;

import static org.junit.Assert.assertArrayEquals;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertNotEquals;
import static org.junit.Assert.assertNull;
import static org.junit.Assert.assertSame;
import static org.junit.Assert.assertTrue;

import io.github.pixcl.Device;
import io.github.pixcl.Frame;
import io.github.pixcl.Layout;
import io.github.pixcl.Pipeline;
import io.github.pixcl.Report;
import io.github.pixcl.Yuv;
import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Function;
import org.junit.Test;

/** Compares with what ../expected wrote. */
public class SameAsGoTest {
    private static final List<Function<byte[], ByteBuffer>> MEMORIES = List.of(
            ByteBuffer::wrap,
            Pictures::direct,
            bytes -> ByteBuffer.allocateDirect(bytes.length + 3).put(3, bytes).position(3),
            bytes -> ByteBuffer.allocate(bytes.length + 9).put(7, bytes).slice(2, bytes.length + 5).position(5));

    static List<Case> cases() throws IOException {
        Path folder = Path.of(System.getProperty("expected"));
        List<Case> cases = new ArrayList<>();
        for (String line : Files.readAllLines(folder.resolve("cases.txt"))) {
            cases.add(new Case(line, folder.resolve(String.valueOf(cases.size()))));
        }
        assertEquals(Layout.values().length * Layout.values().length, cases.size());
        return cases;
    }

    @Test
    public void everyLayoutInEveryMemoryOnManyThreads() throws Exception {
        Map<String, Pipeline> shared = new HashMap<>();
        List<Callable<Report>> runs = new ArrayList<>();
        for (Case each : cases()) {
            Pipeline pipeline = shared.computeIfAbsent(each.recipe, recipe -> each.pipeline(Device.cpu()));
            for (Function<byte[], ByteBuffer> memory : MEMORIES) {
                runs.add(() -> each.check(pipeline, memory));
            }
        }
        ExecutorService threads = Executors.newFixedThreadPool(8);
        for (Future<Report> run : threads.invokeAll(runs)) {
            assertNull(run.get().getFallback());
        }
        threads.shutdown();
        shared.values().forEach(Pipeline::close);
    }

    @Test
    public void onOpenClWithTheCacheInTheAppsFolder() throws IOException {
        Case first = cases().get(0);
        try (Pipeline onCpu = first.pipeline(Device.cpu());
                Pipeline onOpenCl = first.pipeline(Device.open(Pictures.APP, "opencl"))) {
            String cpu = first.check(onCpu, Pictures::direct).getDevice();
            for (Function<byte[], ByteBuffer> memory : MEMORIES) {
                assertNotEquals(cpu, first.check(onOpenCl, memory).getDevice());
            }
        }
        assertTrue(new File(Pictures.APP.getCacheDir(), "pixcl").list().length > 0);
        assertEquals(Pictures.APP.getCacheDir().getPath(), System.getProperty("TMPDIR"));
    }

    @Test
    public void onTheAutomaticDevice() throws IOException {
        assertSame(Device.auto(Pictures.APP), Device.auto(Pictures.APP));
        assertEquals(1, Pictures.APP.callbacks.size());
        for (Case each : cases().subList(30, 36)) {
            try (Pipeline pipeline = each.pipeline(Device.auto(Pictures.APP))) {
                each.check(pipeline, Pictures::direct);
            }
        }
    }

    static final class Case {
        final Layout from;
        final Layout to;
        final Yuv yuv;
        final String recipe;
        final byte[] source;
        final byte[] result;

        Case(String line, Path stem) throws IOException {
            String[] words = line.split(" ");
            from = Layout.valueOf(words[0]);
            to = Layout.valueOf(words[1]);
            yuv = Yuv.valueOf(words[2]);
            recipe = words[3];
            source = Files.readAllBytes(Path.of(stem + ".source"));
            result = Files.readAllBytes(Path.of(stem + ".result"));
        }

        Pipeline pipeline(Device device) {
            return new Pipeline.Builder(device).recipe(recipe).build();
        }

        Report check(Pipeline pipeline, Function<byte[], ByteBuffer> memory) {
            ByteBuffer in = memory.apply(source.clone());
            ByteBuffer out = memory.apply(new byte[result.length]);
            Report report = pipeline.run(
                    Frame.of(in, from, Pictures.WIDTH, Pictures.HEIGHT).withYuv(yuv),
                    Frame.of(out, to, Pictures.WIDTH, Pictures.HEIGHT).withYuv(yuv));
            assertArrayEquals(from + " to " + to, result, Pictures.bytesOf(out));
            assertArrayEquals("the source", source, Pictures.bytesOf(in));
            return report;
        }
    }
}
