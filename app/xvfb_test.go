//go:build e2e

package app

import (
	"bufio"
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

// xServer is an Xvfb of the test's own.
type xServer struct {
	t       testing.TB
	display string
	// dir holds the screen's pixels, as a file that Xvfb keeps up to date.
	dir string
}

func startXServer(t testing.TB) *xServer {
	x := &xServer{t: t, dir: t.TempDir()}
	cmd := exec.Command("Xvfb", "-displayfd", "1", "-screen", "0", "1280x1024x24", "-fbdir", x.dir, "-nolisten", "tcp", "-noreset", "-nocursor")
	out, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		t.Fatalf("starting Xvfb, which make setup installs: %v", err)
	}
	t.Cleanup(func() {
		_ = cmd.Process.Signal(syscall.SIGTERM)
		_ = cmd.Wait()
	})
	number, err := bufio.NewReader(out).ReadString('\n')
	if err != nil {
		t.Fatalf("Xvfb named no display: %v", err)
	}
	x.display = ":" + strings.TrimSpace(number)
	return x
}

// xdotool returns the command's output, or "" if it failed.
func (x *xServer) xdotool(args ...any) string {
	cmd := exec.Command("xdotool")
	for _, arg := range args {
		cmd.Args = append(cmd.Args, fmt.Sprint(arg))
	}
	cmd.Env = append(os.Environ(), "DISPLAY="+x.display)
	out, err := cmd.Output()
	if err != nil {
		return ""
	}
	return strings.TrimSpace(string(out))
}

// screenshot reads the frame buffer, which is in the X Window Dump format.
func (x *xServer) screenshot(size image.Point) *image.NRGBA {
	dump, err := os.ReadFile(filepath.Join(x.dir, "Xvfb_screen0"))
	if err != nil {
		x.t.Fatal(err)
	}
	const headerSize, bytesPerLine, colours, colourSize = 0, 12, 19, 12
	field := func(i int) int { return int(binary.BigEndian.Uint32(dump[4*i:])) }
	pixels := dump[field(headerSize)+colourSize*field(colours):]
	img := image.NewNRGBA(image.Rectangle{Max: size})
	for y := range size.Y {
		for x := range size.X {
			bgr := pixels[y*field(bytesPerLine)+4*x:]
			img.SetNRGBA(x, y, color.NRGBA{bgr[2], bgr[1], bgr[0], 0xff})
		}
	}
	return img
}

// unlikeness is how many levels apart two pictures are within r, on average over
// blocks large enough to hide how each painter draws edges and text.
func unlikeness(a, b image.Image, r image.Rectangle) float64 {
	const block = 20
	var total float64
	r = r.Intersect(a.Bounds()).Intersect(b.Bounds())
	for top := r.Min.Y; top < r.Max.Y; top += block {
		for left := r.Min.X; left < r.Max.X; left += block {
			var sums [3]int
			for y := top; y < min(top+block, r.Max.Y); y++ {
				for x := left; x < min(left+block, r.Max.X); x++ {
					r1, g1, b1, _ := a.At(x, y).RGBA()
					r2, g2, b2, _ := b.At(x, y).RGBA()
					sums = [3]int{sums[0] + int(r1) - int(r2), sums[1] + int(g1) - int(g2), sums[2] + int(b1) - int(b2)}
				}
			}
			for _, sum := range sums {
				total += float64(max(sum, -sum)) / 0x101
			}
		}
	}
	return total / float64(3*r.Dx()*r.Dy())
}
