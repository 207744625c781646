// Package looks holds the built-in recipes. Use them through pipeline.Looks.
package looks

import "embed"

// Files has a recipe for each look, named NAME.json.
//
//go:embed *.json
var Files embed.FS
