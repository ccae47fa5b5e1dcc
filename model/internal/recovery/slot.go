package recovery

import (
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	"cellwire/model/internal/document"
	"cellwire/patterns/safefile"
)

// A slot holds the one recovery file of an autosaver, or none.
type slot struct {
	folder Folder
	held   *claim
	// memory is the limit that the edits are made under.
	memory int64
	seat   Seat
}

// path is empty while there is no file.
func (s *slot) path() string {
	if s.held == nil {
		return ""
	}
	return s.held.path()
}

// write moves to a new file if the document has a new path. The old one goes only once the new one is whole.
func (s *slot) write(snapshot document.Snapshot) error {
	key := keyOf(snapshot.File.Path)
	if s.held != nil && s.held.hasKey(key) && s.held.lockExists() {
		return s.writeTo(s.held.path(), snapshot)
	}
	fresh, err := s.folder.newClaim(key)
	if err != nil {
		return err
	}
	if err := s.writeTo(fresh.path(), snapshot); err != nil {
		fresh.release()
		return err
	}
	s.moveTo(fresh)
	return nil
}

func (s *slot) writeTo(path string, snapshot document.Snapshot) error {
	return safefile.Write(path, privateFile, func(w io.Writer) (err error) {
		// The last write may be of the very board that crashed the editor. As an error,
		// a second panic neither hides the first nor leaves a temporary file.
		defer func() {
			if fault := recover(); fault != nil {
				err = fmt.Errorf("a fault in cellwire: %v", fault)
			}
		}()
		return encode(w, snapshot, time.Now(), s.memory, s.seat)
	})
}

// moveTo takes another file in place of the one held.
func (s *slot) moveTo(other claim) {
	s.remove()
	s.held = &other
}

// setAside writes the last state of edits that are being discarded, and lets go of the file.
func (s *slot) setAside(snapshot document.Snapshot) error {
	err := s.write(snapshot)
	if s.held != nil {
		err = errors.Join(err, s.held.setAside())
		s.held = nil
	}
	return err
}

func (s *slot) remove() {
	if s.held != nil {
		_ = os.Remove(s.held.path()) // One that stays is only offered again.
	}
	s.leave()
}

// leave lets go of the file, for a later run to find.
func (s *slot) leave() {
	if s.held != nil {
		s.held.release()
		s.held = nil
	}
}
