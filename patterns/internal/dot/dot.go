// Package dot reads and writes Graphviz's language.
//
// One parser goes through the text and tells a listener what it finds, so no syntax tree is kept.
// The builder is the listener that makes the graph; the counter refuses a huge one before that starts.
package dot

import (
	"slices"

	"cellwire/engine"
	"cellwire/engine/graph"
	"cellwire/patterns/internal/codec"
	"cellwire/patterns/internal/draft"
	"cellwire/patterns/internal/source"
)

// DOT holds any graph, and a finite grid as its graph.
var DOT = codec.Codec{Name: "dot", Endings: endings, Detect: detect, Read: read, Holds: holds, Write: write}

var endings = []string{".dot", ".gv"}

var opening = source.Regexp(`^(?is)(?:\s|//[^\n]*\n|#[^\n]*\n|/\*.*?\*/)*` + // Comments,
	`(?:strict\s+)?(?:di)?graph\s*` + // the keywords,
	`(?:"(?:[^"\\]|\\.)*"|<[^{]*>|\s[^\s{]+)?` + // perhaps a name,
	`(?:\s|//[^\n]*|/\*.*?\*/)*\{`) // more comments, and the brace.

func detect(s *source.Source) bool {
	if s.FirstLine().StartsWith("!") { // It is a text grid, whatever its name.
		return false
	}
	return slices.Contains(endings, s.Ending) || source.ContainsAny(s.Text, "{") && opening().Match(s.Text)
}

func read(s *source.Source) (codec.Reading, error) {
	const leastBytesPerNode = 2
	if err := obeyCharset(s); err != nil {
		return codec.Reading{}, err
	}
	s.KeepQuotedSpaces()
	if len(s.Text) > leastBytesPerNode*graph.MaxNodes && draft.CanTally(s) {
		if err := parse(s, newCounter(s)); err != nil {
			return codec.Reading{}, err
		}
	}
	b := newBuilder(s)
	if err := parse(s, b); err != nil {
		return codec.Reading{}, err
	}
	return b.draft.Finish()
}

func holds(board engine.Board) error {
	grid, isGrid := board.(engine.Grid)
	if !isGrid {
		return nil
	}
	err := graph.CheckGrid(grid)
	if grid.Topology() == engine.Infinite {
		remedy := source.Remedy{Option: source.SizeOption, Value: "WxH", Effect: "gives it a bounded one"}
		return remedy.Errorf("%w", err)
	}
	return err
}
