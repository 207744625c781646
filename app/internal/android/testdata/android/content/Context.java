package android.content;

public abstract class Context {
	public abstract Context getApplicationContext();
	public abstract ContentResolver getContentResolver();
	public abstract void startActivity(Intent intent);
}
