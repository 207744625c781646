package android.provider;

import android.content.ContentResolver;
import android.net.Uri;
import java.io.*;

/** Addresses are content://test/tree/ID, then /document/ID, then /children. */
public class DocumentsContract {
	public static String getTreeDocumentId(Uri tree) {
		String[] parts = tree.toString().split("/");
		if (parts.length < 5 || !parts[3].equals("tree")) throw new IllegalArgumentException("Invalid URI: " + tree);
		return parts[4];
	}

	public static Uri buildDocumentUriUsingTree(Uri tree, String id) {
		return Uri.parse("content://test/tree/" + getTreeDocumentId(tree) + "/document/" + id);
	}

	public static Uri buildChildDocumentsUriUsingTree(Uri tree, String id) {
		return Uri.parse(buildDocumentUriUsingTree(tree, id) + "/children");
	}

	public static Uri createDocument(ContentResolver resolver, Uri parent, String type, String name) throws IOException {
		if (!type.equals(java.net.URLConnection.guessContentTypeFromName(name.toLowerCase()))) name += ".bin";
		File file = new File(ContentResolver.fileOf(parent), name);
		if (name.startsWith("refused") || !file.createNewFile()) return null;
		return buildDocumentUriUsingTree(parent, ContentResolver.idOf(file));
	}

	public static boolean deleteDocument(ContentResolver resolver, Uri document) {
		return ContentResolver.fileOf(document).delete();
	}
}
