package android

// Every Java method that the app calls. All are in API level 21.

const (
	contextClass    = "android/content/Context"
	activityClass   = "android/app/Activity"
	intentClass     = "android/content/Intent"
	resolverClass   = "android/content/ContentResolver"
	uriClass        = "android/net/Uri"
	cursorClass     = "android/database/Cursor"
	descriptorClass = "android/os/ParcelFileDescriptor"
	contractClass   = "android/provider/DocumentsContract"

	aString = "Ljava/lang/String;"
	aURI    = "L" + uriClass + ";"
	aIntent = "L" + intentClass + ";"
)

const instance, static = false, true

var (
	toString = method{"java/lang/Object", "toString", "()" + aString, instance}
	parseURI = method{uriClass, "parse", "(" + aString + ")" + aURI, static}

	getApplicationContext = method{contextClass, "getApplicationContext", "()L" + contextClass + ";", instance}
	getContentResolver    = method{contextClass, "getContentResolver", "()L" + resolverClass + ";", instance}
	startActivity         = method{contextClass, "startActivity", "(" + aIntent + ")V", instance}
	getIntent             = method{activityClass, "getIntent", "()" + aIntent, instance}
	finish                = method{activityClass, "finish", "()V", instance}

	newIntent          = method{intentClass, "<init>", "()V", instance}
	setClassName       = method{intentClass, "setClassName", "(L" + contextClass + ";" + aString + ")" + aIntent, instance}
	addFlags           = method{intentClass, "addFlags", "(I)" + aIntent, instance}
	getData            = method{intentClass, "getData", "()" + aURI, instance}
	getParcelableExtra = method{intentClass, "getParcelableExtra", "(" + aString + ")Landroid/os/Parcelable;", instance}

	query              = method{resolverClass, "query", "(" + aURI + "[" + aString + aString + "[" + aString + aString + ")L" + cursorClass + ";", instance}
	openFileDescriptor = method{resolverClass, "openFileDescriptor", "(" + aURI + aString + ")L" + descriptorClass + ";", instance}

	moveToNext     = method{cursorClass, "moveToNext", "()Z", instance}
	getColumnIndex = method{cursorClass, "getColumnIndex", "(" + aString + ")I", instance}
	getString      = method{cursorClass, "getString", "(I)" + aString, instance}
	closeCursor    = method{cursorClass, "close", "()V", instance}

	dupDescriptor   = method{descriptorClass, "dup", "()L" + descriptorClass + ";", instance}
	detachFd        = method{descriptorClass, "detachFd", "()I", instance}
	closeDescriptor = method{descriptorClass, "close", "()V", instance}

	getTreeDocumentID = method{contractClass, "getTreeDocumentId", "(" + aURI + ")" + aString, static}
	buildDocumentURI  = method{contractClass, "buildDocumentUriUsingTree", "(" + aURI + aString + ")" + aURI, static}
	buildChildrenURI  = method{contractClass, "buildChildDocumentsUriUsingTree", "(" + aURI + aString + ")" + aURI, static}
	createDocument    = method{contractClass, "createDocument", "(L" + resolverClass + ";" + aURI + aString + aString + ")" + aURI, static}
	deleteDocument    = method{contractClass, "deleteDocument", "(L" + resolverClass + ";" + aURI + ")Z", static}
)
