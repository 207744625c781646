package conformance

import (
	"image"
	"math"
	"slices"
	"testing"

	"github.com/pixcl/pixcl/filters"
	"github.com/pixcl/pixcl/pipeline"
)

func sinc(x float64) float64 {
	if x == 0 {
		return 1
	}
	return math.Sin(math.Pi*x) / (math.Pi * x)
}

// resizeWeight is that of the input pixel from at to at+1.
func resizeWeight(kernel string, at, centre, step float64) float64 {
	x := math.Abs(at+0.5-centre) / max(step, 1)
	switch {
	case kernel == "box":
		return max(0, min(at+1, centre+step/2)-max(at, centre-step/2))
	case kernel == "linear":
		return max(0, 1-x)
	case kernel == "catmull-rom" && x < 1:
		return 1.5*x*x*x - 2.5*x*x + 1
	case kernel == "catmull-rom" && x < 2:
		return -0.5*x*x*x + 2.5*x*x - 4*x + 2
	case kernel == "mitchell" && x < 1:
		return (7*x*x*x - 12*x*x + 16.0/3) / 6
	case kernel == "mitchell" && x < 2:
		return (-7.0/3*x*x*x + 12*x*x - 20*x + 32.0/3) / 6
	case kernel == "lanczos" && x < 3:
		return sinc(x) * sinc(x/3)
	}
	return 0
}

// anchorShares returns how far across and down the anchor is.
func anchorShares(anchor string) [2]float64 {
	i := slices.Index(list("top-left top top-right left center right bottom-left bottom bottom-right"), anchor)
	return [2]float64{float64(i%3) / 2, float64(i/3) / 2}
}

func resize(f filters.Filter, in plane) plane {
	w, h, mode := f.Int("width"), f.Int("height"), f.Text("mode")
	scaled := func(length int) int { return max(min(length, 1), int(math.Round(float64(length)*f.Float("scale")))) }
	if w == 0 && h == 0 {
		w, h, mode = in.w, in.h, "stretch"
	}
	w, h = scaled(w), scaled(h)
	f = f.With("width", w).With("height", h).With("scale", 1).With("mode", mode)
	if mode == "pad" && w > 0 && h > 0 {
		return onCanvas(f, inEitherLight(resizeTo)(f.With("mode", "fit"), in), w, h)
	}
	return inEitherLight(resizeTo)(f, in)
}

func resizeTo(f filters.Filter, in plane) plane {
	w, h := f.Int("width"), f.Int("height")
	stepX, stepY := float64(in.w)/float64(w), float64(in.h)/float64(h)
	switch mode := f.Text("mode"); {
	case h == 0 || w > 0 && mode == "fit" && stepX >= stepY:
		h = max(1, (2*in.h*w+in.w)/(2*in.w))
		stepY = float64(in.h) / float64(h)
	case w == 0 || mode == "fit":
		w = max(1, (2*in.w*h+in.h)/(2*in.h))
		stepX = float64(in.w) / float64(w)
	case mode == "fill":
		stepX, stepY = min(stepX, stepY), min(stepX, stepY)
	}
	if f.Value("enlarge") == false && (w > in.w || h > in.h) {
		if f.Text("mode") != "fill" || f.Int("width") == 0 || f.Int("height") == 0 {
			return in
		}
		w, h, stepX, stepY = min(w, in.w), min(h, in.h), 1, 1
	}
	shares := anchorShares(f.Text("anchor"))
	focusX, focusY := shares[0]*float64(in.w), shares[1]*float64(in.h)
	for _, point := range f.Value("focus").([][2]float64) {
		focusX, focusY = point[0], point[1]
	}
	centre := func(i, inputs, outputs int, step, focus float64) float64 {
		span := float64(outputs) * step
		return clamp(focus-span/2, 0, float64(inputs)-span) + (float64(i)+0.5)*step
	}
	// At a scale of 1 a fill is a crop, on whole pixels.
	if cropped := stepX == 1 && stepY == 1; cropped || f.Text("kernel") == "nearest" {
		return newPlane(w, h, func(x, y int) rgba {
			cx, cy := centre(x, in.w, w, stepX, focusX), centre(y, in.h, h, stepY, focusY)
			if tie := min(math.Abs(cx-math.Round(cx)), math.Abs(cy-math.Round(cy))) < exact; tie && !cropped {
				return rgba{math.NaN(), math.NaN(), math.NaN(), math.NaN()}
			}
			return in.at(int(cx), int(cy))
		})
	}
	tapsOf := func(inputs, outputs int, step, focus float64) func(int) []tap {
		return func(i int) (taps []tap) {
			if inputs == outputs && step == 1 { // or mitchell would soften a side that keeps its length
				return []tap{{i, 1}}
			}
			for at := range inputs {
				if w := resizeWeight(f.Text("kernel"), float64(at), centre(i, inputs, outputs, step, focus), step); w != 0 {
					taps = append(taps, tap{at, w})
				}
			}
			return taps
		}
	}
	tapsX, tapsY := tapsOf(in.w, w, stepX, focusX), tapsOf(in.h, h, stepY, focusY)
	if in = in.each(premultiply); stepY < 1 {
		return in.across(w, tapsX).down(h, tapsY).each(unpremultiply)
	}
	return in.down(h, tapsY).across(w, tapsX).each(unpremultiply)
}

