package edit

import (
	"bytes"
	"encoding/json"
	"strings"
	"testing"

	"github.com/pixcl/pixcl/pipeline"
)

func TestARecipeKeepsStepsOfUnknownFilters(t *testing.T) {
	const recipe = `{"version":2,"filters":[{"name":"sparkle","size":3,"at":[[1,2]]},{"name":"invert"},` +
		`{"name":"local","filters":[{"name":"sparkle","on":true}]}]}`
	loaded, _, err := ParseRecipe([]byte(recipe), "")
	if len(loaded) != 3 || len(loaded.Filters()) != 1 || err == nil || !strings.Contains(err.Error(), "sparkle") {
		t.Fatalf("it loads %d steps, with %v", len(loaded), err)
	}
	var restarted Chain
	for _, s := range loaded {
		step, _ := StepOf(s.Filter.Name(), ValuesOf(s))
		restarted = append(restarted, step)
	}
	fromState, _ := StepOf("glitter", map[string]string{"size": "3%"})
	off := fromState
	off.Off = true
	written, err := Recipe(append(restarted, off, fromState), 8, "")
	var got bytes.Buffer
	want := strings.NewReplacer(`"version":2`, `"version":1`, `]}]}`, `]},{"name":"glitter","size":"3%"}]}`).Replace(recipe)
	if err != nil || json.Compact(&got, written) != nil || got.String() != want {
		t.Errorf("it is saved as %s, with %v", written, err)
	}

	for _, broken := range []string{
		`{"version":1,"filters":[{"name":"sparkle"},{"name":"blur","sigma":-1}]}`, `{"version":3,"filters":[{"name":"sparkle"}]}`,
		`{"version":1,"filters":[{"name":""}]}`, `{"version":1,"filters":[3]}`, `[`,
	} {
		if chain, _, err := ParseRecipe([]byte(broken), ""); chain != nil || err == nil {
			t.Errorf("%s loads as %d steps, with %v", broken, len(chain), err)
		}
	}
}

// A program that has the filter must be able to use what one that lacks it has kept.
func TestKeptStepsRunWhereTheirFilterIsKnown(t *testing.T) {
	for _, s := range parsed(t, "curves:points=0/9,255/200", "text:1,size=5%", "local:mask=[radial-mask:invert=true],filters=[blur:2]") {
		recipe, err := Recipe(Chain{unknownStep(s.Filter.Name(), ValuesOf(s))}, 8, "")
		if err != nil {
			t.Fatal(err)
		}
		if got, err := pipeline.ParseRecipe(recipe, ""); err != nil || got[0].String() != s.Filter.String() {
			t.Errorf("%s is read as %v, with %v", recipe, got, err)
		}
		_, steps := splitRecipe(recipe)
		if got, err := StepOf(s.Filter.Name(), map[string]string{asInRecipe: string(steps[0])}); err != nil || !got.Runs() || got.Filter.String() != s.Filter.String() {
			t.Errorf("%s is restored as %v, with %v", steps[0], got.Filter, err)
		}
	}
}
