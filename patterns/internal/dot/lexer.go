package dot

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"cellwire/patterns/internal/source"
)

// kind is a token's. That of a punctuation mark is the mark itself.
type kind rune

const (
	endOfText kind = -1 - iota
	// unclosed is a string or a comment that lacks its end.
	unclosed
	plainID
	quotedID
	htmlID
	undirectedLink
	directedLink
	strictWord
	graphWord
	digraphWord
	subgraphWord
	nodeWord
	edgeWord
)

var keywords = []struct {
	word string
	kind kind
}{
	{word: "strict", kind: strictWord},
	{word: "graph", kind: graphWord},
	{word: "digraph", kind: digraphWord},
	{word: "subgraph", kind: subgraphWord},
	{word: "node", kind: nodeWord},
	{word: "edge", kind: edgeWord},
}

// kindOfWord finds a keyword in any letter case.
func kindOfWord(word []byte) kind {
	for _, keyword := range keywords {
		if len(word) == len(keyword.word) && strings.EqualFold(string(word), keyword.word) {
			return keyword.kind
		}
	}
	return plainID
}

type token struct {
	kind kind
	// text is as the file spells it, with any quotes.
	text   []byte
	offset int
}

type lexer struct {
	text   []byte
	offset int
	// comment hears each comment, without its markers.
	comment func(text []byte)
}

func (l *lexer) next() token {
	l.skipBlanks()
	rest := l.text[l.offset:]
	found, length := scan(rest)
	t := token{kind: found, text: rest[:length], offset: l.offset}
	l.offset += length
	return t
}

// skipBlanks passes over white space and comments. It stops at a comment that is never closed.
func (l *lexer) skipBlanks() {
	for l.offset < len(l.text) {
		rest := l.text[l.offset:]
		switch {
		case rest[0] == ' ' || rest[0] == '\t' || rest[0] == '\n':
			l.offset++
		case rest[0] == '#':
			l.skipComment("#", "\n")
		case startsWith(rest, "//"):
			l.skipComment("//", "\n")
		case startsWith(rest, "/*") && bytes.Contains(rest[len("/*"):], []byte("*/")):
			l.skipComment("/*", "*/")
		default:
			return
		}
	}
}

func (l *lexer) skipComment(opener, closer string) {
	text, rest, _ := bytes.Cut(l.text[l.offset+len(opener):], []byte(closer))
	l.comment(text)
	l.offset = len(l.text) - len(rest)
}

func startsWith(text []byte, prefix string) bool {
	return len(text) >= len(prefix) && string(text[:len(prefix)]) == prefix
}

// scan finds the token that a text starts with.
func scan(text []byte) (found kind, length int) {
	switch {
	case len(text) == 0:
		return endOfText, 0
	case isLetter(text[0]):
		length = wordLength(text)
		return kindOfWord(text[:length]), length
	case text[0] == '"':
		return scanQuoted(text)
	case text[0] == '<':
		return scanHTML(text)
	case startsWith(text, "--"):
		return undirectedLink, len("--")
	case startsWith(text, "->"):
		return directedLink, len("->")
	case startsWith(text, "/*"):
		return unclosed, len(text)
	}
	if length := numeralLength(text); length > 0 {
		return plainID, length
	}
	return kind(text[0]), 1
}

// isLetter takes all that is not ASCII for one, as Graphviz does.
func isLetter(b byte) bool {
	return 'a' <= b && b <= 'z' || 'A' <= b && b <= 'Z' || b == '_' || b >= utf8.RuneSelf
}

func wordLength(text []byte) (length int) {
	for length < len(text) && (isLetter(text[length]) || source.IsDigit(text[length])) {
		length++
	}
	return length
}

func digitsLength(text []byte) (length int) {
	for length < len(text) && source.IsDigit(text[length]) {
		length++
	}
	return length
}

// numeralLength measures one such as 1, -1., 1.5 or .5, and is 0 for none.
func numeralLength(text []byte) (length int) {
	if text[0] == '-' {
		length++
	}
	digits := digitsLength(text[length:])
	length += digits
	if startsWith(text[length:], ".") {
		decimals := digitsLength(text[length+1:])
		digits += decimals
		length += 1 + decimals
	}
	if digits == 0 {
		return 0
	}
	return length
}

func scanQuoted(text []byte) (found kind, length int) {
	for i := 1; i < len(text); i++ {
		switch text[i] {
		case '\\':
			i++
		case '"':
			return quotedID, i + 1
		}
	}
	return unclosed, len(text)
}

func scanHTML(text []byte) (found kind, length int) {
	depth := 0
	for i, b := range text {
		switch b {
		case '<':
			depth++
		case '>':
			depth--
		}
		if depth == 0 {
			return htmlID, i + 1
		}
	}
	return unclosed, len(text)
}

// A quoted string has two escapes, for a quote and for a line that goes on.
// Any other backslash stays, for the attribute to interpret, and a pair of them escapes nothing.
var escapes = strings.NewReplacer(`\\`, `\\`, `\"`, `"`, "\\\n", "")

// value is what an ID stands for. It may be a part of the file's text.
func (t token) value() []byte {
	if t.kind == plainID {
		return t.text
	}
	inside := t.text[1 : len(t.text)-1]
	if t.kind == quotedID && bytes.IndexByte(inside, '\\') >= 0 {
		return []byte(escapes.Replace(string(inside)))
	}
	return inside
}
