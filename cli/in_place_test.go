package cli

import (
	"bytes"
	"image"
	"image/color/palette"
	"image/gif"
	"os"
	"testing"

	"github.com/pixcl/pixcl/filters"
	"github.com/pixcl/pixcl/imageio"
)

func TestInPlaceLeavesWholeWhatWouldLoseData(t *testing.T) {
	s := newShell(t)
	var animation bytes.Buffer
	frame := image.NewPaletted(image.Rect(0, 0, 4, 4), palette.Plan9)
	s.check(gif.EncodeAll(&animation, &gif.GIF{Image: []*image.Paletted{frame, frame}, Delay: []int{1, 1}}))
	deep := asPNG(image.NewGray16(frame.Rect))
	s.write(animation.Bytes(), "a.gif")
	s.write(deep, "deep.png")
	s.write(photoPNG, "in.png")
	s.check(os.Symlink("deep.png", s.path(".link.png")))

	s.line("apply a.gif --in-place --frames 2").exits(1, "frame 2 of 2", "--allow-loss")
	s.line("apply a.gif -o a.gif --in-place --format bmp").exits(1, "first frame", "--allow-loss")
	s.unchanged("a.gif", animation.Bytes())
	s.line("apply . -f invert --in-place --depth 8").exits(1, "deep.png", "16-bit", "--allow-loss", "1 of 3")
	s.line("apply deep.png -o .link.png --in-place --strip --format jpg").exits(1, "16-bit")
	redirected := s.command("apply", "-", "-o", "deep.png", "--in-place", "--depth", "8")
	stdin, err := os.Open(s.path("deep.png"))
	s.check(err)
	redirected.Stdin = stdin
	s.finish(redirected).exits(1, "16-bit")
	s.check(stdin.Close())
	if kept, err := gif.DecodeAll(bytes.NewReader(s.read("a.gif"))); err != nil || len(kept.Image) != 2 || kept.Image[0].At(0, 0) == frame.At(0, 0) {
		t.Errorf("a.gif has not kept its frames, inverted: %v", err)
	}
	s.unchanged("deep.png", deep)
	s.shows(s.read("in.png"), filters.Invert())
	s.holds(".", ".link.png", "a.gif", "deep.png", "in.png")

	s.line("apply deep.png -o copy.png --in-place").exits(0, "16-bit")
	s.line("apply deep.png --in-place --depth 8 --allow-loss").exits(0, "16-bit")
	s.unchanged("deep.png", s.read("copy.png"))
}

func TestInPlaceKeepsWhatTheUserLeavesOpen(t *testing.T) {
	s := newShell(t)
	s.write(photoPNG, "in.png", "misnamed.jpg")
	s.line("apply in.png -o a.webp --quality 100").exits(0)
	s.line("apply a.webp misnamed.jpg -f invert --in-place").exits(0)
	s.shows(s.read("a.webp"), filters.Invert())
	s.shows(s.read("misnamed.jpg"), filters.Invert())
	s.line("apply misnamed.jpg --in-place --format jpg --quality 96 --chroma 444").exits(0)
	if format := s.decode(s.read("misnamed.jpg")).Format; format != imageio.JPEG {
		t.Errorf("--format jpg gave %s", format)
	}
	for asked, same := range map[string]string{"": "--quality 96 --chroma 444", " --quality 90 --chroma 420": "--quality 90"} {
		s.write(s.read("misnamed.jpg"), "a.jpg")
		s.line("apply a.jpg -o want.jpg " + same).exits(0)
		s.line("apply a.jpg --in-place" + asked).exits(0)
		s.unchanged("a.jpg", s.read("want.jpg"))
	}
}
