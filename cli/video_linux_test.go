package cli

import (
	"bytes"
	"fmt"
	"image"
	"io"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"

	"github.com/pixcl/pixcl/filters"
	"github.com/pixcl/pixcl/frame"
	"github.com/pixcl/pixcl/imageio"
	"github.com/pixcl/pixcl/internal/base/testenv"
	"github.com/pixcl/pixcl/pipeline"
)

func (s *shell) ffmpeg(input []byte, args string) []byte {
	s.t.Helper()
	cmd := exec.CommandContext(s.t.Context(), testenv.Tool(s.t, "ffmpeg"), strings.Fields("-v error "+args)...)
	cmd.Dir, cmd.Stdin = s.dir, bytes.NewReader(input)
	out := s.finish(cmd).exits(0)
	if out.stderr != "" {
		s.t.Errorf("ffmpeg %s said: %s", args, out.stderr)
	}
	return []byte(out.stdout)
}

// clip returns three frames from ffmpeg.
func (s *shell) clip(source, args string) []byte {
	s.t.Helper()
	return s.ffmpeg(nil, "-f lavfi -i "+source+" -frames 3 "+args+" -f yuv4mpegpipe -")
}

func (s *shell) pipe(input []byte, args string) outcome {
	s.t.Helper()
	s.stdin = input
	return s.line("apply - -o - " + args)
}

func headerOf(video string) string {
	header, _, _ := strings.Cut(video, "\n")
	return header
}

func TestVideoGoesBetweenTwoFFmpegs(t *testing.T) {
	s := withoutOpenCL(t)
	size := image.Pt(37, 23)
	for args, format := range map[string]frame.Format{
		"-pix_fmt yuv420p": {Layout: frame.I420, Range: frame.Limited},
		"-pix_fmt yuv420p -chroma_sample_location left":    {Layout: frame.I420, Range: frame.Limited},
		"-pix_fmt yuv420p -chroma_sample_location topleft": {Layout: frame.I420, Range: frame.Limited},
		"-pix_fmt yuvj420p":               {Layout: frame.I420},
		"-pix_fmt yuv422p -vf setsar=4/3": {Layout: frame.I422, Range: frame.Limited},
		"-pix_fmt yuv444p":                {Layout: frame.I444, Range: frame.Limited},
		"-pix_fmt gray":                   {Layout: frame.Gray},
	} {
		clip := s.clip("testsrc=s=37x23:r=30000/1001", args)
		got := s.pipe(clip, "-f auto-levels -f blur:1 -f grain --device cpu --verify").exits(0)
		if headerOf(got.stdout) != headerOf(string(clip)) || got.stderr != "" {
			t.Errorf("%s became %s, with %q", headerOf(string(clip)), headerOf(got.stdout), got.stderr)
		}
		var want []byte
		grain, _ := filters.Parse("grain")
		video := pipeline.New(filters.AutoLevels(), filters.Blur(1), grain).Video()
		for _, pix := range bytes.Split(clip, []byte("FRAME\n"))[1:] {
			want = append(want, pix...)
			src, err := frame.Wrap(format, size, pix, 0)
			s.check(err)
			dst, err := frame.Wrap(format, size, want[len(want)-len(pix):], 0)
			s.check(err)
			s.check(video.Run(t.Context(), dst, src))
		}
		if raw := s.ffmpeg([]byte(got.stdout), "-i - -f rawvideo -"); len(raw) != 3*format.Bytes(size) || !bytes.Equal(raw, want) {
			t.Errorf("%s: ffmpeg reads %d bytes, which are not the library's %d", args, len(raw), len(want))
		}
	}
}

func TestADeepChainRoundsAVideoOnce(t *testing.T) {
	s := withoutOpenCL(t)
	const ramp = "YUV4MPEG2 W4 H1 Cmono\nFRAME\n\x01\x02\x03\x04"
	const darkAndBack = "-f gamma:0.5 -f gamma:2 --depth "
	if got := s.pipe([]byte(ramp), darkAndBack+"16").exits(0).stdout; got != ramp {
		t.Errorf("at 16 bits it became %q", got)
	}
	if s.pipe([]byte(ramp), darkAndBack+"8").exits(0).stdout == ramp {
		t.Error("8 bits kept the shadows too")
	}
	s.pipe([]byte(ramp), "-f dither --depth 16").exits(0, "dither runs at 8 bits")
}

