package engine

import (
	"errors"
	"image"
	"math"
	"strings"
	"testing"
)

// These tests give the API values that its types allow and its constants do not name.

var oddStates = []State{1, 2, 3, 4, 5, 6, 7, 8, 128, 255}

func TestOddOptionsChangeNoCell(t *testing.T) {
	want := must(glider.Translate(image.Pt(1<<16, 1<<16)))
	for _, options := range []Options{
		{Threads: -1}, {Threads: -1, Method: Tiles}, {Threads: math.MinInt, Method: Tiles},
		{Threads: math.MaxInt, Method: Tiles}, {Memory: math.MaxInt64}, {Method: -1}, {Method: HashLife + 1},
	} {
		got, err := Advance(t.Context(), glider, 1<<18, options)
		if err != nil || !got.SameCells(want) {
			t.Errorf("%+v: the glider is at %v: %v", options, got.Bounds(), err)
		}
	}
}

func TestAnUnknownMethodIsAuto(t *testing.T) {
	if got := must(Advance(t.Context(), glider, Limit, Options{Method: 7})); got.Generation() != Limit {
		t.Errorf("it got to generation %d", got.Generation())
	}
}

func TestNothingFitsInNegativeMemory(t *testing.T) {
	for _, memory := range []int64{-1, math.MinInt64} {
		for method := range HashLife + 1 {
			last, err := Advance(t.Context(), glider, 4, Options{Method: method, Memory: memory})
			if !errors.Is(err, ErrMemory) || !last.SameCells(glider) {
				t.Errorf("method %d in %d bytes: %v", method, memory, err)
			}
		}
		builder := Builder{Memory: memory}
		builder.Run(image.Point{}, 200, Alive)
		if _, err := builder.Grid(Life); !errors.Is(err, ErrMemory) {
			t.Errorf("a builder in %d bytes: %v", memory, err)
		}
		assembler := Assembler{Memory: memory}
		if _, err := assembler.Patch(Patch{Low: 1}); !errors.Is(err, ErrMemory) {
			t.Errorf("an assembler in %d bytes: %v", memory, err)
		}
		if _, err := glider.Randomise(image.Rect(0, 0, 9, 9), 0.5, 1, memory); !errors.Is(err, ErrMemory) {
			t.Errorf("a soup in %d bytes: %v", memory, err)
		}
	}
}

func TestAnUnknownTopologyPrintsAndIsRefused(t *testing.T) {
	for topology, want := range map[Topology]string{-1: "Topology(-1)", Ribbon + 1: "Topology(9)"} {
		_, err := glider.WithTopology(topology, image.Rect(0, 0, 9, 9))
		if topology.String() != want || err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v: %v", topology, err)
		}
	}
}

// admitted is the plain twin of Rule.admit, for a state that is not Empty.
func admitted(rule Rule, state State) State {
	if rule != WireWorld {
		return Alive
	}
	return min(state, Wire)
}

func TestRunsOfAnyLengthAndStateAgreeWithFill(t *testing.T) {
	from := image.Pt(-37, 5)
	for _, rule := range []Rule{Life, WireWorld} {
		for _, state := range oddStates {
			for _, n := range []int{1, 63, 64, 65, longRun - 1, longRun, longRun + 1} {
				var builder Builder
				builder.Run(from, n, state)
				built := must(builder.Grid(rule))
				filled := must(NewGrid(rule)).Fill(image.Rect(0, 0, n, 1).Add(from), state)
				if !built.SameCells(filled) || built.At(from) != admitted(rule, state) {
					t.Errorf("%v: %d cells in state %d begin with state %d", rule, n, state, built.At(from))
				}
			}
		}
	}
}

func TestAStateThatARuleLacksIsItsInk(t *testing.T) {
	for _, rule := range []Rule{Life, WireWorld} {
		for _, state := range oddStates {
			want := admitted(rule, state)
			if rule.StateName(state) != rule.StateName(want) || rule.Colour(state) != rule.Colour(want) {
				t.Errorf("%v: state %d looks like %s", rule, state, rule.StateName(state))
			}
			for neighbours := range 9 {
				if got := rule.Next(state, neighbours); got != rule.Next(want, neighbours) {
					t.Errorf("%v: state %d with %d neighbours becomes %d", rule, state, neighbours, got)
				}
			}
			converted := must(glider.Convert(rule, [4]State{state, state, state, state})).(Grid)
			if converted.At(image.Pt(1, 0)) != want || converted.Census().Population.Int64() != 5 {
				t.Errorf("%v: converting to state %d gives %d", rule, state, converted.At(image.Pt(1, 0)))
			}
		}
	}
}

func TestNoRuleHasANegativeCount(t *testing.T) {
	if Life.Next(Empty, -1) != Empty || Life.Next(Alive, -3) != Empty || WireWorld.Next(Wire, -1) != Wire {
		t.Error("a negative count had an effect")
	}
}
