package patterns

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"slices"
	"strconv"
	"strings"

	"cellwire/engine"
	"cellwire/engine/analysis"
	"cellwire/patterns/internal/codec"
	"cellwire/patterns/internal/source"
)

func isSignalKey(key string) bool {
	return key == string(analysis.Input) || key == string(analysis.Probe)
}

const windowText = `(?:\s+at\s+(\d+)(?:\s*[-–]\s*(\d+))?)?$`

var (
	signalLine     = source.Regexp(`^(?i)(\S+)\s+(-?\d+)\s*,\s*(-?\d+)` + windowText)
	nodeSignalLine = source.Regexp(`^(?i)(\S+)\s+(".*"|.+?)` + windowText)
)

// ParseSignal reads what follows "input:" or "probe:", such as "out 29,2 at 27-31",
// with its position counted from origin.
func ParseSignal(role analysis.Role, text string, origin image.Point) (s analysis.Signal, err error) {
	const name, x, y, first, last = 1, 2, 3, 4, 5
	parts := signalLine().FindStringSubmatch(strings.TrimSpace(text))
	if parts == nil || role == analysis.Input && parts[first] != "" {
		return s, fmt.Errorf("write it as `%s: NAME X,Y`", role)
	}
	at, err := source.ParsePoint(parts[x], parts[y])
	if err != nil {
		return s, err
	}
	return withWindow(analysis.Signal{Role: role, Name: parts[name], At: at.Add(origin)}, parts[first], parts[last])
}

// parseNodeSignal is ParseSignal for a graph, where a node's name stands for the position, in quotes if need be.
func parseNodeSignal(role analysis.Role, text string) (analysis.Signal, error) {
	const name, node, first, last = 1, 2, 3, 4
	parts := nodeSignalLine().FindStringSubmatch(strings.TrimSpace(text))
	if parts == nil || role == analysis.Input && parts[first] != "" {
		return analysis.Signal{}, fmt.Errorf("write it as `%s: NAME NODE`", role)
	}
	s := analysis.Signal{Role: role, Name: parts[name], Node: parts[node]}
	if unquoted, err := strconv.Unquote(s.Node); err == nil && strings.HasPrefix(s.Node, `"`) {
		s.Node = unquoted
	}
	return withWindow(s, parts[first], parts[last])
}

// withWindow completes a signal. Without a first generation it has no window.
func withWindow(s analysis.Signal, first, last string) (_ analysis.Signal, err error) {
	s.Windowed = first != ""
	if s.Windowed {
		s.First, s.Last, err = parseWindow(first, cmp.Or(last, first))
	}
	return s, cmp.Or(err, analysis.CheckName(s.Name))
}

func parseWindow(from, to string) (first, last int64, err error) {
	pair, err := source.ParsePoint(from, to)
	first, last = int64(pair.X), int64(pair.Y)
	if err != nil || first > last {
		return first, last, errors.New("a window runs from an earlier generation to a later one, as in `at 27-31`")
	}
	return first, last, nil
}

// commentLines gives the comments with the signals among them, just before the first that speaks of them,
// and the marks after them.
func (p Pattern) commentLines() []string {
	var origin image.Point
	if grid, isGrid := p.Board.(engine.Grid); isGrid && p.anchors() > 0 {
		origin = codec.Box(grid).Min
	}
	signals := make([]string, len(p.Signals))
	for i, s := range p.Signals {
		signals[i] = fmt.Sprintf(" %s: %s %s", s.Role, s.Name, p.placeOf(s, origin))
		if s.Windowed {
			signals[i] += fmt.Sprintf(" at %d-%d", s.First, s.Last)
		}
	}
	at := slices.IndexFunc(p.Comments, isTest)
	if at < 0 {
		at = len(p.Comments)
	}
	return slices.Concat(p.Comments[:at], signals, p.Comments[at:], p.markLines(origin))
}

// anchors counts the directives that have a place.
func (p Pattern) anchors() int { return len(p.Signals) + len(p.Marks) }

var plainNodeName = source.Regexp(`^[\w.,-]+$`)

func (p Pattern) placeOf(s analysis.Signal, origin image.Point) string {
	switch at := s.At.Sub(origin); {
	case p.isGrid():
		return fmt.Sprintf("%d,%d", at.X, at.Y)
	case plainNodeName().MatchString(s.Node):
		return s.Node
	}
	return strconv.Quote(s.Node)
}
