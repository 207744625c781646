package android.system;

/** Stands in for Android's. The variables become properties, since Java cannot set its own. */
public final class Os {
    public static void setenv(String name, String value, boolean overwrite) throws ErrnoException {
        if (overwrite || System.getProperty(name) == null) {
            System.setProperty(name, value);
        }
    }
}
