//go:build !android

package sysdialog

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/godbus/dbus/v5"

	"github.com/pixcl/pixcl/internal/base/testenv"
)

// startBus starts a session bus of the test's own, which can start no service.
func startBus(t *testing.T) (address string) {
	dir := t.TempDir()
	config := filepath.Join(dir, "bus.conf")
	check(t, os.WriteFile(config, []byte(`<busconfig><listen>unix:dir=`+dir+`</listen><policy context="default">
		<allow send_destination="*"/><allow receive_sender="*"/><allow own="*"/></policy></busconfig>`), 0o600))
	daemon := exec.CommandContext(t.Context(), testenv.Tool(t, "dbus-daemon"), "--config-file", config, "--print-address")
	out, err := daemon.StdoutPipe()
	check(t, errors.Join(err, daemon.Start()))
	t.Cleanup(func() { _ = daemon.Wait() })
	line, _, err := bufio.NewReader(out).ReadLine()
	check(t, err)
	t.Setenv("DBUS_SESSION_BUS_ADDRESS", string(line))
	return string(line)
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

const requestPath = portalPath + "/request/1_1/t"

// servePortal acts before it replies, which is the hardest order for the caller.
func servePortal(t *testing.T, act func(*dbus.Conn)) (asked chan []any) {
	bus, err := dbus.Connect(startBus(t), dbus.WithContext(t.Context()))
	check(t, err)
	asked = make(chan []any, 1)
	check(t, bus.ExportMethodTable(map[string]any{
		"SaveFile": func(parent, title string, options map[string]dbus.Variant) (dbus.ObjectPath, *dbus.Error) {
			asked <- []any{parent, title, options["current_name"].Value(), string(options["current_folder"].Value().([]byte))}
			act(bus)
			return requestPath, nil
		},
		"OpenFile": func(_, _ string, options map[string]dbus.Variant) (dbus.ObjectPath, *dbus.Error) {
			asked <- []any{options["multiple"].Value(), options["directory"].Value(), options["filters"].Value()}
			act(bus)
			return requestPath, nil
		},
	}, portalPath, "org.freedesktop.portal.FileChooser"))
	_, err = bus.RequestName(portalName, 0)
	check(t, err)
	return asked
}

func respond(response uint32, uris ...string) func(*dbus.Conn) {
	return func(bus *dbus.Conn) {
		results := map[string]any{}
		if uris != nil {
			results["uris"] = uris
		}
		_ = bus.Emit(requestPath+"other", requestInterface+".Response", uint32(0), map[string]any{"uris": []string{"file:///other"}})
		_ = bus.Emit(requestPath, requestInterface+".Response", response, results)
	}
}

func TestThePortalsAnswers(t *testing.T) {
	defer func(usual time.Duration) { reactionTime = usual }(reactionTime)
	for name, c := range map[string]struct {
		act      func(*dbus.Conn)
		reaction time.Duration
		path     string
		err      error
	}{
		"odd name":     {act: respond(0, "file:///a%20b/c+d%23%3F100%25%C3%A9%FF.jpg"), path: "/a b/c+d#?100%é\xff.jpg"},
		"cancelled":    {act: respond(1), reaction: time.Hour, err: context.Canceled},
		"closed":       {act: respond(2), err: context.Canceled},
		"never opened": {act: respond(2), reaction: time.Hour, err: ErrUnavailable},
		"no file":      {act: respond(0), err: ErrUnavailable},
		"not a path":   {act: respond(0, "trash:///a.jpg"), err: ErrUnavailable},
		"gone":         {act: func(bus *dbus.Conn) { _, _ = bus.ReleaseName(portalName) }, err: ErrUnavailable},
	} {
		t.Run(name, func(t *testing.T) {
			reactionTime = c.reaction
			asked := servePortal(t, c.act)
			paths, err := Show(t.Context(), Request{Title: "Export", Folder: "/caf\xe9", Name: "caf\xe9.jpg", X11Window: 0x2a})
			if path := strings.Join(paths, "|"); path != c.path || !errors.Is(err, c.err) {
				t.Fatalf("got %q, %v", path, err)
			}
			if got := [4]any(<-asked); got != [4]any{"x11:2a", "Export", "caf_.jpg", "/caf\xe9\x00"} {
				t.Errorf("the portal was asked %q", got)
			}
		})
	}
}

func TestOpeningFilesAndFolders(t *testing.T) {
	asked := servePortal(t, respond(0, "file:///a.jpg", "file:///b%20c.PNG"))
	kinds := []Filter{{"Pictures", []string{".jpg"}}, {Title: "All"}}
	if signature := dbus.SignatureOf(portalFilters(kinds)).String(); signature != "a(sa(us))" {
		t.Errorf("the filters go as %s", signature)
	}
	for want, request := range map[string]Request{
		"[true false [[Pictures [[0 *.[jJ][pP][gG]]]] [All [[0 *]]]]]": {Kind: OpenSeveral, Filters: kinds},
		"[false false <nil>]": {Kind: Open},
		"[false true <nil>]":  {Kind: Folder},
	} {
		if paths, err := Show(t.Context(), request); err != nil || strings.Join(paths, "|") != "/a.jpg|/b c.PNG" {
			t.Fatalf("got %q, %v", paths, err)
		}
		if got := fmt.Sprint(<-asked); got != want {
			t.Errorf("the portal was asked %s, want %s", got, want)
		}
	}
}

func TestTheAppCanCancel(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	servePortal(t, func(*dbus.Conn) { cancel() })
	if _, err := Show(ctx, Request{}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestNoPortalAndNoBus(t *testing.T) {
	for _, address := range []string{startBus(t), "unix:path=" + filepath.Join(t.TempDir(), "none")} {
		t.Setenv("DBUS_SESSION_BUS_ADDRESS", address)
		if _, err := Show(t.Context(), Request{}); !errors.Is(err, ErrUnavailable) {
			t.Errorf("%s: got %v", address, err)
		}
	}
}
