package io.github.pixcl;

/** The modes of {@link Toolkit#blend}. All up to DST_ATOP are Porter and Duff's. */
public enum BlendingMode {
    CLEAR,
    SRC,
    DST,
    SRC_OVER,
    DST_OVER,
    SRC_IN,
    DST_IN,
    SRC_OUT,
    DST_OUT,
    SRC_ATOP,
    DST_ATOP,
    /** Bit by bit, alpha included. */
    XOR,
    /** Each byte, alpha included. */
    MULTIPLY,
    /** Each byte, alpha included. */
    ADD,
    /** The source from the destination, alpha included. */
    SUBTRACT
}
