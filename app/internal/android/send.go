package android

import (
	"cmp"
	"errors"
	"io"
	"path"
	"strings"
)

// Another app can read only what a provider serves, and this app has no Java
// with which to be one. So what it sends is first in the gallery, or wherever
// the user has saved it.

const (
	gallery    = "content://media/external/images/media"
	actionSend = "android.intent.action.SEND"
)

// Album returns the gallery's folder for an app's pictures. It leaves out what the
// storage refuses in a name, and the dot that would hide it.
func Album(app string) string {
	parts := strings.FieldsFunc(app, func(r rune) bool { return r <= ' ' || strings.ContainsRune(`"*/:<>?\|`, r) })
	return path.Join("Pictures", strings.Trim(strings.Join(parts, " "), ". "))
}

// AddToGallery returns the address of a new picture, which shows only once it is
// whole. Before Android 10 that takes a permission, and it returns [errors.ErrUnsupported].
func (c *Content) AddToGallery(album, name, mediaType string, content io.Reader) (address string, err error) {
	if c.level < android10 {
		return "", errors.ErrUnsupported
	}
	err = c.do(func(j *java) {
		values := j.pending(1)
		j.call(putString, values, columnName, name)
		j.call(putString, values, columnType, mediaType) // or any picture would become a .jpg
		j.call(putString, values, "relative_path", album)
		picture := j.call(insert, c.resolver, j.call(parseURI, 0, gallery), values)
		if picture == 0 {
			j.err = cmp.Or(j.err, errors.New("the gallery did not take it"))
			return
		}
		j.write(j.call(openFileDescriptor, c.resolver, picture, "w"), name, content)
		j.call(update, c.resolver, picture, j.pending(0), object(0), object(0))
		if address = j.text(toString, picture); j.err != nil {
			j.another().call(deleteRows, c.resolver, picture, object(0), object(0))
		}
	})
	return address, err
}

func (j *java) pending(value int32) object {
	values := j.call(newValues, 0)
	j.call(putInteger, values, "is_pending", j.call(boxInteger, 0, value))
	return values
}

// Send opens the system's Share sheet for a picture that this app may read.
func (c *Content) Send(address, mediaType string) error {
	return c.run(func(env, activity uintptr) error {
		j := &java{env: env}
		return j.scope(func() {
			uri, intent := j.call(parseURI, 0, address), j.call(newIntent, 0)
			j.call(setAction, intent, actionSend)
			j.call(setType, intent, mediaType)
			j.call(putExtra, intent, extraStream, uri)
			// The right to read goes with the clip, not with the extra.
			j.call(setClipData, intent, j.call(newRawURI, 0, "", uri))
			j.call(addFlags, intent, flagGrantRead)
			j.call(startActivity, object(activity), j.call(createChooser, 0, intent, object(0)))
		})
	})
}
