// Package version names the release that was built.
package version

import "runtime/debug"

// Number is the release, as the app's packages state it.
const Number = "0.2.0"

// String returns Number, followed by the commit if the build recorded one.
func String() string {
	info, ok := debug.ReadBuildInfo()
	if !ok {
		return Number
	}
	return describe(info.Settings)
}

func describe(settings []debug.BuildSetting) string {
	var commit, modified string
	for _, s := range settings {
		switch {
		case s.Key == "vcs.revision":
			commit = s.Value[:min(len(s.Value), 12)]
		case s.Key == "vcs.modified" && s.Value == "true":
			modified = ", modified"
		}
	}
	if commit == "" {
		return Number
	}
	return Number + " (" + commit + modified + ")"
}
