//go:build !android

package files

import (
	"github.com/pixcl/pixcl/app/internal/savedialog"
)

// Connect returns what the system offers.
func Connect() System { return System{SaveDialog: savedialog.Show} }
