// Package recent remembers the files that were last opened or saved. docs/settings.md states its format.
package recent

import (
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"github.com/adrg/xdg"

	"cellwire/patterns/safefile"
)

const (
	version   = 1
	mostFiles = 20
)

// List is kept in a file. It is a convenience, so no fault of that is reported, and of two running copies
// that add to it at the same moment one may lose.
// The nil list remembers nothing.
type List struct {
	path  string
	mutex sync.Mutex
}

// At returns the list in a file, which need not exist.
func At(path string) *List { return &List{path: path} }

// Default is the one in $XDG_STATE_HOME/cellwire.
func Default() *List { return At(filepath.Join(xdg.StateHome, "cellwire", "recent.json")) }

type contents struct {
	Version int      `json:"version"`
	Files   []string `json:"files"`
}

// IsNew holds until the list has been written once.
func (l *List) IsNew() bool {
	if l == nil {
		return false
	}
	_, err := os.Stat(l.path)
	return errors.Is(err, fs.ErrNotExist)
}

// Files gives the absolute paths of those that still exist, the latest first.
func (l *List) Files() []string {
	if l == nil {
		return nil
	}
	l.mutex.Lock()
	defer l.mutex.Unlock()
	return slices.DeleteFunc(l.read(), func(path string) bool { return !isFile(path) })
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

func (l *List) read() []string {
	data, err := os.ReadFile(l.path)
	var c contents
	if err != nil || json.Unmarshal(data, &c) != nil {
		return nil
	}
	return c.Files[:min(len(c.Files), mostFiles)]
}

// Add puts some files first, and writes the list even if there are none.
func (l *List) Add(paths ...string) {
	if l == nil {
		return
	}
	l.mutex.Lock()
	defer l.mutex.Unlock()
	files := l.read()
	for _, path := range paths {
		if absolute, err := filepath.Abs(path); err == nil {
			others := slices.DeleteFunc(files, func(file string) bool { return file == absolute })
			files = slices.Insert(others, 0, absolute)
		}
	}
	c := contents{Version: version, Files: append([]string{}, files[:min(len(files), mostFiles)]...)}
	_ = os.MkdirAll(filepath.Dir(l.path), 0o700)
	_ = safefile.Write(l.path, 0o600, func(w io.Writer) error { return json.NewEncoder(w).Encode(c) })
}
