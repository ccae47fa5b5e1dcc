// Package safefile replaces a file in one step, so that a failure or a kill
// at any moment leaves the old file whole or the new file whole.
package safefile

import (
	"crypto/rand"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// Write replaces the file at path with what write produces. It goes through
// symbolic links and keeps an old file's mode; a new one gets mode less the
// umask. A device, a pipe or a name such as /dev/stdout is written to directly.
//
// A file with several hard links is rewritten in place, from a whole copy that stays beside it until that is done.
func Write(path string, mode fs.FileMode, write func(io.Writer) error) error {
	return steps{create: createNew, rename: os.Rename, writeAt: (*os.File).WriteAt}.write(path, mode, write)
}

type file interface {
	io.WriteCloser
	Chmod(fs.FileMode) error
	Chown(uid, gid int) error
	Sync() error
}

// steps holds the calls that tests make fail.
type steps struct {
	create  func(path string, mode fs.FileMode) (file, error)
	rename  func(from, to string) error
	writeAt func(f *os.File, data []byte, offset int64) (int, error)
}

func createNew(path string, mode fs.FileMode) (file, error) {
	return os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
}

func (s steps) write(path string, mode fs.FileMode, write func(io.Writer) error) error {
	if final, err := followLinks(path); err == nil && isDescriptor(final) {
		return writeToDescriptor(final, write)
	}
	// A rename would replace even a file that its owner has made read-only.
	target, err := os.OpenFile(path, os.O_WRONLY, 0)
	if errors.Is(err, fs.ErrNotExist) {
		return s.replace(path, mode, nil, write)
	}
	if err != nil {
		return err
	}
	old, err := target.Stat()
	switch {
	case err != nil:
	case !old.Mode().IsRegular():
		err = write(target)
	case hasOtherNames(target, old):
		err = s.rewrite(target, old, write)
	default:
		// Windows renames nothing over an open file.
		if err := target.Close(); err != nil {
			return err
		}
		return s.replace(path, old.Mode().Perm(), old, write)
	}
	return errors.Join(err, target.Close())
}

// replace writes a temporary file and renames it. For a new file, old is nil.
func (s steps) replace(path string, mode fs.FileMode, old fs.FileInfo, write func(io.Writer) error) error {
	path, err := followLinks(path)
	if err != nil {
		return err
	}
	folder := filepath.Dir(path)
	temporary, err := s.writeTemporary(folder, mode, old, write)
	if err != nil {
		return err
	}
	if err := s.rename(temporary, path); err != nil {
		_ = os.Remove(temporary) // The first failure is the one to report.
		return err
	}
	syncFolder(folder)
	return nil
}

// writeTemporary gives the path of a new file that is whole and synced, or else leaves none.
func (s steps) writeTemporary(folder string, mode fs.FileMode, old fs.FileInfo, write func(io.Writer) error) (
	string, error,
) {
	const randomLetters = 10
	temporary := filepath.Join(folder, ".cellwire-"+rand.Text()[:randomLetters]+".tmp")
	f, err := s.create(temporary, mode)
	if err != nil {
		return "", err
	}
	whole := false
	// Deferred, so that not even a panic leaves the file behind. The first failure is the one to report.
	defer func() {
		if !whole {
			_ = f.Close()
			_ = os.Remove(temporary)
		}
	}()
	if err := fill(f, old, write); err != nil {
		return "", err
	}
	if err := f.Close(); err != nil {
		return "", err
	}
	whole = true
	return temporary, nil
}

func fill(f file, old fs.FileInfo, write func(io.Writer) error) error {
	if old != nil {
		keepOwner(f, old)
		if err := f.Chmod(old.Mode().Perm()); err != nil && !errors.Is(err, errors.ErrUnsupported) {
			return err
		}
	}
	if err := write(f); err != nil {
		return err
	}
	return f.Sync()
}

// followLinks finds the file that a path stands for, even if that does not exist yet. It stops at a descriptor.
func followLinks(path string) (string, error) {
	const mostLinks = 40
	for range mostLinks {
		folder, name := filepath.Split(path)
		folder, err := filepath.EvalSymlinks(folder + ".")
		if err != nil {
			return "", err
		}
		path = filepath.Join(folder, name)
		target, _ := os.Readlink(path) // It fails for what is no link.
		if target == "" || isDescriptor(path) {
			return path, nil
		}
		path = target
		if !filepath.IsAbs(target) {
			// Join would cancel a .. against a name that may itself be a link.
			path = folder + string(filepath.Separator) + target
		}
	}
	return "", errors.New("too many levels of symbolic links")
}

// syncFolder makes the rename survive a power cut, on systems that allow it.
func syncFolder(path string) {
	if folder, err := os.Open(path); err == nil {
		_ = folder.Sync()
		_ = folder.Close()
	}
}
