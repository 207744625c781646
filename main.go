// Pixcl is the photo editor, for desktop and phone. It opens the picture that
// its argument names, or else carries on with the last one.
package main

import (
	"flag"
	"fmt"
	"os"

	"github.com/pixcl/pixcl/app"
)

func main() {
	flag.Usage = func() { fmt.Fprintln(os.Stderr, "usage: pixcl-app [PICTURE]") }
	flag.Parse()
	if flag.NArg() > 1 {
		flag.Usage()
		os.Exit(2)
	}
	app.Run(app.Options{File: flag.Arg(0)})
}
