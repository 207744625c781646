package io.github.pixcl;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A filter of the catalogue with its parameters, as in {@code new Filter("blur").with("sigma", 2)}.
 * It never changes. Names and values are checked when the pipeline is built.
 */
public final class Filter {
    final String name;
    final Map<String, Object> values;
    /** Runs first, where one operation takes two filters. */
    final @Nullable Filter before;

    /** Makes the filter with that name, at its defaults. */
    public Filter(String name) {
        this(Objects.requireNonNull(name, "name"), new LinkedHashMap<>(), null);
    }

    private Filter(String name, Map<String, Object> values, @Nullable Filter before) {
        this.name = name;
        this.values = values;
        this.before = before;
    }

    /** Returns a copy with a number. */
    public Filter with(String parameter, Number value) {
        return set(parameter, value);
    }

    /** Returns a copy with a switch. */
    public Filter with(String parameter, boolean value) {
        return set(parameter, value);
    }

    /** Returns a copy with text, or any value as the command line takes it: "#ff8800", "5%", "0/0,255/200". */
    public Filter with(String parameter, String value) {
        return set(parameter, value);
    }

    /** Returns a copy with a list, such as a kernel or a matrix. */
    public Filter with(String parameter, float[] values) {
        return set(parameter, values.clone());
    }

    /** Returns a copy with masks or nested filters. */
    public Filter with(String parameter, Filter... filters) {
        return set(parameter, filters.clone());
    }

    /** Returns a copy with a picture in place of a file. Its pixels are copied when the pipeline is built. */
    public Filter with(String parameter, Frame picture) {
        return set(parameter, picture);
    }

    /** Returns a copy with the bytes of a .cube table. They are copied when the pipeline is built. */
    public Filter with(String parameter, byte[] file) {
        return set(parameter, file);
    }

    Filter after(Filter first) {
        return new Filter(name, values, first);
    }

    private Filter set(String parameter, Object value) {
        Map<String, Object> changed = new LinkedHashMap<>(values);
        changed.put(Objects.requireNonNull(parameter, "parameter"), Objects.requireNonNull(value, parameter));
        return new Filter(name, changed, before);
    }
}
