//go:build !android

package app

func connectSystem(*platform) {}
