package devices

import (
	"slices"
	"strings"
	"testing"

	"github.com/pixcl/pixcl/clbackend"
)

func TestAbsentLibrariesAreFoldedAway(t *testing.T) {
	libraries := []clbackend.LibraryStatus{{Name: "/a.so", Status: "absent"}, {Name: "/b.so", Status: "refused", Reason: "too old"}, {Name: "/c.so", Status: "absent"}}
	diagnosis := clbackend.Diagnosis{Libraries: libraries, NextStep: "Install one."}
	report, absent := fold(diagnosis)
	if !slices.Equal(absent, []string{"/a.so", "/c.so"}) || !strings.Contains(report, "/b.so: too old") || strings.Contains(report, "absent") || strings.Contains(report, "Install") {
		t.Errorf("it folds %q, and shows\n%s", absent, report)
	}
	if !strings.Contains(diagnosis.String(), "/c.so") {
		t.Error("the report to copy has lost a path")
	}
	if report, _ = fold(clbackend.Diagnosis{Libraries: libraries[:1]}); !strings.HasPrefix(report, "Devices") {
		t.Errorf("with every library absent it shows\n%s", report)
	}
}
