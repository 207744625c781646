package batch

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/pixcl/pixcl/imageio"
)

func touch(t *testing.T, paths ...string) {
	t.Helper()
	for _, path := range paths {
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(path), 0o666)); err != nil {
			t.Fatal(err)
		}
	}
}

// planFolder plans for what is now in the folder "in".
func planFolder(t *testing.T, output string, o PlanOptions) (out Folder, jobs []Job, err error) {
	if out, o.Names, err = ParseTemplate(output); err != nil {
		return out, nil, err
	}
	inputs, _ := Find(t.Context(), []string{"in"}, true, out)
	if o.Shard.Index%2 == 1 {
		slices.Reverse(inputs)
	}
	jobs, err = out.Plan(inputs, o)
	return out, jobs, err
}

func TestTemplatesNameOutputs(t *testing.T) {
	t.Chdir(t.TempDir())
	touch(t, "in/sub/a.{ext}.JPEG", "{guid}/x", "{name}/x")
	for output, want := range map[string]string{
		"out/{name}_web.png":    "out/sub/a.{ext}_web.png png",
		"out/web_{Name}.{ext}":  "out/sub/web_a.{ext}.JPEG jpeg",
		"out/{name}_web":        "out/sub/a.{ext}_web.JPEG jpeg",
		"out/{name}/small.webp": "out/sub/a.{ext}/small.webp webp",
		"out/{ext}/":            "out/JPEG/sub/a.{ext}.JPEG jpeg",
		"{name}.png":            "./sub/a.{ext}.png png",
		"{guid}/{name}.png":     "{guid}/sub/a.{ext}.png png",
		"{name}":                "{name}/sub/a.{ext}.JPEG jpeg",
		"{draft}":               "{draft}/sub/a.{ext}.JPEG jpeg",
		"out/{name}_{w}.png":    "unknown placeholder {w}",
		"{date}/{name}.png":     "unknown placeholder {date}",
		"out/{name}.xyz":        "cannot write {name}.xyz",
		"in/{name}.{ext}":       filepath.FromSlash("in/sub/a.{ext}.JPEG: the output is the input"),
	} {
		out, jobs, err := planFolder(t, output, PlanOptions{})
		got := fmt.Sprint(err)
		if err == nil {
			got = fmt.Sprint(filepath.ToSlash(out.Path(jobs[0].Output)), " ", jobs[0].Format)
		}
		if !strings.HasPrefix(got, want) {
			t.Errorf("%s gives %q, want %q", output, got, want)
		}
	}
}

func TestShardsDoEveryFileOnceWhileOutputsAppear(t *testing.T) {
	for _, c := range []struct {
		output string
		PlanOptions
	}{
		{"out", PlanOptions{}},
		{"in/small", PlanOptions{}},
		{"in", PlanOptions{Format: imageio.WebP}},
		{"in/{name}_web.png", PlanOptions{}},
		{"in/../in/{name}_web.png", PlanOptions{SkipExisting: true}},
		{"in/{name}/small.png", PlanOptions{}},
		{"", PlanOptions{InPlace: true}},
	} {
		t.Chdir(t.TempDir())
		// The last is a picture of the user's, though it is named as an output's output would be.
		want := []string{"in/a.png", "in/b.png", "in/c.png", "in/sub/a.png", "in/sub/d.png", "in/sub/d_web_web.png"}
		touch(t, want...)
		var done []string
		for i := range 3 {
			c.Shard = Shard{i + 1, 3}
			out, jobs, err := planFolder(t, c.output, c.PlanOptions)
			if err != nil {
				t.Fatalf("%+v: %v", c, err)
			}
			for _, job := range jobs {
				done = append(done, filepath.ToSlash(job.Input.Path))
				touch(t, out.Path(job.Output))
			}
		}
		if slices.Sort(done); !slices.Equal(done, want) {
			t.Errorf("-o %s did %q", c.output, done)
		}
	}
}

func TestShardsGuardTheWholeCollection(t *testing.T) {
	t.Chdir(t.TempDir())
	touch(t, "in/a.png", "in/a.bmp", "in/a_web.png")
	refusals := 0
	for i := range 8 {
		o := PlanOptions{Shard: Shard{i + 1, 8}}
		if _, _, err := planFolder(t, "out/{name}.jpg", o); !errors.Is(err, ErrClash) {
			t.Errorf("shard %d: got %v, want a clash", i+1, err)
		}
		if _, _, err := planFolder(t, "in/{name}_web.{ext}", o); err != nil && strings.Contains(err.Error(), "also being read") {
			refusals++
		}
	}
	if refusals != 1 {
		t.Errorf("%d shards refuse to replace a_web.png, want that of a.png", refusals)
	}
	if _, _, err := planFolder(t, "out", PlanOptions{Shard: Shard{0, 8}}); err == nil {
		t.Error("shard 0 was planned")
	}
}

