package patterns

import (
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"cellwire/engine/analysis"
	"cellwire/patterns/safefile"
)

// Save writes a pattern to a file, compressed if its name ends in .gz. The
// file is afterwards the whole new one or, on any failure, the whole old one.
// A text grid that replaces the file it came from keeps that file's symbols.
func Save(ctx context.Context, path string, p Pattern, f Format) error {
	if err := p.Check(f); err != nil {
		return &Error{Name: path, Cause: err}
	}
	write := func(w io.Writer) error { return Write(ctx, w, p, f) }
	if path == p.Path {
		if styled := p.inOwnStyle(ctx, path, f); styled != nil {
			write = func(w io.Writer) error {
				_, err := w.Write(styled)
				return err
			}
		}
	}
	err := safefile.Write(path, 0o666, func(w io.Writer) error {
		if !isCompressed(path) && (path != p.Path || !p.compressed) {
			return write(w)
		}
		zipped := gzip.NewWriter(w)
		if err := write(zipped); err != nil {
			return err
		}
		return zipped.Close()
	})
	return notSaved(path, err)
}

// SaveWaveforms writes a check's waveforms as VCD, as safely as Save writes a pattern.
func SaveWaveforms(path string, table analysis.TruthTable) error {
	return notSaved(path, safefile.Write(path, 0o666, table.WriteVCD))
}

func notSaved(path string, err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		err = errors.New("its folder does not exist")
	}
	if err != nil {
		return &Error{Name: path, Cause: fmt.Errorf("not saved: %w", withoutPath(err))}
	}
	return nil
}

// withoutPath strips the name of a file from an error of the system, since our messages start with it.
func withoutPath(err error) error {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		return pathError.Err
	}
	if linkError, ok := errors.AsType[*os.LinkError](err); ok {
		return linkError.Err
	}
	return err
}
