package session

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"cellwire/engine"
	"cellwire/engine/analysis"
	"cellwire/model/internal/dialog"
	"cellwire/model/internal/document"
	"cellwire/model/internal/edit"
	"cellwire/patterns"
)

// MarkProbe makes the cursor's cell or node a probe or, if it is one, offers what can be done with that.
func (s *Session) MarkProbe() { s.Mark(s.editor.Spot(), analysis.Probe) }

// MarkInput does the same for an input.
func (s *Session) MarkInput() { s.Mark(s.editor.Spot(), analysis.Input) }

// PulseHere sends an electron from the input under the cursor.
func (s *Session) PulseHere() { s.Pulse(s.editor.Spot()) }

// NextSignal moves the cursor so many signals on from the one that it is on, or was last taken to.
func (s *Session) NextSignal(count int) {
	signals := s.Signals()
	if len(signals) == 0 {
		s.Warn("There is no signal yet: on a wire, {input} makes an input and {probe} a probe")
		return
	}
	here := analysis.FindSignal(signals, s.lastSignal)
	if spot := s.editor.Spot(); here < 0 || !spot.Has(signals[here]) {
		here = slices.IndexFunc(signals, spot.Has)
	}
	next := signals[(here+count)%len(signals)]
	s.lastSignal = next.Name
	s.editor.GoToSpot(edit.Spot(next))
}

// GoTo moves the cursor to a cell, a node or a signal.
func (s *Session) GoTo(place string) error {
	err := s.editor.GoTo(place)
	if i := analysis.FindSignal(s.Signals(), place); err != nil && i >= 0 {
		s.editor.GoToSpot(edit.Spot(s.Signals()[i]))
		return nil
	}
	return err
}

func (s *Session) retest(label string, change func(patterns.Pattern) patterns.Pattern, done string) {
	s.Edit(edit.Change{
		Label: label,
		Apply: func(_ document.Work, p *patterns.Pattern) error {
			*p = change(*p)
			return nil
		},
		Then: func() { s.Inform("%s", s.Keys().Expand(done)) },
	})
}

// AskExpectation asks what the probes must be.
func (s *Session) AskExpectation() {
	var names []string
	for _, signal := range s.Signals() {
		names = append(names, signal.Name)
	}
	if len(names) == 0 {
		s.Warn("There is nothing to expect yet: on a wire, {input} makes an input and {probe} a probe")
		return
	}
	dialog.Prompt{
		Title: "Expect",
		Verb:  "expect it",
		Note: "Such as out = A & !B, or Cout,S = A + B + Cin, or out = 1011 from 29. A probe alone expects nothing.\n" +
			"Signals: " + strings.Join(names, " "),
		Accept: s.Expect,
	}.Open(s)
}

// Expect sets what some probes must be, in place of what was expected of them. A name alone removes that.
func (s *Session) Expect(text string) error {
	name, _, stated := strings.Cut(text, "=")
	name = strings.TrimSpace(name)
	_, err := analysis.ParseExpectation(text, s.Frame.Signals)
	expecting := func(p patterns.Pattern) patterns.Pattern { return p.Expecting(name, text) }
	// A probe that has gone may have left its expectation behind.
	isKnown := analysis.FindSignal(s.Signals(), name) >= 0 ||
		len(expecting(s.Frame.Pattern).Comments) < len(s.Frame.Comments)
	switch {
	case stated && err == nil:
		s.retest("expectation", expecting, "{check} tests it")
	case stated || !isKnown:
		return err
	default:
		s.retest("expectation", expecting, "Nothing is expected of "+name)
	}
	return nil
}

var errNoCircuit = errors.New("that is for a WireWorld circuit with inputs")

// SetSend gives an input its bits, from a text such as "A 1011". A name alone leaves it idle.
func (s *Session) SetSend(text string) error {
	if len(s.Signals()) == 0 {
		return errNoCircuit
	}
	if analysis.FindSignal(s.Signals(), text) >= 0 {
		s.retest("send", func(p patterns.Pattern) patterns.Pattern { return p.Sending(text, "") }, "It sends nothing")
		return nil
	}
	send, err := analysis.ParseSend(text, s.Signals())
	if err != nil {
		return err
	}
	s.retest("send", func(p patterns.Pattern) patterns.Pattern {
		p.Board = atStart(p)
		return p.Sending(send.Input.Name, send.Bits)
	}, fmt.Sprintf("{play} sends a bit every %d generations; {chart} shows them", s.Frame.Tests.Stimulus.Period()))
	return nil
}

// atStart is a circuit's board at generation 0, from which the bits count.
func atStart(p patterns.Pattern) engine.Board {
	circuit := p.Playable().AtStart()
	if circuit.Graph != nil {
		return *circuit.Graph
	}
	return circuit.Grid
}

// SetClock sets the generations that a bit takes.
func (s *Session) SetClock(text string) error {
	clock, err := analysis.ParseClock(text)
	switch {
	case len(s.Signals()) == 0:
		return errNoCircuit
	case err == nil:
		clocked := func(p patterns.Pattern) patterns.Pattern { return p.Clocked(clock) }
		s.retest("clock", clocked, fmt.Sprintf("A bit takes %d generations", clock))
	}
	return err
}

// BreakAt makes play stop when a probe fires. The name "" makes it stop for none.
func (s *Session) BreakAt(probe string) error {
	if probe != "" && analysis.FindSignal(s.Signals(), probe) < 0 {
		return fmt.Errorf("there is no probe named %.40q", probe)
	}
	s.SetBreakpoint(probe)
	return nil
}
