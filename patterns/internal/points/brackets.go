package points

import (
	"bytes"
	"strconv"
	"strings"
	"text/scanner"

	"cellwire/patterns/internal/source"
)

// maxNesting is how deep brackets may nest.
const maxNesting = 1000

// A value is where a number, a word or a quoted string stands in the text.
type value struct{ start, end int32 }

// A row is a list that holds only values.
type row struct {
	// first and end bound its values.
	first, end int32
	offset     int32
}

func (r row) width() int { return int(r.end - r.first) }

// A table is a list that holds only rows.
type table struct {
	// key is that of the member which holds it, or "".
	key  string
	rows []row
	// ofPoints is set where round brackets, or the keys x and y, show that the rows are points.
	ofPoints bool
}

// document is what may hold cells in a bracketed text. No tree is kept.
type document struct {
	*source.Source
	values []value
	tables []table
	// loneRows holds those that are no part of a table, each as a table of its own.
	loneRows []table
	// settings holds the first value of each key that says something of the board.
	settings map[string]value
}

func (d *document) text(v value) string {
	text := string(d.Text[v.start:v.end])
	if quote := text[0]; quote == '"' || quote == '\'' {
		if unquoted, err := strconv.Unquote(text); err == nil {
			return unquoted
		}
		return strings.ReplaceAll(strings.Trim(text, string(quote)), `\/`, "/")
	}
	return text
}

// item is what the parser has found.
type item struct {
	kind  itemKind
	value value
	row   row
	// isPoint is set for a row that cannot be a matrix's.
	isPoint bool
}

type itemKind int

const (
	otherItem itemKind = iota
	valueItem
	rowItem
)

// parser takes any kind of bracket for any other, so that it reads JSON, Python and C alike.
// After a fault it sees only the end of the text.
type parser struct {
	*document
	scanner scanner.Scanner
	token   rune
	depth   int
	err     error
}

func parse(s *source.Source) (*document, error) {
	p := &parser{document: &document{Source: s, settings: map[string]value{}}}
	p.scanner.Init(bytes.NewReader(s.Text))
	p.scanner.Mode = scanner.GoTokens &^ scanner.ScanRawStrings
	// JSON and Python have escapes and strings that Go has not.
	p.scanner.Error = func(*scanner.Scanner, string) {}
	start := openingBracket(s)
	for p.scanner.Pos().Offset < start {
		p.scanner.Next()
	}
	p.advance()
	if isArgument := start > 0 && s.Text[start-1] == '('; isArgument {
		p.keep("", p.item("")) // Others may follow, such as NumPy's dtype.
	} else {
		p.keep("", p.items("", scanner.EOF))
	}
	return p.document, p.err
}

func (p *parser) offset() int { return p.scanner.Offset }

func (p *parser) advance() {
	if p.err == nil {
		p.token = p.scanner.Scan()
		p.check(p.Proceed(p.offset()))
	}
	for p.token == '#' || p.token == '`' { // A comment of Python's, or the fence of Markdown.
		for next := p.scanner.Peek(); next != '\n' && next != scanner.EOF; next = p.scanner.Peek() {
			p.scanner.Next()
		}
		p.token = p.scanner.Scan()
	}
}

func (p *parser) check(err error) {
	if err != nil && p.err == nil {
		p.err = err
		p.token = scanner.EOF
	}
}

func (p *parser) unexpected() {
	if p.err != nil {
		return
	}
	if p.token == scanner.EOF {
		end := len(bytes.TrimRight(p.Text, " \t\n"))
		p.check(p.ErrorAt(end, "a bracket is left open, so the file may be cut short"))
		return
	}
	p.check(p.ErrorAt(p.offset(), "not a pattern: %.20q has no place in a list of cells", p.scanner.TokenText()))
}

var closers = map[rune]rune{'[': ']', '(': ')', '{': '}'}

