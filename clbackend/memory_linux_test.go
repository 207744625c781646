package clbackend

import (
	"bytes"
	"context"
	"image"
	"image/draw"
	"math/rand/v2"
	"runtime"
	"slices"
	"sync"
	"syscall"
	"testing"

	"github.com/pixcl/pixcl/cpubackend"
	"github.com/pixcl/pixcl/filters"
	"github.com/pixcl/pixcl/imageio"
	"github.com/pixcl/pixcl/internal/driver/cl/cltest"
	"github.com/pixcl/pixcl/internal/engine/op"
	"github.com/pixcl/pixcl/pipeline"
)

// aligned needs no padding, and is large enough for Go to start it on a page.
var aligned = func() *image.NRGBA {
	img := image.NewNRGBA(image.Rect(0, 0, 128, 72))
	_, _ = rand.NewChaCha8([32]byte{}).Read(img.Pix)
	return img
}()

func useGPU(t *testing.T, ownMemory int) *cltest.Mock {
	return useMock(t, cltest.Settings{"gpu": 1, "name": mockGPU, "own_memory": ownMemory})
}

func onBothKinds(t *testing.T, test func(t *testing.T, mock *cltest.Mock)) {
	for name, ownMemory := range map[string]int{"own memory": 1, "shared memory": 0} {
		t.Run(name, func(t *testing.T) { test(t, useGPU(t, ownMemory)) })
	}
}

// pictureOn returns a copy of img in the device's memory.
func pictureOn(t *testing.T, device op.Device, img *image.NRGBA) *pipeline.Picture {
	t.Helper()
	p, err := pipeline.NewPicture(t.Context(), img.Rect.Size(), pipeline.On(device))
	check(t, err)
	check(t, p.Use(func(dst *image.NRGBA) error {
		draw.Draw((*image.RGBA)(dst), dst.Rect, (*image.RGBA)(img), image.Point{}, draw.Src)
		return nil
	}))
	return p
}

func expectPixels(t *testing.T, got *pipeline.Picture, p *pipeline.Pipeline, src *image.NRGBA) {
	t.Helper()
	want, err := p.Run(t.Context(), src)
	check(t, err)
	check(t, got.Use(func(img *image.NRGBA) error {
		if at, differs := op.FirstDifference(img, want); differs {
			t.Fatalf("the picture differs at %v", at)
		}
		return nil
	}))
}

func awaitNoObjects(t *testing.T, mock *cltest.Mock) {
	t.Helper()
	cltest.Eventually(t, "everything is freed", func() bool { return mock.Count("objects") == 0 })
}

// warm leaves every lane with what p needs, and clears the counters.
func warm(t *testing.T, mock *cltest.Mock, run func() error) {
	t.Helper()
	for range 9 {
		check(t, run())
	}
	mock.Set(cltest.Settings{"calls": 0, "commands": 0, "maps": 0, "transfers": 0, "written": 0, "wrapped": 0})
}

// rows streams a picture in, and takes the result.
type rows struct {
	src, dst    *image.NRGBA
	read        int
	beforeWrite func()
}

func (r *rows) Size() image.Point { return r.src.Rect.Size() }
func (r *rows) Opaque() bool      { return false }

func (r *rows) ReadRows(dst *image.NRGBA) error {
	r.read += copy(dst.Pix[:dst.Stride*dst.Rect.Dy()], r.src.Pix[r.read:])
	return nil
}

func (r *rows) Begin(size image.Point, _ bool) error {
	r.dst = &image.NRGBA{Stride: 4 * size.X, Rect: image.Rectangle{Max: size}}
	return nil
}

func (r *rows) WriteRows(src *image.NRGBA) error {
	if r.beforeWrite != nil {
		r.beforeWrite()
	}
	r.dst.Pix = append(r.dst.Pix, src.Pix...)
	return nil
}

