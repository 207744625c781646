// Package devices is the screen that chooses the device, and shows the report of pixcl doctor.
package devices

import (
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/lang"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/pixcl/pixcl/app/internal/host"
	"github.com/pixcl/pixcl/app/internal/screens/benchmark/measure"
	"github.com/pixcl/pixcl/app/kit"
	"github.com/pixcl/pixcl/clbackend"
	"github.com/pixcl/pixcl/devices"
)

var icon = kit.Glyph("chip", "M5 5h14v2H5zM5 17h14v2H5zM5 7h2v10H5zM17 7h2v10h-2zM9.5 9.5h5v5h-5z"+
	"M8.5 2h2v3h-2zM13.5 2h2v3h-2zM8.5 19h2v3h-2zM13.5 19h2v3h-2zM2 8.5h3v2H2zM2 13.5h3v2H2zM19 8.5h3v2h-3zM19 13.5h3v2h-3z")

// Screen returns the screen.
func Screen() host.Screen {
	return host.Screen{ID: "devices", Title: lang.L("Devices"), Icon: icon, New: func(h host.Host) host.Part {
		d := newScreen(h)
		return host.Part{Content: d.page.Container, Enter: d.enter}
	}}
}

type screen struct {
	host host.Host
	page kit.Scroller

	choices                *fyne.Container
	advice, report, absent *kit.Text
	// unfold shows the places where there was no driver.
	unfold                *kit.Button
	copy, selfTest, reset *kit.Button
	diagnosis             *clbackend.Diagnosis
	examining             bool
}

func newScreen(h host.Host) *screen {
	d := &screen{host: h, choices: kit.Column(2), advice: kit.NewText(""), report: kit.NewCaption("").Coloured(kit.ColourText).Monospace()}
	d.copy = kit.NewButton(lang.L("Copy"), theme.ContentCopyIcon(), func() {
		fyne.CurrentApp().Clipboard().SetContent(d.diagnosis.String())
		h.Window().Toast(lang.L("Copied the report"))
	})
	d.selfTest = kit.NewButton(lang.L("Self-test"), nil, func() { d.examine(lang.L("Testing every device against the CPU…"), true) })
	d.reset = kit.NewButton(lang.L("Reset…"), nil, d.offerReset)
	d.absent = kit.NewCaption("").Monospace()
	d.absent.Hide()
	d.unfold = kit.QuietButton("", theme.MenuExpandIcon(), d.toggleAbsent)
	d.unfold.Alignment, d.unfold.Hidden = widget.ButtonAlignLeading, true
	var report fyne.CanvasObject = d.report
	if h.Window().Phone { // where wrapping would jumble its columns
		report = container.NewHScroll(d.report.Unbroken())
	}
	d.page = kit.Page(820,
		kit.Inset(6, 0, kit.NewHeading(lang.L("Devices"))),
		kit.Card(kit.NewText(lang.L("Edit with")).Bold(), kit.NewCaption(lang.L("Every device gives exactly the same picture. Only the speed differs.")), d.choices),
		kit.Card(kit.NewText(lang.L("OpenCL")).Bold(), d.advice, container.NewGridWithRows(1, d.copy, d.selfTest, d.reset), report, d.unfold, d.absent))
	return d
}

func (d *screen) enter() {
	if !d.examining {
		d.examine(lang.L("Looking for devices…"), false)
	}
}

func (d *screen) examine(doing string, selfTest bool) {
	w := d.host.Window()
	d.examining = true
	d.update(doing)
	w.Background(func() func() {
		diagnosis, err := clbackend.Diagnose(w.Context(), selfTest)
		if err != nil { // the app is closing
			return nil
		}
		return func() {
			d.examining, d.diagnosis = false, diagnosis
			report, absent := fold(*diagnosis)
			d.report.Set(report)
			d.absent.Set(strings.Join(absent, "\n"))
			d.unfold.SetText(fmt.Sprintf(lang.L("Places with no driver (%d)"), len(absent)))
			kit.SetVisible(d.unfold, len(absent) > 0)
			d.update(diagnosis.NextStep)
		}
	})
}

