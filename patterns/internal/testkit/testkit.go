// Package testkit holds what the tests of all the formats share. It goes through package patterns,
// so that a format is tested with the detection that stands before it.
package testkit

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"image"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"

	"cellwire/engine"
	"cellwire/engine/graph"
	"cellwire/patterns"
	"cellwire/patterns/internal/codec"
)

// What Sketch and Outline give for some small boards.
const (
	BoundedGlider  = "B3/S23 bounded (0,0) .o../..o./ooo."
	InfiniteGlider = "B3/S23 infinite (0,0) .o./..o/ooo"
	Path012        = "B3/S23 | 0=0 1 | 1=0 0 2 | 2=0 1"
	PathABC        = "B3/S23 | a=0 b | b=0 a c | c=0 b"
)

// Must panics on an error.
func Must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// Try reads a text as a file of some name.
func Try(t testing.TB, name, text string) (patterns.Pattern, error) {
	return patterns.Read(t.Context(), name, strings.NewReader(text), patterns.Options{})
}

// Read reads a text that must be a pattern.
func Read(t testing.TB, text string) patterns.Pattern {
	t.Helper()
	p, err := Try(t, "x", text)
	if err != nil {
		t.Fatalf("%q: %v", text, err)
	}
	return p
}

// Open opens a file or a built-in pattern.
func Open(t testing.TB, name string) patterns.Pattern {
	t.Helper()
	p, err := patterns.Open(t.Context(), name, patterns.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// Refused checks that each text, as a file named f, fails with a message that holds what is wanted of it.
func Refused(t *testing.T, wanted map[string]string) {
	t.Helper()
	for text, want := range wanted {
		if _, err := Try(t, "f", text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.50q: got %v, want %s", text, err, want)
		}
	}
}

// Written gives a pattern in a format that must hold it.
func Written(t testing.TB, p patterns.Pattern, f patterns.Format) string {
	t.Helper()
	var out bytes.Buffer
	if err := patterns.Write(t.Context(), &out, p, f); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

// Sketch gives a grid in one line: its rule, its board, where its box starts, and the rows of that box.
func Sketch(board engine.Board) string {
	grid := board.(engine.Grid)
	area := codec.Box(grid)
	symbols := ".ht*"
	if codec.TwoStates(grid.Rule()) {
		symbols = ".o"
	}
	rows := make([]string, area.Dy())
	for y := range rows {
		for x := range area.Dx() {
			state := grid.At(area.Min.Add(image.Pt(x, y)))
			rows[y] += string(symbols[state])
		}
	}
	return fmt.Sprintf("%v %v %v %s", grid.Rule(), grid.Topology(), area.Min, strings.Join(rows, "/"))
}

// Outline gives a graph in one line: its rule, and each node with its state and the nodes that it sees.
func Outline(board engine.Board) string {
	g := board.(graph.Graph)
	text := g.Rule().String()
	for i, node := range g.Structure().Nodes {
		text += fmt.Sprintf(" | %s=%d", node.Name, g.At(i))
		for j, other := range g.Structure().Nodes {
			if g.Sees(i, j) {
				text += " " + other.Name
			}
		}
	}
	return text
}

// Tight moves a grid's cells to (0,0) on the plane.
func Tight(board engine.Board) engine.Grid {
	grid := Must(board.(engine.Grid).WithTopology(engine.Infinite, image.Rectangle{}))
	return Must(grid.Translate(image.Point{}.Sub(grid.Bounds().Min)))
}

// Zipped gives a text gzipped.
func Zipped(text string) string {
	var out bytes.Buffer
	w := gzip.NewWriter(&out)
	Must(w.Write([]byte(text)))
	if err := w.Close(); err != nil {
		panic(err)
	}
	return out.String()
}

// Habits are what editors and systems do to a text without changing its meaning.
var Habits = map[string]func(string) string{
	"as it is":          func(s string) string { return s },
	"CRLF":              func(s string) string { return strings.ReplaceAll(s, "\n", "\r\n") },
	"CR":                func(s string) string { return strings.ReplaceAll(s, "\n", "\r") },
	"byte order mark":   func(s string) string { return "\ufeff" + s },
	"no last newline":   func(s string) string { return strings.TrimSuffix(s, "\n") },
	"trailing spaces":   func(s string) string { return strings.ReplaceAll(s, "\n", "  \n") },
	"blank lines":       func(s string) string { return "\n \n" + s + "\n\n" },
	"indent":            func(s string) string { return "    " + strings.ReplaceAll(s, "\n", "\n    ") },
	"tab indent":        func(s string) string { return "\t" + strings.ReplaceAll(s, "\n", "\n\t") },
	"end-of-file ^Z":    func(s string) string { return s + "\x1a" },
	"UTF-16":            encodedAs(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)),
	"big-endian UTF-16": encodedAs(unicode.UTF16(unicode.BigEndian, unicode.UseBOM)),
	"UTF-32":            encodedAs(utf32.UTF32(utf32.LittleEndian, utf32.UseBOM)),
	"big-endian UTF-32": encodedAs(utf32.UTF32(utf32.BigEndian, utf32.UseBOM)),
}

func encodedAs(e encoding.Encoding) func(string) string {
	return func(s string) string { return Must(e.NewEncoder().String(s)) }
}

// RefusedWithoutAMark checks that a text in UTF-16 without a byte order mark is refused for that, and not misread.
func RefusedWithoutAMark(t *testing.T, name, text string) {
	t.Helper()
	for _, order := range []unicode.Endianness{unicode.LittleEndian, unicode.BigEndian} {
		encode := encodedAs(unicode.UTF16(order, unicode.IgnoreBOM))
		_, err := Try(t, name, encode(text))
		if err == nil || !strings.Contains(err.Error(), "UTF-16 without a byte order mark") {
			t.Errorf("%q without a mark: got %v", text, err)
		}
	}
}
