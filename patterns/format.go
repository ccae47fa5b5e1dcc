package patterns

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"cellwire/engine"
)

// Format names a file format.
type Format string

// The formats that can be written.
const (
	Text      Format = "text"
	Cells     Format = "cells"
	RLE       Format = "rle"
	Macrocell Format = "mc"
	Life106   Format = "life106"
	DOT       Format = "dot"
	PNG       Format = "png"
	GIF       Format = "gif"
)

type format struct {
	name       Format
	extensions []string
	detect     func(*source) bool
	read       func(*source) error
	// holds says why the format cannot hold a pattern, if it cannot.
	holds func(Pattern) error
	write func(*output, Pattern)
}

// formats is in the order of detection.
func formats() []format {
	return []format{
		{Macrocell, []string{".mc"}, looksLikeMacrocell, readMacrocell, gridOnly(nil), writeMacrocell},
		{"mcell", []string{".mcl"}, looksLikeMCell, readMCell, nil, nil},
		{Life106, []string{".lif", ".life"}, looksLikeLife106, readLife106, gridOnly(life106Holds), writeLife106},
		// These three come early, since their comments and labels may look like anything.
		{DOT, []string{".dot", ".gv"}, looksLikeDOT, readDOT, dotHolds, writeDOT},
		{"json", []string{".json"}, looksLikeNodeLink, readNodeLink, nil, nil},
		{"graphml", []string{".graphml"}, looksLikeGraphML, readGraphML, nil, nil},
		{RLE, []string{".rle"}, looksLikeRLE, readRLE, gridOnly(rleHolds), writeRLE},
		{"life105", nil, looksLikeLife105, readLife105, nil, nil},
		{"apgcode", nil, looksLikeApgcode, readApgcode, nil, nil},
		{"adjlist", []string{".adjlist"}, looksLikeAdjacencyList, readAdjacencyList, nil, nil},
		{matrixFormat, nil, looksLikeMatrix, readMatrix, nil, nil},
		{"edgelist", []string{".edgelist", ".edges", ".csv", ".tsv"}, looksLikeEdgeList, readEdgeList, nil, nil},
		{Cells, []string{".cells"}, looksLikeCells, readCells, gridOnly(cellsHolds), writeCells},
		{Text, []string{".txt"}, func(*source) bool { return true }, readText, gridOnly(textHolds), writeText},
		{PNG, []string{".png"}, nil, nil, pictureHolds, writePNG},
		{GIF, []string{".gif"}, nil, nil, pictureHolds, writeGIF},
	}
}

// gridOnly adds to a format's check, which may be nil, that it holds no graph.
func gridOnly(holds func(Pattern) error) func(Pattern) error {
	return func(p Pattern) error {
		if !p.isGrid() {
			return errors.New("this format cannot hold a graph")
		} else if holds == nil {
			return nil
		}
		return holds(p)
	}
}

func (p Pattern) isGrid() bool {
	_, isGrid := p.Board.(engine.Grid)
	return isGrid
}

func (f Format) entry() format {
	for _, entry := range formats() {
		if entry.name == f {
			return entry
		}
	}
	return format{}
}

// ParseFormat checks the name of a format to read, or to write.
func ParseFormat(name string, toWrite bool) (Format, error) {
	var names []string
	for _, f := range formats() {
		if toWrite && f.write == nil || !toWrite && f.read == nil {
			continue
		}
		if strings.EqualFold(name, string(f.name)) || slices.Contains(f.extensions, "."+strings.ToLower(name)) {
			return f.name, nil
		}
		names = append(names, string(f.name))
	}
	return "", fmt.Errorf("the format %q is not one of %s", name, strings.Join(names, ", "))
}

// Extension is the usual one for the format, with its dot.
func (f Format) Extension() string {
	if extensions := f.entry().extensions; extensions != nil {
		return extensions[0]
	}
	return ""
}

func isCompressed(path string) bool { return strings.EqualFold(filepath.Ext(path), ".gz") }

// extension is a path's own, in lower case, looking past .gz.
func extension(path string) string {
	return filepath.Ext(strings.TrimSuffix(strings.ToLower(path), ".gz"))
}

// FormatOf is the format that a path's extension stands for, or "" if none does.
func FormatOf(path string) Format {
	for _, f := range formats() {
		if slices.Contains(f.extensions, extension(path)) {
			return f.name
		}
	}
	return ""
}

// FormatFor is the format to write the pattern in when none is asked for: by
// the path's extension or, for its own file or no path, its own format where that can hold it.
func (p Pattern) FormatFor(path string) Format {
	switch {
	case path == "" && p.Check(p.Format) == nil:
		return p.Format
	case path == "":
		return p.roomyFormat()
	case path == p.Path && p.Format.entry().write != nil && p.Check(p.Format) == nil:
		return p.Format
	case FormatOf(path) != "" && (FormatOf(path) != Text || p.isGrid()):
		return FormatOf(path)
	case !p.isGrid():
		return DOT
	}
	return Text
}

// roomyFormat is a format that holds all of the pattern.
func (p Pattern) roomyFormat() Format {
	if !p.isGrid() {
		return DOT
	}
	if rleHolds(p) != nil {
		return Macrocell
	}
	return RLE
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
	entry := f.entry()
	if entry.write == nil {
		return &FormatError{fmt.Errorf("cellwire does not write the %s format", f), p.roomyFormat()}
	}
	if err := entry.holds(p); err != nil {
		return &FormatError{err, p.roomyFormat()}
	}
	return nil
}

// Write writes a pattern in a format.
func Write(ctx context.Context, w io.Writer, p Pattern, f Format) error {
	if err := p.Check(f); err != nil {
		return err
	}
	return writeWith(ctx, w, func(out *output) { f.entry().write(out, p) })
}

func writeWith(ctx context.Context, w io.Writer, write func(*output)) error {
	limited := &limitedWriter{ctx: ctx, to: w}
	out := &output{bufio.NewWriterSize(limited, 1<<16), limited}
	write(out)
	return cmp.Or(limited.err, out.Flush())
}

// output remembers its first error, so that writers need not check each line.
type output struct {
	*bufio.Writer
	sink *limitedWriter
}

func (o *output) failed() bool { return o.sink.err != nil }

func (o *output) fail(err error) { o.sink.err = cmp.Or(o.sink.err, err) }

func (o *output) put(text []byte) { _, _ = o.Write(text) }

func (o *output) printf(format string, args ...any) { _, _ = fmt.Fprintf(o, format, args...) }

var errOutputTooLarge = errors.New("the file would pass the limit of 256 MiB that cellwire can open again; a grid may fit as macrocell (.mc)")

type limitedWriter struct {
	ctx     context.Context
	to      io.Writer
	written int
	err     error
}

func (w *limitedWriter) Write(data []byte) (n int, err error) {
	if w.err != nil {
		return 0, w.err
	}
	if w.written += len(data); w.written > maxInput {
		w.err = errOutputTooLarge
	} else if w.err = w.ctx.Err(); w.err == nil {
		n, w.err = w.to.Write(data)
	}
	return n, w.err
}