func TestPinnedPicturesAndStripsCrossTheBusWithNoCopy(t *testing.T) {
	mock := useGPU(t, 1)
	device := open(t)
	mustRun(t, invert, small, device)
	// Once it has passed its test, a device pins memory to stage copies in only if a job needs that.
	check(t, device.Close())
	awaitNoObjects(t, mock)
	device = open(t)
	src, dst := pictureOn(t, device, small), pictureOn(t, device, small)
	check(t, invert.RunInto(t.Context(), dst, src, pipeline.On(device)))
	expectPixels(t, dst, invert, small)
	stream := func() error {
		r := &rows{src: aligned}
		err := invert.Stream(t.Context(), r, r, pipeline.On(device), pipeline.StripBytes(8<<10))
		if err == nil {
			expectPixels(t, pictureOn(t, nil, r.dst), invert, aligned)
		}
		return err
	}
	warm(t, mock, stream)
	check(t, stream())
	const blocks = 6 * 64 << 10 // two pictures, and two belts of two
	if pinned, maps := mock.Count("pinned"), mock.Count("maps"); pinned != blocks || maps != 0 {
		t.Errorf("%d bytes are pinned, and the last stream pinned %d blocks", pinned, maps)
	}
	src.Close()
	dst.Close()
}

func TestSharedMemoryIsUsedInPlace(t *testing.T) {
	mock := useGPU(t, 0)
	device, odd := open(t), picture(125, 72)
	src, dst := pictureOn(t, device, odd), pictureOn(t, device, odd)
	for name, run := range map[string]func() error{
		"pictures": func() error { return invert.RunInto(t.Context(), dst, src, pipeline.On(device), pipeline.Verify()) },
		"Go's own": func() error { _, err := verified(t.Context(), invert, aligned, device); return err },
	} {
		warm(t, mock, run)
		check(t, run())
		if written, wrapped := mock.Count("written"), mock.Count("wrapped"); written != 0 || wrapped != 2*len(aligned.Pix) {
			t.Errorf("%s: %d bytes were copied, and %d wrapped", name, written, wrapped)
		}
	}

	// Its owner may unmap such memory as soon as a run is given up.
	foreign, err := syscall.Mmap(-1, 0, len(aligned.Pix), syscall.PROT_READ|syscall.PROT_WRITE, syscall.MAP_ANON|syscall.MAP_PRIVATE)
	check(t, err)
	defer func() { check(t, syscall.Munmap(foreign)) }()
	mock.Set(cltest.Settings{"wrapped": 0})
	_, err = invert.Run(t.Context(), &image.NRGBA{Pix: foreign, Stride: aligned.Stride, Rect: aligned.Rect},
		pipeline.On(device), pipeline.Into(image.NewNRGBA(aligned.Rect)), pipeline.Verify())
	if wrapped := mock.Count("wrapped"); err != nil || wrapped != 0 {
		t.Errorf("%d bytes of the caller's were wrapped: %v", wrapped, err)
	}

	mock.Set(cltest.Settings{"copies_wrapped": 1})
	device = open(t)
	warm(t, mock, func() error { return invert.RunInto(t.Context(), dst, src, pipeline.On(device), pipeline.Verify()) })
	if mustRun(t, invert, aligned, device); mock.Count("wrapped") != 0 {
		t.Error("memory is wrapped for a driver that copies it")
	}
}

func TestAHungDriverIsLeftWithMemoryThatNobodyReads(t *testing.T) {
	onBothKinds(t, func(t *testing.T, mock *cltest.Mock) {
		device := open(t)
		src, dst := pictureOn(t, device, aligned), pictureOn(t, device, aligned)
		warm(t, mock, func() error { return invert.RunInto(t.Context(), dst, src, pipeline.On(device)) })
		dst.Close()
		download := "clEnqueueMapBuffer"
		if mock.Count("pinned") > 0 {
			download = "clEnqueueReadBuffer"
		}
		// A cancel gives up at the same point as the timeout does, without the wait.
		for _, function := range []string{"clEnqueueNDRangeKernel", download} {
			dst := pictureOn(t, device, aligned)
			giveUpIn(t, mock, function, func(ctx context.Context) error { return invert.RunInto(ctx, dst, src, pipeline.On(device)) })
			check(t, pipeline.New().RunInto(t.Context(), dst, src))
			mock.Resume()
			awaitIdle(t, device)
			expectPixels(t, dst, pipeline.New(), aligned)
			dst.Close()
		}
		src.Close()
		check(t, device.Close())
		awaitNoObjects(t, mock)
	})
}

