package patterns

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"cellwire/engine"
	"cellwire/engine/analysis"
	"cellwire/patterns/internal/codec"
	"cellwire/patterns/safefile"
)

// newFileMode is that of a saved file, less the umask.
const newFileMode = 0o666

// Save writes a pattern to a file, compressed if its name ends in .gz. The
// file is afterwards the whole new one or, on any failure, the whole old one.
// A text grid that replaces the file it came from keeps its size line and symbols where it can.
func Save(ctx context.Context, path string, p Pattern, f Format) error {
	if err := p.Check(f); err != nil {
		return &Error{Name: path, Cause: err}
	}
	ownFile := path == p.Path
	p.destination = beside(path)
	if ownFile {
		p = p.keepingFormerRule()
	}
	write := func(w io.Writer) error { return Write(ctx, w, p, f) }
	if ownFile && f == p.Format {
		if styled := p.inOwnStyle(ctx); styled != nil {
			write = verbatim(styled)
		}
	}
	if strings.EqualFold(filepath.Ext(path), ".gz") || ownFile && p.compressed {
		write = gzipped(write)
	}
	return notSaved(path, safefile.Write(path, newFileMode, write))
}

func verbatim(text []byte) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := w.Write(text)
		return err
	}
}

func gzipped(write func(io.Writer) error) func(io.Writer) error {
	return func(w io.Writer) error {
		zipped := gzip.NewWriter(w)
		if err := write(zipped); err != nil {
			return err
		}
		return zipped.Close()
	}
}

// inOwnStyle gives the pattern as the file that it was read from would
// spell it, or nil where that would not read back as the same board.
func (p Pattern) inOwnStyle(ctx context.Context) []byte {
	if p.style == nil || !p.style.Holds(p.Board) {
		return nil
	}
	var styled bytes.Buffer
	if err := codec.Emit(ctx, &styled, p.content(), p.style.Write); err != nil {
		return nil
	}
	back, err := Read(ctx, p.Path, bytes.NewReader(styled.Bytes()), Options{Symbols: p.legend, Memory: p.memory})
	if err != nil || !back.isGrid() || !sameButForPosition(back.Board.(engine.Grid), p.Board.(engine.Grid)) {
		return nil
	}
	if p.anchors() > 0 && !slices.Equal(signalLines(back), signalLines(p)) {
		return nil
	}
	return styled.Bytes()
}

func signalLines(p Pattern) []string {
	p.Comments = nil
	return p.commentLines()
}

// KeepsLook is false if a Save would replace a home-made grid whose size line or symbols cannot express the board.
func (p Pattern) KeepsLook(ctx context.Context, path string, f Format) bool {
	return path != p.Path || f != p.Format || p.style == nil || p.style.Keeps(p.inOwnStyle(ctx))
}

func sameButForPosition(a, b engine.Grid) bool {
	boxA, boxB := codec.Box(a), codec.Box(b)
	if a.Rule() != b.Rule() || a.Shape().String() != b.Shape().String() || boxA.Size() != boxB.Size() {
		return false
	}
	moved, err := a.Translate(boxB.Min.Sub(boxA.Min))
	return err == nil && moved.SameCells(b)
}

// SaveWaveforms writes a check's waveforms as VCD, as safely as Save writes a pattern.
func SaveWaveforms(path string, table analysis.TruthTable) error {
	return notSaved(path, safefile.Write(path, newFileMode, table.WriteVCD))
}

func notSaved(path string, err error) error {
	if err == nil {
		return nil
	}
	if errors.Is(err, fs.ErrNotExist) {
		err = errors.New("its folder does not exist")
	}
	return &Error{Name: path, Cause: fmt.Errorf("not saved: %w", withoutPath(err))}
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
