//go:build unix

package safefile

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"syscall"
)

// keepOwner is best effort: only root may give a file away.
func keepOwner(f file, old fs.FileInfo) {
	if stat, ok := old.Sys().(*syscall.Stat_t); ok {
		_ = f.Chown(int(stat.Uid), int(stat.Gid))
	}
}

func hasOtherNames(_ *os.File, info fs.FileInfo) bool {
	stat, ok := info.Sys().(*syscall.Stat_t)
	return ok && stat.Nlink > 1
}

// isDescriptor reports whether a path, whose folder has no links in it, names a file that this process has open.
func isDescriptor(path string) bool {
	descriptors, err := filepath.EvalSymlinks("/dev/fd")
	return err == nil && filepath.Dir(path) == descriptors
}

// writeToDescriptor carries on where the descriptor stands. On Linux, opening its name would start at the top again.
func writeToDescriptor(path string, write func(io.Writer) error) error {
	number, err := strconv.Atoi(filepath.Base(path))
	if err != nil {
		return fs.ErrInvalid
	}
	duplicate, err := syscall.Dup(number)
	if err != nil {
		return err
	}
	stream := os.NewFile(uintptr(duplicate), path)
	err = write(stream)
	return errors.Join(err, stream.Close())
}
