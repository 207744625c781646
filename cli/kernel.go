package cli

import (
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"math"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/pixcl/pixcl/filters"
	"github.com/pixcl/pixcl/internal/base/display"
	"github.com/pixcl/pixcl/internal/engine/op"
	"github.com/pixcl/pixcl/pipeline"
)

const (
	maxKernelBytes = 1 << 20
	// maxKernelArgs are always there, so that a kernel reads 0 for one that was forgotten.
	maxKernelArgs = 64
)

// kernelLink is a --kernel, with the flags that belong to it.
type kernelLink struct {
	cmd     *cobra.Command
	hasHalo bool
	filters.Kernel
}

// eachFlag is a flag that acts each time it is given.
type eachFlag func(text string) error

func (eachFlag) String() string          { return "" }
func (eachFlag) Type() string            { return "stringArray" }
func (f eachFlag) Set(text string) error { return f(text) }

func (c *chainFlags) addKernelFlags(cmd *cobra.Command) {
	var last *kernelLink
	ofLast := func(set func(*kernelLink, string) error) eachFlag {
		return func(text string) error {
			if last == nil {
				return errors.New("it must come after the --kernel that it is for")
			}
			return set(last, strings.TrimSpace(text))
		}
	}
	cmd.Flags().Var(eachFlag(func(path string) error {
		last = &kernelLink{cmd: cmd}
		c.links = append(c.links, link{text: path, kernel: last})
		return nil
	}), "kernel", "add the OpenCL `FILE` that defines pixel(); it needs an OpenCL device")
	cmd.Flags().Var(ofLast((*kernelLink).setHalo), "kernel-halo", "the last --kernel reads up to `N` pixels away: 0 to 255, or all (default 0)")
	cmd.Flags().Var(ofLast((*kernelLink).addArg), "kernel-arg", "give the last --kernel another `NUMBER`, in args and in->floats")
	must(cmd.MarkFlagFilename("kernel", "cl"))
	must(cmd.RegisterFlagCompletionFunc("kernel-halo", cobra.FixedCompletions([]string{"all"}, cobra.ShellCompDirectiveNoFileComp)))
	must(cmd.RegisterFlagCompletionFunc("kernel-arg", cobra.NoFileCompletions))
}

func (k *kernelLink) setHalo(text string) error {
	halo, err := strconv.Atoi(text)
	k.Halo, k.Anywhere, k.hasHalo = halo, strings.EqualFold(text, "all"), true
	if !k.Anywhere && (err != nil || halo < 0 || halo > op.MaxHalo) {
		return fmt.Errorf("it must be a whole number from 0 to %d, or all", op.MaxHalo)
	}
	return nil
}

func (k *kernelLink) addArg(text string) error {
	value, err := strconv.ParseFloat(text, 64)
	if err != nil || !(math.Abs(value) <= math.MaxFloat32) {
		return errors.New("it must be one number, such as 3 or 0.5; repeat the flag for more")
	}
	if len(k.Args) == maxKernelArgs {
		return fmt.Errorf("a kernel takes at most %d arguments", maxKernelArgs)
	}
	k.Args = append(k.Args, int32(min(max(math.Round(value), math.MinInt32), math.MaxInt32)))
	k.Floats = append(k.Floats, float32(value))
	return nil
}

var (
	comments   = regexp.MustCompile(`//.*|(?s:/\*.*?\*/)`)
	usesBuffer = regexp.MustCompile(`\bin\s*->\s*buffer\b`)
	namesPixel = regexp.MustCompile(`\bpixel\s*\(`)
	reads      = regexp.MustCompile(`\bat\s*\(|\bpx_read\s*\(`)
	readsOwn   = regexp.MustCompile(`\bat\s*\(\s*\w+\s*,\s*0\s*,\s*0\s*\)`)
)

func (k *kernelLink) load(path string) ([]filters.Filter, error) {
	source, err := readSource(path)
	if err != nil {
		return nil, display.InFile(path, err)
	}
	name, kernel := display.Path(path), k.Kernel
	switch code := comments.ReplaceAllString(source, " "); {
	case !namesPixel.MatchString(code):
		return nil, display.InFile(path, errors.New("it must define uchar4 pixel(const window *in, int x, int y, __global const int *args)"))
	case usesBuffer.MatchString(code):
		return nil, display.InFile(path, errors.New("it uses in->buffer, which only a Go program can give it"))
	case !k.hasHalo && len(reads.FindAllString(code, -1)) > len(readsOwn.FindAllString(code, -1)):
		warn(k.cmd, "%s seems to read other pixels, but without --kernel-halo each read gives the pixel's own", name)
	}
	kernel.OpenCL = source
	kernel.Args = append(kernel.Args, make([]int32, maxKernelArgs-len(kernel.Args))...)
	kernel.Floats = append(kernel.Floats, make([]float32, maxKernelArgs-len(kernel.Floats))...)
	own := filters.Definition{Name: name, Inexact: true, Kernel: func(filters.Filter, image.Point) filters.Kernel { return kernel }}
	return []filters.Filter{own.New()}, nil
}

// readSource also takes the UTF-16 that some Windows programs write.
func readSource(path string) (string, error) {
	file, err := os.Open(path) //nolint:gosec // the user names it
	if err != nil {
		return "", err
	}
	defer file.Close() //nolint:errcheck // only read
	source, err := io.ReadAll(io.LimitReader(transform.NewReader(file, unicode.BOMOverride(transform.Nop)), maxKernelBytes+1))
	switch {
	case err != nil:
		return "", err
	case len(source) > maxKernelBytes:
		return "", fmt.Errorf("a kernel's source is limited to %d MiB", maxKernelBytes>>20)
	case slices.Contains(source, 0):
		return "", errors.New("it is not text, as OpenCL source is")
	}
	return string(source), nil
}

func (c chainFlags) hasKernel() bool {
	return slices.ContainsFunc(c.links, func(l link) bool { return l.kernel != nil })
}

// tryKernels finds a missing device or a mistake in a --kernel once, and not for each file of a batch.
func tryKernels(ctx context.Context, chain []filters.Filter, device pipeline.Device) error {
	for _, f := range chain {
		if d := f.Definition(); !d.Inexact || d.Group != "" { // every filter of the catalogue has a group
			continue
		}
		if _, err := pipeline.New(f).Run(ctx, image.NewNRGBA(image.Rect(0, 0, 16, 16)), pipeline.On(device)); err != nil {
			return err
		}
	}
	return nil
}
