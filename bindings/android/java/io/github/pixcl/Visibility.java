package io.github.pixcl;

import android.app.Activity;
import android.app.ActivityManager;
import android.app.ActivityManager.RunningAppProcessInfo;
import android.app.Application;
import android.content.Context;
import android.os.Bundle;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Tells the library when the app is off the screen, so that a driver is not blamed if Android kills it there. */
final class Visibility implements Application.ActivityLifecycleCallbacks {
    // A count would go wrong on the activities that started before this was listening.
    private final Set<Activity> started = new HashSet<>();

    static void follow(Context context) {
        RunningAppProcessInfo process = new RunningAppProcessInfo();
        ActivityManager.getMyMemoryState(process);
        Native.setInBackground(process.importance > RunningAppProcessInfo.IMPORTANCE_FOREGROUND);
        Context application = context.getApplicationContext();
        if (application instanceof Application) {
            ((Application) application).registerActivityLifecycleCallbacks(new Visibility());
        }
    }

    @Override
    public void onActivityStarted(Activity activity) {
        started.add(activity);
        Native.setInBackground(false);
    }

    @Override
    public void onActivityStopped(Activity activity) {
        started.remove(activity);
        Native.setInBackground(started.isEmpty());
    }

    @Override
    public void onActivityCreated(Activity activity, @Nullable Bundle state) {}

    @Override
    public void onActivityResumed(Activity activity) {}

    @Override
    public void onActivityPaused(Activity activity) {}

    @Override
    public void onActivitySaveInstanceState(Activity activity, Bundle state) {}

    @Override
    public void onActivityDestroyed(Activity activity) {}
}
