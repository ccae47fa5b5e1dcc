package patterns

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"slices"
	"strings"

	"cellwire/engine"
	"cellwire/engine/analysis"
	"cellwire/patterns/internal/codec"
	"cellwire/patterns/internal/source"
)

// expectKey is that of the directive that states what a probe should see. The keys of signals are their roles.
const expectKey = "expect"

func isSignalKey(key string) bool {
	return key == string(analysis.Input) || key == string(analysis.Probe)
}

var signalLine = source.Regexp(`^(?i)(\S+)\s+(-?\d+)\s*,\s*(-?\d+)(?:\s+at\s+(\d+)(?:\s*[-–]\s*(\d+))?)?$`)

// ParseSignal reads what follows "input:" or "probe:", such as "out 29,2 at 27-31",
// with its position counted from origin.
func ParseSignal(role analysis.Role, text string, origin image.Point) (s analysis.Signal, err error) {
	const name, x, y, first, last = 1, 2, 3, 4, 5
	parts := signalLine().FindStringSubmatch(strings.TrimSpace(text))
	if parts == nil || role == analysis.Input && parts[first] != "" {
		return s, fmt.Errorf("write it as `%s: NAME X,Y`", role)
	}
	s = analysis.Signal{Role: role, Name: parts[name], Windowed: parts[first] != ""}
	at, err := source.ParsePoint(parts[x], parts[y])
	if err != nil {
		return s, err
	}
	s.At = at.Add(origin)
	if s.Windowed {
		s.First, s.Last, err = parseWindow(parts[first], cmp.Or(parts[last], parts[first]))
		if err != nil {
			return s, err
		}
	}
	return s, analysis.CheckName(s.Name)
}

func parseWindow(from, to string) (first, last int64, err error) {
	pair, err := source.ParsePoint(from, to)
	first, last = int64(pair.X), int64(pair.Y)
	if err != nil || first > last {
		return first, last, errors.New("a window runs from an earlier generation to a later one, as in `at 27-31`")
	}
	return first, last, nil
}

// commentLines gives the comments with the signals among them, just before the first expectation.
func (p Pattern) commentLines() []string {
	var origin image.Point
	if grid, isGrid := p.Board.(engine.Grid); isGrid && len(p.Signals) > 0 {
		origin = codec.Box(grid).Min
	}
	signals := make([]string, len(p.Signals))
	for i, s := range p.Signals {
		at := s.At.Sub(origin)
		signals[i] = fmt.Sprintf(" %s: %s %d,%d", s.Role, s.Name, at.X, at.Y)
		if s.Windowed {
			signals[i] += fmt.Sprintf(" at %d-%d", s.First, s.Last)
		}
	}
	at := slices.IndexFunc(p.Comments, func(comment string) bool { return source.DirectiveKey(comment) == expectKey })
	if at < 0 {
		at = len(p.Comments)
	}
	return slices.Concat(p.Comments[:at], signals, p.Comments[at:])
}

// Circuit gives the pattern's signals and expectations. It fails on a directive that makes no sense.
func (p Pattern) Circuit() (analysis.Circuit, error) {
	grid, isGrid := p.Board.(engine.Grid)
	circuit := analysis.Circuit{Grid: grid, Signals: p.Signals}
	if !isGrid {
		return circuit, errors.New("only a circuit on a grid can be checked")
	}
	for _, comment := range p.Comments {
		err := addDirective(&circuit, comment)
		if err == nil {
			continue
		}
		if placed := p.faults[comment]; placed != nil {
			return circuit, placed
		}
		return circuit, err
	}
	return circuit, nil
}

// addDirective adds the expectation that a comment may be. A signal that is still a comment is a faulty one.
func addDirective(circuit *analysis.Circuit, comment string) error {
	key, value := source.Directive(comment)
	switch {
	case isSignalKey(key):
		return fmt.Errorf("%q makes no sense", strings.TrimSpace(comment))
	case key == expectKey:
		expectation, err := analysis.ParseExpectation(value, circuit.Signals)
		circuit.Expectations = append(circuit.Expectations, expectation)
		return err
	}
	return checkSpelling(comment)
}

// Expecting returns the pattern with a line such as "out = A & B" in place of
// what it expected of a probe. A line without = only removes that.
func (p Pattern) Expecting(probe, line string) Pattern {
	p.Comments = slices.DeleteFunc(slices.Clone(p.Comments), func(comment string) bool {
		key, value := source.Directive(comment)
		name, _, _ := strings.Cut(value, "=")
		return key == expectKey && strings.TrimSpace(name) == probe
	})
	if strings.Contains(line, "=") {
		p.Comments = append(p.Comments, " "+expectKey+": "+line)
	}
	return p
}
