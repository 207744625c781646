package android

// #include <android/native_activity.h>
import "C"

import "unsafe"

// pixclReceiveShare is the android.app.func_name of the manifest's receiving activity.
//
//export pixclReceiveShare
func pixclReceiveShare(activity *C.ANativeActivity, savedState unsafe.Pointer, size C.size_t) {
	receive(uintptr(unsafe.Pointer(activity.env)), object(activity.clazz))
}