func TestShardsAreEvenAndStayAsTheyAre(t *testing.T) {
	for index := 1; index <= 4; index++ {
		count := 0
		for i := range 4000 {
			if (Shard{index, 4}).Has(Input{Name: fmt.Sprintf("IMG_%04d.jpg", 4*i)}) {
				count++
			}
		}
		if count < 900 || count > 1100 {
			t.Errorf("shard %d of 4 has %d of 4000 files", index, count)
		}
	}
	// SHA-256 of "abc" starts with ba7816bf8f01cfea, as its standard says.
	if !(Shard{0xba7816bf8f01cfea%1000 + 1, 1000}).Has(Input{Name: "abc"}) {
		t.Error("files have moved to other shards")
	}
}

func TestListsAsPeopleSaveThem(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, list := range []string{
		"a b.png\né.png",
		"\ufeffa b.png\r\n\r\n  \r\né.png\r\n",
		"  a b.png \n\"é.png\"\n",
		"a b.png\x00é.png\x00",
		"\xff\xfea\x00 \x00b\x00.\x00p\x00n\x00g\x00\r\x00\n\x00\xe9\x00.\x00p\x00n\x00g\x00",
	} {
		if got, err := ReadList(strings.NewReader(list)); err != nil || !slices.Equal(got, []string{"a b.png", "é.png"}) {
			t.Errorf("%q gives %q, %v", list, got, err)
		}
	}
	if got, err := ReadList(strings.NewReader("PK\x03\x04\x14\x00\x00\x00")); err == nil {
		t.Errorf("a spreadsheet gives %q", got)
	}
	touch(t, " spaced.png")
	for list, want := range map[string]string{" spaced.png\n": " spaced.png", "two\nlines\x00": "two\nlines", "latin\xe9\n": "latin\xe9"} {
		if got, err := ReadList(strings.NewReader(list)); err != nil || !slices.Equal(got, []string{want}) {
			t.Errorf("%q gives %q, %v", list, got, err)
		}
	}
}

func TestListedNamesStayInsideTheOutput(t *testing.T) {
	t.Chdir(t.TempDir())
	touch(t, "in/sub/a.png")
	listed := []string{"./in", "in/sub/a.png", "../../up/b.png", "/root/c.png"}
	for recursive, want := range map[bool][]string{false: {"a.png", "b.png", "c.png"}, true: {"in/sub/a.png", "up/b.png", "root/c.png"}} {
		inputs, _ := FindListed(t.Context(), listed, recursive, "out")
		if !slices.EqualFunc(inputs, want, func(in Input, name string) bool { return in.Name == name }) {
			t.Errorf("recursive %v: got %v, want %q", recursive, inputs, want)
		}
	}
}

func BenchmarkPlanAShardOfAMillionNames(b *testing.B) {
	b.Chdir(b.TempDir())
	var list strings.Builder
	for i := range 1_000_000 {
		fmt.Fprintf(&list, "photos/%03d/IMG_%07d.jpg\n", i/1000, i)
	}
	for b.Loop() {
		paths, _ := ReadList(strings.NewReader(list.String()))
		inputs, _ := FindListed(b.Context(), paths, true, "out")
		if jobs, err := Folder("out").Plan(inputs, PlanOptions{Shard: Shard{1, 100}}); err != nil || len(jobs) == 0 {
			b.Fatal(len(jobs), err)
		}
	}
}

func TestARenamedInputKeepsItsNameInAPlan(t *testing.T) {
	for format, want := range map[imageio.Format]string{"": "sub/a.b 0007.jpg", imageio.WebP: "sub/a.b 0007.webp"} {
		in, err := Rename(Input{Name: "sub/a.b.heic"}, format, "{Name} {n}", 6, 1200)
		jobs, _ := Plan([]Input{in}, Folder(""), format)
		if err != nil || in.Name != want || jobs[0].Output != want {
			t.Errorf("it is %s, and then %s, %v; want %s", in.Name, jobs[0].Output, err, want)
		}
	}
}
