//go:build !android

package files

import (
	"github.com/pixcl/pixcl/app/internal/sysdialog"
)

// Connect returns what the system offers.
func Connect() System { return System{Dialog: sysdialog.Show} }
