package benchmark

import (
	"fmt"
	"image/color"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/lang"
	"fyne.io/fyne/v2/theme"

	"github.com/pixcl/pixcl/app/internal/screens/benchmark/measure"
	"github.com/pixcl/pixcl/app/kit"
	"github.com/pixcl/pixcl/benchmark"
	"github.com/pixcl/pixcl/devices"
)

func outcomeSections(o *measure.Outcome) []fyne.CanvasObject {
	verdict := o.Verdict()
	summary := kit.Column(2)
	if len(verdict) > 0 {
		summary.Add(kit.NewText(verdict[0]).Bold())
		summary.Add(kit.NewText(strings.Join(verdict[1:], " ")).Coloured(kit.ColourMuted))
	}
	return []fyne.CanvasObject{summary, resultPictures(o), kit.SideBySide(420, resultBars(o), resultChart(o))}
}

// resultPictures shows the CPU's picture beside that of an OpenCL device: one
// that is wrong if there is any, or else the best.
func resultPictures(o *measure.Outcome) fyne.CanvasObject {
	results := o.Report().Results
	row := kit.SideBySide(100)
	if i := slices.IndexFunc(results, func(r benchmark.Result) bool { return r.Device == devices.CPU }); i >= 0 {
		row.Add(resultPicture(o, results[i]))
	}
	others := slices.DeleteFunc(slices.Clone(results), func(r benchmark.Result) bool { return r.Device == devices.CPU })
	if len(others) == 0 {
		row.Add(kit.Card(kit.NewText(lang.L("No OpenCL result")).Bold(), kit.NewCaption(lang.L("The Devices screen says why, and what to do."))))
		return row
	}
	row.Add(resultPicture(o, others[max(slices.IndexFunc(others, func(r benchmark.Result) bool { return !r.Identical }), 0)]))
	return row
}

func resultPicture(o *measure.Outcome, r benchmark.Result) fyne.CanvasObject {
	pixels := o.Pictures[r.Device]
	picture := &canvas.Image{Image: pixels, FillMode: canvas.ImageFillContain}
	var height float32
	frame := kit.Arranged(func(size fyne.Size) {
		height = min(size.Width*float32(pixels.Rect.Dy())/float32(pixels.Rect.Dx()), 250)
		picture.Resize(fyne.NewSize(size.Width, height))
	}, func() fyne.Size { return fyne.NewSize(0, height) }, picture)
	agreement := kit.NewCaption(lang.L("Identical")).Coloured(theme.ColorNameSuccess)
	if r.Inexact {
		agreement = kit.NewCaption(lang.L("Inexact"))
	} else if !r.Identical {
		agreement = kit.NewCaption(lang.L("Differs where pink")).Coloured(theme.ColorNameError)
	}
	return container.NewStack(kit.Fill(kit.ColourCard, kit.CornerRadius), kit.Inset(kit.Gap, kit.Gap, kit.Column(6,
		kit.Between(newKey(colourOf(r.Device)), kit.NewText(o.Label(r.Device)).Bold().Clipped(), agreement.Bold().Unbroken()), frame)))
}

// A bar has its device's colour, which is paler for the time that pixels travel.
const travelling = 0x70

// phase is a part of a bar.
type phase struct {
	share  float64
	colour color.Color
}

func resultBars(o *measure.Outcome) fyne.CanvasObject {
	report := o.Report()
	var longest benchmark.Milliseconds
	for _, r := range report.Results {
		longest = max(longest, r.Total)
	}
	for _, t := range report.Baselines {
		longest = max(longest, t.Total)
	}
	row := func(t benchmark.Timing, detail string, phases ...phase) fyne.CanvasObject {
		figures := fmt.Sprintf(lang.L("%v ms · %s MP/s · %s×"), t.Total, kit.Figure(t.MegapixelsPerSecond()), kit.Figure(report.Speedup(t)))
		return kit.Column(3,
			kit.Between(nil, kit.NewText(o.Label(t.Device)).Bold().Clipped(), kit.NewText(figures).Unbroken()),
			newBar(float64(t.Total/longest), phases), kit.NewCaption(detail))
	}

	rows := []fyne.CanvasObject{kit.Between(kit.NewText(lang.L("Time")).Bold().Unbroken(), kit.NewCaption(fmt.Sprintf(lang.L("%s; × is speed against the CPU"), kit.DescribeSize(o.Size))).Clipped(), nil)}
	for _, r := range report.Results {
		colour := colourOf(r.Device)
		startup := fmt.Sprintf(lang.L("Start-up, paid once: %v ms."), r.Startup)
		if sum := r.Upload + r.Kernel + r.Download; r.Device != devices.CPU && sum > 0 {
			rows = append(rows, row(r.Timing, fmt.Sprintf(lang.L("Upload %v (pale), kernel %v, download %v ms (pale). %s"), r.Upload, r.Kernel, r.Download, startup),
				phase{float64(r.Upload / sum), kit.Faded(colour, travelling)}, phase{float64(r.Kernel / sum), colour}, phase{float64(r.Download / sum), kit.Faded(colour, travelling)}))
		} else {
			rows = append(rows, row(r.Timing, startup, phase{1, colour}))
		}
	}
	for _, t := range report.Baselines {
		rows = append(rows, row(t, lang.L("disintegration/imaging, a common library, as a baseline."), phase{1, baselineColour}))
	}
	if len(report.Baselines) == 0 {
		rows = append(rows, kit.NewCaption(lang.L("There is no plain-Go baseline, since disintegration/imaging lacks one of these filters.")))
	}
	return kit.Card(rows...)
}

func newBar(length float64, phases []phase) fyne.CanvasObject {
	return kit.NewDrawing(fyne.NewSize(0, 12), func(p *kit.Pen, size fyne.Size) {
		p.Box(0, 0, size.Width, size.Height, 2, theme.Color(theme.ColorNameBackground))
		x, width := float32(0), max(size.Width*float32(length), 3)
		for _, part := range phases {
			p.Box(x, 0, width*float32(part.share), size.Height, 0, part.colour)
			x += width * float32(part.share)
		}
	})
}

func newKey(colour color.Color) fyne.CanvasObject {
	return kit.NewDrawing(fyne.NewSquareSize(10), func(p *kit.Pen, _ fyne.Size) { p.Box(0, 0, 10, 10, 2, colour) })
}

func newLegend(names []string, colours []color.Color) fyne.CanvasObject {
	legend := kit.Grid(90)
	for i, name := range names {
		legend.Add(kit.Between(newKey(colours[i]), kit.NewCaption(name).Clipped(), nil))
	}
	return legend
}
