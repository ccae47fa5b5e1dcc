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
)

const (
	expectKey = "expect"
	// maxSignals keeps the search for a name short.
	maxSignals = 1000
)

var signalLine = lazyRegexp(`^(?i)(\S+)\s+(-?\d+)\s*,\s*(-?\d+)(?:\s+at\s+(\d+)(?:\s*[-–]\s*(\d+))?)?$`)

// ParseSignal reads what follows "input:" or "probe:", such as "out 29,2 at 27-31", with its position counted from origin.
func ParseSignal(role analysis.Role, text string, origin image.Point) (s analysis.Signal, err error) {
	parts := signalLine().FindStringSubmatch(strings.TrimSpace(text))
	if parts == nil || role == analysis.Input && parts[4] != "" {
		return s, fmt.Errorf("write it as `%s: NAME X,Y`", role)
	}
	s = analysis.Signal{Role: role, Name: parts[1], Windowed: parts[4] != ""}
	if s.At, err = parsePoint(parts[2], parts[3]); err != nil {
		return s, err
	}
	if s.At = s.At.Add(origin); s.Windowed {
		window, err := parsePoint(parts[4], cmp.Or(parts[5], parts[4]))
		if s.First, s.Last = int64(window.X), int64(window.Y); err != nil || s.First > s.Last {
			return s, errors.New("a window runs from an earlier generation to a later one, as in `at 27-31`")
		}
	}
	return s, analysis.CheckName(s.Name)
}

// takeSignals turns the comments that make sense as signals into those. The others stay, with a notice.
func (s *source) takeSignals(grid engine.Grid) {
	p, origin := &s.pattern, box(grid).Min
	if s.origin != nil {
		origin = *s.origin
	}
	p.faults = map[string]*Error{}
	fault := func(comment string, err error) {
		if key := cmp.Or(misspelt(comment), keyOf(comment)); len(p.faults) < 20 && p.faults[comment] == nil {
			line := s.lineOfComment(comment)
			p.faults[comment] = &Error{Name: s.name, Line: line, Cause: fmt.Errorf("%s: %w", key, err)}
			s.notice("line %d: this %s is kept as a comment: %v", line, key, err)
		}
	}
	p.Comments = slices.DeleteFunc(p.Comments, func(comment string) bool {
		key, value := directive(comment)
		if key != string(analysis.Input) && key != string(analysis.Probe) {
			return false
		}
		signal, err := ParseSignal(analysis.Role(key), value, origin)
		switch at := signal.At.Sub(origin); {
		case err != nil:
		case grid.At(signal.At) == engine.Empty:
			err = fmt.Errorf("the cell %d,%d is empty", at.X, at.Y)
		case analysis.FindSignal(p.Signals, signal.Name) >= 0:
			err = fmt.Errorf("the name %q is taken", signal.Name)
		case signal.Role == analysis.Input && slices.ContainsFunc(p.Signals, func(s analysis.Signal) bool { return s.Role == signal.Role && s.At == signal.At }):
			err = fmt.Errorf("the cell %d,%d has an input already", at.X, at.Y)
		case len(p.Signals) == maxSignals:
			err = errors.New("it is past the limit of 1,000 signals")
		default:
			p.Signals = append(p.Signals, signal)
			return true
		}
		fault(comment, err)
		return false
	})
	for _, comment := range p.Comments {
		if key, value := directive(comment); key == expectKey {
			if _, err := analysis.ParseExpectation(value, p.Signals); err != nil {
				fault(comment, err)
			}
		} else if err := checkSpelling(comment); err != nil {
			fault(comment, err)
		}
	}
}

var nearDirective = lazyRegexp(`^(?i)\s*(?:(input|probe)s?[\s:;=]+\S+\s+-?\d+\s*,\s*-?\d+(\s+at\s[-\d\s]+)?\s*$|(expect)(?:s|ed)?[\s:;]+[\w.-]+\s*=)`)

// misspelt is the directive that a comment was surely meant to be, or "".
func misspelt(comment string) string {
	parts := nearDirective().FindStringSubmatch(comment)
	if parts == nil || strings.EqualFold(parts[1]+parts[3], keyOf(comment)) {
		return ""
	}
	return strings.ToLower(parts[1] + parts[3])
}

func checkSpelling(comment string) error {
	if key := misspelt(comment); key != "" {
		return fmt.Errorf("start it with `%s:`", key)
	}
	return nil
}

// lineOfComment looks from the end, since of two equal directives the second is at fault.
func (s *source) lineOfComment(comment string) (number int) {
	i := 0
	for l := range s.lines() {
		if i++; len(l.text) < 4000 && strings.HasSuffix(Printable(string(unquoted(l).text)), comment) {
			number = i
		}
	}
	return number
}

// Circuit gives the pattern's signals and expectations. It fails on a directive that makes no sense.
func (p Pattern) Circuit() (analysis.Circuit, error) {
	grid, isGrid := p.Board.(engine.Grid)
	circuit := analysis.Circuit{Grid: grid, Signals: p.Signals}
	if !isGrid {
		return circuit, errors.New("only a circuit on a grid can be checked")
	}
	for _, comment := range p.Comments {
		err := checkSpelling(comment)
		switch key, value := directive(comment); key {
		case string(analysis.Input), string(analysis.Probe):
			err = fmt.Errorf("%q makes no sense", strings.TrimSpace(comment))
		case expectKey:
			var e analysis.Expectation
			e, err = analysis.ParseExpectation(value, p.Signals)
			circuit.Expectations = append(circuit.Expectations, e)
		}
		if placed := p.faults[comment]; err != nil && placed != nil {
			return circuit, placed
		} else if err != nil {
			return circuit, err
		}
	}
	return circuit, nil
}

// Expecting returns the pattern with a line such as "out = A & B" in place of
// what it expected of a probe. A line without = only removes that.
func (p Pattern) Expecting(probe, line string) Pattern {
	p.Comments = slices.DeleteFunc(slices.Clone(p.Comments), func(comment string) bool {
		key, value := directive(comment)
		name, _, _ := strings.Cut(value, "=")
		return key == expectKey && strings.TrimSpace(name) == probe
	})
	if strings.Contains(line, "=") {
		p.Comments = append(p.Comments, " "+expectKey+": "+line)
	}
	return p
}

// commentLines gives the comments with the signals among them, just before the first expectation.
func (p Pattern) commentLines() []string {
	var origin image.Point
	if grid, isGrid := p.Board.(engine.Grid); isGrid && len(p.Signals) > 0 {
		origin = box(grid).Min
	}
	lines := make([]string, len(p.Signals))
	for i, s := range p.Signals {
		if lines[i] = fmt.Sprintf(" %s: %s %d,%d", s.Role, s.Name, s.At.X-origin.X, s.At.Y-origin.Y); s.Windowed {
			lines[i] += fmt.Sprintf(" at %d-%d", s.First, s.Last)
		}
	}
	at := slices.IndexFunc(p.Comments, func(comment string) bool { return keyOf(comment) == expectKey })
	if at < 0 {
		at = len(p.Comments)
	}
	return slices.Concat(p.Comments[:at], lines, p.Comments[at:])
}
