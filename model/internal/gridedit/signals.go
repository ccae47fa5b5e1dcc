package gridedit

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
	"cellwire/model/internal/ui"
	"cellwire/patterns"
)

// onWire does something if the cursor is on a cell of a circuit, and else says what is missing.
func (e *Editor) onWire(do func()) {
	e.board.OnCircuit(func() {
		if e.grid.At(e.cursor) == engine.Empty {
			e.board.Warn("Move the cursor onto a wire first")
			return
		}
		do()
	})
}

// signalHere is the signal under the cursor or, if there is none, one without a name.
func (e *Editor) signalHere(role analysis.Role) (signal analysis.Signal, exists bool) {
	for _, signal := range document.Traced(e.board.Frame.Pattern) {
		if signal.At == e.cursor && signal.Role == role {
			return signal, true
		}
	}
	return analysis.Signal{Role: role, At: e.cursor}, false
}

// MarkProbe makes the cell under the cursor a probe or, if it is one, offers what can be done with that.
func (e *Editor) MarkProbe() { e.mark(analysis.Probe) }

// MarkInput does the same for an input.
func (e *Editor) MarkInput() { e.mark(analysis.Input) }

func (e *Editor) mark(role analysis.Role) {
	signal, exists := e.signalHere(role)
	if !exists {
		e.onWire(func() { e.askName(signal) })
		return
	}
	answers := []dialog.Answer{
		{Action: dialog.Yes, Label: "remove it", Then: func() { e.removeSignal(signal) }},
		{Action: dialog.Rename, Label: "rename it", Then: func() { e.askName(signal) }},
	}
	if role == analysis.Probe {
		answers = append(answers, e.breakpointAnswer(signal.Name))
	}
	title := ui.Capitalise(string(role)) + " " + signal.Name
	dialog.Ask(e.board, title, fmt.Sprintf("This cell is the %s %s.", role, signal.Name), answers...)
}

func (e *Editor) breakpointAnswer(probe string) dialog.Answer {
	label := "stop play when it fires"
	if e.board.Frame.Breakpoint == probe {
		label = "play on when it fires"
		probe = ""
	}
	return dialog.Answer{Action: dialog.Breakpoint, Label: label, Then: func() { e.board.SetBreakpoint(probe) }}
}

func (e *Editor) askName(old analysis.Signal) {
	others := without(e.board.Frame.Signals, old)
	suggestion := document.FreeName(others, "out")
	note := "{chart} shows its waveform. For a clocked circuit, add a window: out at 27-31."
	if old.Role == analysis.Input {
		suggestion = freeLetter(others)
		note = "{pulse} sends an electron from it, and {check} tries every combination."
	}
	dialog.Prompt{
		Title:      "Name the " + string(old.Role),
		Verb:       "name it",
		Text:       old.Name,
		Suggestion: suggestion,
		Note:       e.board.Keys().Expand(note),
		Accept: func(text string) error {
			signal, err := parseName(text, old, others)
			if err == nil {
				e.putSignal(old, signal)
			}
			return err
		},
	}.Open(e.board)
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
	if analysis.FindSignal(others, name) >= 0 {
		return old, fmt.Errorf("the name %s is taken", name)
	}
	return signal, nil
}

func (e *Editor) removeSignal(signal analysis.Signal) {
	e.board.Edit(edit.Change{Label: string(signal.Role), Apply: func(_ document.Work, p *patterns.Pattern) error {
		p.Signals = without(p.Signals, signal)
		return nil
	}})
}

// putSignal adds a signal or, if the old one exists, takes its place, its expectations and its breakpoint.
func (e *Editor) putSignal(old, signal analysis.Signal) {
	e.board.Edit(edit.Change{Label: string(signal.Role), Apply: func(_ document.Work, p *patterns.Pattern) error {
		// The list is shared with history.
		p.Signals = slices.Clone(p.Signals)
		at := slices.Index(p.Signals, old)
		if at < 0 {
			p.Signals = append(p.Signals, signal)
			return nil
		}
		p.Signals[at] = signal
		p.Comments = document.Renamed(p.Comments, old.Name, signal.Name)
		return nil
	}})
	if old.Name != "" && e.board.Frame.Breakpoint == old.Name {
		e.board.SetBreakpoint(signal.Name)
	}
}

func (e *Editor) withPulseHint(hints []ui.Hint) []ui.Hint {
	if _, isInput := e.signalHere(analysis.Input); isInput {
		return slices.Insert(hints, 1, ui.HintFor("pulse", "pulse", 0))
	}
	return hints
}

// Pulse sends an electron from the input under the cursor.
func (e *Editor) Pulse() {
	e.board.OnCircuit(func() {
		signals := e.board.Frame.Signals
		first := slices.IndexFunc(signals, func(s analysis.Signal) bool { return s.Role == analysis.Input })
		_, isInput := e.signalHere(analysis.Input)
		switch {
		case isInput:
			e.paint("pulse", 0, edit.Always(engine.Head))
		case first >= 0:
			e.board.Warn("Move the cursor onto an input, such as %s", signals[first].Name)
		default:
			e.board.Warn("There is no input yet: {input} makes one")
		}
	})
}
