package cl_test

import (
	"bytes"
	"errors"
	"strings"
	"testing"

	"github.com/pixcl/pixcl/internal/driver/cl"
	"github.com/pixcl/pixcl/internal/driver/cl/cltest"
)

const addSource = `kernel void add(global uchar *data, int amount) {
	data[get_global_id(1) * get_global_size(0) + get_global_id(0)] += amount;
}`

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// own returns a function that checks a constructor's error and releases its
// object when the test ends.
func own[T interface{ Release() }](object T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		check(t, err)
		t.Cleanup(object.Release)
		return object
	}
}

func TestWrappedMemoryNeverOverlaps(t *testing.T) {
	context, memory := own(cltest.PoCL(t).NewContext())(t), make([]byte, 1024)
	first := own(context.Wrap(cl.ReadOnly, memory[:512]))(t)
	own(context.Wrap(cl.ReadOnly, memory[512:]))(t)
	if _, err := context.Wrap(cl.ReadOnly, memory[256:512]); err == nil {
		t.Error("the same memory is in two buffers")
	}
	first.Release()
	own(context.Wrap(cl.ReadOnly, memory[256:512]))(t)
}

// exercise makes every call of the package and checks the bytes that come back.
func exercise(t *testing.T, device *cl.Device) {
	context := own(device.NewContext())(t)
	queue := own(context.NewQueue(true))(t)
	binary, err := own(context.BuildSource(addSource, "-cl-std=CL1.2"))(t).Binary()
	check(t, err)
	kernel := own(own(context.BuildBinary(binary, ""))(t).NewKernel("add"))(t)
	work := own(context.NewBuffer(cl.ReadWrite, 64))(t)
	shared := own(context.NewBuffer(cl.ReadWrite|cl.AllocHostPtr, 64))(t)

	input, want := make([]byte, 64), make([]byte, 64)
	for i := range input {
		input[i], want[i] = byte(i), byte(i+7)
	}
	var event cl.Event
	defer event.Release()
	check(t, queue.Write(work, 0, input, false, nil))
	check(t, errors.Join(kernel.SetBuffer(0, work), kernel.SetInt32(1, 3)))
	check(t, queue.Launch(kernel, [2]int{16, 4}, [2]int{}, &event))
	check(t, kernel.SetBytes(1, []byte{4, 0, 0, 0}))
	check(t, queue.Launch(kernel, [2]int{16, 4}, [2]int{8, 2}, &event))
	check(t, queue.Copy(shared, 8, work, 16, 48, nil))
	check(t, queue.Flush())
	check(t, event.Wait())
	if start, end, err := event.Times(); err != nil || start <= 0 || end < start {
		t.Errorf("Times() = %v, %v, %v", start, end, err)
	}

	got := make([]byte, 60)
	check(t, queue.Read(work, 4, got, true, nil))
	if !bytes.Equal(got, want[4:]) {
		t.Errorf("read %v, want %v", got, want[4:])
	}
	mapped, err := queue.Map(shared, cl.MapRead, 10, 20, nil)
	check(t, err)
	if !bytes.Equal(mapped, want[18:38]) {
		t.Errorf("mapped %v, want %v", mapped, want[18:38])
	}
	check(t, queue.Unmap(shared, mapped, nil))
	check(t, queue.Finish())
}

func TestEveryCallOnEachDriver(t *testing.T) {
	for _, device := range cltest.Devices(t) {
		t.Run(device.Name, func(t *testing.T) { exercise(t, device) })
	}
}

func TestBuildErrorCarriesTheLog(t *testing.T) {
	context := own(cltest.PoCL(t).NewContext())(t)
	_, err := context.BuildSource("kernel void broken(void) { no_such_variable = 1; }", "")
	if !errors.Is(err, cl.BuildFailure) || !strings.Contains(err.Error(), "clBuildProgram: CL_BUILD_PROGRAM_FAILURE") ||
		!strings.Contains(err.Error(), "no_such_variable") {
		t.Errorf("got %v", err)
	}
}
