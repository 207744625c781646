package cli

import (
	"bufio"
	"image"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/creack/pty"

	"github.com/pixcl/pixcl/batch"
	"github.com/pixcl/pixcl/filters"
)

// A child inherits an ignored Ctrl-C, as a background job has, but not a handler.
func init() {
	if signal.Ignored(syscall.SIGINT) {
		signal.Notify(make(chan os.Signal, 1), syscall.SIGINT)
	}
}

// noisePNG is larger than a pipe holds, and slow to encode.
func noisePNG() []byte {
	img := image.NewNRGBA(image.Rect(0, 0, 1500, 1000))
	_, _ = rand.NewChaCha8([32]byte{}).Read(img.Pix)
	return asPNG(img)
}

func diedOf(cmd *exec.Cmd) syscall.Signal {
	_ = cmd.Wait()
	return cmd.ProcessState.Sys().(syscall.WaitStatus).Signal()
}

func (s *shell) stop(cmd *exec.Cmd, sig syscall.Signal) {
	s.t.Helper()
	s.check(cmd.Process.Signal(sig))
	if got := diedOf(cmd); got != sig {
		s.t.Errorf("it ended with %v, want %v", cmd.ProcessState, sig)
	}
}

func TestCtrlCWhileWaitingOnAPipe(t *testing.T) {
	s, noise := newShell(t), noisePNG()
	var stderr strings.Builder
	reading := s.command("apply", "-", "-o", "out.png")
	reading.Stderr = &stderr
	stdin, err := reading.StdinPipe()
	s.check(err)
	s.check(reading.Start())
	_, err = stdin.Write(noise[:len(noise)/2])
	s.check(err)
	s.stop(reading, syscall.SIGINT)
	s.holds(".")
	if stderr.String() != "pixcl: interrupted\n" {
		t.Errorf("it said %q", &stderr)
	}

	s.write(noise, "in.png")
	writing := s.command("apply", "in.png", "-o", "-", "--format", "bmp")
	stdout, err := writing.StdoutPipe()
	s.check(err)
	s.check(writing.Start())
	_, err = stdout.Read(make([]byte, 1))
	s.check(err)
	s.stop(writing, syscall.SIGINT)
}

// freezeWhileWriting starts cmd and stops it while it has a temporary file. It
// returns false if the file was finished first.
func (s *shell) freezeWhileWriting(cmd *exec.Cmd) bool {
	writing := func() bool {
		found, _ := filepath.Glob(s.path(".*.tmp"))
		return len(found) > 0
	}
	old := len(s.read("out.gif"))
	s.check(cmd.Start())
	for deadline := time.Now().Add(5 * time.Minute); !writing() && len(s.read("out.gif")) == old; time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			s.t.Fatal("nothing was written")
		}
	}
	s.check(cmd.Process.Signal(syscall.SIGSTOP))
	return writing()
}

func TestASignalWhileWritingKeepsTheOldFile(t *testing.T) {
	noise, old := noisePNG(), []byte("old")
	for _, sig := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGKILL} {
		t.Run(sig.String(), func(t *testing.T) {
			// On a busy machine the program may finish first, which shows nothing.
			for range 20 {
				s := newShell(t)
				s.write(noise, "in.png")
				s.write(old, "out.gif")
				cmd := s.command("apply", "in.png", "-o", "out.gif")
				caught := s.freezeWhileWriting(cmd)
				s.check(cmd.Process.Signal(sig))
				_ = cmd.Process.Signal(syscall.SIGCONT)
				if got := diedOf(cmd); !caught || got != sig {
					continue
				}
				s.unchanged("out.gif", old)
				if sig != syscall.SIGKILL {
					s.holds(".", "in.png", "out.gif")
				}
				return
			}
			t.Error("the signal never stopped it")
		})
	}
}

func TestAFullDiskKeepsTheOldFile(t *testing.T) {
	s := newShell(t)
	s.write(photoPNG, "in.png", "out.bmp")
	for script, phrase := range map[string]string{
		`ulimit -f 8; exec "$0" apply in.png -o out.bmp`:                      "out.bmp: file too large",
		`exec "$0" apply in.png -o - --format png > /dev/full`:                "standard output: no space left",
		`exec "$0" apply in.png -o /dev/null --format png --json > /dev/full`: "no space left",
	} {
		cmd := s.command()
		cmd.Path, cmd.Args = "/bin/sh", []string{"sh", "-c", script, binary}
		s.finish(cmd).exits(1, phrase)
	}
	s.unchanged("out.bmp", photoPNG)
	s.holds(".", "in.png", "out.bmp")
}

func TestAnInterruptedBatchResumes(t *testing.T) {
	s := newShell(t)
	s.write(photoPNG, "a.png", "b.png", "d.png")
	s.check(syscall.Mkfifo(s.path("c.png"), 0o666)) // holds the batch up
	const line = "apply a.png b.png c.png d.png -o out/ -f invert --jobs 1 --json"

	var stderr strings.Builder
	cmd := s.command(strings.Fields(line)...)
	cmd.Stderr = &stderr
	stdout, err := cmd.StdoutPipe()
	s.check(err)
	s.check(cmd.Start())
	lines := bufio.NewReader(stdout)
	for range 2 {
		_, err := lines.ReadString('\n')
		s.check(err)
	}
	s.stop(cmd, syscall.SIGINT)
	checkContains(t, "standard error", stderr.String(), "2 of 4 files are left", "--skip-existing")
	s.holds("out", "a.png", "b.png")

	s.check(os.Remove(s.path("c.png")))
	s.write(photoPNG, "c.png")
	s.write([]byte("not read again"), "a.png")
	files := s.line(line + " --skip-existing").exits(0).files()
	for name, want := range map[string]batch.Status{"a.png": batch.Skipped, "b.png": batch.Skipped, "c.png": batch.Done, "d.png": batch.Done} {
		if got := files[name].Status; got != want {
			t.Errorf("%s is %q, want %q", name, got, want)
		}
		s.shows(s.read("out/"+name), filters.Invert())
	}
}

