// Package rule holds the families of rules, their notations and their names.
//
// A family is one file, with a Definition and a function that parses it, and one row of the table families.
package rule

import (
	"image"
	"sync/atomic"

	"cellwire/engine/internal/kernel"
	"cellwire/engine/internal/ranged"
)

// Definition is one rule of a family. Equal rules have equal definitions.
type Definition interface {
	// String is the rule's notation, which Parse reads back, or the name of its file.
	String() string
	// States is the same pointer for all rules whose states mean the same.
	States() *States
	Traits() Traits
	// Neighbourhood lists the offsets of a cell's neighbours on a grid, in reading order. It must not be changed.
	Neighbourhood() []image.Point
	// Next takes a state that the rule has, and how many of so many neighbours are in state 1.
	// Where their places matter, they are the first ones and the rest are empty.
	Next(state uint8, live, neighbours int) uint8
	// Keeps reports whether a pattern that is turned or mirrored so runs as it did.
	Keeps(Symmetry) bool
	// compile is for a rule that runs on a grid.
	compile() Program
}

// Family is a kind of rule, by the name that its users know.
type Family string

// The families.
const (
	TwoStateFamily     Family = "two-state"
	WireWorldFamily    Family = "WireWorld"
	GenerationsFamily  Family = "Generations"
	HistoryFamily      Family = "History"
	SuperFamily        Family = "Super"
	InvestigatorFamily Family = "Investigator"
	RangedFamily       Family = "Larger than Life"
	FileFamily         Family = "rule file"
)

// Traits is what a rule is like. They are cheap to ask for.
type Traits struct {
	Family Family
	// Hexagonal is set where a cell's neighbours leave out north-east and south-west, and so lie as on a honeycomb.
	Hexagonal bool
	// Reach is the furthest that a neighbour lies along either axis.
	Reach int
	// Alternates is set where even and odd generations step differently.
	Alternates bool
	// InPercent is set where the share of live neighbours counts, and not their number.
	InPercent bool
	// NotOnGrid and NotOnGraph say why the rule does not run there, or are nil.
	NotOnGrid, NotOnGraph error
}

// Program is what steps a grid: Ranged, or else Kernel.
type Program struct {
	Kernel *kernel.Kernel
	Ranged *ranged.Program
}

// Rule holds a Definition, and compares with ==. The zero value is B/S.
type Rule struct{ definition Definition }

// zero is what the zero Rule stands for.
var zero Definition = lifeLike{}

// from takes only definitions that == can compare without a panic.
func from(definition Definition) Rule {
	if definition == zero {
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

type compiled struct {
	rule    Rule
	program Program
}

// lastCompiled serves the many short simulations that an editor or a census starts under one rule.
var lastCompiled atomic.Pointer[compiled]

// Program is for a rule that runs on a grid.
func (r Rule) Program() Program {
	last := lastCompiled.Load()
	if last == nil || last.rule != r {
		last = &compiled{rule: r, program: r.Definition().compile()}
		lastCompiled.Store(last)
	}
	return last.program
}

// Base is the two-state rule under History, Super or Investigator. Any other rule is its own.
func (r Rule) Base() Rule {
	if m, ok := r.definition.(marked); ok {
		return from(m.base)
	}
	return r
}
