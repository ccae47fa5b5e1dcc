// Package recovery keeps unsaved edits in the state folder, and finds those that an earlier run left.
package recovery

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/adrg/xdg"
	"github.com/gofrs/flock"

	"cellwire/model/internal/document"
)

const (
	liveEnding, discardedEnding, lockEnding = ".recovery", ".discarded", ".lock"
	discardedLife                           = 7 * 24 * time.Hour
)

// Folder holds recovery files.
type Folder string

// DefaultFolder is $XDG_STATE_HOME/cellwire.
func DefaultFolder() Folder { return Folder(filepath.Join(xdg.StateHome, "cellwire")) }

func realPath(path string) string {
	if path == "" {
		return ""
	}
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	if real, err := filepath.EvalSymlinks(path); err == nil {
		return real
	}
	if folder, err := filepath.EvalSymlinks(filepath.Dir(path)); err == nil {
		return filepath.Join(folder, filepath.Base(path))
	}
	return path
}

// keyOf starts the name of each recovery file for a path, so that even a damaged one can be placed.
func keyOf(path string) string {
	if path == "" {
		return "untitled-"
	}
	sum := sha256.Sum256([]byte(realPath(path)))
	return fmt.Sprintf("%x-", sum[:8])
}

// A claim is one recovery file, locked against other running copies. The system drops the lock when its holder dies.
type claim struct {
	stem string
	lock *flock.Flock
}

func (f Folder) claim(name string) (c claim, free bool, err error) {
	c.stem = filepath.Join(string(f), name)
	c.lock = flock.New(c.stem+lockEnding, flock.SetPermissions(0o600))
	free, err = c.lock.TryLock()
	return c, free, err
}

func (f Folder) newClaim(key string) (claim, error) {
	if err := os.MkdirAll(string(f), 0o700); err != nil {
		return claim{}, err
	}
	c, _, err := f.claim(key + strings.ToLower(rand.Text()[:12]))
	return c, err
}

func (c claim) path() string { return c.stem + liveEnding }

// release takes the lock file away too, unless there is still something to lock.
func (c claim) release() {
	_ = c.lock.Close()
	if _, err := os.Stat(c.path()); err != nil {
		_ = os.Remove(c.stem + lockEnding)
	}
}

// setAside keeps a discarded file for a week from now.
func (c claim) setAside() error {
	defer c.release()
	return errors.Join(os.Chtimes(c.path(), time.Now(), time.Now()), os.Rename(c.path(), c.stem+discardedEnding))
}

// Find is what an earlier run left. Until Leave, Discard or Keeper.Adopt, no other copy is offered it.
type Find struct {
	document.Snapshot
	Written time.Time
	claim   claim
}

// Leave keeps it for later.
func (f Find) Leave() { f.claim.release() }

// Discard sets it aside for a week.
func (f Find) Discard() error { return f.claim.setAside() }

// Search gives the edits that were left for a path, or for untitled boards if
// that is empty, the latest first. Its error tells of files that cannot be read, which stay as they are.
func (f Folder) Search(ctx context.Context, path string, memory int64) (finds []Find, err error) {
	entries, _ := os.ReadDir(string(f)) // A folder that cannot be read has nothing to offer.
	key := keyOf(path)
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > discardedLife && slices.Contains([]string{discardedEnding, ".tmp"}, filepath.Ext(entry.Name())) {
			_ = os.Remove(filepath.Join(string(f), entry.Name()))
		}
		name, live := strings.CutSuffix(entry.Name(), liveEnding)
		if !live || !strings.HasPrefix(name, key) {
			continue
		}
		// Where no lock can be made, as in a folder that has become read-only, offering is the lesser risk.
		c, free, lockErr := f.claim(name)
		if !free && lockErr == nil {
			continue
		}
		find := Find{claim: c}
		data, fault := os.ReadFile(c.path())
		if fault == nil {
			find.Snapshot, find.Written, fault = decode(ctx, data, memory)
		}
		if fault == nil {
			finds = append(finds, find)
			continue
		}
		if c.release(); !errors.Is(fault, os.ErrNotExist) && ctx.Err() == nil {
			err = fmt.Errorf("unsaved edits cannot be restored, since %w; their file is kept as %s", fault, c.path())
		}
	}
	slices.SortFunc(finds, func(a, b Find) int { return b.Written.Compare(a.Written) })
	return finds, err
}

// Waiting lists the files for which an earlier run left edits.
func (f Folder) Waiting() (paths []string) {
	entries, _ := os.ReadDir(string(f)) // A folder that cannot be read has nothing to offer.
	for _, entry := range entries {
		name, live := strings.CutSuffix(entry.Name(), liveEnding)
		if !live || strings.HasPrefix(name, keyOf("")) {
			continue
		}
		if c, free, _ := f.claim(name); free {
			if path := pathIn(c.path()); path != "" && !slices.Contains(paths, path) {
				paths = append(paths, path)
			}
			c.release()
		}
	}
	return paths
}
