package android.content;

import android.net.Uri;
import android.os.Parcelable;

public class Intent {
	public Uri data, stream;
	public String className;
	public int flags;

	public Uri getData() { return data; }

	@SuppressWarnings("unchecked")
	public <T extends Parcelable> T getParcelableExtra(String name) {
		return name.equals("android.intent.extra.STREAM") ? (T) stream : null;
	}

	public Intent setClassName(Context context, String name) {
		className = name;
		return this;
	}

	public Intent addFlags(int more) {
		flags |= more;
		return this;
	}
}