// item reads a value or a bracket.
func (p *parser) item(key string) item {
	closer, isBracket := closers[p.token]
	if !isBracket {
		return item{kind: valueItem, value: p.value()}
	}
	if p.depth == maxNesting {
		p.check(p.ErrorAt(p.offset(), "brackets nest past the limit of 1,000"))
	}
	offset := p.offset()
	p.depth++
	p.advance()
	found := p.items(key, closer)
	found.row.offset = int32(offset)
	found.isPoint = found.isPoint || closer == ')'
	p.depth--
	p.advance()
	return found
}

func (p *parser) value() value {
	start := p.offset()
	if p.token == '-' || p.token == '+' {
		p.advance()
	}
	switch p.token {
	case scanner.Int, scanner.Float, scanner.Ident, scanner.String, scanner.Char:
	default:
		p.unexpected()
	}
	end := p.scanner.Pos().Offset
	p.advance()
	return value{start: int32(start), end: int32(max(end, start))}
}

// items reads up to a closing bracket. It keeps a table, and hands on a row.
func (p *parser) items(key string, closer rune) item {
	first := len(p.values)
	found := table{key: key, ofPoints: true}
	var members object
	var counts [rowItem + 1]int
	for p.token != closer && p.err == nil {
		next := p.item(key)
		if p.token == ':' && next.kind == valueItem {
			p.advance()
			p.member(&members, p.text(next.value))
			next.kind = otherItem
		}
		counts[next.kind]++
		switch next.kind {
		case valueItem:
			p.values = source.Append(p.Source, p.values, next.value)
		case rowItem:
			found.rows = source.Append(p.Source, found.rows, next.row)
			found.ofPoints = found.ofPoints && next.isPoint
		}
		if p.token == ',' || p.token == ';' {
			p.advance()
		}
	}
	switch {
	case members.isPoint():
		return p.pointOf(members)
	case counts[otherItem] == 0 && counts[rowItem] == 0:
		return item{kind: rowItem, row: row{first: int32(first), end: int32(len(p.values))}}
	case counts[rowItem] > 0 && counts[valueItem]+counts[otherItem] > 0 && found.rows[0].width() > 0:
		p.check(p.ErrorAt(int(found.rows[0].offset), "not a pattern: this row of cells stands among other things"))
	case counts[rowItem] > 0:
		p.tables = source.Append(p.Source, p.tables, found)
	}
	return item{}
}

// object holds the members that make a point.
type object struct {
	x, y, state *value
	// other is the key of one more member.
	other string
}

func (o object) isPoint() bool { return o.x != nil && o.y != nil }

// settingKeys gives the setting that each key stands for.
var settingKeys = map[string]string{
	"rule": "rule", "rules": "rule", "rulestring": "rule",
	"width": "width", "cols": "width", "columns": "width", "height": "height", "rows": "height",
	"wrap": "wrap", "torus": "wrap", "toroidal": "wrap",
}

func (p *parser) member(o *object, key string) {
	found := p.item(key)
	p.keep(key, found)
	setting := settingKeys[strings.ToLower(key)]
	if found.kind != valueItem {
		if setting == "rule" {
			p.Notice("the rule is passed over, since it is no text such as B3/S23")
		}
		return
	}
	switch _, isSet := p.settings[setting]; {
	case isAmong(xNames, key):
		o.x = &found.value
	case isAmong(yNames, key):
		o.y = &found.value
	case isAmong(stateNames, key):
		o.state = &found.value
	case setting != "" && !isSet:
		p.settings[setting] = found.value
	default:
		o.other = key
	}
}

func (p *parser) pointOf(o object) item {
	if o.state == nil && o.other != "" && len(p.Notices) == 0 {
		noteUnused(p.Source, o.other)
	}
	first := len(p.values)
	for _, v := range []*value{o.x, o.y, o.state} {
		if v != nil {
			p.values = source.Append(p.Source, p.values, *v)
		}
	}
	return item{kind: rowItem, row: row{first: int32(first), end: int32(len(p.values))}, isPoint: true}
}

// keep notes a row that no list holds.
func (p *parser) keep(key string, found item) {
	if found.kind == rowItem && !found.isPoint {
		p.loneRows = source.Append(p.Source, p.loneRows, table{key: key, rows: []row{found.row}})
	}
}
