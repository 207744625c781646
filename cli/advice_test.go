package cli

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/pixcl/pixcl/filters"
	"github.com/pixcl/pixcl/imageio"
)

func TestOtherToolsHabitsShowTheRightForm(t *testing.T) {
	s := withoutOpenCL(t)
	s.write(photoPNG, "in.png")
	const apply = "apply in.png -o out.png "
	for line, want := range map[string]string{
		"convert in.png -resize 50% out.png": "pixcl apply IN -o OUT",
		"in.png out.png":                     "pixcl apply IN -o OUT",
		"resize in.png out.png 0.5":          "-f resize:800x600",
		"identify in.png":                    "pixcl info",
		apply + "-resize 50%":                "-f resize:800x600",
		apply + "-optimize":                  "write --optimize",
		apply + "quality=80":                 "-q 80",
		apply + "-f resize 80x60":            "follow a colon",
		"apply in.png[0] -o out.png":         "--frames 1",
		"apply in.png -o out.jpg[Q=80]":      "-q 80",
		"apply . -o {stem}.png":              "{name}",
		"apply in.png -o out.jpg --lossless": "cannot be lossless",
	} {
		s.line(line).exits(2, want)
	}
	s.holds(".", "in.png")
}

func adviceForFlag(arg string) string {
	cmd := newApplyCommand()
	return fmt.Sprint(suggestFlag(cmd, cmd.ParseFlags([]string{arg})))
}

func TestFlagsAreAdvisedAndNeverHarmfully(t *testing.T) {
	for arg, want := range map[string]string{
		"--srgb": "--profile srgb", "--width": "resize:800x", "-j4": "--jobs", "--greyscale": "-f grayscale", "--blur": "-f blur:2",
		"--noir": "--recipe noir", "--colours": "--colors", "--stirp": "--strip", "--inplace": "--in-place", "--no-gps": "--strip-gps",
	} {
		checkContains(t, arg, adviceForFlag(arg), want)
	}
	for _, word := range strings.Fields("srgb strict script trim skip sharp no-strip gps keep-gps place replace force overwrite interlace allow loss lossy all") {
		_, advice, _ := strings.Cut(adviceForFlag("--"+word), ";")
		for _, flag := range destructiveFlags {
			if strings.Contains(advice, "--"+flag) {
				t.Errorf("--%s is answered with%s", word, advice)
			}
		}
	}
	if err := checkDashes(newApplyCommand(), strings.Fields("-fblur --artist -strip -o -flip -- -resize")); err != nil {
		t.Errorf("values were taken for options: %v", err)
	}
}

func TestWordsAfterTheWrongFlagAreAdvised(t *testing.T) {
	for l, want := range map[link]string{
		{text: "noir"}:                   "--recipe noir",
		{text: "web.json"}:               "--recipe web.json",
		{text: "png"}:                    "--format png",
		{text: "thumbnail:200"}:          "resize:800x600>",
		{text: "quality=80"}:             "-q 80",
		{text: "resize:80,quality=80"}:   "-q 80",
		{text: "blur:width=3"}:           "it takes sigma",
		{text: "blur:3", isRecipe: true}: "-f blur:3",
	} {
		_, err := chainFlags{links: []link{l}}.load(t.Context(), imageio.DecodeOptions{})
		checkContains(t, l.text, fmt.Sprint(err), want)
	}
}

func TestAdviceNamesOnlyWhatWorks(t *testing.T) {
	option := regexp.MustCompile(`(?:write|or) (--?[a-z-]+) ?'?([^' ]*[^', ])?`)
	for advice := range flagWords {
		for _, m := range option.FindAllStringSubmatch(advice, -1) {
			var err error
			if m[1] == "-f" {
				_, err = filters.ParseFS(m[2], nil)
			} else if m[2] != "N" {
				err = newApplyCommand().ParseFlags(m[1:])
			}
			if err != nil && !errors.Is(err, filters.ErrFile) {
				t.Errorf("%s: %v", advice, err)
			}
		}
	}
}

func TestByteCounts(t *testing.T) {
	for text, want := range map[string]int64{
		"500k": 500_000, "500 kb": 500_000, "4.35m": 4_350_000, "2mib": 2 << 20, "123": 123, "9b": 9, ".5g": 500_000_000,
		"": 0, "0": 0, "-1k": 0, "k": 0, "1e3": 0, "1,5m": 0, "99999999999g": 0,
	} {
		if got, err := parseByteCount(text); got != want || (err == nil) != (want > 0) {
			t.Errorf("%q gives %d, %v; want %d", text, got, err, want)
		}
	}
}

func TestAFlagWithoutEffectSaysSoOnce(t *testing.T) {
	s := withoutOpenCL(t)
	s.write(photoPNG, "a.png", "b.png", "c.jpg")
	if said := s.line("apply a.png b.png c.jpg -o out -q 80").exits(0).stderr; said != "pixcl: --quality has no effect on png, which is always lossless\n" {
		t.Errorf("it said %q", said)
	}
}
