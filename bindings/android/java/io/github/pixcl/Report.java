package io.github.pixcl;

import org.jspecify.annotations.Nullable;

/** Where a run took place. */
public final class Report {
    private final String device;
    private final String fallback;

    Report(String device, String fallback) {
        this.device = device;
        this.fallback = fallback;
    }

    /** Returns the name of the device that made the pixels. */
    public String getDevice() {
        return device;
    }

    /** Returns why the CPU stood in for a GPU, or null if it did not. */
    public @Nullable String getFallback() {
        return fallback.isEmpty() ? null : fallback;
    }

    @Override
    public String toString() {
        return fallback.isEmpty() ? device : device + " (" + fallback + ")";
    }
}
