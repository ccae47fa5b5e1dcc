package patterns

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"iter"
	"slices"
	"unicode/utf8"

	"cellwire/engine"
)

// source is an input on its way to a pattern.
type source struct {
	ctx     context.Context
	name    string
	text    []byte // UTF-8, with LF line ends
	options Options
	// lineEnd is the file's own, and byteOrderMark its UTF-8 mark if it had one.
	lineEnd, byteOrderMark string

	pattern Pattern
	// origin is the cell that directives count from, where that is not the top left of the board or its cells.
	origin   *image.Point
	reported int
	err      error
}

// Read reads a pattern in any format. The name is for messages, and its
// extension settles what the content leaves open. Of the options, Rule only
// settles an ambiguous grid here; Open applies them all.
func Read(ctx context.Context, name string, r io.Reader, options Options) (Pattern, error) {
	s := &source{ctx: ctx, name: name, options: options}
	err := s.load(r)
	if err == nil {
		err = s.parse()
	}
	var placed *Error
	switch {
	case err == nil:
		if grid, isGrid := s.pattern.Board.(engine.Grid); isGrid {
			s.takeSignals(grid)
		}
		return s.pattern, nil
	case ctx.Err() != nil:
		return Pattern{}, ctx.Err()
	case errors.As(err, &placed):
		return Pattern{}, err
	}
	return Pattern{}, &Error{Name: name, Cause: err}
}

func (s *source) parse() error {
	if len(bytes.TrimSpace(s.text)) == 0 {
		return errors.New("not a pattern: it is empty")
	}
	for _, f := range formats() {
		if f.read != nil && (f.name == s.options.From || s.options.From == "" && f.detect(s)) {
			s.pattern.Format = f.name
			if err := f.read(s); err != nil {
				return explainForeign(s, err)
			}
			return nil
		}
	}
	return fmt.Errorf("cellwire does not read the %s format", s.options.From)
}

// proceed reports progress now and then, and is false once reading is cancelled.
func (s *source) proceed(offset int) bool {
	if offset < s.reported || offset-s.reported > 1<<16 {
		s.reported, s.err = offset, s.ctx.Err()
		if s.options.Progress != nil {
			s.options.Progress(float64(offset) / float64(len(s.text)))
		}
	}
	return s.err == nil
}

// line is a line without its end, and where it starts in the source.
type line struct {
	text   []byte
	offset int
}

func (l line) trimmed() line {
	text := bytes.TrimLeft(l.text, " \t")
	return line{bytes.TrimRight(text, " \t"), l.offset + len(l.text) - len(text)}
}

func (l line) from(n int) line { return line{l.text[n:], l.offset + n} }

func (l line) startsWith(prefix string) bool {
	return len(l.text) >= len(prefix) && bytes.EqualFold(l.text[:len(prefix)], []byte(prefix))
}

// linesIn yields the lines between two offsets. It stops early when reading is cancelled.
func (s *source) linesIn(start, end int) iter.Seq[line] {
	return func(yield func(line) bool) {
		for start < end && s.err == nil {
			length := bytes.IndexByte(s.text[start:end], '\n')
			if length < 0 {
				length = end - start
			}
			if !yield(line{s.text[start : start+length], start}) {
				return
			}
			if next := start + length + 1; next>>16 != start>>16 {
				s.err = s.ctx.Err()
			}
			start += length + 1
		}
	}
}

func (s *source) lines() iter.Seq[line] { return s.linesIn(0, len(s.text)) }

// filledLines yields the lines that are not blank, trimmed.
func (s *source) filledLines() iter.Seq[line] {
	return func(yield func(line) bool) {
		for l := range s.lines() {
			if l = l.trimmed(); len(l.text) > 0 && !yield(l) {
				return
			}
		}
	}
}

func (s *source) firstLine() line {
	for l := range s.filledLines() {
		return l
	}
	return line{}
}

func (s *source) lineStart(offset int) int { return bytes.LastIndexByte(s.text[:offset], '\n') + 1 }

func (s *source) lineEndAt(offset int) int {
	if length := bytes.IndexByte(s.text[offset:], '\n'); length >= 0 {
		return offset + length
	}
	return len(s.text)
}

// errorAt places a fault at an offset.
func (s *source) errorAt(offset int, format string, args ...any) *Error {
	return &Error{
		Name:   s.name,
		Line:   1 + bytes.Count(s.text[:offset], []byte("\n")),
		Column: 1 + utf8.RuneCount(s.text[s.lineStart(offset):offset]),
		Cause:  fmt.Errorf(format, args...),
	}
}

func (s *source) symbolAt(offset int) rune {
	symbol, _ := utf8.DecodeRune(s.text[offset:])
	return symbol
}

func (s *source) notice(format string, args ...any) { s.advise(Remedy{}, format, args...) }

func (s *source) advise(remedy Remedy, format string, args ...any) {
	const most = 20
	if notice := Printable(fmt.Sprintf(format, args...)); len(s.pattern.Notices) < most && !slices.Contains(s.pattern.Notices, notice) {
		s.pattern.addNotice(Notice{notice, remedy})
	}
}

func (s *source) builder() *engine.Builder { return &engine.Builder{Memory: s.options.Memory} }
