//go:build android || ios

package sysdialog

import "context"

// Show fails, since a phone's files have no paths.
func Show(context.Context, Request) ([]string, error) { return nil, ErrUnavailable }
