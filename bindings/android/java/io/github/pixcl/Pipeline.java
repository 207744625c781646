package io.github.pixcl;

import android.graphics.Bitmap;
import android.os.Build;
import android.util.Size;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A chain of filters on a device. Build it once, run it on any number of pictures from any number
 * of threads, and close it. A run blocks, so keep it off the main thread.
 */
public final class Pipeline implements AutoCloseable {
    private static final int COLOR_SPACES_SINCE = 26;

    private final long handle;
    private final Device device;

    private Pipeline(long handle, Device device) {
        this.handle = handle;
        this.device = device;
    }

    private static long parse(String recipe, Map<String, Object> files) {
        byte[][] names = new byte[files.size()][];
        Object[] contents = new Object[names.length];
        int[] @Nullable [] shapes = new int[names.length][];
        int i = 0;
        for (Map.Entry<String, Object> file : files.entrySet()) {
            names[i] = Native.cString(file.getKey());
            contents[i] = file.getValue();
            if (contents[i] instanceof Frame) {
                Frame picture = (Frame) contents[i];
                picture.checkReadable();
                contents[i] = picture.memory;
                shapes[i] = picture.shape;
            }
            i++;
        }
        long[] made = new long[1];
        Native.check(Native.newPipeline(Native.cString(recipe), names, contents, shapes, made));
        return made[0];
    }

    /** Builds a pipeline of these filters. With none, it converts between layouts. */
    public static Pipeline of(Device device, Filter... filters) {
        return new Builder(device).add(filters).build();
    }

    /**
     * Returns a pipeline for one sequence of frames of one size, to be closed apart from this one.
     * Filters that adapt to a picture follow the scene without flicker, and grain moves. Its runs take turns.
     */
    public Pipeline video() {
        long[] made = new long[1];
        Native.check(Native.newVideo(handle, made));
        return new Pipeline(made[0], device);
    }

    /** Returns the size that the result of this source has. */
    public Size resultSize(Frame source) {
        source.checkReadable();
        int[] size = new int[2];
        Native.check(Native.resultSize(handle, device.handle, source.memory, source.shape, size));
        return new Size(size[0], size[1]);
    }

    /** Returns the result in a new bitmap, with the source's configuration, colour space and density. */
    public Bitmap run(Bitmap source) {
        Frame frame = Frame.of(source);
        Size size = resultSize(frame);
        int width = size.getWidth();
        int height = size.getHeight();
        Bitmap result = Build.VERSION.SDK_INT >= COLOR_SPACES_SINCE && source.getColorSpace() != null
                ? Bitmap.createBitmap(width, height, source.getConfig(), true, source.getColorSpace())
                : Bitmap.createBitmap(width, height, source.getConfig());
        result.setDensity(source.getDensity());
        if (frame.shape[Native.LAYOUT] == Native.RGBA) {
            result.setPremultiplied(false);
        }
        run(frame, Frame.of(result));
        return result;
    }

    /** Returns the result in a new ARGB_8888 bitmap. */
    public Bitmap run(Frame source) {
        Size size = resultSize(source);
        Bitmap result = Bitmap.createBitmap(size.getWidth(), size.getHeight(), Bitmap.Config.ARGB_8888);
        run(source, Frame.of(result));
        return result;
    }

    /** Filters into a mutable bitmap of the result's size, which may be the source. */
    public Report run(Bitmap source, Bitmap result) {
        return run(Frame.of(source), Frame.of(result));
    }

    /** Filters into a frame of the result's size, in any layout. It may share the source's memory. */
    public Report run(Frame source, Frame result) {
        return run(source, result, 0);
    }

    /**
     * The same, until it is cancelled. The result is then unfinished, and the source as it was.
     *
     * @throws java.util.concurrent.CancellationException if it is cancelled
     */
    public Report run(Frame source, Frame result, Cancellation cancellation) {
        long token = cancellation.newToken();
        try {
            return run(source, result, token);
        } finally {
            cancellation.free(token);
        }
    }

    private Report run(Frame source, Frame result, long token) {
        source.checkReadable();
        result.checkWritable();
        byte[][] report = new byte[2][];
        Native.check(Native.run(
                handle, device.handle, token, source.memory, source.shape, result.memory, result.shape, report));
        return new Report(Native.text(report[0]), Native.text(report[1]));
    }

    /** Frees the pipeline, from any thread. Runs under way finish, and later ones throw an IllegalStateException. */
    @Override
    public void close() {
        Native.free(handle);
    }

    /** Gathers a recipe or filters, and the files that they name. */
    public static final class Builder {
        private final Device device;
        private final List<Filter> filters = new ArrayList<>();
        private final Map<String, Object> files = new LinkedHashMap<>();
        private @Nullable String recipe;

        /** Starts a pipeline for that device. */
        public Builder(Device device) {
            this.device = Objects.requireNonNull(device, "device");
        }

        /** Adds filters to the end of the chain. */
        public Builder add(Filter... more) {
            Collections.addAll(filters, more);
            return this;
        }

        /** Takes the chain from a recipe's JSON, as the app and the command line save it, or from a look's name. */
        public Builder recipe(String jsonOrLook) {
            recipe = Objects.requireNonNull(jsonOrLook, "jsonOrLook");
            return this;
        }

        /** Gives the .cube table that the chain names so. Nothing is read from storage. */
        public Builder file(String name, byte[] content) {
            files.put(name, Objects.requireNonNull(content, name));
            return this;
        }

        /** Gives the picture that the chain names so. */
        public Builder file(String name, Frame picture) {
            files.put(name, Objects.requireNonNull(picture, name));
            return this;
        }

        /**
         * Builds the pipeline, with its own copy of each file.
         *
         * @throws IllegalArgumentException if a filter, a value or a file is wrong
         */
        public Pipeline build() {
            if (recipe != null && !filters.isEmpty()) {
                throw new IllegalStateException("a pipeline has a recipe or filters, not both");
            }
            Map<String, Object> all = new LinkedHashMap<>(files);
            return new Pipeline(parse(recipe != null ? recipe : RecipeWriter.write(filters, all), all), device);
        }
    }
}
