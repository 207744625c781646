package app

import (
	"image"

	"github.com/pixcl/pixcl/app/internal/host"
	"github.com/pixcl/pixcl/app/kit"
	"github.com/pixcl/pixcl/filters"
	"github.com/pixcl/pixcl/pipeline"
)

// What an extension may ask of the app.
type (
	// Host is the app, as its extensions see it. It belongs to the UI thread.
	Host = host.Host
	// Picture is the open picture, before the edit.
	Picture = host.Picture
	// Edit is what the user has done to it: a Chain, with undo.
	Edit = host.Edit
	// Chain is the steps of the edit, in running order.
	Chain = host.Chain
	// Step is a filter in a Chain.
	Step = host.Step
	// Stage is where in a Chain a tool's steps belong.
	Stage = host.Stage
	// Space is the picture as it is at one place in a Chain.
	Space = host.Space
	// Canvas is where the editor shows the picture.
	Canvas = host.Canvas
	// Overlay is drawn on the Canvas, and takes the pointer.
	Overlay = host.Overlay
	// View says where the picture is on the Canvas.
	View = host.View
	// Point is a place in the picture, in pixels.
	Point = host.Point
	// Cursor stands in for the pointer, for those who use the keyboard.
	Cursor = host.Cursor
	// Files picks and saves the user's files.
	Files = host.Files
	// Storage keeps small texts across restarts.
	Storage = host.Storage
)

// Where in a Chain a tool's steps belong, in running order; see Step.Stage and Chain.End.
const (
	StageMasks    = host.StageMasks
	StageGeometry = host.StageGeometry
	StageTones    = host.StageTones
	StageLooks    = host.StageLooks
	StageText     = host.StageText
	StageBorder   = host.StageBorder
)

// What a program may add.
type (
	// Screen takes the whole window, as Batch does.
	Screen = host.Screen
	// Panel is a tool of the editor, as Adjust is.
	Panel = host.Panel
	// Part is a Screen or a Panel that has been made.
	Part = host.Part
	// Control replaces the usual control for some parameters.
	Control = host.Control
	// CanvasTool lets some filters be edited on the picture.
	CanvasTool = host.CanvasTool
	// Exporter adds a kind of file to Export.
	Exporter = host.Exporter
)

// Bind ties controls to the step that has start's name. Until the first change
// adds that step, they show start.
func Bind(h Host, start filters.Filter) kit.Binding { return host.Bind(h, start) }

// Change is Edit.Change that tells the user of a failure, and reports success.
func Change(h Host, next Chain) bool { return host.Change(h, next) }

// Edited returns the edit at the depth that it is shown with, and the open picture with
// all its bits, or nil. Run the one on the other with the picture's profile.
func Edited(h Host) (chain *pipeline.Pipeline, original image.Image) { return host.Edited(h) }

// AsksForDepth reports whether the edit is to run at 16 bits on any picture, and not only on a deep one.
func AsksForDepth(h Host) bool { return host.AsksForDepth(h) }

// MaxDeepPixels is the limit of Files.Decoding for a picture at 16 bits.
func MaxDeepPixels(h Host) int64 { return host.MaxDeepPixels(h) }

// SourceSize returns the size of the open picture, or with none that of one pixel.
func SourceSize(h Host) image.Point { return host.SourceSize(h) }
