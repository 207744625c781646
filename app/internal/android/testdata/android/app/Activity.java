package android.app;

import android.content.*;
import android.net.Uri;

/** Records what is done to it, for the test to read with toString. */
public class Activity extends Context {
	private final Intent intent = new Intent();
	private String log = "";

	public Activity(String data, String stream) {
		intent.data = data.isEmpty() ? null : Uri.parse(data);
		intent.stream = stream.isEmpty() ? null : Uri.parse(stream);
	}

	public Intent getIntent() { return intent; }
	public void finish() { log += "finished"; }

	@Override public Context getApplicationContext() { return this; }
	@Override public ContentResolver getContentResolver() { return new ContentResolver(); }
	@Override public void startActivity(Intent next) { log += String.format("started %s with %#x, ", next.className, next.flags); }
	@Override public String toString() { return log; }
}
