package patterns

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"gonum.org/v1/gonum/graph/formats/dot"
	"gonum.org/v1/gonum/graph/formats/dot/ast"

	"cellwire/engine"
	"cellwire/engine/graph"
)

// dotBytesPerByte is about what the parser's tree takes.
const dotBytesPerByte = 16

// mendDOT keeps the comments, enforces the limits that the parser lacks, and
// rewrites what Graphviz takes and the parser does not. No line moves.
func mendDOT(s *source) ([]byte, error) {
	text := append(bytes.ReplaceAll(s.text, []byte("\ufffd"), []byte("???")), '\n')
	opening := dotOpening().FindSubmatch(text)
	depth, edges, inAttrs := 0, 0, false
	var commas []int
	names := dotNames{counting: len(text) > 2*graph.MaxNodes}
	for at := 0; at < len(text) && s.proceed(0); at++ {
		switch rest := text[at:]; rest[0] {
		default:
			length := bareLength(rest)
			if inAttrs = rest[0] == '[' || inAttrs && rest[0] != ']'; rest[0] == ',' && !inAttrs {
				commas = append(commas, at)
			}
			names.take(rest[:max(1, length)], length > 0 && !inAttrs)
			at += max(0, length-1)
		case ' ', '\t', '\n':
		case '"':
			start := at
			at = mendString(text, at)
			names.take(bytes.TrimRight(text[start+1:min(at+1, len(text))], `" `), !inAttrs)
		case '<':
			names.take(rest[:1], false)
			for open := 0; at < len(text); at++ {
				if open += bytes.Count(text[at:at+1], []byte("<")) - bytes.Count(text[at:at+1], []byte(">")); open == 0 {
					break
				}
			}
		case '#', '/':
			at += s.dotComment(rest)
		case '{':
			names.take(rest[:1], false)
			if depth++; depth > maxNesting {
				return nil, s.errorAt(at, "subgraphs nest past the limit of 1,000")
			}
		case '}':
			depth--
		case ';':
			if depth == 0 {
				text[at] = ' '
			}
		case '-':
			if rest[1] == '>' && opening != nil && opening[1] == nil {
				return nil, s.errorAt(at, "-> needs a digraph; in a graph, write --")
			} else if rest[1] == '-' || rest[1] == '>' {
				at, edges = at+1, edges+1
			}
		}
		if edges > graph.MaxEdges || names.tooMany {
			return nil, graph.ErrTooLarge
		}
	}
	if int64(len(text)+len(commas)*len(listLink))*dotBytesPerByte > s.options.memory() {
		return nil, engine.ErrMemory
	}
	return linkLists(text, commas), s.err
}

// The parser lacks Graphviz's lists, such as a, b -> c. So a comma becomes a detour through a node that stands for it.
const (
	listMark = "\"\x01\""
	listLink = "--" + listMark + "--"
)

func linkLists(text []byte, commas []int) []byte {
	if commas == nil {
		return text
	}
	linked, start := make([]byte, 0, len(text)+len(commas)*len(listLink)), 0
	for _, comma := range commas {
		linked, start = append(append(linked, text[start:comma]...), listLink...), comma+1
	}
	return append(linked, text[start:]...)
}

// bareLength is the length of the unquoted id that text starts with.
func bareLength(text []byte) int {
	return slices.IndexFunc(text, func(b byte) bool {
		return b < utf8.RuneSelf && b != '_' && b != '.' && (b < '0' || b > '9') && (b|0x20 < 'a' || b|0x20 > 'z')
	})
}

// dotNames counts the ids that name nodes, from a stream of tokens.
type dotNames struct {
	counting, tooMany bool
	tally             nameTally
	// last is a node's name unless = follows.
	last    []byte
	skipsID bool
}

func (n *dotNames) take(token []byte, isID bool) {
	if !n.counting || len(token) == 0 {
		return
	}
	if n.last != nil && (isID || token[0] != '=') {
		n.tooMany = !n.tally.add(n.last)
	}
	skipped := n.skipsID
	switch n.last, n.skipsID = nil, false; {
	case !isID:
		n.skipsID = token[0] == '=' || token[0] == ':'
	case slices.ContainsFunc(dotKeywords, func(word string) bool { return len(word) == len(token) && strings.EqualFold(word, string(token)) }):
		n.skipsID = true
	case !skipped:
		n.last = token
	}
}

// mendString finds the end of a quoted string. It joins "a" + "b" in place, as a string and padding.
func mendString(text []byte, start int) (end int) {
	kept := start + 1
	for end = start + 1; end < len(text); end++ {
		if text[end] == '\\' && end+1 < len(text) {
			text[kept] = text[end]
			kept, end = kept+1, end+1
		} else if text[end] == '"' {
			rest, joined := bytes.CutPrefix(bytes.TrimLeft(text[end+1:], " \t\n"), []byte("+"))
			if rest = bytes.TrimLeft(rest, " \t\n"); !joined || !bytes.HasPrefix(rest, []byte(`"`)) {
				break
			}
			// Each line break between the parts stays, as a continuation, if there is room.
			next := len(text) - len(rest)
			for range min(bytes.Count(text[end:next], []byte("\n")), (next+1-kept)/2) {
				kept += copy(text[kept:], "\\\n")
			}
			end = next
			continue
		}
		text[kept] = text[end]
		kept++
	}
	if end < len(text) {
		text[kept] = '"'
		copy(text[kept+1:], bytes.Repeat([]byte(" "), end-kept))
	}
	return end
}

// dotComment keeps the comment that text starts with, if any, and gives its length less one.
func (s *source) dotComment(text []byte) int {
	opener, closer := "//", "\n"
	switch {
	case text[0] == '#':
		opener = "#"
	case text[1] == '*':
		opener, closer = "/*", "*/"
	case text[1] != '/':
		return 0
	}
	comment, _, _ := bytes.Cut(text[len(opener):], []byte(closer))
	for line := range strings.Lines(string(comment)) {
		s.comment(strings.TrimSuffix(line, "\n"))
	}
	return len(opener) + len(comment) + len(closer) - 1
}

// parseDOT leaves the parser behind if reading is cancelled, since it cannot be stopped.
func parseDOT(s *source, text []byte) (*ast.File, error) {
	var file *ast.File
	done := make(chan error, 1)
	go func() {
		defer func() {
			if cause := recover(); cause != nil {
				done <- fmt.Errorf("the DOT parser failed: %v", cause)
			}
		}()
		var err error
		file, err = dot.ParseBytes(text)
		done <- err
	}()
	select {
	case <-s.ctx.Done():
		return nil, s.ctx.Err()
	case err := <-done:
		return file, placeDOTError(s, text, err)
	}
}

var dotError = lazyRegexp(`(?s)^(\d+):(\d+): error: (.*)`)

func placeDOTError(s *source, text []byte, err error) error {
	if err == nil {
		return nil
	}
	found := dotError().FindStringSubmatch(err.Error())
	if found == nil {
		return err
	}
	line, _ := strconv.Atoi(found[1])
	column, _ := strconv.Atoi(found[2])
	if lines := bytes.SplitN(text, []byte("\n"), line+1); line > 0 && line <= len(lines) {
		before := lines[line-1][:min(max(0, column-1), len(lines[line-1]))]
		column -= (len(listLink) - 1) * bytes.Count(before, []byte(listLink))
	}
	cause := strings.NewReplacer("graphx", "graph", "; got:", ", but found", "unknown/invalid token ", "").Replace(found[3])
	return &Error{s.name, line, column, fmt.Errorf("this is not valid DOT: %.200s", cause)}
}
