package dot

import (
	"slices"
	"strings"

	"cellwire/engine/graph"
	"cellwire/patterns/internal/draft"
)

// statement reads: (graph | node | edge) attributes | ID '=' ID | subgraph | chain.
func (p *parser) statement() {
	switch subject := p.token.kind; subject {
	case graphWord, nodeWord, edgeWord:
		p.advance()
		if !p.at('[') {
			p.unexpected(`"["`)
		}
		p.listener.set(subject, p.attributes())
	case subgraphWord, '{':
		first := p.subgraph()
		if p.chainGoesOn() {
			p.chain(first)
		} else {
			p.attributes() // Graphviz takes them, and gives them to nothing.
		}
	case plainID, quotedID, htmlID:
		name := p.id()
		if p.at('=') {
			p.listener.set(graphWord, []graph.Attr{p.assignment(name)})
		} else {
			p.chain(p.node(name))
		}
	default:
		p.unexpected("a statement")
	}
}

func (p *parser) chainGoesOn() bool { return p.at(',') || p.at(undirectedLink) || p.at(directedLink) }

// chain reads: end {(',' | '--' | '->') end} attributes. As in Graphviz, commas make lists, such as a, b -> c.
// A list with no edge gives the attributes to its nodes.
func (p *parser) chain(first end) {
	const itemBytes = 96 // An end or a link, in a list that grows.
	var tails []end
	heads := []end{first}
	var links []link
	directed := false
	for p.chainGoesOn() {
		if !p.at(',') {
			tails, heads = heads, nil
			directed = p.at(directedLink)
		}
		if directed && !p.directed {
			p.failHere("-> needs a digraph; in a graph, write --")
		}
		p.advance()
		head := p.end()
		heads = append(heads, head)
		for _, tail := range tails {
			if joined := p.listener.join(tail, head, directed); joined.first < joined.end {
				links = append(links, joined)
			}
		}
		p.check(p.source.Need(itemBytes * (len(tails) + len(heads) + len(links))))
	}
	attrs := p.attributes()
	if tails != nil {
		p.listener.describeEdges(links, attrs)
		return
	}
	for _, head := range heads {
		p.listener.describeNodes(head.nodes, attrs)
	}
}

// end reads: node | subgraph.
func (p *parser) end() end {
	switch {
	case p.atID():
		return p.node(p.id())
	case p.at(subgraphWord) || p.at('{'):
		return p.subgraph()
	}
	p.unexpected("a node or a subgraph")
	return end{}
}

var compassPoints = []string{"n", "ne", "e", "se", "s", "sw", "w", "nw", "c", "_"}

// node reads what may follow a node's name: [':' ID [':' compass point]].
func (p *parser) node(name []byte) end {
	found := end{nodes: []int32{p.listener.mention(name)}}
	if !p.at(':') {
		return found
	}
	p.advance()
	port := string(p.id())
	if p.at(':') {
		p.advance()
		point := string(p.id())
		if slices.Contains(compassPoints, point) {
			port += ":" + point
		}
	}
	found.port = new(strings.Trim(port, ":"))
	return found
}

// subgraph reads: [subgraph [ID]] body.
func (p *parser) subgraph() end {
	name := ""
	if p.at(subgraphWord) {
		p.advance()
		name = p.optionalName()
	}
	p.listener.openSubgraph(name)
	p.body()
	return end{nodes: p.listener.closeSubgraph()}
}

// attributes reads: {'[' {ID '=' ID [',' | ';']} ']'}.
func (p *parser) attributes() (attrs []graph.Attr) {
	gathered := 0
	for p.at('[') {
		p.advance()
		for p.atID() {
			attr := p.assignment(p.id())
			attrs = append(attrs, attr)
			gathered += draft.GatheringBytes(attr)
			p.check(p.source.Need(gathered))
			if p.at(',') || p.at(';') {
				p.advance()
			}
		}
		p.expect(']')
	}
	return attrs
}

// assignment reads what follows a key: '=' ID.
func (p *parser) assignment(key []byte) graph.Attr {
	p.expect('=')
	html := p.at(htmlID)
	value := string(p.id())
	if html {
		value = strings.ReplaceAll(value, "\n", " ") // In HTML a line break is a space.
	}
	attr := draft.Attr(string(key), value)
	attr.HTML = html
	return attr
}
