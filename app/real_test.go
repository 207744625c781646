//go:build e2e

package app

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"github.com/pixcl/pixcl/app/internal/apptest"
	"github.com/pixcl/pixcl/app/kit"
	"github.com/pixcl/pixcl/assets"
	"github.com/pixcl/pixcl/benchmark"
)

func TestRealApp(t *testing.T) {
	cli := build(t, "../cmd/pixcl")
	for _, kind := range []string{"desktop", "phone"} {
		t.Run(kind, func(t *testing.T) {
			home := apptest.DeepHome(t)
			apptest.WritePicture(t, filepath.Join(home, "second.png"), assets.Sample(200, 300))
			u := newUser(t, kind == "phone", home, "")
			viewer := u.twin.Editor.Viewer
			u.start()
			u.see(viewer)
			u.click("Open", "photo.png", "Open")
			u.see(viewer)
			u.useEveryTool()

			u.click(theme.MoreVerticalIcon(), "Save the recipe…")
			recipe := u.save("recipe.json")
			u.click("Export", "JPEG", "PNG", "Export…")
			exported := u.save("photo-edited.png")
			u.expectSameAsCommandLine(cli, recipe, exported)

			// A kill loses neither the edit nor a picture that has since gone.
			u.await("the state to be saved", func() bool { return strings.Contains(u.savedState(), `"png"`) })
			u.kill()
			if err := os.Remove(u.twin.Path("photo.png")); err != nil {
				t.Fatal(err)
			}
			u.start()
			u.see(viewer)

			// Another photo has an edit of its own.
			u.click("Open", "second.png", "Open", "All filters", "Invert")
			u.see(viewer)
			u.show("Benchmark")
			u.click("2 MP", "0.5 MP", "Run")
			u.see("Run", "JSON")
			u.click("JSON")
			u.expectBenchmarkOnOpenCL(u.save("benchmark.json"))

			u.click(map[string]string{"desktop": "Edit", "phone": "Back to the photo"}[kind])
			u.click(theme.MoreVerticalIcon(), "Recent photos…", "photo.png")
			u.expectSteps(wholeEdit)
			u.see(viewer)
			if kind == "desktop" {
				u.editAtDepth(cli)
			}

			u.kill()
			if log := u.log.String(); strings.Contains(log, "call thread") {
				t.Errorf("the UI was touched from another thread:\n%s", log)
			}
		})
	}
}

const wholeEdit = "local rotate crop adjust local text hue"

func (u *user) useEveryTool() {
	viewer := u.twin.Editor.Viewer
	u.click("Cinema")
	u.slide("Strength", 0.3)
	u.click("Adjust")
	u.slide("Contrast", 0.7)
	u.click("Crop")
	u.slide("Angle", 0.4)
	if u.twin.Phone {
		u.click("Ratio")
	}
	u.click("4:3")
	u.drag(viewer, 0.5, 0.5, 0.4, 0.5)
	u.click("Local", "Radial")
	u.drag(viewer, 0.45, 0.5, 0.6, 0.4)
	u.slide("Exposure", 0.7)
	u.click("Text", "Add text")
	if !u.twin.Phone {
		u.write("Hello")
	}
	u.drag(viewer, 0.5, 0.5, 0.4, 0.65)
	u.click("All filters")
	if u.twin.Phone {
		u.click("Hue")
	} else {
		u.write("hue")
		u.press(fyne.KeyReturn)
		u.press(fyne.KeyRight)
	}
	u.expectSteps(wholeEdit)
	u.see(viewer)
}

func (u *user) editAtDepth(cli string) {
	u.click("Open", "dark.png", "Open", "Adjust")
	u.slide("Exposure", 0.95)
	u.see(u.twin.Editor.Viewer)
	if err := os.Remove(u.twin.Path("recipe.json")); err != nil {
		u.t.Fatal(err)
	}
	u.click(theme.MoreVerticalIcon(), "Save the recipe…")
	recipe := u.save("recipe.json")
	u.click("Export", "Export…")
	u.save("dark-edited.png")
	if out, err := exec.Command(cli, "apply", u.twin.Path("dark.png"), "--recipe", recipe, "-o", u.twin.Path("applied.png")).CombinedOutput(); err != nil {
		u.t.Fatalf("pixcl apply: %v\n%s", err, out)
	}
	if u.twin.ExpectApplied("dark-edited.png", "dark.png", 16, 16); u.twin.Read("dark-edited.png") != u.twin.Read("applied.png") {
		u.t.Error("the deep export is not the command line's file")
	}
}

