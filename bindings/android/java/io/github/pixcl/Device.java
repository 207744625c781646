package io.github.pixcl;

import android.content.Context;
import android.system.ErrnoException;
import android.system.Os;
import java.io.File;
import java.util.HashMap;
import java.util.Map;

/** What pipelines run on. Each is opened once, and lasts as long as the process. */
public final class Device {
    private static final Device CPU = new Device(0);
    private static final Map<String, Device> OPENED = new HashMap<>();
    private static boolean prepared;

    final long handle;

    private Device(long handle) {
        this.handle = handle;
    }

    /** Returns the CPU, which loads no driver and keeps no files. */
    public static Device cpu() {
        return CPU;
    }

    /**
     * Returns the device that takes the GPU where that is faster, and the CPU where it is not, or
     * where a driver is missing or fails. Programs and timings are kept in the app's cache folder.
     */
    public static Device auto(Context context) {
        return open(context, "auto");
    }

    /**
     * Returns "auto", "cpu", "opencl" or "opencl:N". Only auto turns to the CPU.
     *
     * @throws PixclException if there is no such device
     */
    public static synchronized Device open(Context context, String name) {
        if (!prepared) {
            prepare(context);
            prepared = true;
        }
        Device device = OPENED.get(name);
        if (device == null) {
            long[] handle = new long[1];
            Native.check(Native.openDevice(Native.cString(name), handle));
            device = new Device(handle[0]);
            OPENED.put(name, device);
        }
        return device;
    }

    private static void prepare(Context context) {
        File cache = context.getCacheDir();
        Native.check(Native.setCacheDir(Native.cString(new File(cache, "pixcl").getPath())));
        try {
            // Some drivers build no program without it, and older releases of Android leave it unset.
            Os.setenv("TMPDIR", cache.getPath(), false);
        } catch (ErrnoException e) {
            throw new PixclException("cannot set TMPDIR: " + e.getMessage());
        }
        Visibility.follow(context);
    }
}
