package io.github.pixcl.test;

import android.graphics.Bitmap;
import io.github.pixcl.Device;
import io.github.pixcl.Filter;
import io.github.pixcl.Pipeline;
import java.nio.ByteBuffer;

/** Filters one bitmap with nothing that only the stand-ins have, so that it also runs on Android. */
public final class Smoke {
    private Smoke() {}

    public static void main(String[] arguments) {
        Bitmap bitmap = Bitmap.createBitmap(5, 3, Bitmap.Config.ARGB_8888);
        ByteBuffer pixels = ByteBuffer.allocate(bitmap.getRowBytes() * bitmap.getHeight());
        for (int i = 0; i < pixels.capacity(); i += 4) {
            pixels.putInt(i, 0x33000033); // red, at a fifth of full opacity
        }
        bitmap.copyPixelsFromBuffer(pixels);
        try (Pipeline pipeline = Pipeline.of(Device.cpu(), new Filter("invert"), new Filter("blur"))) {
            ByteBuffer result = ByteBuffer.allocate(pixels.capacity());
            pipeline.run(bitmap).copyPixelsToBuffer(result);
            if (result.getInt(0) != 0x00333333) {
                throw new AssertionError("red became " + Integer.toHexString(result.getInt(0)) + ", not cyan");
            }
        }
    }
}
