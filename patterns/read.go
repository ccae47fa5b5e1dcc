package patterns

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"cellwire/patterns/internal/codec"
	"cellwire/patterns/internal/source"
)

// Read reads a pattern in any format. The name is for messages, and its
// extension settles what the content leaves open. Of the options, Rule only
// settles an ambiguous grid here; Open applies them all.
func Read(ctx context.Context, name string, r io.Reader, options Options) (Pattern, error) {
	p, err := read(ctx, name, r, options)
	if err == nil {
		return p, nil
	}
	if ctx.Err() != nil {
		return Pattern{}, ctx.Err()
	}
	if _, isNamed := errors.AsType[*Error](err); isNamed {
		return Pattern{}, err
	}
	if placed, ok := errors.AsType[*source.Error](err); ok {
		return Pattern{}, &Error{Name: name, Line: placed.Line, Column: placed.Column, Cause: placed.Cause}
	}
	return Pattern{}, &Error{Name: name, Cause: withoutPath(err)}
}

func read(ctx context.Context, name string, r io.Reader, options Options) (Pattern, error) {
	s, err := source.Load(ctx, name, r, options.forReaders())
	if err != nil {
		return Pattern{}, err
	}
	if s.Archive != nil {
		return readArchive(ctx, name, s.Archive, options)
	}
	reading, err := parse(s)
	// A reader that was stopped saw fewer lines, so neither its board nor its fault is true.
	if err := cmp.Or(s.Stopped(), err); err != nil {
		return Pattern{}, err
	}
	p := Pattern{
		Board:      reading.Board,
		Comments:   s.Comments,
		Format:     Format(reading.Format),
		style:      reading.Style,
		compressed: s.Compressed,
		borrowed:   Format(reading.Format) == ruleFormat || s.Picture != nil,
		symbols:    exportSymbols(reading.Symbols),
		legend:     options.Symbols,
	}
	rule, text := p.Board.Rule(), strings.TrimSpace(s.RuleText)
	if text != "" && rule.Source() != "" && p.Format != ruleFormat {
		p.embedded = embeddedRule{rule: rule, text: text, pinned: text != strings.TrimSpace(rule.Source())}
	}
	p.takeSignals(name, s, reading.Origin)
	for _, notice := range s.Notices {
		p.addNotice(Notice{Text: notice.Text, Remedy: exportRemedy(notice.Remedy), Lossy: notice.Lossy})
	}
	return p, s.Stopped()
}

var startsAsSVG = source.Regexp(`^\s*(<[?!][^>]*>\s*)*<svg[\s>]`)

const longestProlog = 1000

func parse(s *source.Source) (codec.Reading, error) {
	if s.Picture == nil && len(bytes.TrimSpace(s.Text)) == 0 {
		return codec.Reading{}, errors.New("not a pattern: it is empty")
	}
	if startsAsSVG().Match(s.Text[:min(len(s.Text), longestProlog)]) {
		return codec.Reading{}, errors.New("it is an SVG drawing, which cannot be read back; a PNG of a grid can")
	}
	if err := s.RefuseConflict(); err != nil {
		return codec.Reading{}, err
	}
	c := codecFor(s)
	if c.Read == nil {
		return codec.Reading{}, fmt.Errorf("cellwire does not read the %s format", s.Options.Format)
	}
	if s.Picture != nil && !Format(c.Name).IsPicture() {
		return codec.Reading{}, fmt.Errorf("it is a picture, and not in the %s format", c.Name)
	}
	reading, err := c.Read(s)
	if err != nil {
		return codec.Reading{}, withSymbols(s, err)
	}
	reading.Format = cmp.Or(reading.Format, c.Name)
	if s.Options.Symbols != nil && reading.Symbols == nil {
		s.Notice("the symbols given are not used, since this is read in the %s format", reading.Format)
	}
	return reading, nil
}

// codecFor is the one that was asked for, or else the first that claims the input.
func codecFor(s *source.Source) codec.Codec {
	if asked := Format(s.Options.Format); asked != "" {
		return asked.codec()
	}
	for _, c := range codecs {
		if Format(c.Name).IsPicture() == (s.Picture != nil) && c.Detect(s) {
			return c
		}
	}
	return codec.Codec{}
}
