// Package source holds an input on its way to a pattern: its text and lines,
// the comments and notices that a reader gathers, and the places of its faults.
package source

import (
	"cmp"
	"context"
	"io"
	"path/filepath"
	"regexp"
	"strings"
	"sync"

	"cellwire/engine"
)

// Options are what the user has said about an input.
type Options struct {
	// Rule, if set, settles an input that could be of either family.
	Rule *engine.Rule
	// BoardGiven is set if the input's own board is going to be replaced.
	BoardGiven bool
	// KeepHistory opens LifeHistory as it is, and not as Life.
	KeepHistory bool
	// Near holds the places beside the input, where its rule file may be.
	Near []Place
	// Format is the one that was asked for, or "".
	Format string
	// Symbols, unless nil, holds by state the symbols of a home-made file that stand for it.
	Symbols [][]string
	// Memory is the limit in bytes; zero means engine.DefaultMemory.
	Memory int64
	// Progress, if set, hears what part of the text has been read.
	Progress func(float64)
}

// Source is one input.
type Source struct {
	// Text is UTF-8, with LF line ends.
	Text []byte
	// Ending is that of the input's name, as the function Ending gives it.
	Ending  string
	Options Options

	// LineEnd is the file's own, and ByteOrderMark its UTF-8 mark if it had one.
	LineEnd, ByteOrderMark string
	Compressed             bool

	// Archive holds a zip file, and Picture a PNG or a GIF. Those have no Text.
	Archive, Picture []byte
	// RuleText is a rule file that came inside the input.
	RuleText string

	Comments []string
	Notices  []Notice

	// undecoded holds a text that may declare its own encoding, and spaced one that has unusual spaces.
	undecoded, spaced []byte

	ctx      context.Context
	reported int
	stopped  error
	// limit and spent are bytes of memory.
	limit, spent int64
}

// Load reads all of an input, and undoes what editors and systems did to it.
func Load(ctx context.Context, name string, r io.Reader, options Options) (*Source, error) {
	options.Memory = cmp.Or(options.Memory, engine.DefaultMemory())
	s := &Source{Ending: Ending(name), Options: options, ctx: ctx, limit: Limit(options.Memory)}
	data, err := s.readInput(r)
	if err != nil {
		return nil, err
	}
	if isZip(data) {
		s.Archive = data
		return s, nil
	}
	s.Compressed = isGzip(data)
	if s.Compressed {
		data, err = s.gunzip(data)
		if err != nil {
			return nil, err
		}
	}
	if isPicture(data) {
		s.Picture = data
		return s, nil
	}
	s.keepDeclaring(data)
	text, err := s.toUTF8(data)
	if err != nil {
		return nil, err
	}
	s.normalise(text)
	return s, nil
}

// Ending is a path's extension, in lower case, looking past .gz.
func Ending(path string) string {
	return filepath.Ext(strings.TrimSuffix(strings.ToLower(path), ".gz"))
}

// Stride is how many bytes are read between two reports of progress, or two looks at the context.
const Stride = 1 << 16

// Proceed reports progress now and then. It fails once reading has stopped.
func (s *Source) Proceed(offset int) error {
	if offset < s.reported || offset-s.reported > Stride {
		s.report(offset)
	}
	return s.stopped
}

func (s *Source) report(offset int) {
	s.reported = offset
	s.stop(s.ctx.Err())
	if s.Options.Progress != nil {
		s.Options.Progress(float64(offset) / float64(len(s.Text)+len(s.Picture)))
	}
}

// Poll is Proceed without the report, for a pass that only looks ahead.
func (s *Source) Poll() error {
	s.stop(s.ctx.Err())
	return s.stopped
}

// Stopped is the reason why the lines ended early, if they did: the context's error, or engine.ErrMemory.
func (s *Source) Stopped() error { return s.stopped }

// stop keeps the first reason that is not nil.
func (s *Source) stop(reason error) {
	if s.stopped == nil {
		s.stopped = reason
	}
}

// Context is that of the reading.
func (s *Source) Context() context.Context { return s.ctx }

// Regexp compiles an expression at its first use, which keeps that out of the program's start.
func Regexp(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}
