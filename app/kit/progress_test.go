package kit

import (
	"strings"
	"testing"
)

func TestProgressIsThrottled(t *testing.T) {
	queue := make(chan func(), 100)
	w := &Window{post: func(f func()) { queue <- f }}
	var shown []string
	report := w.Throttled(func(_ float64, doing string) { shown = append(shown, doing) })
	for _, last := range []string{"one", "two"} {
		for range 50 {
			report(0, "early")
		}
		report(1, last)
		(<-queue)()
	}
	if strings.Join(shown, " ") != "one two" || len(queue) > 0 {
		t.Errorf("it showed %q, and %d calls wait", shown, len(queue))
	}
}
