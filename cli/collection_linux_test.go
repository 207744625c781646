package cli

import (
	"bytes"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/pixcl/pixcl/filters"
	"github.com/pixcl/pixcl/imageio"
	"github.com/pixcl/pixcl/internal/base/testenv"
)

func TestGNUParallelSharesACollection(t *testing.T) {
	s := withoutOpenCL(t)
	names := []string{"in/a.png", "in/b c.png", "in/d.png", "in/sub/a.png", "in/sub/e.png"}
	s.write(photoPNG, names...)
	s.write([]byte(strings.Join(names, "\r\n")), "list.txt")
	// With no terminal, it does not ask to be cited.
	cmd := exec.CommandContext(t.Context(), testenv.Tool(t, "parallel"), "--plain", "--quote", "--jobs", "3",
		binary, "apply", "--files-from", "list.txt", "-r", "--in-place", "-f", "invert", "--device", "cpu", "--json", "--shard", "{}/3", ":::", "1", "2", "3")
	cmd.Dir, cmd.Env = s.dir, append(os.Environ(), "HOME="+t.TempDir())
	if o := s.finish(cmd).exits(0); strings.Count(o.stdout, `"done"`) != len(names) {
		t.Errorf("the shards said:\n%s", o.stdout)
	}
	for _, name := range names {
		s.shows(s.read(name), filters.Invert()) // which twice over would undo
	}
	s.holds(".", append(names, "list.txt")...)
}

func TestAListOnStandardInputWithAPattern(t *testing.T) {
	s := withoutOpenCL(t)
	s.write(photoPNG, "x/a.png", "y/a.png")
	s.stdin = []byte("x/a.png\x00y/a.png\x00")
	const line = "apply --files-from - -o out/{name}_web.jpg -q 80"
	s.line(line).exits(2, "would both be written", "--recursive")
	s.line(line + " -r --shard 1/100000").exits(0)
	s.holds("out")
	s.line(line + " -r").exits(0)
	s.holds("out", "x/a_web.jpg", "y/a_web.jpg")
	s.line("apply x/a.png -o {draft}.png").exits(0, "stays in the name")
	s.shows(s.read("{draft}.png"))
}

func TestAPictureNamedAsAnOutputIsNeverLostSilently(t *testing.T) {
	s := withoutOpenCL(t)
	s.write(photoPNG, "in/a.png", "in/a_web.png")
	const line = "apply in -o in/{name}_web.png -f invert"
	s.line(line+" --shard 1/1").exits(2, "would replace in/a_web.png")
	s.line(line+" --skip-existing").exits(0, "in/a_web.png is passed over")
	s.shows(s.read("in/a_web.png"))
	s.holds("in", "a.png", "a_web.png")
}

func TestAPipeKeepsItsFormat(t *testing.T) {
	s := withoutOpenCL(t)
	var bmp bytes.Buffer
	_, err := imageio.Encode(t.Context(), &bmp, photo, imageio.Metadata{}, imageio.EncodeOptions{Format: imageio.BMP})
	s.check(err)
	s.stdin = bmp.Bytes()
	out := s.line("apply - -o - -f invert").exits(0).stdout
	if s.shows([]byte(out), filters.Invert()); !strings.HasPrefix(out, "BM") {
		t.Errorf("the output starts with %.8q", out)
	}
}

func TestAResumedBatchClearsAfterAKilledOneOnly(t *testing.T) {
	s := withoutOpenCL(t)
	s.write(photoPNG, "a.png", "b.png", "endless.png")
	slow := s.command(strings.Fields("apply endless.png -o out/ -f resize:20000" + strings.Repeat(" -f median:15", 20))...)
	slow.Env = append(slow.Env, "GOMAXPROCS=1")
	s.check(slow.Start())
	temporary := awaitLocked(t, s.path("out/.pixcl-*"))
	s.check(slow.Process.Signal(syscall.SIGSTOP)) // it keeps the lock, and takes no more time

	const resume = "apply a.png b.png -o out/ --skip-existing"
	s.line(resume).exits(0)
	s.holds("out", "a.png", "b.png", filepath.Base(temporary))
	s.check(slow.Process.Kill())
	_ = slow.Wait()
	s.line(resume).exits(0)
	s.holds("out", "a.png", "b.png")
}

// awaitLocked returns the file that matches a pattern, once its writer has locked it.
func awaitLocked(t *testing.T, pattern string) string {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(time.Millisecond) {
		paths, _ := filepath.Glob(pattern)
		for _, path := range paths {
			if file, err := os.Open(path); err == nil {
				err = syscall.Flock(int(file.Fd()), syscall.LOCK_SH|syscall.LOCK_NB)
				if _ = file.Close(); errors.Is(err, syscall.EWOULDBLOCK) {
					return path
				}
			}
		}
	}
	t.Fatal("the job never locked its output")
	return ""
}

func TestADeepRecipeMayComeFromAPipe(t *testing.T) {
	s := newShell(t)
	s.write(asPNG(darkRamp(0)), "in.png")
	s.stdin = []byte(`{"version": 2, "depth": 16, "filters": [{"name": "blend", "file": "` + s.path("in.png") + `"}]}`)
	s.line("apply in.png -o out.png --recipe /dev/stdin").exits(0)
	s.stdin = nil
	s.line("compare in.png out.png --depth 16").exits(0)
}
