package io.github.pixcl;

import java.util.HashSet;
import java.util.Set;

/** Stops runs from another thread. One may serve many runs, also at once. */
public final class Cancellation {
    // Each run has a token of its own, so that this object holds nothing that needs closing.
    private final Set<Long> tokens = new HashSet<>();
    private boolean cancelled;

    /** Has the runs that are given this, now or later, throw a CancellationException soon. */
    public synchronized void cancel() {
        cancelled = true;
        for (long token : tokens) {
            Native.cancel(token);
        }
    }

    /** Returns whether {@link #cancel} has been called. */
    public synchronized boolean isCancelled() {
        return cancelled;
    }

    synchronized long newToken() {
        long[] token = new long[1];
        Native.check(cancelled ? Native.CANCELLED : Native.newToken(token));
        tokens.add(token[0]);
        return token[0];
    }

    synchronized void free(long token) {
        tokens.remove(token);
        Native.free(token);
    }
}
