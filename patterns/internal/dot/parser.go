package dot

import (
	"bytes"
	"fmt"

	"cellwire/engine/graph"
	"cellwire/patterns/internal/draft"
	"cellwire/patterns/internal/source"
)

// A listener hears what the parser finds, in the order of the file.
type listener interface {
	// reached is told the offset of each token. An error stops the parser.
	reached(offset int) error
	comment(text []byte)
	openGraph(name string, strict, directed bool)
	openSubgraph(name string)
	// closeSubgraph gives the subgraph's nodes.
	closeSubgraph() []int32
	// set takes the attributes of a graphWord, or the defaults of a nodeWord or an edgeWord.
	set(subject kind, attrs []graph.Attr)
	mention(name []byte) int32
	describeNodes(nodes []int32, attrs []graph.Attr)
	// join makes the edges between two ends. Their attributes follow at the end of the statement.
	join(tail, head end, directed bool) link
	describeEdges(links []link, attrs []graph.Attr)
}

// end is one end of an edge: a node with its port, if any, or the nodes of a subgraph.
type end struct {
	nodes []int32
	port  *string
}

// link is the edges that one join made.
type link struct {
	// first and end bound their indexes.
	first, end         int
	directed           bool
	tailPort, headPort *string
}

// parser descends through the grammar, one token ahead. After a fault it sees only the end of the text,
// so that every loop ends.
type parser struct {
	source   *source.Source
	lexer    lexer
	listener listener
	token    token
	directed bool
	depth    int
	err      error
}

func parse(s *source.Source, l listener) error {
	p := &parser{source: s, lexer: lexer{text: s.Text, comment: l.comment}, listener: l}
	p.advance()
	p.file()
	return p.err
}

func (p *parser) fail(err error) {
	if p.err == nil {
		p.err = err
	}
	p.token = token{kind: endOfText}
}

func (p *parser) failHere(format string, args ...any) {
	if p.err == nil {
		p.fail(p.source.ErrorAt(p.token.offset, format, args...))
	}
}

func (p *parser) unexpected(wanted string) {
	found := fmt.Sprintf("%.40q", p.token.text)
	switch p.token.kind {
	case endOfText:
		found = "the end of the file"
	case unclosed:
		found += ", which is never closed"
	}
	p.failHere("this is not valid DOT: expected %s, but found %s", wanted, found)
}

func (p *parser) advance() {
	if p.err != nil {
		return
	}
	p.token = p.lexer.next()
	p.check(p.listener.reached(p.token.offset))
	if len(p.token.text) > source.Stride && p.atID() {
		p.check(p.source.NeedCopies(p.token.text))
	}
}

// check fails unless the error is nil.
func (p *parser) check(err error) {
	if err != nil {
		p.fail(err)
	}
}

func (p *parser) at(k kind) bool { return p.token.kind == k }

func (p *parser) atID() bool { return p.at(plainID) || p.at(quotedID) || p.at(htmlID) }

// skip passes over a token that may be left out.
func (p *parser) skip(k kind) {
	if p.at(k) {
		p.advance()
	}
}

func (p *parser) expect(mark kind) {
	if !p.at(mark) {
		p.unexpected(fmt.Sprintf("%q", string(rune(mark))))
	}
	p.advance()
}

// file reads: [strict] (graph | digraph) [ID] body. People leave semicolons around that.
func (p *parser) file() {
	p.skipSemicolons()
	strict := p.at(strictWord)
	p.skip(strictWord)
	p.directed = p.at(digraphWord)
	if !p.directed && !p.at(graphWord) {
		p.unexpected("graph or digraph")
	}
	p.advance()
	p.listener.openGraph(p.optionalName(), strict, p.directed)
	p.body()
	p.skipSemicolons()
	switch p.token.kind {
	case endOfText:
	case strictWord, graphWord, digraphWord:
		p.fail(draft.ErrSeveralGraphs)
	default:
		p.unexpected("the end of the file")
	}
}

func (p *parser) skipSemicolons() {
	for p.at(';') {
		p.advance()
	}
}

// body reads: '{' {statement [';']} '}'.
func (p *parser) body() {
	if p.depth == draft.MaxNesting {
		p.failHere("subgraphs nest past the limit of 1,000")
	}
	p.expect('{')
	p.depth++
	for !p.at('}') && !p.at(endOfText) {
		p.statement()
		p.skip(';')
	}
	p.depth--
	p.expect('}')
}

// id reads a word, a numeral, an HTML string, or quoted strings that + joins.
func (p *parser) id() []byte {
	if !p.atID() {
		p.unexpected("a name or a value")
		return nil
	}
	first := p.token
	p.advance()
	if first.kind != quotedID || !p.at('+') {
		return first.value()
	}
	joined := bytes.Clone(first.value())
	for p.at('+') {
		p.advance()
		if !p.at(quotedID) {
			p.unexpected("a quoted string")
			return nil
		}
		joined = append(joined, p.token.value()...)
		p.check(p.source.NeedCopies(joined))
		p.advance()
	}
	return joined
}

func (p *parser) optionalName() string {
	if !p.atID() {
		return ""
	}
	return draft.Text(string(p.id()))
}
