package main

import (
	"encoding/xml"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/BurntSushi/toml"

	"github.com/pixcl/pixcl/internal/base/version"
	"github.com/pixcl/pixcl/internal/driver/cl"
)

type manifest struct {
	ID          string     `xml:"package,attr"`
	Version     string     `xml:"versionName,attr"`
	Build       string     `xml:"versionCode,attr"`
	Permissions []struct{} `xml:"uses-permission"`
	Libraries   []struct {
		Name     string `xml:"name,attr"`
		Required string `xml:"required,attr"`
	} `xml:"application>uses-native-library"`
	Activities []struct {
		Name          string `xml:"name,attr"`
		LaunchMode    string `xml:"launchMode,attr"`
		ConfigChanges string `xml:"configChanges,attr"`
	} `xml:"application>activity"`
}

func readManifest(t *testing.T, path string) (m manifest) {
	t.Helper()
	data, err := os.ReadFile(path)
	if err == nil {
		err = xml.Unmarshal(data, &m)
	}
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func TestManifestsDeclareEveryVendorLibraryAsOptional(t *testing.T) {
	for _, path := range []string{"AndroidManifest.xml", "bindings/android/AndroidManifest.xml"} {
		var declared []string
		for _, library := range readManifest(t, path).Libraries {
			if declared = append(declared, library.Name); library.Required != "false" {
				t.Errorf("%s: a phone without %s could not install the app", path, library.Name)
			}
		}
		if !slices.Equal(declared, cl.AndroidLibraries()) {
			t.Errorf("%s has %q, and the loader tries %q", path, declared, cl.AndroidLibraries())
		}
	}
}

func TestManifestAgreesWithFyneApp(t *testing.T) {
	var app struct {
		Details struct{ ID, Version string }
	}
	if _, err := toml.DecodeFile("FyneApp.toml", &app); err != nil {
		t.Fatal(err)
	}
	m := readManifest(t, "AndroidManifest.xml")
	if app.Details.ID != m.ID || app.Details.Version != version.Number {
		t.Errorf("FyneApp.toml is of %+v, the manifest of %s, and the program is %s", app.Details, m.ID, version.Number)
	}
	if m.Version != "" || m.Build != "" {
		t.Errorf("the manifest's version %s (%s) would override that of FyneApp.toml", m.Version, m.Build)
	}
}

func TestManifestAsksForNoPermission(t *testing.T) {
	if n := len(readManifest(t, "AndroidManifest.xml").Permissions); n > 0 {
		t.Errorf("it asks for %d", n)
	}
}

func TestManifestKeepsOneEditorThroughChanges(t *testing.T) {
	activities := readManifest(t, "AndroidManifest.xml").Activities
	editor := activities[len(activities)-1]
	if editor.Name != "org.golang.app.GoNativeActivity" || editor.LaunchMode != "singleTask" {
		t.Errorf("the last activity is %+v", editor)
	}
	for _, change := range []string{"orientation", "screenSize", "smallestScreenSize", "screenLayout", "uiMode", "density", "locale", "layoutDirection"} {
		if !slices.Contains(strings.Split(editor.ConfigChanges, "|"), change) {
			t.Errorf("a change of %s would destroy the activity", change)
		}
	}
}
