package edit

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"cellwire/engine"
	"cellwire/engine/analysis"
	"cellwire/model/internal/dialog"
	"cellwire/model/internal/document"
	"cellwire/model/internal/job"
	"cellwire/model/internal/runner"
	"cellwire/model/internal/ui"
	"cellwire/patterns"
)

// Spot is where the cursor is, as a signal without a role or a name.
type Spot analysis.Signal

// Has reports whether a signal is there.
func (s Spot) Has(signal analysis.Signal) bool { return signal.At == s.At && signal.Node == s.Node }

// OnWire does something if a spot is part of a circuit, and else says what is missing.
func (b *Board) OnWire(spot Spot, do func()) {
	b.OnCircuit(func() {
		if analysis.Signal(spot).On(b.Frame.Board) == engine.Empty {
			b.Warn("Move the cursor onto a wire first")
			return
		}
		do()
	})
}

// Signals gives those that apply under the rule.
func (b *Board) Signals() []analysis.Signal { return document.Traced(b.Frame.Pattern) }

// signalAt is the signal at a spot or, if there is none, one without a name.
func (b *Board) signalAt(spot Spot, role analysis.Role) (signal analysis.Signal, exists bool) {
	for _, signal := range b.Signals() {
		if spot.Has(signal) && signal.Role == role {
			return signal, true
		}
	}
	spot.Role = role
	return analysis.Signal(spot), false
}

// Mark makes a spot an input or a probe or, if it is one, offers what can be done with that.
func (b *Board) Mark(spot Spot, role analysis.Role) {
	signal, exists := b.signalAt(spot, role)
	if !exists {
		b.OnWire(spot, func() { b.askName(signal) })
		return
	}
	answers := []dialog.Answer{
		{Action: dialog.Yes, Label: "remove it", Then: func() { b.removeSignal(signal) }},
		{Action: dialog.Rename, Label: "rename it", Then: func() { b.askName(signal) }},
	}
	if role == analysis.Probe {
		answers = append(answers, b.breakpointAnswer(signal.Name))
	}
	title := ui.Capitalise(string(role)) + " " + signal.Name
	dialog.Ask(b, title, fmt.Sprintf("This is the %s %s.", role, signal.Name), answers...)
}

func (b *Board) breakpointAnswer(probe string) dialog.Answer {
	label := "stop play when it fires"
	if b.Frame.Breakpoint == probe {
		label = "play on when it fires"
		probe = ""
	}
	return dialog.Answer{Action: dialog.Breakpoint, Label: label, Then: func() { b.SetBreakpoint(probe) }}
}

func (b *Board) askName(old analysis.Signal) {
	others := without(b.Frame.Signals, old)
	suggestion := document.FreeName(others, "out")
	note := "{chart} shows its waveform. For a clocked circuit, add a window: out at 27-31."
	if old.Role == analysis.Input {
		suggestion = freeLetter(others)
		note = "{pulse} sends an electron from it, and {check} tries every combination."
	}
	dialog.Prompt{
		Title:      "Name the " + string(old.Role),
		Verb:       "name it",
		Suggestion: cmp.Or(nameAndWindow(old), suggestion),
		Note:       b.Keys().Expand(note),
		Accept: func(text string) error {
			signal, err := parseName(text, old, others)
			if err == nil {
				b.putSignal(old, signal)
			}
			return err
		},
	}.Open(b)
}

func nameAndWindow(s analysis.Signal) string {
	if s.Windowed {
		return fmt.Sprintf("%s at %d-%d", s.Name, s.First, s.Last)
	}
	return s.Name
}

func without(signals []analysis.Signal, dropped analysis.Signal) []analysis.Signal {
	return document.WithoutSignals(signals, func(s analysis.Signal) bool { return s == dropped })
}

func freeLetter(signals []analysis.Signal) string {
	for letter := 'A'; letter <= 'Z'; letter++ {
		if analysis.FindSignal(signals, string(letter)) < 0 {
			return string(letter)
		}
	}
	return document.FreeName(signals, "in")
}

var errSignalName = errors.New("give a name; a probe's may be followed by a window, as in out at 27-31")

// parseName reads a name, and perhaps a window, for the cell of an old signal.
func parseName(text string, old analysis.Signal, others []analysis.Signal) (analysis.Signal, error) {
	name, window, _ := strings.Cut(text, " ")
	if err := analysis.CheckName(name); err != nil {
		return old, err
	}
	signal, err := patterns.ParseSignal(old.Role, name+" 0,0 "+window, old.At)
	if err != nil {
		return old, errSignalName
	}
	signal.Node = old.Node
	if analysis.FindSignal(others, name) >= 0 {
		return old, fmt.Errorf("the name %s is taken", name)
	}
	return signal, nil
}

func (b *Board) removeSignal(signal analysis.Signal) {
	b.Edit(Change{Label: string(signal.Role), Apply: func(_ document.Work, p *patterns.Pattern) error {
		document.Unmark(p, func(s analysis.Signal) bool { return s == signal })
		return nil
	}})
}

// putSignal adds a signal or, if the old one exists, takes its place, its expectations and its breakpoint.
func (b *Board) putSignal(old, signal analysis.Signal) {
	b.Edit(Change{Label: string(signal.Role), Apply: func(_ document.Work, p *patterns.Pattern) error {
		at := slices.Index(p.Signals, old)
		if at < 0 {
			p.Signals = append(slices.Clip(p.Signals), signal) // The list is shared with history.
			return nil
		}
		*p = p.Renamed(old.Name, signal.Name)
		p.Signals[at] = signal
		return nil
	}})
	if old.Name != "" && b.Frame.Breakpoint == old.Name {
		b.SetBreakpoint(signal.Name)
	}
}

// Pulse sends an electron from the input at a spot. It belongs to the run, and not to the design.
func (b *Board) Pulse(spot Spot) {
	b.OnCircuit(func() {
		signals := b.Signals()
		first := slices.IndexFunc(signals, func(s analysis.Signal) bool { return s.Role == analysis.Input })
		input, isInput := b.signalAt(spot, analysis.Input)
		switch {
		case isInput:
			b.Send(func(t *runner.Task) job.Reply { return b.Outcome(t.Pulse(input), nil) })
		case first >= 0:
			b.Warn("Move the cursor onto an input, such as %s; {next-signal} goes there", signals[first].Name)
		default:
			b.Warn("There is no input yet: {input} makes one")
		}
	})
}

// SignalText names the signals at a spot.
func (b *Board) SignalText(spot Spot) string {
	var texts []string
	for _, s := range b.Signals() {
		if spot.Has(s) {
			texts = append(texts, string(s.Role)+" "+s.Name)
		}
	}
	return strings.Join(texts, ", ")
}
