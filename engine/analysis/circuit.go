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

// CheckName says why a text cannot name a signal, if it cannot.
func CheckName(name string) error {
	if name == "" || len(name) > 40 || name == "0" || name == "1" || strings.TrimFunc(name, isNameLetter) != "" {
		return fmt.Errorf("%.40q is no name; use up to 40 letters, digits, dashes, dots and underscores", name)
	}
	return nil
}

// Expectation says what a probe must be.
type Expectation struct {
	text  string
	probe int
	want  formula
}

// A formula gets whether each signal is 1.
type formula func(values []bool) bool

// ParseExpectation reads a line such as "out = A & !B". The operators bind in the order ! & ^ |.
func ParseExpectation(text string, signals []Signal) (Expectation, error) {
	name, rest, found := strings.Cut(text, "=")
	e := Expectation{text: strings.TrimSpace(text), probe: FindSignal(signals, strings.TrimSpace(name))}
	switch {
	case !found || len(text) > 2000:
		return e, errors.New("write it as out = A & B, in at most 2,000 characters")
	case e.probe < 0 || signals[e.probe].Role != Probe:
		return e, fmt.Errorf("there is no probe named %.40q", strings.TrimSpace(name))
	}
	p := &formulaParser{rest: strings.TrimPrefix(rest, "="), signals: signals}
	if e.want = p.binary(0); p.err == nil && strings.TrimSpace(p.rest) != "" {
		p.err = fmt.Errorf("%.20q is out of place; the operators are ! & ^ | and brackets", strings.TrimSpace(p.rest))
	}
	return e, p.err
}

type formulaParser struct {
	rest    string
	signals []Signal
	err     error
}

func (p *formulaParser) take(symbol string) (found bool) {
	p.rest, found = strings.CutPrefix(strings.TrimSpace(p.rest), symbol)
	return found
}

func (p *formulaParser) binary(level int) formula {
	const operators = "|^&"
	if level == len(operators) {
		return p.operand()
	}
	left := p.binary(level + 1)
	for p.err == nil && p.take(operators[level:level+1]) {
		if operators[level] != '^' {
			p.take(operators[level : level+1]) // Programmers write && and ||.
		}
		a, b := left, p.binary(level+1)
		left = []formula{
			func(v []bool) bool { return a(v) || b(v) },
			func(v []bool) bool { return a(v) != b(v) },
			func(v []bool) bool { return a(v) && b(v) },
		}[level]
	}
	return left
}

func (p *formulaParser) operand() formula {
	if p.take("!") {
		inner := p.operand()
		return func(v []bool) bool { return !inner(v) }
	}
	if p.take("(") {
		inner := p.binary(0)
		if p.err == nil && !p.take(")") {
			p.err = errors.New("a bracket is left open")
		}
		return inner
	}
	name := p.rest[:len(p.rest)-len(strings.TrimLeftFunc(p.rest, isNameLetter))]
	p.rest = p.rest[len(name):]
	index := FindSignal(p.signals, name)
	switch {
	case name == "0" || name == "1":
		return func([]bool) bool { return name == "1" }
	case name == "":
		p.err = errors.New("a name is missing in the formula")
	case index < 0:
		p.err = fmt.Errorf("there is no input or probe named %.40q", name)
	}
	return func(v []bool) bool { return v[index] }
}
