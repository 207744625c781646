package kit

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/lang"
	"fyne.io/fyne/v2/theme"

	"github.com/pixcl/pixcl/app/internal/export"
	"github.com/pixcl/pixcl/filters"
	"github.com/pixcl/pixcl/imageio"
)

// Output is what the user has chosen for the files that the app writes.
type Output interface {
	Encoding() imageio.EncodeOptions
	// SetEncoding keeps the format, the quality, the depth, the limit on bytes, what metadata is
	// left out, and whether there is a Profile, which is then sRGB.
	SetEncoding(imageio.EncodeOptions)
	// LongSide is the most pixels that a result's longer side may have, or 0 for any.
	LongSide() int
	SetLongSide(int)
}

// Formats returns those that this machine can write, and their names for the user.
func Formats() (formats []imageio.Format, labels []string) {
	formats = export.Formats()
	for _, format := range formats {
		labels = append(labels, formatLabel(format))
	}
	return formats, labels
}

func formatLabel(format imageio.Format) string {
	return strings.NewReplacer("WEBP", "WebP", "JXL", "JPEG XL").Replace(strings.ToUpper(string(format)))
}

// DescribeBytes gives a file's size in thousands, as limits on uploads count it.
func DescribeBytes(n int64) string {
	figure := func(v float64) string { return strconv.FormatFloat(v, 'f', -1, 64) }
	switch {
	case n < 1000:
		return fmt.Sprintf(lang.L("%d bytes"), n)
	case n < 999_500:
		return fmt.Sprintf(lang.L("%s kB"), figure(math.Round(float64(n)/1e3)))
	}
	return fmt.Sprintf(lang.L("%s MB"), figure(math.Round(float64(n)/1e4)/100))
}

// OutputForm edits all of an Output but its format.
type OutputForm struct {
	*fyne.Container
	output Output
	format imageio.Format

	side, bytes     *limit
	quality         *Slider
	depth, metadata *Select
	depthRow        fyne.CanvasObject
	srgb            *Check
}

// NewOutputForm calls changed after each change, upon which its height may differ.
func NewOutputForm(output Output, changed func()) *OutputForm {
	f := &OutputForm{output: output}
	change := func(set func(*imageio.EncodeOptions)) {
		o := output.Encoding()
		set(&o)
		output.SetEncoding(o)
		changed()
	}
	f.side = newLimit(lang.L("Size"), lang.L("Full size"), lang.L("pixels"), []int{4096, 2048, 1600, 1080, 640},
		func(side int) string { return fmt.Sprintf(lang.L("Long edge %d px"), side) },
		func(side int) {
			output.SetLongSide(side)
			changed()
		})
	f.bytes = newLimit(lang.L("File size"), lang.L("No limit"), lang.L("kB"), []int{10_000, 5000, 2000, 1000, 500, 200},
		func(kB int) string { return fmt.Sprintf(lang.L("At most %s"), DescribeBytes(int64(kB)*1000)) },
		func(kB int) { change(func(o *imageio.EncodeOptions) { o.MaxBytes = int64(kB) * 1000 }) })
	f.quality = NewSlider(lang.L("Quality"), 1, 100, 1, func(float64) {}, func() {
		change(func(o *imageio.EncodeOptions) { o.Quality = int(f.quality.Value()) })
	})
	f.quality.Neutral = imageio.DefaultQuality
	f.depth = NewSelect(depthLabels(""), func(i int) {
		change(func(o *imageio.EncodeOptions) { o.Depth = depths[i] })
	})
	f.depthRow = Labelled(lang.L("Depth"), f.depth)
	f.metadata = NewSelect([]string{lang.L("Keep all"), lang.L("Leave out the location"), lang.L("Leave out all")}, func(i int) {
		change(func(o *imageio.EncodeOptions) { o.StripGPS, o.Strip = i == 1, i == 2 })
	})
	f.srgb = NewCheck(lang.L("Convert the colours to sRGB"), func(on bool) {
		change(func(o *imageio.EncodeOptions) {
			if o.Profile = nil; on {
				o.Profile = imageio.SRGB()
			}
		})
	})
	f.Container = Column(Gap, f.quality, f.depthRow, f.side.Container, f.bytes.Container, Labelled(lang.L("Metadata"), f.metadata), f.srgb)
	return f
}

