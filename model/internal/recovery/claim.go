package recovery

import (
	"crypto/rand"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/gofrs/flock"
)

const (
	privateFile   = 0o600
	privateFolder = 0o700
	// randomLetters end a file's name, to tell apart the files of one path.
	randomLetters = 12
)

// A claim is one recovery file, locked against other running copies. The system drops the lock when its holder dies.
type claim struct {
	// stem is the file's path without its ending.
	stem string
	lock *flock.Flock
}

// claim tries to lock the file of a name. It is not free if another copy holds it.
func (f Folder) claim(name string) (c claim, free bool, err error) {
	c.stem = filepath.Join(string(f), name)
	c.lock = flock.New(c.stem+lockEnding, flock.SetPermissions(privateFile))
	free, err = c.lock.TryLock()
	return c, free, err
}

func (f Folder) newClaim(key string) (claim, error) {
	if err := os.MkdirAll(string(f), privateFolder); err != nil {
		return claim{}, err
	}
	c, _, err := f.claim(key + strings.ToLower(rand.Text()[:randomLetters]))
	return c, err
}

func (c claim) path() string { return c.stem + liveEnding }

func (c claim) hasKey(key string) bool { return strings.HasPrefix(filepath.Base(c.stem), key) }

// lockExists is false once somebody has emptied the folder.
func (c claim) lockExists() bool {
	_, err := os.Stat(c.stem + lockEnding)
	return err == nil
}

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
	now := time.Now()
	touchErr := os.Chtimes(c.path(), now, now)
	return errors.Join(touchErr, os.Rename(c.path(), c.stem+discardedEnding))
}
