// Package patterns reads and writes boards as files.
//
// Files, standard input, pasted text and the library all enter through one
// table of formats, which detects each by its content.
package patterns

import (
	"fmt"
	"strings"

	"cellwire/engine"
	"cellwire/engine/analysis"
	"cellwire/patterns/internal/codec"
	"cellwire/patterns/internal/source"
)

// Pattern is a board and what its file says about it.
type Pattern struct {
	Board engine.Board
	// Comments holds a line each, without its marker. A name and an author
	// are the comments "Name: …" and "Author: …".
	Comments []string
	// Signals holds a circuit's inputs and probes. Its clock, sends and expectations are among the comments.
	Signals []analysis.Signal
	// Marks holds its labels and bookmarks.
	Marks []Mark
	// Format is the one that the pattern was read from.
	Format Format
	// Path is the file that it was read from, if any.
	Path string
	// Notes say how an ambiguous input was read, each with its remedy if it has one.
	Notes []Notice
	// Notices holds the texts of the Notes.
	Notices []string

	// faults holds, by comment, why a directive makes no sense.
	faults map[string]*Error
	// film holds the frames of a GIF, and look is what Drawn was given.
	film codec.Film
	look Look
	// memory and progress are what Within was given.
	memory   int64
	progress func(float64)
	// The file at Path keeps these when it is saved over.
	style      codec.Style
	compressed bool
	symbols    []Symbol
	// legend is the one that the file was opened with, or nil.
	legend Legend
	// borrowed is set for what came out of a zip file, a rule file or a picture, which a save must not replace.
	borrowed bool
	embedded embeddedRule
	// destination is the folder that the pattern is being saved in, if it is.
	destination []source.Place
}

// Name is what the first comment of that kind says, or "".
func (p Pattern) Name() string { return p.labelled("Name:") }

// Author is what the first comment of that kind says, or "".
func (p Pattern) Author() string { return p.labelled("Author:") }

func (p Pattern) labelled(label string) string {
	for _, comment := range p.Comments {
		if value, found := strings.CutPrefix(strings.TrimSpace(comment), label); found {
			return strings.TrimSpace(value)
		}
	}
	return ""
}

func (p Pattern) isGrid() bool {
	_, isGrid := p.Board.(engine.Grid)
	return isGrid
}

// Error is a fault in an input. Line and Column count from 1, and are 0 where they do not apply.
type Error struct {
	Name         string
	Line, Column int
	Cause        error
}

func (e *Error) Error() string {
	place := e.Name
	for _, number := range []int{e.Line, e.Column} {
		if number > 0 {
			place += fmt.Sprintf(":%d", number)
		}
	}
	return Printable(strings.TrimLeft(place+": ", ": ") + e.Cause.Error())
}

func (e *Error) Unwrap() error { return e.Cause }

// Printable makes text safe for a terminal and for one line of a file, by
// spelling out control characters and bytes that are not UTF-8.
func Printable(text string) string { return source.Printable(text) }
