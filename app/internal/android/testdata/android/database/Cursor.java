package android.database;

public interface Cursor {
	boolean moveToNext();
	int getColumnIndex(String name);
	String getString(int column);
	void close();
}