func crop(f filters.Filter, in plane) plane {
	left, top := f.Int("x"), f.Int("y")
	side := func(asked, available int) int {
		if asked == 0 {
			return available
		}
		return min(asked, available)
	}
	w, h, anchor := side(f.Int("width"), in.w-left), side(f.Int("height"), in.h-top), f.Text("anchor")
	if aspect := f.Float("aspect"); aspect > 0 {
		if float64(w) <= float64(h)*aspect {
			h = max(1, int(math.Round(float64(w)/aspect)))
		} else {
			w = max(1, int(math.Round(float64(h)*aspect)))
		}
		if anchor == "auto" && left+top == 0 {
			anchor = "center"
		}
	}
	if anchor != "auto" {
		place := func(share float64, room, offset int) int {
			if share == 1 {
				return room - offset
			}
			return min(int(share*float64(room))+offset, room)
		}
		left, top = place(anchorShares(anchor)[0], in.w-w, left), place(anchorShares(anchor)[1], in.h-h, top)
	}
	return newPlane(w, h, func(x, y int) rgba { return in.at(left+x, top+y) })
}

func flip(f filters.Filter, in plane) plane {
	return newPlane(in.w, in.h, func(x, y int) rgba {
		return map[string]rgba{"horizontal": in.at(in.w-1-x, y), "vertical": in.at(x, in.h-1-y), "both": in.at(in.w-1-x, in.h-1-y)}[f.Text("direction")]
	})
}

// rotate takes its size from the filter; TestRotatedCanvases checks that.
func rotate(f filters.Filter, in plane) plane {
	size, err := pipeline.New(f).Size(image.Pt(in.w, in.h))
	check(err)
	sin, cos := math.Sincos(f.Float("angle") * math.Pi / 180)
	if math.Mod(f.Float("angle"), 90) == 0 {
		f = f.With("kernel", "bilinear")
	}
	return warped(f, in, size.X, size.Y, f.Text("canvas") == "crop" && f.Text("kernel") != "bilinear", func(x, y float64) (u, v float64) {
		dx, dy := x-float64(size.X)/2, y-float64(size.Y)/2
		return float64(in.w)/2 + dx*cos + dy*sin, float64(in.h)/2 - dx*sin + dy*cos
	})
}

func TestRotatedCanvases(t *testing.T) {
	src := flat(200, 100, 255)
	for text, want := range map[string]image.Point{
		"30": {224, 187}, "-150": {224, 187}, "0.001": {200, 100}, "30,canvas=keep": {200, 100},
		"30,canvas=crop": {107, 53}, "89.9,canvas=crop": {99, 199}, "90,canvas=keep": {100, 200},
	} {
		if got := apply(t, src, parse(t, "rotate:"+text)).Rect.Size(); got != want {
			t.Errorf("rotate:%s gives %v, want %v", text, got, want)
		}
	}
	for angle := -179.5; angle < 180; angle += 3.7 {
		if !apply(t, src, filters.Rotate(angle).With("canvas", "crop")).Opaque() {
			t.Errorf("cropping at %v° leaves a corner empty", angle)
		}
		var area float64
		for _, p := range planeOf(apply(t, src, filters.Rotate(angle))).pixels {
			area += p[3] / 255
		}
		if math.Abs(area/(200*100)-1) > 0.002 {
			t.Errorf("expanding at %v° keeps an area of %.0f", angle, area)
		}
	}
}
