// Package engine holds rules, boards and time. It knows no files and no terminal.
//
// A board is an immutable value. Editing or advancing one gives another, and
// the two share what is unchanged. Any goroutine may read or edit any board.
package engine

import (
	"context"
	"errors"
	"image"
	"math/big"

	"cellwire/engine/internal/shape"
	"cellwire/engine/internal/tree"
)

// State is the state of one cell, numbered as in Golly.
type State uint8

// A Life-like rule has the states Empty and Alive; WireWorld has Empty, Head, Tail and Wire.
const (
	Empty State = 0
	Alive State = 1
	Head  State = 1
	Tail  State = 2
	Wire  State = 3
)

const (
	// Limit is the largest generation, and the largest coordinate of either sign.
	Limit = tree.Reach
	// MaxSide is the longest side of a finite board.
	MaxSide = shape.MaxSide
)

var (
	// ErrRange means that a coordinate or a generation would pass Limit.
	ErrRange = errors.New("past the limit of ±2^60 for coordinates and generations")
	// ErrMemory means that a pattern does not fit in the memory that it was given.
	ErrMemory = errors.New("the pattern does not fit in the memory limit")
)

// Board is what grids and graphs have in common.
type Board interface {
	Rule() Rule
	Generation() int64
	Census() Census
	// Convert returns the board under another rule, each cell that is in a
	// state s other than Empty now in the state states[s]. Higher states become what WithRule makes them.
	Convert(rule Rule, states [4]State) (Board, error)
	// Start returns a simulation that begins at this board.
	Start(Options) Simulation
}

// Simulation is a board in motion. One goroutine at a time may use it.
type Simulation interface {
	// Advance runs n generations. If the context ends or an error comes
	// first, the simulation stays at a whole generation on the way.
	Advance(ctx context.Context, n int64) error
	Generation() int64
	// Board returns the present generation.
	Board() Board
}

// GridSimulation is a grid in motion.
type GridSimulation interface {
	Simulation
	// At is the present state of one cell. It is much cheaper than Board.
	At(image.Point) State
}

// Census counts a board's cells, exactly at any size.
type Census struct {
	// Population counts the cells that are not empty.
	Population *big.Int
	// Heads and Tails are zero unless the rule shares its states with WireWorld.
	Heads, Tails *big.Int
}

// Advance returns a board n generations on. With an error, it returns the last one that it reached.
func Advance[B Board](ctx context.Context, board B, n int64, options Options) (B, error) {
	simulation := board.Start(options)
	err := simulation.Advance(ctx, n)
	return simulation.Board().(B), err
}

// WithRule returns the board under another rule. Unless the two share their states, every cell
// that is not empty becomes ink: live cells become wire, and wire and electrons become alive.
// Mere traces, such as dying cells and envelopes, become empty. Within a family, and into a rule file,
// the states that both rules have stay as they are.
func WithRule[B Board](board B, rule Rule) (B, error) {
	converted, err := board.Convert(rule, board.Rule().conversionTo(rule))
	if err != nil {
		return board, err
	}
	return converted.(B), nil
}
