package files_test

import (
	"syscall"
	"testing"

	"github.com/pixcl/pixcl/app/internal/apptest"
)

// limitFiles makes every write past size fail, until the returned function is called.
func limitFiles(t *testing.T, size uint64) (lift func()) {
	var usual syscall.Rlimit
	if syscall.Getrlimit(syscall.RLIMIT_FSIZE, &usual) != nil || syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: size, Max: usual.Max}) != nil {
		t.Fatal("the limit cannot be set")
	}
	return func() { _ = syscall.Setrlimit(syscall.RLIMIT_FSIZE, &usual) }
}

func TestRunningOutOfRoomCostsNoFile(t *testing.T) {
	r := apptest.New(t, apptest.Desktop)
	original := r.Read("photo.png")
	r.Tap("Export", "Export…")
	r.SaveAs("photo.png")
	lift := limitFiles(t, uint64(len(original)/2))
	defer lift()
	r.Tap("Replace")
	r.ExpectText("The file was not saved")
	r.Tap("Save elsewhere")
	r.SaveAs("new.png")
	r.ExpectText("file too large")
	r.ExpectFiles("photo.png")
	if r.Read("photo.png") != original {
		t.Error("the original has changed")
	}
}