// fallingBack is auto without its choices.
type fallingBack struct {
	*Device
	failures int
	once     bool // it is not tried after a failure
}

func (d *fallingBack) Run(ctx context.Context, job op.Job) error {
	if (!d.once || d.failures == 0) && d.Device.Run(ctx, job) == nil {
		return nil
	}
	d.failures++
	return cpubackend.New(cpubackend.Options{}).Run(ctx, job)
}

func TestAnyFailingCallLeavesTheCPUItsPictures(t *testing.T) {
	onBothKinds(t, func(t *testing.T, mock *cltest.Mock) {
		device := &fallingBack{Device: open(t)}
		mustRun(t, invert, small, device)
		for fault, counter := range map[string]string{"fail": "calls", "fail_late": "commands"} {
			for n, reached := 1, true; reached; n++ {
				mock.Set(cltest.Settings{counter: 0, fault: n})
				src, dst := pictureOn(t, device, aligned), pictureOn(t, device, aligned)
				kept, release := pipeline.Keep(aligned)
				for _, from := range []image.Image{src, kept, kept} {
					check(t, pipeline.New().RunInto(t.Context(), dst, src))
					check(t, invert.RunInto(t.Context(), dst, from, pipeline.On(device)))
					expectPixels(t, dst, invert, aligned)
				}
				reached = mock.Count(counter) >= n
				src.Close()
				dst.Close()
				release()
			}
			mock.Set(cltest.Settings{fault: 0})
		}
		if device.failures < 30 {
			t.Errorf("only %d faults were noticed", device.failures)
		}
		check(t, device.Close())
		awaitNoObjects(t, mock)

		// A driver that dies with commands queued cannot say when it has done with their memory.
		device = &fallingBack{Device: open(t)}
		src, dst := pictureOn(t, device, aligned), pictureOn(t, device, aligned)
		run := func() error { return invert.RunInto(t.Context(), dst, src, pipeline.On(device)) }
		for given, early := firstByte(t, dst), 0; firstByte(t, dst) == given; early++ {
			mock.Set(cltest.Settings{"fail": 0})
			warm(t, mock, run)
			check(t, run())
			calls := mock.Count("calls")
			if early == calls {
				t.Fatal("the result stays in the memory that the driver has")
			}
			mock.Set(cltest.Settings{"keep_failing": 1, "fail": 2*calls - early})
			check(t, run())
		}
		expectPixels(t, dst, invert, aligned)
	})
}

func firstByte(t *testing.T, p *pipeline.Picture) (first *byte) {
	check(t, p.Use(func(img *image.NRGBA) error {
		first = &img.Pix[0]
		return nil
	}))
	return first
}

func TestAStreamGoesOnWithoutTheStripOfAHungDriver(t *testing.T) {
	mock := useGPU(t, 1)
	device := &fallingBack{Device: open(t), once: true}
	stream := func(r *rows) {
		check(t, invert.Stream(t.Context(), r, r, pipeline.On(device), pipeline.StripBytes(8<<10)))
		expectPixels(t, pictureOn(t, nil, r.dst), invert, aligned)
	}
	stream(&rows{src: aligned}) // pins the strips
	t.Setenv("PIXCL_DRIVER_TIMEOUT", "0.2")
	mock.Set(cltest.Settings{"hang": "clEnqueueReadBuffer"})
	r := &rows{src: aligned, beforeWrite: sync.OnceFunc(func() {
		mock.Set(cltest.Settings{"wrong_pixels": 1})
		mock.AwaitHang()()
		awaitIdle(t, device.Device)
	})}
	stream(r)
}

