package android

import (
	"cmp"
	"errors"
	"os"
	"strings"
)

// Fyne's activity drops the intents that come while it runs, and two of it
// break each other's input. So there is only ever one, and the manifest sends
// shared pictures to a plain NativeActivity, which passes them on and finishes.

const (
	mainActivity = "org.golang.app.GoNativeActivity"
	extraStream  = "android.intent.extra.STREAM"
	flagNewTask  = int32(0x10000000)
)

// Share is a picture that another app has sent. It has a file or an error.
type Share struct {
	Name string
	File *os.File
	Err  error
}

var shares = make(chan Share, 1)

// Shares delivers shared pictures, from before the app started too. One that
// has not been taken gives way to the next.
func Shares() <-chan Share { return shares }

// receive runs on the main thread, as the receiving activity is created.
func receive(env uintptr, activity object) {
	share := Share{Name: "The shared picture"}
	j := &java{env: env}
	// The right to open the picture ends with the activity, but an open file lasts.
	share.Err = j.scope(func() {
		intent := j.call(getIntent, activity)
		address := sharedAddress(j, intent)
		// A file:// address would be read with this app's rights, not the sender's.
		if !strings.HasPrefix(address, "content://") {
			j.err = cmp.Or(j.err, errors.New("the other app sent no picture that can be read; choose it with Open instead"))
			return
		}
		uri, resolver := j.call(parseURI, 0, address), j.call(getContentResolver, activity)
		share.Name = cmp.Or(j.another().displayName(resolver, uri), guessName(address))
		share.File = j.detach(j.call(openFileDescriptor, resolver, uri, "r"), share.Name)
	})
	select {
	case old := <-shares:
		_ = old.File.Close() // only read, or nil
	default:
	}
	shares <- share

	// Nobody can be told of a failure here: the picture waits for the next start.
	j = j.another()
	_ = j.scope(func() {
		intent := j.call(setClassName, j.call(newIntent, 0), activity, mainActivity)
		j.call(startActivity, activity, j.call(addFlags, intent, flagNewTask))
		j.another().call(finish, activity)
	})
}

// sharedAddress finds the picture of a SEND intent, or of a VIEW or EDIT one.
func sharedAddress(j *java, intent object) string {
	uri := j.call(getParcelableExtra, intent, extraStream)
	if uri == 0 {
		uri = j.call(getData, intent)
	}
	if uri == 0 {
		return ""
	}
	return j.text(toString, uri)
}
