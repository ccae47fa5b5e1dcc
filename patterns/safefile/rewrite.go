package safefile

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// rewrite changes a file in place, since a rename would part it from its other names.
func (s steps) rewrite(target *os.File, old fs.FileInfo, write func(io.Writer) error) error {
	path, err := followLinks(target.Name())
	if err != nil {
		return err
	}
	folder := filepath.Dir(path)
	temporary, err := s.writeTemporary(folder, old.Mode().Perm(), old, write)
	if err != nil {
		return err
	}
	syncFolder(folder)
	harmed, err := s.copyOver(target, old.Size(), temporary)
	if harmed {
		// Without %w, since callers cut an error of the system down to its cause, and this one must keep its advice.
		return fmt.Errorf("%s; the file is damaged, and the new one is whole in %s", err.Error(), temporary)
	}
	_ = os.Remove(temporary) // One that stays does no harm.
	return err
}

// copyOver writes first what lies beyond the old end, so that a full disk leaves the old file as it was.
func (s steps) copyOver(target *os.File, oldSize int64, path string) (harmed bool, err error) {
	source, err := os.Open(path)
	if err != nil {
		return false, err
	}
	defer func() { _ = source.Close() }()
	newSize, err := source.Seek(0, io.SeekEnd)
	if err != nil {
		return false, err
	}
	shared := min(oldSize, newSize)
	if err := s.copyPart(target, source, shared, newSize); err != nil {
		undoErr := target.Truncate(oldSize)
		return undoErr != nil, err
	}
	if err := s.copyPart(target, source, 0, shared); err != nil {
		return true, err
	}
	err = errors.Join(target.Truncate(newSize), target.Sync())
	return err != nil, err
}

func (s steps) copyPart(target, source *os.File, start, end int64) error {
	const bufferSize = 1 << 20
	buffer := make([]byte, min(bufferSize, end-start))
	for at := start; at < end; at += bufferSize {
		piece := buffer[:min(bufferSize, end-at)]
		if _, err := source.ReadAt(piece, at); err != nil {
			return err
		}
		if _, err := s.writeAt(target, piece, at); err != nil {
			return err
		}
	}
	return nil
}
