package settings

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2/unstable"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"cellwire/patterns"
)

// largestFile is some ten times the example.
const largestFile = 64 << 10

func readText(path string) ([]byte, error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil, errors.Unwrap(err)
	case !info.Mode().IsRegular():
		return nil, errors.New("it is not a plain file")
	case info.Size() > largestFile:
		return nil, fmt.Errorf("it is larger than the limit of %d KiB", largestFile>>10)
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, errors.Unwrap(err)
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), data)
	return text, err
}

// An entry is a setting as the file has it.
type entry struct {
	// path is its tables and then its name, in lower case and with dashes.
	path []string
	// values holds the items of an array, or else the one value. Numbers are text too.
	values []string
	line   int
}

func (e entry) name() string { return e.path[len(e.path)-1] }

func (e entry) single() (string, error) {
	if len(e.values) != 1 {
		return "", errors.New("it takes one value, and no list")
	}
	return strings.TrimSpace(e.values[0]), nil
}

// parse gives the entries before the first fault of syntax, if there is one.
// It works on the syntax tree, since decoding would stop at the first wrong value and forget the lines of the rest.
func parse(text []byte) (entries []entry, fault *patterns.Error) {
	var p parser
	p.Reset(text)
	var table []string
	for p.NextExpression() {
		if node := p.Expression(); node.Kind == unstable.KeyValue {
			entries = append(entries, p.entries(table, node)...)
		} else {
			table, _ = p.name(node)
		}
	}
	if err, failed := errors.AsType[*unstable.ParserError](p.Error()); failed {
		fault = p.explain(err)
	}
	return entries, fault
}

type parser struct{ unstable.Parser }

func (p *parser) name(node *unstable.Node) (path []string, line int) {
	for parts := node.Key(); parts.Next(); {
		part := parts.Node()
		path = append(path, strings.ReplaceAll(strings.ToLower(string(part.Data)), "_", "-"))
		line = p.Shape(part.Raw).Start.Line
	}
	return path, line
}

// entries gives several for an inline table.
func (p *parser) entries(table []string, pair *unstable.Node) (entries []entry) {
	const deepest = 4
	path, line := p.name(pair)
	// No setting lies deeper, and a longer path would only cost memory.
	path = slices.Concat(table[:min(len(table), deepest)], path)
	if pair.Value().Kind != unstable.InlineTable {
		return []entry{{path: path, values: values(pair.Value()), line: line}}
	}
	for inner := pair.Value().Children(); inner.Next(); {
		entries = append(entries, p.entries(path, inner.Node())...)
	}
	return entries
}

func values(node *unstable.Node) (texts []string) {
	switch node.Kind {
	case unstable.Array:
		for items := node.Children(); items.Next(); {
			texts = append(texts, values(items.Node())...)
		}
		return texts
	case unstable.Integer, unstable.Float:
		return []string{strings.ReplaceAll(string(node.Data), "_", "")}
	}
	return []string{string(node.Data)}
}

func (p *parser) explain(err *unstable.ParserError) *patterns.Error {
	at := p.Shape(p.Range(err.Highlight)).Start
	line, _, _ := bytes.Cut(p.Data()[at.Offset-at.Column+1:], []byte("\n"))
	message := err.Message
	// The parser would name only its first byte.
	if character, size := utf8.DecodeRune(p.Data()[at.Offset:]); size > 1 {
		message = fmt.Sprintf("unexpected character %#U", character)
	}
	cause := fmt.Errorf("%s%s. The rest of the file is not read", message, adviceOn(string(line)))
	return &patterns.Error{Line: at.Line, Cause: cause}
}

// adviceOn knows the usual slips in a line that is not TOML.
func adviceOn(line string) string {
	_, value, isPair := strings.Cut(line, "=")
	switch {
	case strings.Contains(value, `\`):
		return "; put text with a backslash in 'single quotes'"
	case isPair && !strings.ContainsAny(value, `"'`):
		return `; put text in straight "quotes"`
	}
	return ""
}