// depths are those of imageio.EncodeOptions, where 0 leaves it to the picture and the edit.
var depths = []int{0, 8, 16}

func depthLabels(format imageio.Format) []string {
	deep := lang.L("16 bits")
	if format != "" && format.MaxDepth() < 16 {
		deep = lang.L("10 or 12 bits")
	}
	return []string{lang.L("As edited"), lang.L("8 bits"), deep}
}

// ShowFor shows the choices as they apply to a format, which may be empty for any.
func (f *OutputForm) ShowFor(format imageio.Format) {
	o, kept := f.output.Encoding(), 0
	if o.Strip {
		kept = 2
	} else if o.StripGPS {
		kept = 1
	}
	f.format, f.metadata.Selected, f.srgb.Checked = format, f.metadata.Options[kept], o.Profile != nil
	f.quality.Set(float64(o.Quality))
	f.depth.Options = depthLabels(format)
	f.depth.Selected = f.depth.Options[max(slices.Index(depths, o.Depth), 0)]
	SetVisible(f.depthRow, export.TakesDepth(format))
	f.side.show(f.output.LongSide())
	f.bytes.show(int(o.MaxBytes / 1000))
	SetVisible(f.quality, format == "" || export.TakesQuality(format))
	f.bytes.Show()
	f.Refresh()
}

// ShowForPixels leaves only the choices that do not depend on an encoder.
func (f *OutputForm) ShowForPixels() {
	f.ShowFor(imageio.PNG)
	f.depthRow.Hide()
	f.bytes.Hide()
}

// Valid is false while what is typed is no limit. The form then says so.
func (f *OutputForm) Valid() bool { return f.side.valid() && f.bytes.valid() }

// Encoding returns the choices for the format on show.
func (f *OutputForm) Encoding() imageio.EncodeOptions {
	return export.In(f.format, f.output.Encoding())
}

// Sized returns a chain whose result is within a long side, as an Output gives it.
func Sized(chain []filters.Filter, longSide int) []filters.Filter {
	return export.Within(longSide, chain)
}

// limit is a choice of none, some usual numbers, and any other.
type limit struct {
	*fyne.Container
	usual   []int
	choice  *Select
	typed   *Field
	other   *fyne.Container
	problem *Text
}

const mostTyped = 1_000_000

func newLimit(label, none, unit string, usual []int, describe func(int) string, set func(int)) *limit {
	l := &limit{usual: append([]int{0}, usual...), typed: NewField(nil)}
	labels, value := []string{none}, 0
	for _, n := range usual {
		labels = append(labels, describe(n))
	}
	l.problem = NewCaption(fmt.Sprintf(lang.L("Type a whole number from 1 to %d."), mostTyped)).Coloured(theme.ColorNameError)
	typed := func(text string) {
		n, err := strconv.Atoi(strings.TrimSpace(text))
		good := err == nil && n >= 1 && n <= mostTyped
		if SetVisible(l.problem, !good); good {
			value = n
		}
		set(value)
	}
	l.typed.OnChanged = typed
	l.choice = NewSelect(append(labels, lang.L("Other…")), func(i int) {
		SetVisible(l.other, i == len(l.usual))
		if i < len(l.usual) {
			set(l.usual[i])
			return
		}
		typed(l.typed.Text)
		FocusFirst(l.other)
		l.typed.TypedShortcut(&fyne.ShortcutSelectAll{})
	})
	l.other = Labelled("", Column(2, Between(nil, l.typed, NewText(unit).Unbroken()), l.problem))
	l.Container = Column(4, Labelled(label, l.choice), l.other)
	return l
}

func (l *limit) show(n int) {
	i := slices.Index(l.usual, n)
	SetVisible(l.other, i < 0)
	if i < 0 {
		i = len(l.usual)
	} else if n == 0 {
		n = l.usual[len(l.usual)/2]
	}
	l.choice.Selected, l.typed.Text, l.typed.shown = l.choice.Options[i], strconv.Itoa(n), strconv.Itoa(n)
	l.problem.Hide()
}

func (l *limit) valid() bool { return !l.Visible() || !l.other.Visible() || !l.problem.Visible() }
