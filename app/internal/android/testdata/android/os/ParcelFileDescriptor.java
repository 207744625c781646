package android.os;

import android.content.ContentResolver;
import java.io.*;
import java.util.*;

public class ParcelFileDescriptor {
	/** Keeps the collector from closing what has been detached. */
	private static final List<Object> kept = Collections.synchronizedList(new ArrayList<>());

	private final File file;
	private final String mode;
	private final RandomAccessFile opened;
	/** Like a cloud's provider, the original takes the file as it is when it is let go. */
	private final boolean original;

	public ParcelFileDescriptor(File file, String mode, boolean original) throws FileNotFoundException {
		this.file = file;
		this.mode = mode;
		this.original = original;
		boolean full = mode.equals("w") && file.getName().startsWith("full");
		opened = new RandomAccessFile(full ? new File("/dev/full") : file, mode.equals("w") ? "rw" : mode);
		ContentResolver.unclosed.incrementAndGet();
	}

	public ParcelFileDescriptor dup() throws IOException { return new ParcelFileDescriptor(file, mode, false); }

	public int detachFd() throws Exception {
		release();
		kept.add(opened);
		var number = FileDescriptor.class.getDeclaredField("fd");
		number.setAccessible(true);
		return number.getInt(opened.getFD());
	}

	public void close() throws IOException {
		opened.close();
		release();
	}

	private void release() throws IOException {
		ContentResolver.unclosed.decrementAndGet();
		if (original && mode.equals("w") && file.length() == 0) throw new IOException("an empty file was uploaded");
	}
}
