package analysis

import (
	"errors"
	"fmt"
	"image"
	"slices"
	"strings"
	"unicode"
)

// Role is what a Signal is for.
type Role string

// An Input is where an electron is sent from, and a Probe where one is looked for.
const (
	Input Role = "input"
	Probe Role = "probe"
)

// Signal is a named cell of a circuit.
type Signal struct {
	Role Role
	Name string
	At   image.Point
	// A probe that is Windowed counts only a head from generation First to Last.
	Windowed    bool
	First, Last int64
}

// FindSignal is the index of the signal that has a name, or -1.
func FindSignal(signals []Signal, name string) int {
	return slices.IndexFunc(signals, func(s Signal) bool { return s.Name == name })
}

func isNameLetter(r rune) bool {
	return unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune("_-.", r)
}

const (
	maxNameLength        = 40
	maxExpectationLength = 2000
)

// isConstant reports whether a word of a formula is a value, and so no name.
func isConstant(word string) bool { return word == "0" || word == "1" }

// CheckName says why a text cannot name a signal, if it cannot.
func CheckName(name string) error {
	onlyLetters := strings.TrimLeftFunc(name, isNameLetter) == ""
	if name == "" || len(name) > maxNameLength || isConstant(name) || !onlyLetters {
		const advice = "use up to 40 letters, digits, dashes, dots and underscores"
		return fmt.Errorf("%.40q is no name; %s", name, advice)
	}
	return nil
}

// Expectation says what a probe must be.
type Expectation struct {
	text  string
	probe int
	want  formula
	// lastSignal is the highest index that it reads.
	lastSignal int
}

// fits is false for an expectation that did not come from ParseExpectation, or came from a longer list of signals.
func (e Expectation) fits(signals []Signal) bool { return e.want != nil && e.lastSignal < len(signals) }

// A formula gets whether each signal is 1.
type formula func(values []bool) bool

// ParseExpectation reads a line such as "out = A & !B". The operators bind in the order ! & ^ |.
func ParseExpectation(text string, signals []Signal) (Expectation, error) {
	name, rest, found := strings.Cut(text, "=")
	if !found || len(text) > maxExpectationLength {
		return Expectation{}, errors.New("write it as out = A & B, in at most 2,000 characters")
	}
	name = strings.TrimSpace(name)
	probe := FindSignal(signals, name)
	if probe < 0 || signals[probe].Role != Probe {
		return Expectation{}, fmt.Errorf("there is no probe named %.40q", name)
	}
	// Programmers write ==.
	p := &formulaParser{rest: strings.TrimPrefix(rest, "="), signals: signals, lastSignal: probe}
	want, err := p.binary(operators)
	if err != nil {
		return Expectation{}, err
	}
	if extra := strings.TrimSpace(p.rest); extra != "" {
		return Expectation{}, fmt.Errorf("%.20q is out of place; the operators are ! & ^ | and brackets", extra)
	}
	return Expectation{text: strings.TrimSpace(text), probe: probe, want: want, lastSignal: p.lastSignal}, nil
}

type operator struct {
	symbol string
	// doubles allows the symbol twice, as programmers write it.
	doubles bool
	apply   func(a, b bool) bool
}

// operators has the one that binds least first.
var operators = []operator{
	{symbol: "|", doubles: true, apply: func(a, b bool) bool { return a || b }},
	{symbol: "^", apply: func(a, b bool) bool { return a != b }},
	{symbol: "&", doubles: true, apply: func(a, b bool) bool { return a && b }},
}

func (o operator) join(left, right formula) formula {
	return func(values []bool) bool { return o.apply(left(values), right(values)) }
}

type formulaParser struct {
	rest       string
	signals    []Signal
	lastSignal int
}

// take moves past a symbol, if it comes next.
func (p *formulaParser) take(symbol string) (found bool) {
	p.rest, found = strings.CutPrefix(strings.TrimSpace(p.rest), symbol)
	return found
}

// binary reads operands joined by some operators.
func (p *formulaParser) binary(allowed []operator) (formula, error) {
	if len(allowed) == 0 {
		return p.operand()
	}
	loosest, tighter := allowed[0], allowed[1:]
	left, err := p.binary(tighter)
	if err != nil {
		return nil, err
	}
	for p.take(loosest.symbol) {
		if loosest.doubles {
			p.take(loosest.symbol)
		}
		right, err := p.binary(tighter)
		if err != nil {
			return nil, err
		}
		left = loosest.join(left, right)
	}
	return left, nil
}

func (p *formulaParser) operand() (formula, error) {
	switch {
	case p.take("!"):
		inner, err := p.operand()
		return func(values []bool) bool { return !inner(values) }, err
	case p.take("("):
		return p.bracketed()
	}
	return p.word()
}

func (p *formulaParser) bracketed() (formula, error) {
	inner, err := p.binary(operators)
	if err != nil {
		return nil, err
	}
	if closed := p.take(")"); !closed {
		return nil, errors.New("a bracket is left open")
	}
	return inner, nil
}

// word reads a constant or the name of a signal.
func (p *formulaParser) word() (formula, error) {
	rest := strings.TrimLeftFunc(p.rest, isNameLetter)
	word := strings.TrimSuffix(p.rest, rest)
	p.rest = rest
	if word == "" {
		return nil, errors.New("a name is missing in the formula")
	}
	if isConstant(word) {
		return func([]bool) bool { return word == "1" }, nil
	}
	index := FindSignal(p.signals, word)
	if index < 0 {
		return nil, fmt.Errorf("there is no input or probe named %.40q", word)
	}
	p.lastSignal = max(p.lastSignal, index)
	return func(values []bool) bool { return values[index] }, nil
}
