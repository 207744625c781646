package edit

import (
	"cmp"
	"fmt"
	"image"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/pixcl/pixcl/filters"
)

// TitleOf returns a filter's name as a heading.
func TitleOf(d filters.Definition) string { return cmp.Or(d.Title, Title(d.Name)) }

// Title returns the name of a parameter or a look as a heading.
func Title(name string) string {
	name = strings.ReplaceAll(name, "-", " ")
	return strings.ToUpper(name[:min(len(name), 1)]) + name[min(len(name), 1):]
}

// FileName returns the last part of a path from any system.
func FileName(path string) string { return path[strings.LastIndexAny(path, `/\`)+1:] }

// Example returns the filter with the values that show it off.
func Example(d filters.Definition) filters.Filter { return withValues(d, d.Example) }

func withValues(d filters.Definition, values string) filters.Filter {
	if f, err := filters.Parse(d.Name + ":" + values); err == nil {
		return f
	}
	return d.New()
}

// Starting returns the filter as it is first added to a picture of the given
// size. It should look like its thumbnail, but throw no part of the picture away.
func Starting(d filters.Definition, size image.Point) filters.Filter {
	if d.Start != nil {
		return withValues(d, d.Start(size))
	}
	if d.Reframes {
		return d.New()
	}
	// A length with a long slider is a matter of taste, and grows with the
	// picture. One with a short slider is for detail the size of a pixel.
	const longSlider, exampleSide = 30, 600
	f, growth := Example(d), max(float64(max(size.X, size.Y))/exampleSide, 1)
	for _, p := range d.Params {
		if _, follows := percentOf(f, p); !follows && p.Unit == filters.UnitPixels && p.SliderMax >= longSlider && growth > 1 {
			if grown := f.With(p.Name, min(math.Round(f.Float(p.Name)*growth), p.SliderMax)); grown.Err() == nil {
				f = grown
			}
		}
	}
	return f
}

// Reset returns f with its defaults. It keeps its files, which have none, and
// does not read them again.
func Reset(f filters.Filter) filters.Filter {
	for _, p := range f.Definition().Params {
		if p.Kind != filters.File {
			f = f.With(p.Name, p.Default)
		}
	}
	return f
}

// FileParam returns the first parameter that names a file, if the filter needs one.
func FileParam(d filters.Definition) (name string, found bool) {
	i := slices.IndexFunc(d.Params, func(p filters.Param) bool { return p.Kind == filters.File })
	if i < 0 || d.New().Err() == nil {
		return "", false
	}
	return d.Params[i].Name, true
}

// SliderStep returns a round step that gives a slider at least 100 positions.
func SliderStep(p filters.Param) float64 {
	if p.Kind == filters.Integer || p.SliderMax <= p.SliderMin {
		return 1
	}
	return math.Pow10(int(math.Floor(math.Log10((p.SliderMax-p.SliderMin)/100) + 1e-9)))
}

// Scale is a slider for one value. It counts in percent while the value does.
type Scale struct {
	Min, Max, Step, At float64
	// Neutral changes no pixel, or is the default.
	Neutral   float64
	inPercent bool
}

// ScaleOf returns the slider for a Number or an Integer.
func ScaleOf(f filters.Filter, p filters.Param) Scale {
	if p.SliderMin == p.SliderMax { // as its author wrote it, and not as Register fills it in
		p.SliderMin, p.SliderMax = p.Min, p.Max
	}
	s := Scale{Min: p.SliderMin, Max: p.SliderMax, Step: SliderStep(p), At: f.Float(p.Name)}
	neutral := withValues(f.Definition(), f.Definition().Neutral)
	s.Neutral = neutral.Float(p.Name)
	if share, ok := percentOf(f, p); ok {
		// A length with a short slider is a small part of the picture.
		s = Scale{Max: 100, Step: 0.5, At: share, inPercent: true}
		s.Neutral, _ = percentOf(neutral, p)
		if p.SliderMax < 1000 {
			s.Max, s.Step = 10, 0.05
		}
		if p.SliderMin < 0 {
			s.Min = -s.Max
		}
	}
	s.At = min(max(s.At, s.Min), s.Max) // a typed value may be past the ends
	return s
}

// Value returns the parameter's value for a position.
func (s Scale) Value(at float64) any {
	if s.inPercent {
		return fmt.Sprint(Snap(at, s.Step), "%")
	}
	return Snap(at, s.Step)
}

// ShareOf returns a length that is a percentage, with 1 for the whole.
func ShareOf(f filters.Filter, param string) (share float64, isShare bool) {
	percent, isShare := percentOf(f, filters.Param{Name: param})
	return percent / 100, isShare
}

func percentOf(f filters.Filter, p filters.Param) (float64, bool) {
	digits, marked := strings.CutSuffix(f.Text(p.Name), "%")
	share, err := strconv.ParseFloat(digits, 64)
	return share, marked && err == nil
}

// Snap rounds a slider's position to its step, with no stray binary digits.
func Snap(value, step float64) float64 {
	if step >= 1 {
		return math.Round(value/step)*step + 0
	}
	perUnit := math.Round(1 / step)
	return math.Round(value*perUnit)/perUnit + 0 // adding 0 turns -0 into 0
}