func awaitIdle(t *testing.T, device *Device) {
	cltest.Eventually(t, "the driver has done", func() bool {
		device.lease.mu.Lock()
		defer device.lease.mu.Unlock()
		return device.lease.users == 0
	})
}

func TestUnderAutoAPinnedPictureOutlivesItsDevice(t *testing.T) {
	mock := useGPU(t, 1)
	device, _ := eagerAuto(t, invert, lazyDriver{})
	if pictureOn(t, device, small); mock.Count("objects") != 0 {
		t.Error("a picture started the driver")
	}
	mustRun(t, invert, small, device)
	src, dst := pictureOn(t, device, small), pictureOn(t, device, small)
	t.Setenv("PIXCL_DRIVER_TIMEOUT", "0.2")
	mock.Set(cltest.Settings{"hang": "clEnqueueReadBuffer"})
	var report pipeline.Report
	check(t, invert.RunInto(t.Context(), dst, src, pipeline.On(device), pipeline.Record(&report)))
	if report.Fallback == nil {
		t.Errorf("report: %+v", report)
	}
	expectPixels(t, dst, invert, small)
	check(t, device.Close())
	mock.AwaitHang()()

	const block = 64 << 10
	cltest.Eventually(t, "only the pictures are left", func() bool { return mock.Count("pinned") == 2*block })
	check(t, src.Use(func(img *image.NRGBA) error {
		src.Close()
		if runtime.GC(); img.At(50, 50) != small.At(50, 50) || mock.Count("pinned") < block {
			t.Error("the memory went while it was in use")
		}
		return nil
	}))
	if _, err := invert.Run(t.Context(), src); err == nil {
		t.Error("a closed picture was read")
	}
	dst.Close()
	awaitNoObjects(t, mock)
}

func TestPinnedMemoryIsLimited(t *testing.T) {
	mock := useGPU(t, 1)
	const limit = 256 << 10
	mock.Set(cltest.Settings{"memory": 8 * limit})
	device := open(t)
	mustRun(t, invert, small, device)
	staging := mock.Count("pinned")
	var pictures []*pipeline.Picture
	for range 6 {
		pictures = append(pictures, pictureOn(t, device, small))
	}
	if pinned := mock.Count("pinned") - staging; pinned != limit {
		t.Errorf("%d bytes are pinned", pinned)
	}
	for _, p := range pictures {
		expectPixels(t, p, pipeline.New(), small)
		p.Close()
	}
	cltest.Eventually(t, "a quarter is left for reuse", func() bool { return mock.Count("pinned")-staging == limit/4 })
	reused, err := pipeline.NewPicture(t.Context(), small.Rect.Size(), pipeline.On(device))
	check(t, err)
	defer reused.Close()
	expectPixels(t, reused, pipeline.New(), image.NewNRGBA(small.Rect))
}

func TestAResidentSourceIsUploadedOnce(t *testing.T) {
	onBothKinds(t, func(t *testing.T, mock *cltest.Mock) {
		device := open(t)
		mustRun(t, invert, small, device)
		uploads := func(src image.Image, options ...pipeline.Option) int {
			mock.Set(cltest.Settings{"written": 0})
			_, err := pipeline.New(filters.Gamma(1.5)).Run(t.Context(), src, append(options, pipeline.On(device), pipeline.Verify())...)
			check(t, err)
			return mock.Count("written") / (4 * 97 * 61)
		}
		kept, release := pipeline.Keep(small)
		if got := []int{uploads(kept), uploads(kept), uploads(kept, pipeline.Region(image.Rect(5, 3, 96, 60)))}; !slices.Equal(got, []int{1, 0, 0}) {
			t.Errorf("uploads: %v", got)
		}
		held := mock.Count("bytes")
		release()
		cltest.Eventually(t, "the copy is freed", func() bool { return mock.Count("bytes") < held })
		if got := uploads(kept) + uploads(kept); got != 2 {
			t.Errorf("%d uploads after Release", got)
		}

		for range 8 { // every lane has its buffers
			uploads(small)
		}
		kept, release = pipeline.Keep(small)
		defer release()
		mock.Set(cltest.Settings{"fail_allocations": 1})
		if got := uploads(kept) + uploads(kept); got != 2 {
			t.Errorf("%d uploads where there is no room", got)
		}
	})
}

