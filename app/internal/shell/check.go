package shell

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/pixcl/pixcl/app/internal/editor"
)

// hideable are the IDs of the built-in parts.
var hideable = []string{"looks", "adjust", "crop", "local", "text", galleryID, "histogram", batchID, "benchmark", "devices"}

// Check finds the mistakes that would otherwise show only as a part that is missing, or
// cannot be reached.
func (p Program) Check() error {
	var mistakes []error
	expect := func(holds bool, format string, args ...any) {
		if !holds {
			mistakes = append(mistakes, fmt.Errorf("app.Options."+format, args...))
		}
	}
	for _, id := range p.Hide {
		expect(slices.Contains(hideable, id), "Hide has %q, which is none of %s", id, strings.Join(hideable, ", "))
	}
	taken := map[string]bool{editID: true, editor.StepsID: true} // Show has one set of IDs for both kinds
	part := func(field string, i int, id string, hasNew bool) {
		expect(id != "" && hasNew, "%s[%d] needs an ID and New", field, i)
		expect(id == "" || !taken[id], "%s[%d] has the ID %q, which is taken", field, i, id)
		taken[id] = true
	}
	for i, panel := range p.Panels {
		part("Panels", i, panel.ID, panel.New != nil)
	}
	for i, screen := range p.Screens {
		part("Screens", i, screen.ID, screen.New != nil)
	}
	for i, c := range p.Controls {
		expect(c.For != nil && c.New != nil, "Controls[%d] needs For and New", i)
	}
	for i, tool := range p.CanvasTools {
		expect(tool.For != nil && tool.New != nil, "CanvasTools[%d] needs For and New", i)
	}
	titles := map[string]bool{"": true}
	for i, e := range p.Exporters {
		expect(!titles[e.Title] && e.Write != nil, "Exporters[%d] needs a Title of its own and Write", i)
		expect(strings.HasPrefix(e.Extension, "."), "Exporters[%d] has the Extension %q, which lacks its dot", i, e.Extension)
		titles[e.Title] = true
	}
	return errors.Join(mistakes...)
}
