// Package rule holds the families of rules, their notations and their names.
//
// A family is one file, with a Definition and a function that parses it, and one row of the table families.
package rule

import (
	"image"
	"image/color"

	"cellwire/engine/internal/kernel"
)

// Definition is one rule of a family. Equal rules have equal definitions.
type Definition interface {
	// String is the rule's notation, which Parse reads back.
	String() string
	// States is the same pointer for all rules whose states mean the same.
	States() *States
	// Neighbourhood lists the offsets of a cell's neighbours on a grid, in reading order. It must not be changed.
	Neighbourhood() []image.Point
	// Next takes a state that the rule has, and the number of neighbours in state 1.
	Next(state uint8, neighbours int) uint8
	// Kernel is what steps a grid. The error says why the rule runs only on graphs.
	Kernel() (kernel.Rule, error)
}

// Rule holds a Definition, and compares with ==. The zero value is B/S.
type Rule struct{ definition Definition }

// zero is what the zero Rule stands for.
var zero Definition = lifeLike{}

// from takes only definitions that == can compare without a panic. A large one can wrap a unique.Handle.
func from[D interface {
	comparable
	Definition
}](definition D) Rule {
	if Definition(definition) == zero {
		return Rule{}
	}
	return Rule{definition: definition}
}

// Definition is never nil.
func (r Rule) Definition() Definition {
	if r.definition == nil {
		return zero
	}
	return r.definition
}

// States describes the states of a rule.
type States struct {
	// Looks is indexed by state. State 0 is empty space.
	Looks []Look
	// Ink is the state that a drawing is made of. It need not be the highest.
	Ink uint8
}

// Look is how a state is shown.
type Look struct {
	Name   string
	Colour color.RGBA
}

// Admit gives a state that the rule has unchanged, and Ink for any other.
func (s *States) Admit(state uint8) uint8 {
	if int(state) < len(s.Looks) {
		return state
	}
	return s.Ink
}

// background is the colour of state 0.
var background = opaque(0x14, 0x16, 0x1b)

func opaque(red, green, blue uint8) color.RGBA { return color.RGBA{R: red, G: green, B: blue, A: 0xff} }

// moore is the eight cells that touch a cell.
var moore = []image.Point{
	{-1, -1}, {0, -1}, {1, -1},
	{-1, 0}, {1, 0},
	{-1, 1}, {0, 1}, {1, 1},
}
