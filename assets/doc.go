// Package assets holds the pictures and recipes that ship with pixcl.
package assets
