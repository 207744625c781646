package io.github.pixcl;

/** A device is missing or has failed, or the filters do not suit the picture. */
public final class PixclException extends RuntimeException {
    private static final long serialVersionUID = 1;

    PixclException(String message) {
        super(message);
    }
}
