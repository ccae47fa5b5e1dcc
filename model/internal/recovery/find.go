package recovery

import (
	"context"
	"fmt"
	"io"
	"os"
	"time"

	"cellwire/model/internal/document"
	"cellwire/patterns"
)

// Find is what an earlier run left. Until Leave, Discard or Autosaver.Adopt, no other copy is offered it.
type Find struct {
	File    document.File
	Written time.Time
	Seat    Seat
	claim   claim
}

// Leave keeps it for later.
func (f Find) Leave() { f.claim.release() }

// Discard sets it aside for a week.
func (f Find) Discard() error { return f.claim.setAside() }

// unlimited is more memory than any file needs.
const unlimited = 1 << 50

// Read gives the edits. Reading a board takes more memory than holding it, so the memory of
// the options counts only for edits that were made under a higher limit than the one now in force.
func (f Find) Read(ctx context.Context, limit int64, options patterns.Options) (s document.Snapshot, err error) {
	err = f.claim.withFrame(func(file frame) error {
		if file.Memory <= limit {
			options.Memory = unlimited
		}
		s, err = file.decode(ctx, options)
		return err
	})
	if err != nil {
		return s, f.claim.notRestored(err)
	}
	return s, nil
}

func inspect(ctx context.Context, c claim) (find Find, err error) {
	err = c.withFrame(func(f frame) error {
		find = Find{File: f.file(), Written: f.Written, Seat: f.Seat, claim: c}
		return f.verify(ctx)
	})
	return find, err
}

// contents is zero if it cannot be read. A file is replaced in one step, so this needs no lock.
func (c claim) contents() (read contents) {
	_ = c.withFrame(func(f frame) error {
		read = f.contents
		return nil
	})
	return read
}

func (c claim) withFrame(use func(frame) error) error {
	file, err := os.Open(c.path())
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	info, err := file.Stat()
	if err != nil {
		return err
	}
	f, err := readFrame(io.NewSectionReader(file, 0, info.Size()))
	if err != nil {
		return err
	}
	return use(f)
}

func (c claim) notRestored(cause error) error {
	return fmt.Errorf("unsaved edits cannot be restored, since %w; their file is kept as %s", cause, c.path())
}
