package filters

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
)

//go:generate go run ../tools/filterdoc ../docs

const (
	groupColour        = "Colour"
	groupNeighbourhood = "Neighbourhood"
	groupEffects       = "Effects"
	groupDocuments     = "Documents"
	groupDrawing       = "Drawing"
	groupMasks         = "Masks"
	groupGeometry      = "Geometry"
	groupCustom        = "Custom"
)

var (
	catalogueLock sync.RWMutex
	catalogue     = slices.Clone(builtIn)
	builtIn       = byGroup(
		brightness, contrast, exposure, gamma, levels, curves, autoLevels, equalize,
		saturation, hue, temperature, grayscale, sepia, invert, threshold, posterize, colorMatrix, lut,
		adjust, whiteBalance, vibrance, hsl, colorBalance, sigmoid, tint, gradientMap, replaceColor, solarize, inRange, halftone,

		clahe, autoTone, autoWhiteBalance, matchHistogram, autoThreshold, deskew,

		blur, boxBlur, sharpen, median, bilateral, erode, dilate, sobel, laplacian, emboss, convolve,
		denoise, motionBlur, lensBlur, radialBlur, shapedMorphology,

		guided, clarity, highPass, shadowsHighlights, dehaze, adaptiveThreshold, evenLight, kuwahara, bloom, tiltShift,

		vignette, grain, pixelate, blend, arithmetic,
		canny, despeckle, quantization, dither,

		lettering, drawing, gradient, roundCorners, stroke, dropShadow, flatten, translucency, opacityCurve, channelFilter, chromaKey,

		local, branch, linearMask, radialMask, rectMask, brushMask, lumaMask, colorMask, fileMask,

		resize, crop, smartCrop, trim, rotate, flip,
		transpose, pad, extent, perspective, affine, lens, polar, swirl, bulge, displace, chromaticAberration,
	)
)

func byGroup(definitions ...Definition) []Definition {
	order := []string{groupColour, groupNeighbourhood, groupEffects, groupDocuments, groupDrawing, groupMasks, groupGeometry}
	slices.SortStableFunc(definitions, func(a, b Definition) int { return slices.Index(order, a.Group) - slices.Index(order, b.Group) })
	return definitions
}

// firstRelease has the names that no program can have registered.
var firstRelease = strings.Fields(`
	brightness contrast exposure gamma levels curves auto-levels equalize
	saturation hue temperature grayscale sepia invert threshold posterize color-matrix lut
	blur box-blur sharpen median bilateral erode dilate sobel laplacian emboss convolve
	vignette grain pixelate blend resize crop rotate flip`)

// Catalogue returns the built-in filters, group by group, and then the
// registered ones.
func Catalogue() []Definition {
	catalogueLock.RLock()
	defer catalogueLock.RUnlock()
	return slices.Clone(catalogue)
}

// Lookup returns the named filter. Its error suggests the nearest name.
func Lookup(name string) (Definition, error) { return lookUp(Catalogue(), name) }

// BuiltIn is [Lookup] for pixcl's own filters, even one whose name [Register] has taken.
func BuiltIn(name string) (Definition, error) { return lookUp(builtIn, name) }

func lookUp(among []Definition, name string) (Definition, error) {
	for _, d := range among {
		if d.Name == name {
			return d, nil
		}
	}
	return Definition{}, unknownFilter(name, among)
}

// Register adds a filter of your own to the catalogue, and so to [Parse],
// recipes and the app, and returns it. It is meant for a package-level variable,
// and panics if the definition is malformed or its name is taken.
//
// A filter that pixcl added after its first release does not take a name: yours
// replaces it, in your program. Its constructor, [BuiltIn] and the looks still
// give the built-in one.
func Register(d Definition) Definition {
	d.Params = slices.Clone(d.Params)
	if d.Group == "" {
		d.Group = groupCustom
	}
	d.Reframes = d.Reframes || d.Group == groupGeometry   // the first release's way to say so
	d.registered, d.deep = true, d.deep && d.lower != nil // a copy of a built-in may have another Graph
	for i, p := range d.Params {
		if p.SliderMin == p.SliderMax {
			d.Params[i].SliderMin, d.Params[i].SliderMax = p.Min, p.Max
		}
	}
	err := d.validate()
	catalogueLock.Lock()
	defer catalogueLock.Unlock()
	sameName := func(other Definition) bool { return other.Name == d.Name }
	if i := slices.IndexFunc(catalogue, sameName); i >= 0 && (catalogue[i].registered || slices.Contains(firstRelease, d.Name)) {
		err = errors.New("the name is taken")
	}
	if err != nil {
		panic(fmt.Sprintf("filters: cannot register %q: %v", d.Name, err))
	}
	for i, p := range d.Params {
		d.Params[i].Default = d.New().Value(p.Name)
	}
	catalogue = append(slices.DeleteFunc(catalogue, sameName), d)
	return d
}

var validName = regexp.MustCompile(`^[a-z][a-z0-9]*(-[a-z0-9]+)*$`)

func (d *Definition) validate() error {
	if !validName.MatchString(d.Name) {
		return errors.New("a name is lower-case words joined by hyphens")
	}
	ways := slices.DeleteFunc([]bool{d.Compose != nil, d.Graph != nil, d.Kernel != nil}, func(set bool) bool { return !set })
	if d.lower == nil && len(ways) != 1 {
		return errors.New("it needs either Compose or Kernel or Graph")
	}
	if d.Canvas != "" && (d.Canvas != CanvasRectangle || min(d.index("x"), d.index("y"), d.index("width"), d.index("height")) < 0) {
		return errors.New("its Canvas must be empty, or CanvasRectangle with the parameters x, y, width and height")
	}
	if i := d.index(d.Gain); d.Gain != "" && (i < 0 || d.Params[i].Kind != Number) {
		return errors.New("its Gain must be empty, or name a Number")
	}
	for i, p := range d.Params {
		// A recipe keeps the filter's name beside its parameters.
		if !validName.MatchString(p.Name) || p.Name == "name" || d.index(p.Name) != i {
			return fmt.Errorf(`parameter %q: names are lower-case words joined by hyphens, used once, and not "name"`, p.Name)
		}
		if err, bad := p.hold(p.Default, nil).(error); bad {
			return fmt.Errorf("bad default: %w", err)
		}
	}
	return nil
}
