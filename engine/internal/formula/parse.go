package formula

import (
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strings"
	"unicode"
)

// IsNameLetter reports whether a name may hold a letter.
func IsNameLetter(r rune) bool {
	return unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune("_-.", r)
}

// UnknownNameError is a word that is neither a name nor a number.
type UnknownNameError struct{ Word string }

func (e UnknownNameError) Error() string {
	return fmt.Sprintf("there is no input or probe named %.40q", e.Word)
}

type operator struct {
	symbol string
	op     Op
}

// levels has the operators that bind least first. Programmers write && and ||.
var levels = [][]operator{
	{{"||", Or}, {"|", Or}},
	{{"^", Xor}},
	{{"&&", And}, {"&", And}},
	{{"+", Add}, {"-", Subtract}},
	{{"*", Multiply}},
}

var nots = []operator{{"!", Not}, {"~", Not}}

const operators = "write !A for not, & for and, | for or, ^ for xor, and + - * for numbers"

// Parse reads a formula. A name may hold dashes, so only isName can tell A-B from a subtraction.
func Parse(text string, isName func(string) bool) (*Node, error) {
	p := &parser{rest: text, isName: isName}
	node, err := p.binary(levels)
	if err != nil {
		return nil, err
	}
	if extra := strings.TrimSpace(p.rest); extra != "" {
		return nil, fmt.Errorf("%.20q is out of place; %s", extra, operators)
	}
	return node, nil
}

type parser struct {
	rest   string
	isName func(string) bool
}

// take moves past a symbol, if it comes next.
func (p *parser) take(symbol string) (found bool) {
	p.rest, found = strings.CutPrefix(strings.TrimSpace(p.rest), symbol)
	return found
}

func (p *parser) takeOperator(among []operator) (op Op, found bool) {
	p.rest = strings.TrimSpace(p.rest)
	i := slices.IndexFunc(among, func(o operator) bool { return strings.HasPrefix(p.rest, o.symbol) })
	if i < 0 {
		return 0, false
	}
	p.take(among[i].symbol)
	return among[i].op, true
}

// binary reads operands joined by the operators of some levels.
func (p *parser) binary(allowed [][]operator) (*Node, error) {
	if len(allowed) == 0 {
		return p.number()
	}
	left, err := p.binary(allowed[1:])
	if err != nil {
		return nil, err
	}
	for {
		op, found := p.takeOperator(allowed[0])
		if !found {
			return left, nil
		}
		right, err := p.binary(allowed[1:])
		if err != nil {
			return nil, err
		}
		if isLogic := op == And || op == Xor || op == Or; isLogic && (left.isBareJoin() || right.isBareJoin()) {
			return nil, errors.New("a comma beside & ^ or | can be read in two ways; add brackets")
		}
		left = &Node{Op: op, Operands: []*Node{left, right}}
	}
}

func (n *Node) isBareJoin() bool { return n.Op == Join && !n.bracketed }

// number reads operands joined by commas.
func (p *parser) number() (*Node, error) {
	var bits []*Node
	for more := true; more; more = p.take(",") {
		bit, err := p.operand()
		if err != nil {
			return nil, err
		}
		bits = append(bits, bit)
	}
	switch {
	case len(bits) == 1:
		return bits[0], nil
	case slices.ContainsFunc(bits, (*Node).hasArithmetic):
		return nil, errors.New("commas join bits, and neither sums nor numbers above 1")
	}
	return &Node{Op: Join, Operands: bits}, nil
}

func (p *parser) operand() (*Node, error) {
	if _, isNot := p.takeOperator(nots); isNot {
		inner, err := p.operand()
		return &Node{Op: Not, Operands: []*Node{inner}}, err
	}
	if opens := p.take("("); opens {
		return p.bracketed()
	}
	return p.word()
}

func (p *parser) bracketed() (*Node, error) {
	inner, err := p.binary(levels)
	if err != nil {
		return nil, err
	}
	if closed := p.take(")"); !closed {
		return nil, errors.New("a bracket is left open")
	}
	inner.bracketed = true
	return inner, nil
}

// word reads the longest name or number that ends at a dash, or where the letters do.
func (p *parser) word() (*Node, error) {
	letters := strings.TrimSuffix(p.rest, strings.TrimLeftFunc(p.rest, IsNameLetter))
	switch {
	case p.rest == "":
		return nil, errors.New("a name is missing at the end of the formula")
	case strings.Trim(letters, "-") == "" && !p.isName(letters):
		return nil, fmt.Errorf("a name is missing before %.20q; %s", p.rest, operators)
	}
	for end := len(letters); end > 0; end = strings.LastIndex(letters[:end], "-") {
		if leaf := p.leaf(letters[:end]); leaf != nil {
			p.rest = p.rest[end:]
			return leaf, nil
		}
	}
	return nil, UnknownNameError{Word: letters}
}

// leaf is nil for a number with a leading zero, which was surely not meant as a decimal one.
func (p *parser) leaf(word string) *Node {
	if p.isName(word) {
		return &Node{Op: Name, Name: word}
	}
	value, isNumber := new(big.Int).SetString(word, 10)
	if !isNumber || value.Sign() < 0 || value.String() != word {
		return nil
	}
	return &Node{Op: Constant, Value: value}
}

// Rename gives a text in which one name is another. Whatever is no name stays as it is.
func Rename(text, from, to string, isName func(string) bool) string {
	var renamed strings.Builder
	p := &parser{rest: text, isName: isName}
	for p.rest != "" {
		before := p.rest
		leaf, err := p.word()
		if err != nil {
			p.skipWord()
		}
		if err == nil && leaf.Op == Name && leaf.Name == from {
			renamed.WriteString(to)
		} else {
			renamed.WriteString(strings.TrimSuffix(before, p.rest))
		}
	}
	return renamed.String()
}

// skipWord moves past one byte, and the letters that follow it if it starts a word.
func (p *parser) skipWord() {
	rest := strings.TrimLeftFunc(p.rest, func(r rune) bool { return r != '-' && IsNameLetter(r) })
	if rest == p.rest {
		rest = p.rest[1:]
	}
	p.rest = rest
}
