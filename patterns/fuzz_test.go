package patterns

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"cellwire/engine"
	"cellwire/engine/graph"
)

// fuzzReader checks that a reader never panics, that its messages are plain
// text, and that what it accepts survives a save.
func fuzzReader(f *testing.F, from Format, seeds ...string) {
	for _, c := range otherFormats {
		if from == c.format || from == "" {
			seeds = append(seeds, c.text)
		}
	}
	for _, c := range graphFiles {
		if from == c.format || from == "" {
			seeds = append(seeds, c.text)
		}
	}
	for _, seed := range seeds {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, input []byte) {
		p, err := Read(t.Context(), "f", bytes.NewReader(input), Options{From: from, Memory: 64 << 20})
		said := slices.Concat(p.Comments, p.Notices)
		if err != nil {
			said = []string{err.Error()}
		}
		if strings.ContainsAny(strings.Join(said, ""), "\x1b\n\r\u009b") {
			t.Fatalf("control characters in %q", said)
		}
		if g, ok := p.Board.(graph.Graph); ok {
			saved := written(t, p, DOT)
			back := read(t, saved).Board.(graph.Graph)
			if back.Len() > g.Len() || back.Rule() != g.Rule() || strings.Contains(saved, "\x1b") || back.Len() == g.Len() && back.Pairs() != g.Pairs() {
				t.Fatalf("a save changed the graph:\n%s", saved)
			}
		}
		if grid, ok := p.Board.(engine.Grid); ok {
			back := read(t, written(t, p, Macrocell)).Board.(engine.Grid)
			if !back.SameCells(grid) || back.Rule() != grid.Rule() || back.Area() != grid.Area() || back.Generation() != grid.Generation() {
				t.Fatal("a save changed the board")
			}
		}
	})
}

func textsOf(cases map[string]struct{ text, want string }) (texts []string) {
	for _, c := range cases {
		texts = append(texts, c.text)
	}
	slices.Sort(texts)
	return texts
}

func FuzzDetection(f *testing.F) {
	fuzzReader(f, "", slices.Concat(textsOf(dialects), textsOf(rleOddities), []string{zipped("3o!"), "\xff\xfeo\x00"})...)
}
func FuzzText(f *testing.F)          { fuzzReader(f, Text, textsOf(dialects)...) }
func FuzzCells(f *testing.F)         { fuzzReader(f, Cells, "!Name: x\n.O\n\n**\n") }
func FuzzRLE(f *testing.F)           { fuzzReader(f, RLE, textsOf(rleOddities)...) }
func FuzzMacrocell(f *testing.F)     { fuzzReader(f, Macrocell, tower(62, "0 0 n 0")) }
func FuzzMCell(f *testing.F)         { fuzzReader(f, "mcell") }
func FuzzLife105(f *testing.F)       { fuzzReader(f, "life105") }
func FuzzLife106(f *testing.F)       { fuzzReader(f, Life106) }
func FuzzApgcode(f *testing.F)       { fuzzReader(f, "apgcode") }
func FuzzDOT(f *testing.F)           { fuzzReader(f, DOT, richDOT) }
func FuzzEdgeList(f *testing.F)      { fuzzReader(f, "edgelist") }
func FuzzAdjacencyList(f *testing.F) { fuzzReader(f, "adjlist") }
func FuzzNodeLink(f *testing.F)      { fuzzReader(f, "json") }
func FuzzGraphML(f *testing.F)       { fuzzReader(f, "graphml") }
func FuzzMatrix(f *testing.F)        { fuzzReader(f, matrixFormat) }
