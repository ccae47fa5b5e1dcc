//go:build unix

package safefile

import (
	"io/fs"
	"syscall"
)

// keepOwner is best effort: only root may give a file away.
func keepOwner(f file, old fs.FileInfo) {
	if stat, ok := old.Sys().(*syscall.Stat_t); ok {
		_ = f.Chown(int(stat.Uid), int(stat.Gid))
	}
}
