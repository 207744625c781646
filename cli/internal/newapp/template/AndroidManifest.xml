<?xml version="1.0" encoding="utf-8"?>
<!-- Fyne adds uses-sdk, and the version and the icon from FyneApp.toml. The app asks for no permission. -->
<manifest xmlns:android="http://schemas.android.com/apk/res/android" package="io.github.pixcl">

	<!-- No backup: the app's files are copies of the user's photos. Fyne hears of Back
	through onBackPressed, which Android 16 calls only with the callback off. -->
	<application android:label="pixcl"
		android:icon="@mipmap/ic_launcher"
		android:allowBackup="false"
		android:enableOnBackInvokedCallback="false">

		<!-- From API level 31 an app can load only the vendor libraries that it names. -->
		<uses-native-library android:name="libOpenCL.so" android:required="false" />
		<uses-native-library android:name="libOpenCL-pixel.so" android:required="false" />
		<uses-native-library android:name="libOpenCL-car.so" android:required="false" />
		<uses-native-library android:name="libGLES_mali.so" android:required="false" />
		<uses-native-library android:name="libmali.so" android:required="false" />
		<uses-native-library android:name="libPVROCL.so" android:required="false" />

		<!-- Takes a shared picture, starts the activity below, and finishes. -->
		<activity android:name="android.app.NativeActivity"
			android:exported="true"
			android:excludeFromRecents="true"
			android:taskAffinity=""
			android:theme="@android:style/Theme.Translucent.NoTitleBar">
			<meta-data android:name="android.app.lib_name" android:value="pixcl" />
			<meta-data android:name="android.app.func_name" android:value="pixclReceiveShare" />
			<intent-filter>
				<action android:name="android.intent.action.SEND" />
				<category android:name="android.intent.category.DEFAULT" />
				<data android:mimeType="image/*" />
			</intent-filter>
			<intent-filter>
				<action android:name="android.intent.action.VIEW" />
				<action android:name="android.intent.action.EDIT" />
				<category android:name="android.intent.category.DEFAULT" />
				<data android:mimeType="image/*" android:scheme="content" />
			</intent-filter>
		</activity>

		<!-- Fyne's packager wants its activity last. -->
		<activity android:name="org.golang.app.GoNativeActivity"
			android:exported="true"
			android:launchMode="singleTask"
			android:configChanges="orientation|screenSize|smallestScreenSize|screenLayout|keyboard|keyboardHidden|navigation|touchscreen|uiMode|colorMode|density|fontScale|locale|layoutDirection|mcc|mnc"
			android:theme="@android:style/Theme">
			<meta-data android:name="android.app.lib_name" android:value="pixcl" />
			<intent-filter>
				<action android:name="android.intent.action.MAIN" />
				<category android:name="android.intent.category.LAUNCHER" />
			</intent-filter>
		</activity>
	</application>
</manifest>
