// Package host is what a screen, a panel or a tool may ask of the app, and the
// forms that they take. Package app gives its names to other programs.
package host

import (
	"context"
	"image"

	"github.com/pixcl/pixcl/app/kit"
	"github.com/pixcl/pixcl/filters"
	"github.com/pixcl/pixcl/imageio"
	"github.com/pixcl/pixcl/pipeline"
)

// Host is the app, as its extensions see it. It belongs to the UI thread.
type Host interface {
	// Window has the dialogs, and runs work in the background.
	Window() *kit.Window
	// Picture returns the open picture, or nil. It is the same value until another opens.
	Picture() Picture
	Edit() Edit
	Canvas() Canvas
	Files() Files
	Storage() Storage
	// Device returns the chosen device, and its name for --device.
	Device() (device pipeline.Device, id string)
	// UseDevice chooses a device, or opens the same one afresh.
	UseDevice(id string)
	// Show goes to the screen or the panel with an ID. The editor's is "edit".
	Show(id string)
}

// Picture is an open picture, before the edit. Any goroutine may use it.
type Picture interface {
	Name() string
	// Pixels must not be changed. Those of a deep picture are a rounded copy, which is made
	// at the first call; app.Edited has all the bits.
	Pixels() *image.NRGBA
	Metadata() imageio.Metadata
	// SizeAfter returns the size of a chain's result. It is quick unless the chain trims.
	SizeAfter(ctx context.Context, chain []filters.Filter) (image.Point, error)
	// Draft runs a chain on a reduced copy, whose longer side is about the given one. It
	// is for measuring, as Auto or a colour picker does. It keeps the picture's profile.
	Draft(ctx context.Context, chain []filters.Filter, side int) (*image.NRGBA, error)
}

// Storage keeps small texts across restarts, and between windows. Begin your keys
// with your part's ID.
type Storage interface {
	// Value returns the text kept under key, or "".
	Value(key string) string
	// SetValue keeps a text at once, and "" removes it.
	SetValue(key, value string) error
	// Keys lists in order those that start with prefix.
	Keys(prefix string) []string
}
