// Command api lists all that pixcl keeps for good, a sorted line for each thing.
// Run it from the root of the checkout. Usage: api PIXCL
package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
)

const module = "github.com/pixcl/pixcl"

// private begins a line that is listed only so that a change is seen.
const private = "private "

type listing []string

func (l *listing) add(format string, args ...any) { *l = append(*l, fmt.Sprintf(format, args...)) }

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "api:", err)
		os.Exit(1)
	}
}

func run(args []string) error {
	if len(args) != 1 {
		return errors.New("name the pixcl program")
	}
	var l listing
	if err := errors.Join(l.goNames(), l.command(args[0]), l.sources(os.DirFS(".")), l.bindings(os.DirFS(".")), l.catalogue()); err != nil {
		return err
	}
	slices.Sort(l)
	fmt.Println(strings.Join(l, "\n"))
	return nil
}

func output(program string, args ...string) (string, error) {
	command := exec.Command(program, args...)
	command.Stderr = os.Stderr
	out, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("%s: %w", command, err)
	}
	return string(out), nil
}
