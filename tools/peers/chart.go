//go:build unix

package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"html"
	"os"
	"slices"
	"strings"

	"github.com/pixcl/pixcl/internal/base/display"
)

// The chart brings its own background, so that it reads the same on any page.
const (
	chartWidth = 820
	chartStyle = `text { font: 13px system-ui, "DejaVu Sans", sans-serif; fill: #1f2328 }
.heading { font-size: 15px; font-weight: 600 } .strong { font-weight: 600 } .quiet { fill: #59636e }
.card { fill: #fff; stroke: #d1d9e0 } .ours { fill: #0969da } .theirs { fill: #9aa4af }
@media (prefers-color-scheme: dark) {
text { fill: #f0f6fc } .quiet { fill: #9198a1 } .card { fill: #0d1117; stroke: #3d444d } .ours { fill: #4493f8 } .theirs { fill: #656c76 }
}`
	barLeft, barWidth, barHeight = 225, 280, 15
	inset                        = 20
)

// charted are the titles of the cases that are drawn.
var charted = []string{"blur:2", "blur:20", "sobel", "median:3", "Lanczos to a quarter", "invert, blur:2, sobel", "the chain, with transfers"}

func printChart(paths []string) error {
	if len(paths) == 0 {
		return errors.New("chart needs the JSON of a comparison: run make bench first")
	}
	reports := make([]report, len(paths))
	for i, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		if err := json.Unmarshal(data, &reports[i]); err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
		reports[i].Cases = slices.DeleteFunc(reports[i].Cases, func(o outcome) bool { return !slices.Contains(charted, o.Title) })
	}
	fmt.Print(chart(reports))
	return nil
}

// canvas draws downwards from y.
type canvas struct {
	svg strings.Builder
	y   int
}

func (c *canvas) text(x, dy int, class, anchor, text string) {
	fmt.Fprintf(&c.svg, "<text x=\"%d\" y=\"%d\" class=%q text-anchor=%q>%s</text>\n", x, c.y+dy, class, anchor, html.EscapeString(text))
}

func (c *canvas) bar(t timing, longest float64, class, labelClass string) {
	length := max(barWidth*t.Median/longest, 1)
	fmt.Fprintf(&c.svg, "<rect x=\"%d\" y=\"%d\" width=\"%.1f\" height=\"%d\" rx=\"2\" class=%q/>\n", barLeft, c.y, length, barHeight, class)
	c.text(barLeft+int(length)+6, barHeight-3, labelClass, "start", fmt.Sprintf("%s %s ms", t.Who, display.Figure(t.Median)))
	c.y += barHeight + 2
}

// pair draws pixcl above the rival that the case is first held to.
func (c *canvas) pair(o outcome) {
	ours, rival := o.Timings[0], o.Verdicts[0].Rival
	c.text(inset, barHeight+5, "plain", "start", o.Title)
	c.text(chartWidth-inset, barHeight+5, "strong", "end", ratio(ours.Median, rival.Median))
	longest := max(ours.Median, rival.Median)
	c.bar(ours, longest, "ours", "strong")
	c.bar(rival, longest, "theirs", "quiet")
	c.y += 12
}

func chart(reports []report) string {
	c := &canvas{y: inset}
	for _, r := range reports {
		c.text(inset, 14, "heading", "start", fmt.Sprintf("%s, %dx%d", r.Device, r.Width, r.Height))
		caption := "Shorter is faster. Each pair has its own scale."
		if len(r.Cases) > 0 && r.Cases[0].KernelsOnly {
			caption = "Kernel time, except with transfers. " + caption
		}
		c.text(inset, 34, "quiet", "start", caption)
		c.y += 50
		for _, o := range r.Cases {
			if len(o.Verdicts) > 0 {
				c.pair(o)
			}
		}
		c.y += 10
	}
	return fmt.Sprintf(`<svg xmlns="http://www.w3.org/2000/svg" width="%[1]d" height="%[2]d" viewBox="0 0 %[1]d %[2]d" role="img">
<title>The times of pixcl and its peers</title>
<style>
%[3]s
</style>
<rect x="0.5" y="0.5" width="%[4]d" height="%[5]d" rx="8" class="card"/>
%[6]s</svg>
`, chartWidth, c.y, chartStyle, chartWidth-1, c.y-1, c.svg.String())
}
