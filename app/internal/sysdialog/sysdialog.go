// Package sysdialog asks for files and folders in the desktop's own dialogs. Unlike
// Fyne's, they return paths and do not touch the files there.
package sysdialog

import "errors"

// ErrUnavailable says that the system showed no dialog, or lost it.
var ErrUnavailable = errors.New("the system has no file dialog")

// Kind is what a dialog asks for.
type Kind int

// OpenSeveral takes one file at a time on Windows and macOS.
const (
	Save Kind = iota
	Open
	OpenSeveral
	Folder
)

// Request is what the dialog starts with.
type Request struct {
	Kind          Kind
	Title, Folder string
	// Name is the one that Save suggests.
	Name string
	// Filters are the kinds of file that may be opened. The first is chosen.
	Filters []Filter
	// X11Window is the window that the dialog belongs to, or 0.
	X11Window uintptr
}

// Filter is a kind of file.
type Filter struct {
	Title string
	// Extensions have their dots. With none, it is every file.
	Extensions []string
}
