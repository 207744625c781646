package crop

import (
	"image"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/pixcl/pixcl/app/internal/host"
	"github.com/pixcl/pixcl/filters"
)

// framing is all that the tool sets, in running order. No part of it leaves an empty
// corner on a picture of any size.
type framing struct {
	mirrored bool
	// turns are quarters, clockwise.
	turns int
	// vertical and horizontal are from -1 to 1. Above 0 they widen the top and heighten the left.
	vertical, horizontal float64
	// angle is set on tilt, which a recipe may have given other values.
	angle float64
	tilt  filters.Filter
	// from and to are the corners of what is kept, in shares.
	from, to host.Point
	// ratio is a shape such as "3:2", or "".
	ratio string
	// crop, if set, is the step that says the same in shares. Writing it anew at each tenth
	// of a degree would add up the rounding.
	crop *filters.Filter
}

func unframed() framing {
	return framing{tilt: filters.Rotate(0).With("canvas", "crop"), to: host.Point{X: 1, Y: 1}}
}

func (f framing) crops() bool {
	return f.from != unframed().from || f.to != unframed().to || f.ratio != ""
}

// flipped swaps left and right in the result.
func (f framing) flipped() framing {
	f.mirrored, f.turns, f.horizontal, f.angle = !f.mirrored, -f.turns&3, -f.horizontal, -f.angle
	f.from.X, f.to.X, f.crop = 1-f.to.X, 1-f.from.X, nil
	return f
}

// turned turns the result clockwise.
func (f framing) turned(quarters int) framing {
	for range quarters & 3 {
		f.turns, f.vertical, f.horizontal = (f.turns+1)&3, f.horizontal, -f.vertical
		f.from, f.to = host.Point{X: 1 - f.to.Y, Y: f.from.X}, host.Point{X: 1 - f.from.Y, Y: f.to.X}
		f.ratio, f.crop = upended(f.ratio), nil
	}
	return f
}

func upended(ratio string) string {
	if across, down, found := strings.Cut(ratio, ":"); found || ratio == "" {
		return strings.Trim(down+":"+across, ":")
	}
	return "1:" + ratio
}

func aspectOf(ratio string) float64 {
	return filters.Crop(0, 0, 0, 0).With("aspect", ratio).Float("aspect")
}

// rect returns what is kept of an uncropped picture of the given size.
func (f framing) rect(size image.Point) image.Rectangle {
	pixel := func(p host.Point) image.Point {
		return image.Pt(int(math.Round(p.X*float64(size.X))), int(math.Round(p.Y*float64(size.Y))))
	}
	return image.Rectangle{Min: pixel(f.from), Max: pixel(f.to)}
}

func (f framing) keeping(r image.Rectangle, size image.Point) framing {
	space := host.Space{Size: size}
	f.from, f.to, f.crop = space.Share(pointOf(r.Min)), space.Share(pointOf(r.Max)), nil
	return f
}

func pointOf(p image.Point) host.Point { return host.Point{X: float64(p.X), Y: float64(p.Y)} }

// then returns the framing with one more step after it, if it can stand for both.
func (f framing) then(step filters.Filter, input host.Space) (framing, bool) {
	switch step.Name() {
	case "flip":
		direction := step.Text("direction")
		if direction != "both" {
			f = f.flipped()
		}
		if direction != "horizontal" {
			f = f.turned(2)
		}
		return f, true
	case "rotate":
		angle := step.Float("angle")
		quarters := int(math.Copysign(math.Ceil(math.Abs(angle)/90-0.5), angle))
		rest := math.Round((angle-90*float64(quarters))*1e6) / 1e6
		if rest == 0 {
			return f.turned(quarters), true
		}
		fits := f.angle == 0 && !f.crops() && (quarters == 0 || step.Text("canvas") != "keep")
		f = f.turned(quarters)
		f.angle, f.tilt = rest, step
		return f, fits
	case "perspective":
		fits := f.angle == 0 && f.vertical == 0 && f.horizontal == 0 && !f.crops()
		corners, _ := step.InPixels(image.Pt(100, 100)).Value("corners").([][2]float64)
		f.vertical = math.Round((corners[0][0]-corners[3][0])/mostSlant) / 100
		f.horizontal = math.Round((corners[0][1]-corners[1][1])/mostSlant) / 100
		return f, fits && f.slant().String() == step.String()
	case "crop":
		kept, span, first := input.Kept(step), f.to.Sub(f.from), !f.crops()
		within := func(p image.Point) host.Point {
			share := input.Share(pointOf(p))
			return f.from.Add(host.Point{X: share.X * span.X, Y: share.Y * span.Y})
		}
		f.from, f.to, f.ratio, f.crop = within(kept.Min), within(kept.Max), step.Text("aspect"), nil
		if first && !slices.ContainsFunc([]string{"x", "y", "width", "height"}, func(side string) bool { return step.Int(side) != 0 }) {
			f.crop = &step
		}
		return f, true
	}
	return f, false
}

// mostSlant is the share of a side that the strongest perspective takes off each of its ends.
const mostSlant = 0.2

func (f framing) slant() filters.Filter {
	inset := func(amount float64) float64 { return max(amount, 0) * mostSlant }
	top, bottom, left, right := inset(f.vertical), inset(-f.vertical), inset(f.horizontal), inset(-f.horizontal)
	var corners []string
	for _, share := range []float64{top, left, 1 - top, right, 1 - bottom, 1 - right, bottom, 1 - left} {
		corners = append(corners, percent(share))
	}
	var none image.Point
	return filters.Perspective(none, none, none, none).With("corners", corners).With("width", "100%").With("height", "100%")
}

func percent(share float64) string {
	return strconv.FormatFloat(math.Round(share*1e6)/1e4, 'f', -1, 64) + "%"
}

// uncropped returns the filters before the crop.
func (f framing) uncropped() (chain []filters.Filter) {
	switch {
	case f.mirrored && f.turns == 2:
		chain, f.turns = append(chain, filters.FlipVertical()), 0
	case f.mirrored:
		chain = append(chain, filters.FlipHorizontal())
	}
	if f.turns != 0 {
		chain = append(chain, filters.Rotate([]float64{0, 90, 180, -90}[f.turns]))
	}
	if f.vertical != 0 || f.horizontal != 0 {
		chain = append(chain, f.slant())
	}
	if f.angle != 0 {
		chain = append(chain, f.tilt.With("angle", f.angle))
	}
	return chain
}

// cropFor returns the crop of an uncropped picture of the given size.
func (f framing) cropFor(size image.Point) filters.Filter {
	if f.crop != nil {
		return *f.crop
	}
	crop := filters.Crop(0, 0, 0, 0).With("aspect", f.ratio)
	if f.ratio != "" {
		most, kept := host.Space{Size: size}.Kept(crop), f.rect(size)
		if pointOf(most.Min.Sub(kept.Min)).Length() < 1.5 && pointOf(most.Max.Sub(kept.Max)).Length() < 1.5 {
			return crop
		}
		crop = crop.With("anchor", filters.TopLeft)
	}
	span := f.to.Sub(f.from)
	return crop.With("x", percent(f.from.X)).With("y", percent(f.from.Y)).With("width", percent(span.X)).With("height", percent(span.Y))
}
