package android.app;

public class ActivityManager {
    public static void getMyMemoryState(RunningAppProcessInfo state) {
        state.importance = RunningAppProcessInfo.IMPORTANCE_FOREGROUND;
    }

    public static class RunningAppProcessInfo {
        public static final int IMPORTANCE_FOREGROUND = 100;

        public int importance;
    }
}
