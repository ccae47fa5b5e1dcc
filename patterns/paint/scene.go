// Package paint paints a board, with layers and shapes over it, as a picture of few colours.
// The editor sends such pictures to the terminal, and the picture formats write them.
package paint

import (
	"image"
	"image/color"

	"cellwire/engine"
	"cellwire/engine/graph"
)

// Scene is what a picture shows.
type Scene struct {
	// Board is a grid, or a graph that has a Layout.
	Board  engine.Board
	Layout Layout
	View   View
	// Colours holds one for each state, the background first.
	Colours []color.RGBA
	// Lines is the colour of a graph's edges, or of dots between a grid's cells. A grid may do without.
	Lines color.RGBA
	// DimsWire lets wire recede and electrons shine where a grid's cells are too small for their hue to tell.
	DimsWire bool

	Colouring Colouring
	// Past holds the boards that were shown before, the latest first, for a Colouring that goes by them.
	Past []engine.Board

	Layers []Layer
	Shapes []Shape
}

// Layer is a second grid, in one colour.
type Layer struct {
	Grid   engine.Grid
	Colour color.RGBA
	// Over is the colour on a cell of the board. If it is zero, the board hides the layer.
	Over color.RGBA
	// Without is a state that is left out, besides the empty one.
	Without engine.State
}

// Shape is a polygon, a line or a mask.
type Shape struct {
	// Corners are in pixels.
	Corners []graph.Point
	Colour  color.RGBA
	// Width is that of a line from corner to corner, and Dash the length of its dashes. Without a width, it is filled.
	Width, Dash float64
	// Mask, unless nil, takes the place of the corners.
	Mask *image.Alpha
	// Under keeps it off the cells.
	Under bool
}

// Closed is a line along some corners and back to the first.
func Closed(corners []graph.Point) []graph.Point {
	if len(corners) == 0 {
		return nil
	}
	return append(corners[:len(corners):len(corners)], corners[0])
}

// Corners gives those of a rectangle, clockwise from the top left.
func Corners(r image.Rectangle) []graph.Point {
	return []graph.Point{
		pointAt(r.Min), pointAt(image.Pt(r.Max.X, r.Min.Y)), pointAt(r.Max), pointAt(image.Pt(r.Min.X, r.Max.Y)),
	}
}

func pointAt(p image.Point) graph.Point { return graph.Point{X: float64(p.X), Y: float64(p.Y)} }

// Pin is the sign of a signal around the middle of its cell: a triangle for an input, and a diamond for a probe.
// It lies under the cells, so that an electron on it shows.
func Pin(middle graph.Point, cellSide float64, isInput bool, colour color.RGBA) Shape {
	const leastReach = 5
	offsets := []graph.Point{{X: -1.15}, {Y: -1.15}, {X: 1.15}, {Y: 1.15}}
	if isInput {
		offsets = []graph.Point{{X: -0.75, Y: -1.15}, {X: 1.25}, {X: -0.75, Y: 1.15}}
	}
	pin := Shape{Colour: colour, Under: true}
	for _, offset := range offsets {
		pin.Corners = append(pin.Corners, middle.Add(offset.Mul(max(leastReach, cellSide))))
	}
	return pin
}
