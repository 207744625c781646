package android.content;

import android.database.Cursor;
import android.net.Uri;
import android.os.ParcelFileDescriptor;
import java.io.*;
import java.nio.charset.StandardCharsets;
import java.util.*;
import java.util.concurrent.atomic.AtomicInteger;

/** Serves real files. An ID is a path in hexadecimal, so that it shows no name. */
public class ContentResolver {
	public static final AtomicInteger unclosed = new AtomicInteger();

	public static String idOf(File file) { return HexFormat.of().formatHex(file.getPath().getBytes(StandardCharsets.UTF_8)); }

	public static File fileOf(Uri uri) {
		String[] parts = uri.toString().split("/document/");
		if (parts.length != 2) throw new UnsupportedOperationException("Unsupported Uri " + uri);
		return new File(new String(HexFormat.of().parseHex(parts[1].split("/")[0]), StandardCharsets.UTF_8));
	}

	public final ParcelFileDescriptor openFileDescriptor(Uri uri, String mode) throws FileNotFoundException {
		File file = fileOf(uri);
		if (file.getName().startsWith("revoked")) throw new SecurityException("Permission Denial");
		return file.getName().startsWith("crashed") ? null : new ParcelFileDescriptor(file, mode, true);
	}

	/** As providers may, it ignores the projection. */
	public final Cursor query(Uri uri, String[] projection, String selection, String[] arguments, String order) {
		File file = fileOf(uri);
		File[] files = uri.toString().endsWith("/children") ? file.listFiles() : new File[] {file};
		if (files == null || file.getName().startsWith("crashed")) return null;
		Arrays.sort(files);
		unclosed.incrementAndGet();
		return new Cursor() {
			int row = -1;

			public boolean moveToNext() { return ++row < files.length; }
			public int getColumnIndex(String name) { return List.of("mime_type", "_display_name", "document_id").indexOf(name); }
			public void close() { unclosed.decrementAndGet(); }

			public String getString(int column) {
				File at = files[row];
				if (at.getName().startsWith("vanished")) throw new IllegalStateException("the row is gone");
				return new String[] {at.isDirectory() ? "vnd.android.document/directory" : null, at.getName(), idOf(at)}[column];
			}
		};
	}

	@Override public String toString() { return unclosed + " unclosed"; }
}
