package recovery

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"cellwire/model/internal/document"
	"cellwire/patterns/safefile"
)

// gather is how long a burst of edits may go on before it is written.
const gather = 250 * time.Millisecond

// Keeper keeps the recovery file of the open document up to date.
type Keeper struct {
	folder Folder
	due    chan struct{}

	mutex  sync.Mutex
	latest document.Snapshot
	// dropped holds documents that were closed with unsaved edits, and adopted a file to carry on with.
	dropped []document.Snapshot
	adopted *claim

	// disk guards the rest, and is held while writing.
	disk  sync.Mutex
	claim *claim
}

// NewKeeper returns a keeper that does nothing until Run.
func NewKeeper(folder Folder) *Keeper { return &Keeper{folder: folder, due: make(chan struct{}, 1)} }

// Folder is where it keeps files.
func (k *Keeper) Folder() Folder { return k.folder }

// Note takes the document's latest state, and never waits for the disk. Play alone causes no writing.
func (k *Keeper) Note(s document.Snapshot) {
	k.mutex.Lock()
	defer k.mutex.Unlock()
	last := k.latest
	if k.latest = s; last.Unsaved && last.Opening != s.Opening {
		k.dropped = append(k.dropped, last)
	}
	if (s.Unsaved || last.Unsaved) && (s.Revision != last.Revision || s.Unsaved != last.Unsaved || s.File != last.File) {
		select {
		case k.due <- struct{}{}:
		default:
		}
	}
}

// Adopt carries on with a file that has just been restored, as the given snapshot.
func (k *Keeper) Adopt(find Find, restored document.Snapshot) {
	k.Note(restored)
	k.mutex.Lock()
	defer k.mutex.Unlock()
	k.adopted = &find.claim
}

// Run writes until the context ends. It reports only the first failure, and keeps trying.
func (k *Keeper) Run(ctx context.Context, warn func(error)) {
	warned := false
	for {
		select {
		case <-ctx.Done():
			return
		case <-k.due:
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(gather):
		}
		if _, err := k.flush(false); err != nil && !warned {
			warned = true
			warn(err)
		}
	}
}

// Close writes what is unsaved and gives the file's path, which is empty if
// there is nothing. With discard, it sets the file aside instead.
func (k *Keeper) Close(discard bool) (path string, err error) {
	path, err = k.flush(discard)
	k.disk.Lock()
	defer k.disk.Unlock()
	if k.claim != nil {
		k.claim.release()
	}
	k.claim, k.folder = nil, ""
	return path, err
}

func (k *Keeper) flush(discard bool) (path string, err error) {
	k.disk.Lock()
	defer k.disk.Unlock()
	if k.folder == "" {
		return "", nil
	}
	k.mutex.Lock()
	latest, dropped, adopted := k.latest, k.dropped, k.adopted
	k.dropped, k.adopted = nil, nil
	k.mutex.Unlock()

	for _, s := range dropped {
		err = errors.Join(err, k.setAside(s))
	}
	if adopted != nil {
		k.remove()
		k.claim = adopted
	}
	switch {
	case !latest.Unsaved:
		k.remove()
	case discard:
		err = errors.Join(err, k.setAside(latest))
	default:
		if err = errors.Join(err, k.write(latest)); err == nil {
			path = k.claim.path()
		}
	}
	return path, err
}

func (k *Keeper) write(s document.Snapshot) error {
	c, key := k.claim, keyOf(s.File.Path)
	if c == nil || !strings.HasPrefix(filepath.Base(c.stem), key) || !c.lockExists() {
		fresh, err := k.folder.newClaim(key)
		if err != nil {
			return err
		}
		c = &fresh
	}
	err := safefile.Write(c.path(), 0o600, func(w io.Writer) error { return encode(w, s) })
	if c != k.claim && err != nil {
		c.release()
	} else if c != k.claim {
		k.remove()
		k.claim = c
	}
	return err
}

// lockExists is false once somebody has emptied the folder.
func (c claim) lockExists() bool {
	_, err := os.Stat(c.stem + lockEnding)
	return err == nil
}

func (k *Keeper) setAside(s document.Snapshot) error {
	err := k.write(s)
	if k.claim != nil {
		err, k.claim = errors.Join(err, k.claim.setAside()), nil
	}
	return err
}

func (k *Keeper) remove() {
	if k.claim != nil {
		_ = os.Remove(k.claim.path()) // One that stays is only offered again.
		k.claim.release()
		k.claim = nil
	}
}
