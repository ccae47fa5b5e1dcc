package rule

import (
	"fmt"
	"image/color"
	"sync"
)

// MaxStates is the most that a rule may have.
const MaxStates = 256

// States describes the states of a rule.
type States struct {
	// Looks is indexed by state. State 0 is empty space.
	Looks []Look
	// Ink is the state that a drawing is made of. It need not be the highest.
	Ink uint8
	// numbering is the same for rules in which a state, if both have it, means about the same.
	numbering Family
}

// Look is how a state is shown.
type Look struct {
	Name   string
	Colour color.RGBA
	// Trace is set for a state that only marks where something was, or is to be.
	Trace bool
}

// Admit gives a state that the rule has unchanged, and Ink for any other.
func (s *States) Admit(state uint8) uint8 {
	if int(state) < len(s.Looks) {
		return state
	}
	return s.Ink
}

// Convert gives what a state becomes among other states: itself where it can keep its meaning,
// else nothing if it is a trace, and else ink. What the states of a rule file mean is not known, so it keeps numbers.
func (s *States) Convert(state uint8, to *States) uint8 {
	keepsNumbers := s.numbering == to.numbering || to.numbering == FileFamily
	switch {
	case state == 0 || keepsNumbers && int(state) < len(to.Looks):
		return state
	case s.Looks[state].Trace:
		return 0
	}
	return to.Ink
}

// background is the colour of state 0.
var background = rgb(0x14161b)

func rgb(hex uint32) color.RGBA {
	return color.RGBA{R: uint8(hex >> 16), G: uint8(hex >> 8), B: uint8(hex), A: 0xff}
}

var red, yellow = rgb(0xff0000), rgb(0xffff00)

// shade gives the states from 1 the colours that run evenly from one to another.
func shade(looks []Look, first, last color.RGBA) {
	steps := max(1, len(looks)-2)
	for i := range looks[1:] {
		mix := func(from, to uint8) uint8 { return uint8((2*(int(from)*(steps-i)+int(to)*i) + steps) / (2 * steps)) }
		mixed := color.RGBA{R: mix(first.R, last.R), G: mix(first.G, last.G), B: mix(first.B, last.B), A: 0xff}
		looks[1+i].Colour = mixed
	}
}

// ageing holds, for each number of states, those of a family in which all but two are stages of dying.
type ageing [MaxStates + 1]func() *States

func newAgeing(first, last color.RGBA) *ageing {
	a := new(ageing)
	for count := range a {
		a[count] = sync.OnceValue(func() *States { return ageingStates(count, first, last) })
	}
	return a
}

func ageingStates(count int, first, last color.RGBA) *States {
	if count <= 2 {
		return lifeLikeStates
	}
	looks := append([]Look{}, lifeLikeStates.Looks...)
	for state := 2; state < count; state++ {
		looks = append(looks, Look{Name: fmt.Sprintf("dying %d", state-1), Trace: true})
	}
	if count == 3 {
		looks[2].Name = "dying"
	}
	shade(looks, first, last)
	return &States{Looks: looks, Ink: alive, numbering: GenerationsFamily}
}

// aged is the next state under such a family, for a cell that the two-state rule would have alive or not.
func aged(state uint8, lives bool, count int) uint8 {
	switch {
	case state <= alive && lives:
		return alive
	case state == dead:
		return dead
	}
	return uint8((int(state) + 1) % count)
}
