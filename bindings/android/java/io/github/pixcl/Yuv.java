package io.github.pixcl;

/** How Y, U and V stand for colours. The range also applies to grey. */
public enum Yuv {
    /** JPEG and most cameras. Frames have this unless they are given another. */
    BT601_FULL(Native.BT601_FULL),
    /** Standard-definition video, and what the RenderScript Toolkit assumes. */
    BT601_LIMITED(Native.BT601_LIMITED),
    /** High definition with levels from 0 to 255. */
    BT709_FULL(Native.BT709_FULL),
    /** Most video. */
    BT709_LIMITED(Native.BT709_LIMITED);

    final int code;

    Yuv(int code) {
        this.code = code;
    }
}
