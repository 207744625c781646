package cli

import (
	"os"

	"golang.org/x/sys/unix"
)

// widenPipe asks for the most that a user may have. With the usual 64 KB, the two
// programs change places two hundred times for each 4K frame.
func widenPipe(file *os.File) {
	if raw, err := file.SyscallConn(); err == nil {
		_ = raw.Control(func(fd uintptr) { _, _ = unix.FcntlInt(fd, unix.F_SETPIPE_SZ, 1<<20) })
	}
}
