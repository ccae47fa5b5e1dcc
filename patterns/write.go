package patterns

import (
	"context"
	"fmt"
	"io"

	"cellwire/engine"
	"cellwire/patterns/internal/codec"
	"cellwire/patterns/internal/golly"
)

// Write writes a pattern in a format.
func Write(ctx context.Context, w io.Writer, p Pattern, f Format) error {
	if err := p.Check(f); err != nil {
		return err
	}
	content := p.content()
	content.RuleText = p.ruleText(ctx)
	return codec.Emit(ctx, w, content, f.codec().Write)
}

func (p Pattern) content() codec.Content {
	return codec.Content{
		Board:    p.Board,
		Comments: p.commentLines(),
		Signals:  p.anchors(),
		Film:     p.film,
		Look:     codec.Look(p.look),
		Callouts: p.callouts(),
		Memory:   p.memory,
		Progress: p.progress,
	}
}

// Within returns the pattern with a limit on what Write and Save allocate for it, in place of engine.DefaultMemory.
// Past that, they fail with engine.ErrMemory; text, RLE, Life 1.06 and a graph's DOT never do.
// Progress, unless nil, hears now and then what part of their work or of Filmed's is done, from 0 to 1.
func (p Pattern) Within(memory int64, progress func(float64)) Pattern {
	p.memory = memory
	p.progress = progress
	return p
}

// FormatError says that a format cannot hold a pattern, and names one that can.
type FormatError struct {
	Cause   error
	Instead Format
}

func (e *FormatError) Error() string {
	return fmt.Sprintf("%v; save it as %s (%s) instead", e.Cause, e.Instead, e.Instead.Extension())
}

func (e *FormatError) Unwrap() error { return e.Cause }

// Check returns a *FormatError if the pattern cannot be written in a format.
func (p Pattern) Check(f Format) error {
	err := f.holds(p.Board)
	switch {
	case err == nil, f.IsPicture() && codec.Look(p.look).MayShrink():
		return nil
	case f == GIF && PNG.holds(p.Board) == nil:
		return &FormatError{Cause: err, Instead: PNG}
	}
	return &FormatError{Cause: err, Instead: p.roomyFormat()}
}

// Caveats says what Golly would misread of the pattern in a format that holds it.
func (p Pattern) Caveats(f Format) []Notice {
	grid, isGrid := p.Board.(engine.Grid)
	if !isGrid || f != RLE && f != Life106 || golly.IsInReach(grid) {
		return nil
	}
	const text = "Golly would misplace these cells, which lie beyond ±2^31; it reads them right as macrocell (.mc)"
	return []Notice{{Text: text}}
}

// holds says why a board cannot be written in the format, if it cannot.
func (f Format) holds(board engine.Board) error {
	c := f.codec()
	if c.Write == nil {
		return fmt.Errorf("cellwire does not write the %s format", f)
	}
	return c.Holds(board)
}

// roomyFormat is a format that holds all of the pattern.
func (p Pattern) roomyFormat() Format {
	switch {
	case !p.isGrid():
		return DOT
	case RLE.holds(p.Board) == nil:
		return RLE
	}
	return Macrocell
}

// FormatFor is the format to write the pattern in when none is asked for: by
// the path's extension or, for its own file or no path, its own format where that can hold it.
func (p Pattern) FormatFor(path string) Format {
	named := FormatOf(path)
	switch {
	case (path == "" || path == p.Path) && !p.Format.IsPicture() && p.Format.holds(p.Board) == nil:
		return p.Format
	case path == "":
		return p.roomyFormat()
	case named != "" && named != Text:
		return named
	case p.isGrid():
		return Text
	}
	return DOT
}