// expectSteps checks the twin, which the real program is then compared with.
func (u *user) expectSteps(want string) {
	u.t.Helper()
	var names []string
	for _, f := range u.twin.Doc.Chain().Filters() {
		names = append(names, f.Name())
	}
	if got := strings.Join(names, " "); got != want {
		u.t.Fatalf("the steps are %s, want %s", got, want)
	}
}

func (u *user) savedState() string {
	paths, _ := filepath.Glob(filepath.Join(u.private, "*", defaultID, "state.json"))
	if len(paths) == 0 {
		return ""
	}
	state, _ := os.ReadFile(paths[0])
	return string(state)
}

func (u *user) expectSameAsCommandLine(cli, recipe, exported string) {
	expected := filepath.Join(u.t.TempDir(), "expected.png")
	if out, err := exec.Command(cli, "apply", u.twin.Path("photo.png"), "--recipe", recipe, "-o", expected).CombinedOutput(); err != nil {
		u.t.Fatalf("pixcl apply: %v\n%s", err, out)
	}
	if !bytes.Equal(apptest.ReadPicture(u.t, exported).Pixels.Pix, apptest.ReadPicture(u.t, expected).Pixels.Pix) {
		u.t.Error("the export's pixels are not the command line's")
	}
	// The twin's chain shows that every gesture arrived.
	if u.twin.ExpectResult(filepath.Base(exported), "png"); u.t.Failed() {
		u.t.Logf("the twin has %v, and the recipe is\n%s", u.twin.Doc.Chain().Filters(), u.twin.Read(filepath.Base(recipe)))
	}
}

func (u *user) expectBenchmarkOnOpenCL(path string) {
	var report benchmark.Report
	data, err := os.ReadFile(path)
	if err == nil {
		err = json.Unmarshal(data, &report)
	}
	onOpenCL := slices.ContainsFunc(report.Results, func(r benchmark.Result) bool { return strings.HasPrefix(r.Device, "opencl") && r.Kernel > 0 })
	if err != nil || !onOpenCL || len(report.Failures) > 0 || slices.ContainsFunc(report.Results, func(r benchmark.Result) bool { return !r.Identical }) {
		u.t.Errorf("want identical results that include OpenCL's; got %v and\n%s", err, data)
	}
}

// BenchmarkPhoneMemory opens, edits and exports a 50 MP JPEG with the phone
// driver, and reports the peak resident memory of the whole process.
func BenchmarkPhoneMemory(b *testing.B) {
	home := apptest.NewHome(b)
	apptest.WritePicture(b, filepath.Join(home, "large.jpg"), assets.Sample(8660, 5774))
	u := newUser(b, true, home, "photo.png") // the same scene, which is quicker for the twin
	peak := regexp.MustCompile(`VmHWM:\s*(\d+) kB`)
	report := func(stage string) {
		status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", u.process.Process.Pid))
		kilobytes, _ := strconv.ParseFloat(string(peak.FindSubmatch(status)[1]), 64)
		b.ReportMetric(kilobytes*1024/1e6, stage+"-MB")
	}
	apptest.RealEnvironment = append(apptest.RealEnvironment, "GOGC=10") // as Run sets it on Android
	u.start(u.twin.Path("large.jpg"))
	u.see(u.twin.Editor.Viewer)
	report("1-opened")
	u.twin.Write("edit.json", `{"version":1,"filters":[{"name":"auto-levels"},{"name":"sharpen"},{"name":"rotate"},{"name":"vignette"}]}`)
	u.click(theme.MoreVerticalIcon(), "Load a recipe…", "edit.json", "Open", "Steps", "Auto levels")
	u.drag(apptest.First[*kit.Slider](u.twin), 0.5, 0.7, 0.95, 0.7)
	u.click(theme.MoreVerticalIcon(), "Before and after")
	u.see(u.twin.Editor.Viewer)
	report("2-edited")
	u.click("Export", "Export…")
	u.save("large-edited.jpg")
	report("3-exported")
}
