// Package recovery keeps unsaved edits in the state folder, and finds those that an earlier run left.
package recovery

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/adrg/xdg"
)

const (
	liveEnding      = ".recovery"
	discardedEnding = ".discarded"
	lockEnding      = ".lock"
	// temporaryEnding is that of a file which a killed copy was writing.
	temporaryEnding = ".tmp"
	discardedLife   = 7 * 24 * time.Hour
	untitledKey     = "untitled-"
)

// Folder holds recovery files.
type Folder string

// DefaultFolder is $XDG_STATE_HOME/cellwire.
func DefaultFolder() Folder { return Folder(filepath.Join(xdg.StateHome, "cellwire")) }

// Search gives the edits that were left for a path, or for untitled boards if that is empty, the latest first.
// It holds none of their boards in memory. Its error tells of files that are damaged, which stay as they are.
func (f Folder) Search(ctx context.Context, path string) ([]Find, error) {
	f.sweep()
	key := keyOf(path)
	isOther := func(name string) bool { return !strings.HasPrefix(name, key) }
	return f.take(ctx, slices.DeleteFunc(f.liveNames(), isOther))
}

// take gives those of some files that nobody holds.
func (f Folder) take(ctx context.Context, names []string) (finds []Find, err error) {
	for _, name := range names {
		// Where no lock can be made, as in a folder that has become read-only, offering is the lesser risk.
		c, free, lockErr := f.claim(name)
		if !free && lockErr == nil {
			continue
		}
		find, fault := inspect(ctx, c)
		if fault == nil {
			finds = append(finds, find)
			continue
		}
		c.release()
		if !errors.Is(fault, os.ErrNotExist) && ctx.Err() == nil {
			err = c.notRestored(fault)
		}
	}
	slices.SortFunc(finds, func(a, b Find) int { return b.Written.Compare(a.Written) })
	return finds, err
}

// Waiting lists the files for which an earlier run left edits, the latest first.
func (f Folder) Waiting() []string {
	written := map[string]time.Time{}
	for _, name := range f.liveNames() {
		if strings.HasPrefix(name, untitledKey) {
			continue
		}
		c, free, _ := f.claim(name)
		if !free {
			continue
		}
		owner := c.contents()
		c.release()
		if owner.Path != "" && owner.Written.After(written[owner.Path]) {
			written[owner.Path] = owner.Written
		}
	}
	return slices.SortedFunc(maps.Keys(written), func(a, b string) int { return written[b].Compare(written[a]) })
}

func (f Folder) entries() []os.DirEntry {
	entries, _ := os.ReadDir(string(f)) // A folder that cannot be read has nothing to offer.
	return entries
}

// liveNames lists the recovery files, without their ending.
func (f Folder) liveNames() (names []string) {
	for _, entry := range f.entries() {
		if name, live := strings.CutSuffix(entry.Name(), liveEnding); live {
			names = append(names, name)
		}
	}
	return names
}

// sweep removes the discarded and half-written files whose week is over.
func (f Folder) sweep() {
	for _, entry := range f.entries() {
		ending := filepath.Ext(entry.Name())
		if ending != discardedEnding && ending != temporaryEnding {
			continue
		}
		info, err := entry.Info()
		if err == nil && time.Since(info.ModTime()) > discardedLife {
			_ = os.Remove(filepath.Join(string(f), entry.Name())) // The next search tries again.
		}
	}
}

// keyOf starts the name of each recovery file for a path, so that even a damaged one can be placed.
func keyOf(path string) string {
	const keyBytes = 8
	if path == "" {
		return untitledKey
	}
	sum := sha256.Sum256([]byte(realPath(path)))
	return fmt.Sprintf("%x-", sum[:keyBytes])
}

// realPath is the one name of a file, however it was reached. The file need not exist.
func realPath(path string) string {
	if path == "" {
		return ""
	}
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	if folder, err := filepath.EvalSymlinks(filepath.Dir(path)); err == nil {
		return filepath.Join(folder, filepath.Base(path))
	}
	return path
}