func TestVideoHasTheColoursThatFFmpegMeans(t *testing.T) {
	s := withoutOpenCL(t)
	const orange = "format=rgb24,lutrgb=r=224:g=96:b=32"
	isOrange := func(what string, rgb []byte) {
		for c, want := range []int{224, 96, 32} {
			if got := int(rgb[c]); got < want-3 || got > want+3 {
				t.Errorf("%s gives %v", what, rgb[:3])
			}
		}
	}
	for _, c := range []struct{ size, scale, flags string }{
		{"720x576", "out_color_matrix=bt601", ""},
		{"1280x2", "out_color_matrix=bt709", ""},
		{"2x578", "out_color_matrix=bt709:out_range=full", ""},
		{"64x48", "out_color_matrix=bt709", "--matrix BT.709"},
		{"1280x2", "out_color_matrix=bt601", "--matrix 601"},
	} {
		clip := s.clip("color=s="+c.size+","+orange, "-vf scale="+c.scale+" -pix_fmt yuv420p")
		picture := s.pipe(clip, "--frames 2 --format png "+c.flags).exits(0).stdout
		isOrange(fmt.Sprint(c), s.decode([]byte(picture)).Pixels.Pix)
		if c.size == "1280x2" && c.flags == "" {
			small := s.pipe(clip, "-f crop:width=64").exits(0).stdout
			isOrange("a small part of HD", s.ffmpeg([]byte(small), "-i - -pix_fmt rgb24 -f rawvideo -"))
			framed := s.ffmpeg(clip, "-i - -vf crop=64:2,pad=1280:6:64:2 -f yuv4mpegpipe -")
			trimmed := s.pipe(framed, "-f trim").exits(0).stdout
			isOrange("what a trim leaves of HD", s.ffmpeg([]byte(trimmed), "-i - -pix_fmt rgb24 -f rawvideo -"))
		}
	}
}

const (
	tinyHeader = "YUV4MPEG2 W2 H1 F24:1 Im A10:11 C444 XMINE=yes\n"
	tinyFrames = "FRAME Itii Xone\n\x00\xff\x00\xff\x00\xffFRAME\n\x80\x80\x80\x80\x80\x80"
	tinyVideo  = tinyHeader + tinyFrames
)

func TestVideoKeepsItsTags(t *testing.T) {
	s := withoutOpenCL(t)
	if got := s.pipe([]byte(tinyVideo), "").exits(0).stdout; got != tinyVideo {
		t.Errorf("with no filter it became %q", got)
	}
	for args, want := range map[string]string{
		"-f invert":                      tinyHeader + "FRAME Itii Xone\n",
		"-f rotate:90":                   "YUV4MPEG2 W1 H2 F24:1 Im A11:10 C444 XMINE=yes\n",
		"-f pad:1 -f trim -f rotate:90":  "YUV4MPEG2 W1 H2 F24:1 Im A11:10 C444 XMINE=yes\n",
		"--chroma 420":                   "YUV4MPEG2 W2 H1 F24:1 Im A10:11 C420jpeg XMINE=yes\n",
		"--frames 2":                     tinyHeader + "FRAME\n\x80",
		"-f opacity:0 --background #fff": tinyHeader + "FRAME Itii Xone\n\xeb\xeb\x80",
	} {
		if got := s.pipe([]byte(tinyVideo), args).exits(0).stdout; !strings.HasPrefix(got, want) {
			t.Errorf("%s gives %q", args, got)
		}
	}
	s.pipe([]byte(tinyVideo), "-f blur:1 -q 80").exits(0, "interlaced", "--quality has no effect")
	if got := s.pipe([]byte(tinyHeader), "-f resize:4").exits(0).stdout; got != strings.Replace(tinyHeader, "W2 H1", "W4 H2", 1) {
		t.Errorf("with no frames it became %q", got)
	}
}

func TestVideoThatCannotBeReadIsRefused(t *testing.T) {
	s := withoutOpenCL(t)
	s.write([]byte("old"), "out.y4m")
	for input, want := range map[string]string{
		string(s.clip("testsrc=s=8x8", "-pix_fmt yuv420p10le -strict -1")): `"420p10", and only 8-bit`,
		"YUV4MPEG2 W8 H8 C411\n":                 "-pix_fmt yuv420p",
		"YUV4MPEG2 W8 H8 XYSCSS=420P10\n":        "-pix_fmt yuv420p",
		"YUV4MPEG2 W8\n":                         "needs a size",
		"YUV4MPEG2 W-8 H8\n":                     `"W-8"`,
		"YUV4MPEG2 W8 H8":                        "header is cut off",
		"YUV4MPEG2 " + strings.Repeat("X", 5000): "over the limit",
		"YUV4MPEG2 W99999 H99999\n":              "--max-pixels",
		"YUV4MPEG2 W99999999 H1\nFRAME\n":        "99999999x1",
		tinyVideo[:len(tinyVideo)-1]:             "cut off in frame 2, so nothing was written",
		tinyVideo + "FRA":                        "cut off in frame 3",
		tinyVideo + "FRAME\n":                    "cut off in frame 3",
		tinyVideo + "more\n":                     "frame 3 is not where the header says",
		tinyVideo + tinyVideo:                    "a second video starts after frame 2",
		"\x00\x00\x00\x20ftypisom":               "ffmpeg -i FILE",
	} {
		s.write([]byte(input), "in")
		s.line("apply in -o out.y4m -f invert").exits(1, "in: ", want)
	}
	s.holds(".", "in", "out.y4m")
	s.unchanged("out.y4m", []byte("old"))
	if got := s.pipe([]byte(tinyVideo+"FRAME\n\x00"), "-f flip").exits(1, "cut off in frame 3").stdout; strings.Count(got, "FRAME") != 2 {
		t.Errorf("the pipe got %q", got)
	}
}