// fold takes the libraries that were absent out of the report, and also the advice,
// which is already above it.
func fold(diagnosis clbackend.Diagnosis) (report string, absent []string) {
	diagnosis.Libraries = slices.DeleteFunc(slices.Clone(diagnosis.Libraries), func(l clbackend.LibraryStatus) bool {
		if l.Status == "absent" {
			absent = append(absent, l.Name)
		}
		return l.Status == "absent"
	})
	report, _, _ = strings.Cut(diagnosis.String(), "\n\nNext step")
	if len(absent) > 0 && len(diagnosis.Libraries) == 0 { // which the report would call none tried
		_, report, _ = strings.Cut(report, "\n\n")
	}
	return report, absent
}

func (d *screen) toggleAbsent() {
	kit.SetVisible(d.absent, !d.absent.Visible())
	d.unfold.SetIcon(theme.MenuExpandIcon())
	if d.absent.Visible() {
		d.unfold.SetIcon(theme.MenuDropDownIcon())
	}
	d.page.Relayout()
}

func (d *screen) chosen() string {
	_, id := d.host.Device()
	return id
}

func (d *screen) update(advice string) {
	d.advice.Set(advice)
	kit.SetEnabled(d.copy, d.diagnosis != nil)
	kit.SetEnabled(d.selfTest, !d.examining && d.diagnosis != nil && len(d.diagnosis.Devices) > 0)
	kit.SetEnabled(d.reset, !d.examining)

	d.choices.Objects = nil
	ids := []string{devices.Auto, devices.CPU}
	d.offer(devices.Auto, lang.L("Automatic"), lang.L("Whichever is faster for each picture."))
	d.offer(devices.CPU, lang.L("CPU"), lang.L("The processor. It needs no driver."))
	if d.diagnosis != nil {
		for _, device := range d.diagnosis.Devices {
			kind := lang.L("A graphics card or accelerator")
			if device.Type == "cpu" {
				kind = lang.L("The processor again")
			}
			ids = append(ids, device.ID)
			d.offer(device.ID, measure.DeviceName(device.Info), fmt.Sprintf(lang.L("%s, through OpenCL. Self-test: %s."), kind, device.SelfTest))
		}
		if !slices.Contains(ids, d.chosen()) {
			d.offer(d.chosen(), d.chosen(), lang.L("No longer here, so the CPU stands in."))
		}
	}
	d.page.Relayout()
}

func (d *screen) offer(id, name, detail string) {
	chosen := id == d.chosen()
	icon := theme.RadioButtonIcon()
	if chosen {
		icon = theme.NewPrimaryThemedResource(theme.RadioButtonCheckedIcon())
	}
	var row *kit.Pressable
	row = kit.NewPressable(kit.Inset(6, kit.Gap, kit.Between(widget.NewIcon(icon), kit.Column(0, kit.NewText(name).Clipped(), kit.NewCaption(detail)), nil)), func() {
		index := slices.Index(d.choices.Objects, fyne.CanvasObject(row))
		focused := d.host.Window().Canvas().Focused() == row
		d.host.UseDevice(id)
		if d.update(d.advice.String()); focused { // the row is a new one
			kit.FocusFirst(d.choices.Objects[index])
		}
	})
	row.SetSelected(chosen)
	d.choices.Objects = append(d.choices.Objects, row)
}

func (d *screen) offerReset() {
	w := d.host.Window()
	w.Message(lang.L("Reset OpenCL?"),
		lang.L("This forgets the compiled programs, the timings and the self-tests, and gives a driver that failed another try."),
		lang.L("Your pictures and your edit are not touched.")).
		Offer(lang.L("Cancel"), widget.MediumImportance, nil).
		Offer(lang.L("Reset"), widget.HighImportance, func() {
			w.Background(func() func() {
				err := clbackend.Reset()
				return func() {
					if err != nil {
						w.Fail(lang.L("OpenCL could not be reset"), err)
					}
					d.host.UseDevice(d.chosen())
					d.enter()
				}
			})
		}).Open()
}
