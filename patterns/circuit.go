package patterns

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"cellwire/engine"
	"cellwire/engine/analysis"
	"cellwire/engine/graph"
	"cellwire/patterns/internal/source"
)

// The keys of the directives that test a circuit. They stay among the comments. The keys of signals are their roles.
const (
	expectKey = "expect"
	sendKey   = "send"
	clockKey  = "clock"
)

var (
	likeClock = source.Regexp(`^\S*$|^[-+]?\d\S*\s+\S+$`)
	likeSend  = source.Regexp(`^\S*(\s+\S+)?$|^\S+[\s=]+\d[\d\s_,]*$`)
	// In lower case, the start of a line is enough to tell.
	startsLikeTest = source.Regexp(`^\s*(clock\s*:\s*\d|send\s*:\s*\S+[\s=]+[01])`)
	remark         = source.Regexp(`\s+(#|//).*$`)
)

// testIn gives the directive that a comment is, without a remark at its end.
// A sentence after "Clock:" or "Send:" is prose, and no faulty directive.
func testIn(comment string) (key, value string) {
	key, value = source.Directive(comment)
	if key != clockKey && key != sendKey && key != expectKey {
		return "", ""
	}
	value = remark().ReplaceAllString(value, "")
	isClock := key == clockKey && likeClock().MatchString(value)
	isSend := key == sendKey && likeSend().MatchString(value)
	if isClock || isSend || key == expectKey || startsLikeTest().MatchString(comment) {
		return key, value
	}
	return "", ""
}

func isTest(comment string) bool {
	key, _ := testIn(comment)
	return key != ""
}

// Circuit gives the pattern's signals, sends and expectations. It fails on a directive that makes no sense.
func (p Pattern) Circuit() (analysis.Circuit, error) {
	circuit := p.bareCircuit()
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

// Playable is Circuit without the directives that make no sense. Under a rule without wire it has no signals.
func (p Pattern) Playable() analysis.Circuit {
	circuit := p.bareCircuit()
	if len(p.Signals) == 0 || !p.Board.Rule().SharesStates(engine.WireWorld) {
		circuit.Signals = nil
		return circuit
	}
	for _, comment := range p.Comments {
		_ = addDirective(&circuit, comment) // Reading has given a notice.
	}
	return circuit
}

func (p Pattern) bareCircuit() analysis.Circuit {
	circuit := analysis.Circuit{Signals: p.Signals}
	switch board := p.Board.(type) {
	case engine.Grid:
		circuit.Grid = board
	case graph.Graph:
		circuit.Graph = &board
	}
	return circuit
}

// Start begins a run of the pattern in which its sends play.
func (p Pattern) Start(options engine.Options) engine.Simulation {
	circuit := p.Playable()
	if len(circuit.Stimulus.Sends) == 0 {
		return p.Board.Start(options)
	}
	return circuit.Stimulus.Start(circuit.Primed(), options)
}

// addDirective adds the test that a comment may be, unless it is faulty. So is a signal that is still a comment.
func addDirective(circuit *analysis.Circuit, comment string) error {
	if isSignalKey(source.DirectiveKey(comment)) {
		return fmt.Errorf("%q makes no sense", strings.TrimSpace(comment))
	}
	switch key, value := testIn(comment); {
	case key == expectKey:
		return addExpectation(circuit, value)
	case key == sendKey:
		return addSend(circuit, value)
	case key == clockKey && len(circuit.Signals) > 0:
		return setClock(&circuit.Stimulus, value)
	}
	return checkSpelling(comment)
}

func addExpectation(circuit *analysis.Circuit, text string) error {
	expectation, err := analysis.ParseExpectation(text, circuit.Signals)
	if err != nil {
		return err
	}
	circuit.Expectations = append(circuit.Expectations, expectation)
	return nil
}

func addSend(circuit *analysis.Circuit, text string) error {
	send, err := analysis.ParseSend(text, circuit.Signals)
	if err != nil {
		return err
	}
	sharesInput := func(other analysis.Send) bool { return other.Input == send.Input }
	if slices.ContainsFunc(circuit.Stimulus.Sends, sharesInput) {
		return fmt.Errorf("%s has a send already", send.Input.Name)
	}
	circuit.Stimulus.Sends = append(circuit.Stimulus.Sends, send)
	return nil
}

func setClock(stimulus *analysis.Stimulus, text string) error {
	clock, err := analysis.ParseClock(text)
	if err != nil {
		return err
	}
	if stimulus.Clock != 0 && stimulus.Clock != clock {
		return errors.New("the circuit has a clock already, of " + strconv.FormatInt(stimulus.Clock, 10))
	}
	stimulus.Clock = clock
	return nil
}