func TestNoFrameOfAVideoIsDroppedUnasked(t *testing.T) {
	s := withoutOpenCL(t)
	s.write([]byte(tinyVideo), "a.y4m", "b.y4m")
	s.ffmpeg(nil, "-f lavfi -i testsrc=s=16x16 -frames 3 moving.gif")
	s.line("apply a.y4m -o a.png").exits(1, "several frames", "--frames N")
	s.line("apply a.y4m -o a.gif --frames all").exits(1, "several frames")
	s.line("apply a.y4m -o a.png --frames 3").exits(1, "no frame 3; the video has 2")
	s.line("apply moving.gif -o c.y4m").exits(1, "several frames", "ffmpeg")
	s.line("apply a.y4m b.y4m -o out/").exits(1, "a.y4m: not an image in a known format: it is a Y4M video")
	s.line("apply a.y4m b.y4m -o c.y4m").exits(2, "one input and one output")
	s.line("apply a.y4m -o c.mp4").exits(2, "--format y4m | ffmpeg")
	s.line("info a.y4m").exits(1, "Y4M video", "--frames N")
	s.line("apply a.y4m -o a.y4m -f invert").exits(2, "--in-place")
	s.line("apply a.y4m -o a.y4m --in-place --frames 1").exits(1, "--allow-loss")
	s.line("apply a.y4m -o b.y4m -f invert --skip-existing --json").exits(0).prints("skipped")
	s.holds(".", "a.y4m", "b.y4m", "moving.gif")
	s.unchanged("a.y4m", []byte(tinyVideo))
	s.unchanged("b.y4m", []byte(tinyVideo))

	s.line("apply a.y4m --in-place -f resize:4 --json").exits(0).prints(`"width":4,"height":2,"frames":2`)
	checkContains(t, "the replaced video", string(s.read("a.y4m")), "W4 H2")
}

func TestAPictureBecomesAVideoOfOneFrameAndBack(t *testing.T) {
	s := withoutOpenCL(t)
	s.write(photoPNG, "in.png")
	s.line("apply in.png -o still.Y4M --chroma 444 -f invert").exits(0)
	s.line("apply still.Y4M -o ours.png -f invert").exits(0)
	s.ffmpeg(nil, "-i still.Y4M -vf format=rgb24,negate theirs.png")
	for _, name := range []string{"ours.png", "theirs.png"} {
		for i, level := range s.decode(s.read(name)).Pixels.Pix {
			if difference := int(level) - int(photo.Pix[i]); difference < -3 || difference > 3 {
				t.Fatalf("byte %d of %s is off by %d", i, name, difference)
			}
		}
	}
	if got := s.decode([]byte(s.pipe(photoPNG, "").exits(0).stdout)).Format; got != imageio.PNG {
		t.Errorf("a piped PNG became %s", got)
	}
}

// startVideo returns a pixcl that has passed on a whole frame, and waits for another.
func startVideo(s *shell, output string) (cmd *exec.Cmd, in io.Writer, out io.Closer) {
	cmd = s.command("apply", "-", "-o", output, "--format", "y4m", "-f", "invert")
	in, _ = cmd.StdinPipe()
	from, _ := cmd.StdoutPipe()
	s.check(cmd.Start())
	_, err := io.WriteString(in, tinyVideo)
	s.check(err)
	if output != standardStream {
		from, err = os.Open(s.path(output))
		s.check(err)
	}
	_, err = io.ReadFull(from, make([]byte, len(tinyVideo)))
	s.check(err)
	return cmd, in, from
}

func TestAVideoFlowsUntilItIsStopped(t *testing.T) {
	s := withoutOpenCL(t)
	ended := func(cmd *exec.Cmd, want string) {
		if err := cmd.Wait(); fmt.Sprint(err) != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	cmd, in, out := startVideo(s, standardStream)
	s.check(out.Close())
	_, _ = io.WriteString(in, tinyFrames)
	ended(cmd, "signal: broken pipe")

	s.check(syscall.Mkfifo(s.path("fifo"), 0o600))
	cmd, _, out = startVideo(s, "fifo")
	s.check(cmd.Process.Signal(syscall.SIGTERM))
	ended(cmd, "signal: terminated")
	s.check(out.Close())
}

func TestACompressedVideoIsRefusedWithAdvice(t *testing.T) {
	s := newShell(t)
	for name, start := range map[string]string{"in.mp4": "\x00\x00\x00\x20ftypisom", "in.mkv": "\x1a\x45\xdf\xa3", "in.avi": "RIFF\x00\x00\x00\x00AVI "} {
		s.write([]byte(start), name)
		s.line("apply "+name+" -o out.png").exits(1, "only as Y4M, from ffmpeg")
	}
}
