package patterns

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"regexp"
	"slices"
	"strings"

	"cellwire/engine"
	"cellwire/engine/analysis"
	"cellwire/engine/graph"
	"cellwire/patterns/internal/codec"
	"cellwire/patterns/internal/source"
)

// maxSignals keeps the search for a name short.
const maxSignals = 1000

// directiveReader reads a circuit's directives from the comments of a pattern in any format.
type directiveReader struct {
	name   string
	source *source.Source
	board  engine.Board
	// origin is the cell that positions count from.
	origin  image.Point
	signals []analysis.Signal
	faults  map[string]*Error
}

// takeSignals turns the comments that make sense as signals into those. The others stay, with a notice.
func (p *Pattern) takeSignals(name string, s *source.Source, origin *image.Point) {
	r := &directiveReader{name: name, source: s, board: p.Board, faults: map[string]*Error{}}
	grid, isGrid := p.Board.(engine.Grid)
	switch {
	case origin != nil:
		r.origin = *origin
	case isGrid:
		r.origin = codec.Box(grid).Min
	case !p.Board.Rule().SharesStates(engine.WireWorld):
		return // The comments of a data set often start with "Input:".
	}
	if isGrid {
		p.takeMarks(r.origin)
	}
	p.Comments = r.takeSignals(p.Comments)
	circuit := analysis.Circuit{Signals: r.signals}
	for _, comment := range p.Comments {
		if err := addDirective(&circuit, comment); err != nil {
			r.noteFault(comment, err)
		}
	}
	p.Signals = r.signals
	p.faults = r.faults
}

func (r *directiveReader) takeSignals(comments []string) (remaining []string) {
	remaining = comments[:0]
	for _, comment := range comments {
		if key, value := source.Directive(comment); isSignalKey(key) {
			err := r.addSignal(analysis.Role(key), value)
			if err == nil {
				continue
			}
			r.noteFault(comment, err)
		}
		remaining = append(remaining, comment)
	}
	return remaining
}

func (r *directiveReader) parseSignal(role analysis.Role, text string) (_ analysis.Signal, place string, _ error) {
	if _, isGrid := r.board.(engine.Grid); isGrid {
		signal, err := ParseSignal(role, text, r.origin)
		at := signal.At.Sub(r.origin)
		return signal, fmt.Sprintf("the cell %d,%d", at.X, at.Y), err
	}
	signal, err := parseNodeSignal(role, text)
	if err == nil && r.board.(graph.Graph).Structure().Find(signal.Node) < 0 {
		err = fmt.Errorf("there is no node %.40q", signal.Node)
	}
	return signal, fmt.Sprintf("the node %.40q", signal.Node), err
}

func (r *directiveReader) addSignal(role analysis.Role, text string) error {
	signal, place, err := r.parseSignal(role, text)
	if err != nil {
		return err
	}
	isInputHere := func(other analysis.Signal) bool {
		return other.Role == analysis.Input && other.At == signal.At && other.Node == signal.Node
	}
	switch {
	case signal.On(r.board) == engine.Empty:
		return errors.New(place + " is empty")
	case analysis.FindSignal(r.signals, signal.Name) >= 0:
		return fmt.Errorf("the name %q is taken", signal.Name)
	case role == analysis.Input && slices.ContainsFunc(r.signals, isInputHere):
		return errors.New(place + " has an input already")
	case len(r.signals) == maxSignals:
		return errors.New("it is past the limit of 1,000 signals")
	}
	r.signals = append(r.signals, signal)
	return nil
}

func (r *directiveReader) noteFault(comment string, err error) {
	if len(r.faults) == source.MaxNotices || r.faults[comment] != nil {
		return
	}
	key := cmp.Or(misspelt(comment), source.DirectiveKey(comment))
	line := r.lineOf(comment)
	r.faults[comment] = &Error{Name: r.name, Line: line, Cause: fmt.Errorf("%s: %w", key, err)}
	r.source.Notice("line %d: this %s is kept as a comment: %v", line, key, err)
}

// lineOf gives the last line that has a comment, since of two equal directives the second is at fault.
func (r *directiveReader) lineOf(comment string) (last int) {
	const longerThanAnyDirective = 4000
	number := 0
	for l := range r.source.Lines() {
		number++
		if len(l.Text) < longerThanAnyDirective && strings.HasSuffix(Printable(string(l.Unquoted().Text)), comment) {
			last = number
		}
	}
	return last
}

// nearDirectives holds, by key, what was surely meant to be that directive.
var nearDirectives = map[string]func() *regexp.Regexp{
	"input":   source.Regexp(`^(?i)\s*inputs?` + nearSignal),
	"probe":   source.Regexp(`^(?i)\s*(?:probes?|output)` + nearSignal),
	expectKey: source.Regexp(`^(?i)\s*e[xpect]{4,6}(?:s|ed)?[\s:;]+[\w.-]+(?:\s*,\s*[\w.-]+)*\s*=`),
	clockKey:  source.Regexp(`^(?i)\s*(?:clock|clk)[\s:;=]+\d+\s*$`),
	sendKey:   source.Regexp(`^(?i)\s*sends?[\s:;]+[\w.-]+[\s=]+[01][01\s_]+$`),
}

const nearSignal = `[\s:;=]+\S+\s+-?\d+\s*,\s*-?\d+(?:\s+at\s[-\d\s]+)?\s*$`

// misspelt is the directive that a comment was surely meant to be, or "".
func misspelt(comment string) string {
	if !strings.ContainsAny(comment, "0123456789=") {
		return ""
	}
	for key, near := range nearDirectives {
		if key != source.DirectiveKey(comment) && near().MatchString(comment) {
			return key
		}
	}
	return ""
}

func checkSpelling(comment string) error {
	if key := misspelt(comment); key != "" {
		return fmt.Errorf("start it with `%s:`", key)
	}
	return nil
}
