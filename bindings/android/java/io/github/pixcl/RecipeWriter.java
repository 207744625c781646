package io.github.pixcl;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Writes filters as JSON, and adds the pictures and bytes that they hold to the recipe's files. */
final class RecipeWriter {
    private final StringBuilder json = new StringBuilder();
    private final Map<String, Object> files;

    private RecipeWriter(Map<String, Object> files) {
        this.files = files;
    }

    static String write(List<Filter> filters, Map<String, Object> files) {
        RecipeWriter writer = new RecipeWriter(files);
        writer.chain(filters);
        return "{\"version\":2,\"filters\":" + writer.json + "}";
    }

    private void chain(List<Filter> filters) {
        json.append('[');
        for (Filter filter : filters) {
            step(filter);
        }
        json.append(']');
    }

    private void step(Filter filter) {
        if (filter.before != null) {
            step(filter.before);
        }
        separate();
        json.append("{\"name\":");
        quote(filter.name);
        for (Map.Entry<String, Object> entry : filter.values.entrySet()) {
            separate();
            quote(entry.getKey());
            json.append(':');
            value(filter, entry.getKey(), entry.getValue());
        }
        json.append('}');
    }

    private void value(Filter filter, String parameter, Object value) {
        if (value instanceof String) {
            quote((String) value);
        } else if (value instanceof Filter[]) {
            chain(Arrays.asList((Filter[]) value));
        } else if (value instanceof float[]) {
            json.append('[');
            for (float number : (float[]) value) {
                separate();
                value(filter, parameter, number);
            }
            json.append(']');
        } else if (value instanceof Frame || value instanceof byte[]) {
            // A table is known by its name's ending.
            String name = "<" + filter.name + " " + (files.size() + 1) + ">";
            name += value instanceof byte[] ? ".cube" : "";
            files.put(name, value);
            quote(name);
        } else if (value instanceof Number && !(Math.abs(((Number) value).doubleValue()) <= Double.MAX_VALUE)) {
            throw new IllegalArgumentException(filter.name + ": " + parameter + " must be finite, not " + value);
        } else {
            json.append(value);
        }
    }

    private void separate() {
        if (json.charAt(json.length() - 1) != '[') {
            json.append(',');
        }
    }

    private void quote(String text) {
        json.append('"');
        for (char c : text.toCharArray()) {
            if (c < ' ' || c == '"' || c == '\\') {
                json.append(String.format(Locale.ROOT, "\\u%04x", (int) c));
            } else {
                json.append(c);
            }
        }
        json.append('"');
    }
}
