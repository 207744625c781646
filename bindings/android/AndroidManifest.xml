<?xml version="1.0" encoding="utf-8"?>
<manifest xmlns:android="http://schemas.android.com/apk/res/android" package="io.github.pixcl.library">

	<!-- Older releases cannot read the packed relocations that keep the library small. -->
	<uses-sdk android:minSdkVersion="23" />

	<application>
		<!-- From API level 31 an app can load only the vendor libraries that it names. -->
		<uses-native-library android:name="libOpenCL.so" android:required="false" />
		<uses-native-library android:name="libOpenCL-pixel.so" android:required="false" />
		<uses-native-library android:name="libOpenCL-car.so" android:required="false" />
		<uses-native-library android:name="libGLES_mali.so" android:required="false" />
		<uses-native-library android:name="libmali.so" android:required="false" />
		<uses-native-library android:name="libPVROCL.so" android:required="false" />
	</application>
</manifest>
