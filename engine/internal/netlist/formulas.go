package netlist

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"cellwire/engine/internal/formula"
)

const maxFormulaLength = 20_000

var (
	remark    = regexp.MustCompile(`(#|//).*`)
	index     = regexp.MustCompile(`\[\s*(\d+)\s*\]`)
	nextWord  = regexp.MustCompile(`^(?i)next[\s(]+([^\s,].*)`)
	shortName = regexp.MustCompile(`^\pL?\d*$`)
)

type statement struct {
	names   []string
	isNext  bool
	formula string
	line    int
}

type formulaReader struct {
	Netlist
	assigned definitions
	// words holds the names that stand somewhere without a dash.
	words    map[string]bool
	isListed map[string]bool
}

func parseFormulas(text string) (*Netlist, error) {
	statements, err := statementsOf(text)
	if err != nil {
		return nil, err
	}
	r := formulaReader{assigned: definitions{}, words: map[string]bool{}, isListed: map[string]bool{}}
	for _, s := range statements {
		if err := r.declare(s); err != nil {
			return nil, err
		}
	}
	for _, s := range statements {
		if err := r.assign(s); err != nil {
			return nil, err
		}
	}
	// A fault counts even where no output depends on it.
	s := r.newSorter()
	for _, a := range r.Assignments {
		if err := s.visit(a.Names[0], a.Line); err != nil {
			return nil, err
		}
	}
	if len(r.Outputs) == 0 {
		return nil, errors.New("nothing gets a probe; assign a name that does not start with _, as in S = A ^ B")
	}
	r.noteSlips()
	_, err = r.sort()
	return &r.Netlist, err
}

func statementsOf(text string) (statements []statement, err error) {
	number := 0
	for line := range strings.Lines(text) {
		number++
		for part := range strings.SplitSeq(remark.ReplaceAllString(line, ""), ";") {
			if strings.TrimSpace(part) == "" {
				continue
			}
			s, err := parseStatement(index.ReplaceAllString(strings.TrimSpace(part), "$1"))
			if err != nil {
				return nil, &Error{Line: number, Cause: err}
			}
			s.line = number
			statements = append(statements, s)
		}
	}
	return statements, nil
}

func parseStatement(text string) (s statement, err error) {
	left, right, found := strings.Cut(text, "=")
	switch {
	case !found:
		return s, fmt.Errorf("%.30q has no =; write a line as S = A ^ B", text)
	case len(right) > maxFormulaLength:
		return s, errors.New("it is past the limit of 20,000 characters; give parts of it names that start with _")
	}
	if next := nextWord.FindStringSubmatch(left); next != nil {
		left, s.isNext = next[1], true
	}
	for name := range strings.SplitSeq(strings.Trim(left, " \t()"), ",") {
		name = strings.TrimSpace(name)
		if strings.TrimFunc(name, unicode.IsDigit) == "" || strings.TrimFunc(name, formula.IsNameLetter) != "" {
			return s, fmt.Errorf("the left of = takes names joined by commas, and not %.30q", strings.TrimSpace(left))
		}
		s.names = append(s.names, name)
	}
	s.formula = strings.TrimSpace(strings.TrimPrefix(right, "=")) // Programmers write ==.
	if strings.Contains(s.formula, "=") {
		return s, errors.New("it has a second =; put ; between two formulas, and write !(A ^ B) for A == B")
	}
	return s, nil
}

func isInternal(name string) bool { return strings.HasPrefix(name, "_") }

func (r *formulaReader) declare(s statement) error {
	for _, name := range s.names {
		if err := r.assigned.add(name, s.line); err != nil {
			return err
		}
		if isInternal(name) || s.isNext {
			r.Wires = append(r.Wires, name)
		}
		if !isInternal(name) {
			r.Outputs = append(r.Outputs, Port{Name: name, Signal: name, Line: s.line})
		}
	}
	endsAWord := func(letter rune) bool { return !formula.IsNameLetter(letter) }
	for word := range strings.FieldsFuncSeq(s.formula, endsAWord) {
		r.words[word] = !strings.Contains(word, "-")
	}
	return nil
}

// isName takes carry-in for a name, and A-B or count-1 for a subtraction.
func (r *formulaReader) isName(word string) bool {
	if r.assigned[word] > 0 {
		return true
	}
	parts := strings.Split(word, "-")
	isOperand := func(part string) bool { return r.assigned[part] > 0 || r.words[part] || shortName.MatchString(part) }
	isForeign := func(part string) bool { return !isOperand(part) }
	startsWell := strings.IndexFunc(word, func(first rune) bool { return first == '_' || unicode.IsLetter(first) }) == 0
	return startsWell && (len(parts) == 1 || !strings.HasSuffix(word, "-") && slices.ContainsFunc(parts, isForeign))
}

func (r *formulaReader) assign(s statement) error {
	f, err := formula.Parse(s.formula, r.isName)
	if unknown, isUnknown := errors.AsType[formula.UnknownNameError](err); isUnknown {
		return faultAt(s.line, "%.40q is neither a name nor a decimal number", unknown.Word)
	}
	switch {
	case err != nil:
		return &Error{Line: s.line, Cause: err}
	case f.Op == formula.Constant && f.Width() > len(s.names):
		return faultAt(s.line, "%.20s does not fit in the bits of the left side", s.formula)
	}
	for _, name := range f.Names() {
		r.noteInput(name, s.line)
	}
	a := Assignment{Names: slices.Clone(s.names), Formula: f, Text: s.formula, Line: s.line}
	for i, name := range s.names {
		if s.isNext {
			a.Names[i] = "next " + name
			r.Registers = append(r.Registers, Register{Name: name, Next: a.Names[i], Line: s.line})
		}
	}
	r.Assignments = append(r.Assignments, a)
	return nil
}

func (r *formulaReader) noteInput(name string, line int) {
	if r.assigned[name] > 0 || isInternal(name) || r.isListed[name] {
		return
	}
	r.isListed[name] = true
	r.Inputs = append(r.Inputs, Port{Name: name, Signal: name, Line: line})
}
