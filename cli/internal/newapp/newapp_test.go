package newapp

import (
	"encoding/xml"
	"go/format"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/BurntSushi/toml"
)

func TestNamesSuitEachOfTheirPlaces(t *testing.T) {
	for _, c := range []struct{ name, id, packageName string }{
		{"Dark Room", "com.example.darkroom", "Dark Room"},
		{`Jo's "B&W" <a/b>\`, "com.example.josbwab", "Jo’s B W a b"},
		{"35mm", "com.example.app35mm", "35mm"},
		{"aux", "com.example.appaux", "aux"},
		{"../v2", "com.example.appv2", "v2"},
	} {
		if a, err := New(c.name, ""); err != nil || a.ID != c.id || a.PackageName() != c.packageName {
			t.Errorf("%s has the ID %s and is packaged as %s, or %v", c.name, a.ID, a.PackageName(), err)
		}
	}
	ids := map[string]bool{}
	for _, name := range []string{"Сканер", "Фото", "写真 2", "暗室 2", "می\u200cبینم", "???"} {
		a, err := New(name, "")
		if _, refused := New(name, a.ID); err != nil || refused != nil || ids[a.ID] || a.PackageName() == "" {
			t.Errorf("%s has the ID %s: %v, %v", name, a.ID, err, refused)
		}
		ids[a.ID] = true
	}
}

func TestANameStaysText(t *testing.T) {
	a := App{Name: `@Jo's "Фото" <&> {{.ID}} \n`, ID: "org.jo.photo"}
	files, err := a.Files(t.Context(), Source{version: "v1.2.3"})
	if err != nil {
		t.Fatal(err)
	}
	source := string(files["main.go"])
	if formatted, err := format.Source(files["main.go"]); err != nil || string(formatted) != source || !strings.Contains(source, strconv.Quote(a.Name)) {
		t.Errorf("%v in\n%s", err, source)
	}
	var manifest struct {
		ID          string `xml:"package,attr"`
		Application struct {
			Label string `xml:"label,attr"`
		} `xml:"application"`
	}
	if err := xml.Unmarshal(files["AndroidManifest.xml"], &manifest); err != nil || manifest.ID != a.ID || manifest.Application.Label != `\@Jo's "Фото" <&> {{.ID}} \\n` {
		t.Errorf("the manifest has %+v, or %v", manifest, err)
	}
	var fyneApp struct {
		Details struct{ ID, Name, Icon string }
	}
	if err := toml.Unmarshal(files["FyneApp.toml"], &fyneApp); err != nil || fyneApp.Details.ID != a.ID || fyneApp.Details.Name != "Jo’s Фото .ID n" || files[fyneApp.Details.Icon] == nil {
		t.Errorf("FyneApp.toml has %+v, or %v", fyneApp, err)
	}
	if got := string(files["go.mod"]); got != "module example.com/photo\n\ngo 1.26.0\n\nrequire github.com/pixcl/pixcl v1.2.3\n" {
		t.Errorf("go.mod is\n%s", got)
	}
}

func TestTheManifestIsPixclsOwn(t *testing.T) {
	if own, err := os.ReadFile("../../../AndroidManifest.xml"); err != nil || string(own) != ownManifest {
		t.Errorf("the copy differs, and needs go generate; or %v", err)
	}
}
