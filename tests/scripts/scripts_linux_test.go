// Package scripts tests the shell scripts.
package scripts

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/pixcl/pixcl/internal/base/testenv"
)

// run runs a script in a folder that holds files, and that is first on the PATH.
func run(t *testing.T, files map[string]string, script string, args ...string) (output string, ok bool) {
	t.Helper()
	dir := t.TempDir()
	text, err := os.ReadFile(filepath.Join("../../scripts", script))
	if err != nil {
		t.Fatal(err)
	}
	for name, content := range files {
		if err := os.WriteFile(filepath.Join(dir, name), []byte("#!/bin/sh\n"+content+"\n"), 0o777); err != nil {
			t.Fatal(err)
		}
	}
	cmd := exec.Command("bash", append([]string{"-c", string(text), script}, args...)...)
	cmd.Dir, cmd.Env = dir, []string{"PATH=" + dir + ":" + os.Getenv("PATH")}
	printed, err := cmd.CombinedOutput()
	return string(printed), err == nil
}

func TestInstallPackages(t *testing.T) {
	const mixed = "have\nold-name # renamed\nnew\nnew\nelsewhere | here\nhere | have\nplugin?\nelsewhere?\n"
	for name, c := range map[string]struct {
		list, user, sudo, apt string
		ok                    bool
		want                  string
	}{
		"nothing missing": {list: "have\nold-name\nelsewhere?", user: "0", apt: "exit 1", ok: true},
		"as root":         {list: mixed, user: "0", apt: `echo "$@"`, ok: true, want: "--no-install-recommends here new plugin\n"},
		"with sudo":       {list: "new", user: "1000", sudo: `echo sudo "$@"`, ok: true, want: "sudo env DEBIAN_FRONTEND=noninteractive apt-get"},
		"sudo refuses":    {list: mixed, user: "1000", sudo: "exit 1", want: "sudo apt-get update && sudo apt-get install here new plugin\n"},
		"apt fails":       {list: "elsewhere", user: "0", apt: "exit 100", want: "sudo apt-get install elsewhere\n"},
	} {
		t.Run(name, func(t *testing.T) {
			output, ok := run(t, map[string]string{
				"list": c.list, "id": "echo " + c.user, "sudo": c.sudo, "apt-get": c.apt,
				"dpkg-query": `printf 'installed have \ninstalled old-namet64 other, old-name (= 1)\nconfig-files new \n'`,
				"apt-cache":  `[ "$2" = elsewhere ] && echo 'Candidate: (none)' || echo 'Candidate: 1.0'`,
			}, "install-packages.sh", "list")
			if ok != c.ok || !strings.Contains(output, c.want) || c.want == "" && output != "" {
				t.Errorf("success is %t, after:\n%s", ok, output)
			}
		})
	}
}

func TestCheckGenerated(t *testing.T) {
	for generate, stale := range map[string]string{
		"touch made":          "",
		"echo more >> made":   "./made",
		"rm made":             "./made",
		"touch 'a new file'":  "./a new file",
		"echo broken; exit 1": "broken",
	} {
		output, ok := run(t, map[string]string{"go": generate, "made": ""}, "check-generated.sh")
		if ok != (stale == "") || !strings.Contains(output, stale) || strings.Contains(output, "./go") {
			t.Errorf("%s: success is %t, after:\n%s", generate, ok, output)
		}
	}
}

// CI runs two jobs, and of two installations at once one would find apt locked.
func TestMakeTestInstallsPackagesOnce(t *testing.T) {
	cmd := exec.Command(testenv.Tool(t, "make"), "--dry-run", "test")
	cmd.Dir, cmd.Env = "../..", append(os.Environ(), "MAKEFLAGS=")
	output, err := cmd.CombinedOutput()
	if count := strings.Count(string(output), "install-packages.sh"); err != nil || count != 1 {
		t.Errorf("it installs %d times (%v):\n%s", count, err, output)
	}
}

// make aar uses the script, and a Mac's realpath has none of GNU's options.
func TestBuildLibpixclNeedsNoRealpath(t *testing.T) {
	output, ok := run(t, map[string]string{"realpath": "exit 1", "go": "echo android", "mv": `echo "$2"`}, "build-libpixcl.sh", "new/lib.so")
	if !ok || !strings.HasSuffix(output, "/new/lib.so\n") {
		t.Errorf("success is %t, after:\n%s", ok, output)
	}
}
