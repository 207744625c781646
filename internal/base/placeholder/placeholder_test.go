package placeholder

import (
	"fmt"
	"testing"
)

func TestFindAndFill(t *testing.T) {
	const text = "{Name}-{n} {date}{ a }"
	known, unknown := Find(text, "{name}", "{n}")
	if got := fmt.Sprint(known, unknown); got != "[{{Name} 0} {{n} 7}] [{{date} 11} {{ a } 17}]" || !unknown[0].IsWord() || unknown[1].IsWord() {
		t.Errorf("found %s", got)
	}
	if got := Fill(text, map[string]string{"{name}": "a{n}", "{n}": "7"}); got != "a{n}-7 {date}{ a }" {
		t.Errorf("filled in as %q", got)
	}
}
