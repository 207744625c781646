// Package libpixcl tests the C library as make builds it, from C and from Python.
package libpixcl
