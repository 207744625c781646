package kit

import (
	"testing"

	"github.com/pixcl/pixcl/filters"
)

func TestDescribeValues(t *testing.T) {
	for text, want := range map[string]string{
		"invert": "", "blur:2.5": "2.5", "sharpen:amount=2,threshold=3": "Amount 2, Threshold 3", "curves": "",
		"tint:color=#ff8800,amount=0.25": "Amount 0.25", "flip:vertical": "Vertical", "branch:filters=[invert | sepia]": "Invert, Sepia",
		"blur:17.2043%": "17.2%", "blur:0.04%": "0.04%",
	} {
		f, err := filters.Parse(text)
		if got := DescribeValues(f); err != nil || got != want {
			t.Errorf("%s: got %q, %v; want %q", text, got, err, want)
		}
	}
}

func TestALookIsNotCalledLocal(t *testing.T) {
	masked := filters.Local(filters.LinearMask(0), filters.Invert())
	if got := DescribeChain([]filters.Filter{masked, masked.With("mask", nil)}); got != "Local, Look" {
		t.Errorf("got %q", got)
	}
}

func TestASentenceKeepsTheCaseOfFormatsAndFiles(t *testing.T) {
	for words, want := range map[string]string{
		"the disk is full":   "The disk is full.",
		"gif holds no EXIF":  "GIF holds no EXIF.",
		"webp holds no text": "WebP holds no text.",
		"cat.gif is damaged": "cat.gif is damaged.",
	} {
		if got := Sentence(words); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
