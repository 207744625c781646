package app

import (
	"os"
	"strings"
	"testing"

	"github.com/pixcl/pixcl/app/internal/apptest"
	"github.com/pixcl/pixcl/internal/base/version"
)

func TestMain(m *testing.M) { apptest.MainWithOneLook(m) }

func TestThePackageMetadataMatchesTheCode(t *testing.T) {
	metadata, err := os.ReadFile("../FyneApp.toml")
	if err != nil {
		t.Fatal(err)
	}
	for key, value := range map[string]string{"ID": defaultID, "Name": defaultName, "Version": version.Number} {
		if line := "\n" + key + ` = "` + value + `"`; !strings.Contains(string(metadata), line) {
			t.Errorf("FyneApp.toml lacks %s", line)
		}
	}
}
