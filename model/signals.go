package model

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"slices"
	"strings"

	"cellwire/engine"
	"cellwire/engine/analysis"
	"cellwire/model/internal/document"
	"cellwire/model/internal/runner"
	"cellwire/patterns"
)

// onCircuit adapts an action that needs a WireWorld grid.
func onCircuit(run func(*gridSurface)) func(*model) {
	return onGrid(func(g *gridSurface) {
		if g.m.needsWireWorld() {
			run(g)
		}
	})
}

func (g *gridSurface) signalHere(role analysis.Role) (analysis.Signal, bool) {
	signals := document.Traced(g.m.frame.Pattern)
	if i := slices.IndexFunc(signals, func(s analysis.Signal) bool { return s.At == g.cursor && s.Role == role }); i >= 0 {
		return signals[i], true
	}
	return analysis.Signal{Role: role, At: g.cursor}, false
}

// markSignal names the cell under the cursor or, if it has a name, offers what can be done with that.
func (g *gridSurface) markSignal(role analysis.Role) {
	m := g.m
	signal, exists := g.signalHere(role)
	if !exists && g.grid.At(g.cursor) == engine.Empty {
		m.warn("Move the cursor onto a wire first")
		return
	} else if !exists {
		m.askSignalName(signal)
		return
	}
	answers := []answer{
		{"y", "remove it", func() { m.replaceSignal(signal, nil) }},
		{"r", "rename it", func() { m.askSignalName(signal) }},
	}
	if role == analysis.Probe && m.frame.Breakpoint == signal.Name {
		answers = append(answers, answer{"b", "play on when it fires", func() { m.setBreakpoint("") }})
	} else if role == analysis.Probe {
		answers = append(answers, answer{"b", "stop play when it fires", func() { m.setBreakpoint(signal.Name) }})
	}
	m.ask(capitalise(string(role))+" "+signal.Name, fmt.Sprintf("This cell is the %s %s.", role, signal.Name), answers...)
}

func (m *model) askSignalName(old analysis.Signal) {
	others := document.WithoutSignals(m.frame.Signals, func(s analysis.Signal) bool { return s == old })
	suggestion, note := document.FreeName(others, "out"), "G shows its waveform. For a clocked circuit, add a window: out at 27-31."
	if old.Role == analysis.Input {
		note = "! sends an electron from it, and :check tries every combination."
		for letter := 'A'; letter <= 'Z'; letter++ {
			if suggestion = string(letter); analysis.FindSignal(others, suggestion) < 0 {
				break
			}
		}
	}
	m.dialog = &prompt{m: m, title: "Name the " + string(old.Role), verb: "name it", field: newField(old.Name, suggestion), note: note, accept: func(text string) error {
		name, window, _ := strings.Cut(text, " ")
		signal, err := patterns.ParseSignal(old.Role, name+" 0,0 "+window, old.At)
		if err != nil {
			return cmp.Or(analysis.CheckName(name), errors.New("give a name; a probe's may be followed by a window, as in out at 27-31"))
		} else if analysis.FindSignal(others, name) >= 0 {
			return fmt.Errorf("the name %s is taken", name)
		}
		m.replaceSignal(old, []analysis.Signal{signal})
		return nil
	}}
}

func (m *model) replaceSignal(old analysis.Signal, with []analysis.Signal) {
	m.edit(string(old.Role), 0, func(p *patterns.Pattern) error {
		if at := slices.Index(p.Signals, old); at < 0 {
			p.Signals = slices.Concat(p.Signals, with)
		} else if p.Signals = slices.Concat(p.Signals[:at], with, p.Signals[at+1:]); with != nil {
			p.Comments = document.Renamed(p.Comments, old.Name, with[0].Name)
		}
		return nil
	}, nil)
	if with != nil && old.Name != "" && m.frame.Breakpoint == old.Name {
		m.setBreakpoint(with[0].Name)
	}
}

func (m *model) setBreakpoint(probe string) {
	m.do(func(t *runner.Task) runner.Reply {
		if t.SetBreakpoint(probe); probe == "" {
			return func() { m.say("No probe stops play") }
		}
		return func() { m.say("Play stops when %s fires", probe) }
	})
}

func (m *model) breakAt(probe string) error {
	if probe != "" && analysis.FindSignal(document.Traced(m.frame.Pattern), probe) < 0 {
		return fmt.Errorf("there is no probe named %.40q", probe)
	}
	m.setBreakpoint(probe)
	return nil
}

func (g *gridSurface) pulse() {
	first := slices.IndexFunc(g.m.frame.Signals, func(s analysis.Signal) bool { return s.Role == analysis.Input })
	switch _, isInput := g.signalHere(analysis.Input); {
	case isInput:
		g.paint("pulse", 0, always(engine.Head))
	case first >= 0:
		g.m.warn("Move the cursor onto an input, such as %s", g.m.frame.Signals[first].Name)
	default:
		g.m.warn("There is no input yet: N makes one")
	}
}

// ruler measures from one cell. Its path is nil until the other end is set.
type ruler struct {
	from image.Point
	path []image.Point
}

func (r *ruler) String() string {
	if r.path == nil {
		return "timing from the marked cell"
	}
	return fmt.Sprintf("%s generations", grouped(len(r.path)-1))
}

func (g *gridSurface) measure() {
	if g.grid.At(g.cursor) == engine.Empty {
		g.m.warn("Move the cursor onto a wire first")
		return
	}
	if g.ruler == nil || g.ruler.path != nil {
		g.leaveMode()
		g.ruler = &ruler{from: g.cursor}
		return
	}
	from, to := g.ruler.from, g.cursor
	g.m.work(func(t *runner.Task) runner.Reply {
		defer t.Busy("Timing")()
		path, err := analysis.Route(t.Context, t.Pattern().Board.(engine.Grid), from, to)
		return g.m.outcome(err, func() { g.ruler = &ruler{from, path} })
	})
}