func TestAResidentSourceGivesWayToTheTiles(t *testing.T) {
	mock := useGPU(t, 1)
	device := open(t)
	kept, release := pipeline.Keep(picture(300, 200))
	defer release()
	_, err := invert.Run(t.Context(), kept, pipeline.On(device), pipeline.Region(image.Rect(0, 0, 4, 4)))
	check(t, err)
	mock.Set(cltest.Settings{"fail_allocations": 1})
	_, err = invert.Run(t.Context(), kept, pipeline.On(device), pipeline.Verify()) // for which a lane has to grow
	if err != nil || mock.Count("fail_allocations") != 0 {
		t.Errorf("got %v, with %d failures to come", err, mock.Count("fail_allocations"))
	}
}

func TestADriverThatFailsTheTrialOfWrappingGetsCopies(t *testing.T) {
	mock := useGPU(t, 0)
	mustRun(t, invert, small, open(t)) // so that the next makes no trial in its self-test
	device := open(t)
	mustRun(t, invert, small, device)
	mock.Set(cltest.Settings{"commands": 0, "fail_late": 1})
	mustRun(t, invert, aligned, device)
	mock.Set(cltest.Settings{"wrapped": 0})
	if mustRun(t, invert, aligned, device); mock.Count("wrapped") != 0 {
		t.Error("memory is still wrapped")
	}
}

func TestFilesOfAnyWidthStreamWithNoCopy(t *testing.T) {
	onBothKinds(t, func(t *testing.T, mock *cltest.Mock) {
		device := open(t)
		mustRun(t, invert, small, device)
		for _, format := range []imageio.Format{imageio.JPEG, imageio.PNG, imageio.TIFF, imageio.BMP} {
			var file bytes.Buffer
			options := imageio.EncodeOptions{Format: format}
			_, err := imageio.Encode(t.Context(), &file, picture(61, 48), imageio.Metadata{}, options)
			check(t, err)
			convert := func(on op.Device) string {
				source, err := imageio.Open(t.Context(), bytes.NewReader(file.Bytes()), imageio.DecodeOptions{})
				check(t, err)
				reader, err := source.Rows()
				check(t, err)
				var out bytes.Buffer
				writer, err := imageio.NewWriter(t.Context(), &out, reader.Metadata, options)
				check(t, err)
				check(t, invert.Stream(t.Context(), writer, reader, pipeline.On(laidOut{on, t}), pipeline.StripBytes(4<<10)))
				check(t, writer.Close())
				return out.String()
			}
			if convert(device) != convert(cpubackend.New(cpubackend.Options{})) {
				t.Errorf("%s: the files differ", format)
			}
		}
	})
}

// laidOut checks that a device with a lender gets results that it can write itself.
type laidOut struct {
	op.Device
	t *testing.T
}

func (d laidOut) Lender() op.Lender { return op.LenderOf(d.Device) }

func (d laidOut) Run(ctx context.Context, job op.Job) error {
	want := op.DeviceStride(job.Dst.Rect.Dx())
	if isStrip := job.Src.Rect != job.Plan.Source().Bounds(); d.Lender() != nil && (job.Dst.Stride != want || isStrip && job.Src.Stride != want) {
		d.t.Errorf("the strides are %d and %d", job.Src.Stride, job.Dst.Stride)
	}
	return d.Device.Run(ctx, job)
}
