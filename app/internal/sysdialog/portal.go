//go:build !windows && !darwin && !android

package sysdialog

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"strings"
	"time"
	"unicode"

	"github.com/godbus/dbus/v5"
)

// The portal is called directly. Fyne's wrapper, rymdport/portal, turns a "+" in
// the chosen name into a space, and panics when the dialog is closed with Esc.
const (
	portalName       = "org.freedesktop.portal.Desktop"
	portalPath       = "/org/freedesktop/portal/desktop"
	requestInterface = "org.freedesktop.portal.Request"

	responseChosen, responseCancelled = 0, 1

	// startLimit is how long the portal may take to start.
	startLimit = 10 * time.Second
)

// reactionTime tells a dialog that failed to open from one that the user closed,
// for which the portal has one answer.
var reactionTime = 500 * time.Millisecond

// Show returns at least one path, or context.Canceled.
func Show(ctx context.Context, r Request) ([]string, error) {
	paths, err := askPortal(ctx, r)
	switch {
	case err == nil:
		return paths, nil
	case ctx.Err() != nil || errors.Is(err, context.Canceled):
		return nil, context.Canceled
	}
	return nil, errors.Join(ErrUnavailable, err)
}

func askPortal(ctx context.Context, r Request) ([]string, error) {
	// The portal closes the dialog when this connection ends.
	bus, err := dbus.SessionBusPrivateNoAutoStartup(dbus.WithContext(ctx))
	if err != nil {
		return nil, err
	}
	defer bus.Close() //nolint:errcheck // the answer is in
	if err := bus.Auth(nil); err != nil {
		return nil, err
	}
	signals := make(chan *dbus.Signal, 8)
	bus.Signal(signals)
	if err := errors.Join(bus.Hello(),
		bus.AddMatchSignal(dbus.WithMatchInterface(requestInterface)),
		bus.AddMatchSignal(dbus.WithMatchMember("NameOwnerChanged"), dbus.WithMatchArg(0, portalName), dbus.WithMatchArg(2, "")),
	); err != nil {
		return nil, err
	}
	request, err := openDialog(ctx, bus, r)
	if err != nil {
		return nil, err
	}
	opened := time.Now()
	for signal := range signals {
		if signal.Name == "org.freedesktop.DBus.NameOwnerChanged" {
			break
		}
		if signal.Path == request && signal.Name == requestInterface+".Response" {
			return readResponse(signal, time.Since(opened))
		}
	}
	return nil, errors.New("the portal went away")
}

func openDialog(ctx context.Context, bus *dbus.Conn, r Request) (request dbus.ObjectPath, err error) {
	ctx, cancel := context.WithTimeout(ctx, startLimit)
	defer cancel()
	parent := ""
	if r.X11Window != 0 {
		parent = fmt.Sprintf("x11:%x", r.X11Window)
	}
	method, options := "OpenFile", map[string]any{"current_folder": []byte(r.Folder + "\x00")}
	if r.Kind == Save {
		method, options["current_name"] = "SaveFile", strings.ToValidUTF8(r.Name, "_")
	} else {
		options["multiple"], options["directory"] = r.Kind == OpenSeveral, r.Kind == Folder
	}
	if r.Filters != nil {
		options["filters"] = portalFilters(r.Filters)
	}
	err = bus.Object(portalName, portalPath).
		CallWithContext(ctx, "org.freedesktop.portal.FileChooser."+method, 0, parent, r.Title, options).Store(&request)
	return request, err
}

type portalFilter struct {
	Title string
	Rules []portalRule
}

type portalRule struct {
	IsMediaType uint32
	Pattern     string
}

// portalFilters spells each letter in both cases, since the portal's patterns tell them apart.
func portalFilters(filters []Filter) (all []portalFilter) {
	for _, filter := range filters {
		var rules []portalRule
		for _, extension := range filter.Extensions {
			pattern := "*."
			for _, letter := range strings.TrimPrefix(extension, ".") {
				pattern += fmt.Sprintf("[%c%c]", unicode.ToLower(letter), unicode.ToUpper(letter))
			}
			rules = append(rules, portalRule{Pattern: pattern})
		}
		if rules == nil {
			rules = []portalRule{{Pattern: "*"}}
		}
		all = append(all, portalFilter{filter.Title, rules})
	}
	return all
}

func readResponse(signal *dbus.Signal, after time.Duration) ([]string, error) {
	var response uint32
	var results map[string]dbus.Variant
	if err := dbus.Store(signal.Body, &response, &results); err != nil {
		return nil, err
	}
	if response == responseCancelled || response != responseChosen && after >= reactionTime {
		return nil, context.Canceled
	}
	uris, _ := results["uris"].Value().([]string)
	if response != responseChosen || len(uris) == 0 {
		return nil, errors.New("the portal named no file")
	}
	var paths []string
	for _, address := range uris {
		uri, err := url.Parse(address)
		if err != nil || uri.Scheme != "file" {
			return nil, fmt.Errorf("%s has no path", address)
		}
		paths = append(paths, uri.Path)
	}
	return paths, nil
}
