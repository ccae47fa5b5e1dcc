// Package codec says what a file format gives to the table in package patterns, and what it gets.
package codec

import (
	"errors"
	"image"

	"cellwire/engine"
	"cellwire/patterns/internal/legend"
	"cellwire/patterns/internal/source"
)

// Codec is a file format. One that is read has Detect and Read; one that is written has Holds and Write.
type Codec struct {
	Name string
	// Endings have their dots. The usual one comes first.
	Endings []string

	Detect func(*source.Source) bool
	// Read leaves its comments and notices with the source.
	Read func(*source.Source) (Reading, error)

	// Holds says why the format cannot hold a board, if it cannot.
	Holds func(engine.Board) error
	// Write gets only a board that the format holds.
	Write func(*Output, Content) error
}

// Reading is what a reader finds.
type Reading struct {
	Board engine.Board
	// Origin is the cell that signals count from, where that is not the top left of the grid's Box.
	Origin *image.Point
	// Format is the name of another format, if the input turned out to be in that.
	Format string
	// Style is set if the file has a look of its own.
	Style Style
	// Symbols holds those of a home-made file.
	Symbols []legend.Use
}

// Style writes a board in the look of the file that it was read from.
type Style interface {
	// Keeps tells whether what was written, or nil if nothing could be, still suits the program that made the file.
	Keeps(written []byte) bool
	Holds(engine.Board) bool
	Write(*Output, Content) error
}

// Content is what a writer writes.
type Content struct {
	Board engine.Board
	// Comments holds a line each, without its marker.
	Comments []string
	// Signals is how many of the comments declare a circuit's inputs and probes, or marks.
	Signals int
	// RuleText is a rule file to write along, or "".
	RuleText string
	// Film, Look and Callouts are for pictures. Without frames, an animation shows the board.
	Film     Film
	Look     Look
	Callouts []Callout
	// Memory limits what the writer allocates, in bytes; zero means engine.DefaultMemory.
	Memory int64
	// Progress, if set, hears now and then what part has been written.
	Progress func(float64)
}

// Grid is the board, for a format that holds only grids.
func (c Content) Grid() engine.Grid { return c.Board.(engine.Grid) }

// Grids makes the Holds of a format that takes any grid that passes some checks, and no graph.
func Grids(checks ...func(engine.Grid) error) func(engine.Board) error {
	return func(board engine.Board) error {
		grid, isGrid := board.(engine.Grid)
		if !isGrid {
			return errors.New("this format cannot hold a graph")
		}
		for _, check := range checks {
			if err := check(grid); err != nil {
				return err
			}
		}
		return nil
	}
}

// Box is the rectangle that a file covers: the board, or the cells' tight box where that has no end.
func Box(grid engine.Grid) image.Rectangle {
	if grid.Shape().IsFinite() {
		return grid.Area()
	}
	return Ends(grid.Shape(), grid.Bounds())
}

// Ends gives a box the ends that a board has.
func Ends(shape engine.Shape, box image.Rectangle) image.Rectangle {
	endlessX, endlessY := shape.Endless()
	area := shape.Area()
	if !endlessX {
		box.Min.X, box.Max.X = area.Min.X, area.Max.X
	}
	if !endlessY {
		box.Min.Y, box.Max.Y = area.Min.Y, area.Max.Y
	}
	return box
}

// PartAbove is the part of a box that lies above a row.
func PartAbove(box image.Rectangle, y int) float64 { return float64(y-box.Min.Y) / float64(box.Dy()) }

// MaxCells limits the formats that spend room on every cell, live or not.
const MaxCells = 100_000_000

// Cells counts the cells of an area, which may be more than an int holds.
func Cells(area image.Rectangle) float64 { return float64(area.Dx()) * float64(area.Dy()) }

// TwoStates reports whether a rule's cells are only dead or alive.
func TwoStates(rule engine.Rule) bool { return rule.States() == 2 }
