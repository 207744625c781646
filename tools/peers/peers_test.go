//go:build unix

package main

import (
	"encoding/xml"
	"image"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/pixcl/pixcl/assets"
	"github.com/pixcl/pixcl/devices"
)

func newSession(t *testing.T, size image.Point) *session {
	t.Setenv("PIXCL_CACHE_DIR", t.TempDir())
	device, err := devices.Open(t.Context(), "cpu", nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = device.Close() })
	return &session{settings: settings{size: size, rounds: 2, budget: time.Hour}, device: device, picture: assets.Sample(size.X, size.Y)}
}

func TestOtherWorkIsNotClose(t *testing.T) {
	s := newSession(t, image.Pt(900, 600))
	for _, c := range cpuCases(s.size) {
		forms, err := c.ourForms(s.picture)
		if err != nil {
			t.Fatal(err)
		}
		want, err := forms[0].pipeline.Run(t.Context(), s.picture)
		if err != nil {
			t.Fatal(err)
		}
		if _, err := admit(parallelCopy(s.picture), want); err == nil {
			t.Errorf("a copy passed for %s", c.title)
		}
		for _, rival := range (imagingPeer{s.picture}).contenders(c.name) {
			if _, err := admit(rival, want); err != nil {
				t.Errorf("%s: %v", c.title, err)
			}
		}
	}
}

// The scripted peer copies the source in 5 ms, and offers that as a median too.
const scriptedDriver = `printf 'scripted 1\ninvert\tcopy\tby script\nmedian\tOpenCV\tidle\nmedian\tlibvips\tbroken\n\n'
while read -r verb n path; do
	case $verb$n in
	run2) echo out of memory ;;
	run*) echo 5 ;;
	*) cp "$0" "$path" && echo ok ;;
	esac
done`

func TestComparisonCountsOnlyEqualWork(t *testing.T) {
	s := newSession(t, image.Pt(900, 600))
	s.only, s.json = []string{"invert", "median"}, filepath.Join(t.TempDir(), "cpu.json")
	err := s.compare(t.Context(), cpuCases(s.size), nil,
		program{"scripted", []string{"sh", "-c", scriptedDriver}}, program{"absent", []string{"false"}})
	if err != nil {
		t.Fatal(err)
	}
	saved, err := os.ReadFile(s.json)
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{"by script", `"median_ms": 5,`, "Skipped absent", "OpenCV, idle, is", "broken: out of memory"} {
		if !strings.Contains(string(saved), want) {
			t.Errorf("no %q in %s", want, saved)
		}
	}
}

func TestVerdictsUseTheFastestRival(t *testing.T) {
	c := benchCase{title: "a < b", goals: []goal{
		{rivals: []string{"OpenCV", "libvips"}, atLeast: 2},
		{rivals: []string{copyName}, within: 1.15},
		{rivals: []string{"NPP"}, atLeast: 1},
	}}
	r := report{Cases: []outcome{judge(c, []timing{
		{Who: ourName, Median: 10}, {Who: "OpenCV", Median: 30}, {Who: "libvips", Median: 19}, {Who: copyName, Median: 9},
	})}}
	const want = "| a < b | 10.0 | libvips | 19.0 | 1.90x as fast | 2x as fast | **missed** |\n" +
		"|  |  | copy | 9.00 | 1.11x as slow | within 1.15x | met |\n\n"
	if got := r.markdown(); !strings.Contains(got, want) {
		t.Errorf("got\n%s\nwant within it\n%s", got, want)
	}
	var svg struct {
		Texts []string `xml:"text"`
	}
	if err := xml.Unmarshal([]byte(chart([]report{r})), &svg); err != nil {
		t.Fatal(err)
	}
	if got := strings.Join(svg.Texts, ";"); !strings.HasSuffix(got, "a < b;1.90x as fast;pixcl 10.0 ms;libvips 19.0 ms") {
		t.Errorf("the chart says %s", got)
	}
}