func TestABatchOutlivesItsReader(t *testing.T) {
	s := newShell(t)
	s.write(photoPNG, "dir/a.png", "dir/b.png", "dir/c.png", "dir/d.png")
	reader, writer, err := os.Pipe()
	s.check(err)
	s.check(reader.Close())
	cmd := s.command("apply", "dir", "-o", "out/", "--json")
	cmd.Stdout = writer
	if _ = cmd.Run(); cmd.ProcessState.ExitCode() != 1 {
		t.Errorf("it ended with %v", cmd.ProcessState)
	}
	s.check(writer.Close())
	s.holds("out", "a.png", "b.png", "c.png", "d.png")
}

func TestOddFileNames(t *testing.T) {
	names := []string{
		"with space.png", " lead.png", "-dash.png", "--help.png", "été 日本 🎈.png", "quo\"te's.png", "a,b=c:d.png", "%s%d.png",
		"$(touch x);`y`.png", "*?[a].png", `back\slash.png`, "new\nline.png", "latin1-\xe9.png", "two.dots..png", strings.Repeat("n", 251) + ".png",
	}
	s := newShell(t)
	for _, name := range names {
		s.write(photoPNG, name)
		s.run("apply", "-f", "invert", "-o", "single/", "--", name).exits(0)
		s.shows(s.read("single/"+name), filters.Invert())
	}
	if files := s.line("apply . -o batch/ --json").exits(0).files(); len(files) != len(names) || files["./new\nline.png"].Status != batch.Done {
		t.Errorf("the lines are %+v", files)
	}
	s.holds("batch", names...)

	s.write(photoPNG, "-")
	s.shows([]byte(s.line("apply ./- -o - --format png").exits(0).stdout))
	s.run("apply", "red\x1b[31m\n.png", "-o", "out.png").exits(1, `pixcl: "red\x1b[31m\n.png": `)
}

func TestBashCompletesOnlyTheEndOfAFilter(t *testing.T) {
	const script = `source <("$0" completion bash)
		COMP_LINE="$0 apply $1"; COMP_POINT=${#COMP_LINE}
		_pixcl pixcl "${1##*[:= ]}"
		echo "${COMPREPLY[@]}"`
	s := newShell(t)
	s.write(nil, "my look.cube")
	for typed, want := range map[string]string{
		"-f sob": "sobel", "-f resize:ker": "kernel=", "-f resize:kernel=la": "lanczos", "-f resize:width=9,mo": "9,mode=",
		"-f blur:": "sigma= light=", "--filter=lut:file=": `my\ look.cube`, "--chroma ": "420 444", "--device=c": "cpu",
	} {
		cmd := s.command()
		cmd.Path, cmd.Args = "/bin/bash", []string{"bash", "-c", script, binary, typed}
		if got := strings.TrimSpace(s.finish(cmd).exits(0).stdout); got != want {
			t.Errorf("%s is completed with %q, want %q", typed, got, want)
		}
	}
}

// onTerminal runs a command line on a terminal, and returns all that it wrote
// and the lines that are left showing.
func (s *shell) onTerminal(line string) (written string, screen []string) {
	cmd := s.command(strings.Fields(line)...)
	terminal, err := pty.StartWithSize(cmd, &pty.Winsize{Rows: 24, Cols: 80})
	s.check(err)
	data, _ := io.ReadAll(terminal) // the end of a terminal is an error
	_ = cmd.Wait()
	s.check(terminal.Close())
	for line := range strings.SplitSeq(string(data), "\n") {
		var cells []rune
		for part := range strings.SplitSeq(line, "\r") {
			over := []rune(part)
			cells = append(over, cells[min(len(over), len(cells)):]...)
		}
		if text := strings.TrimSpace(string(cells)); text != "" {
			screen = append(screen, text)
		}
	}
	return string(data), screen
}

func TestOnATerminal(t *testing.T) {
	s := newShell(t)
	s.write(photoPNG, "dir/a.png", "dir/c.png")
	written, screen := s.onTerminal("apply dir none.png -o out/")
	checkContains(t, "the terminal", written, "░", "0 of 3", "3 of 3")
	if got, want := strings.Join(screen, "\n"), "pixcl: none.png: no such file or directory\npixcl: 1 of 3 files failed"; got != want {
		t.Errorf("the screen shows %q, want %q", got, want)
	}
	if _, screen = s.onTerminal("apply dir -o out/ --skip-existing"); len(screen) != 1 || !strings.HasPrefix(screen[0], "pixcl: 0 written and 2 skipped") {
		t.Errorf("the screen shows %q", screen)
	}
	written, _ = s.onTerminal("apply dir/a.png -o - --format png")
	checkContains(t, "the terminal", written, "standard output is a terminal")
}
