package dot_test

import (
	"errors"
	"maps"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"cellwire/engine"
	"cellwire/engine/graph"
	"cellwire/patterns"
	"cellwire/patterns/internal/testkit"
)

// files holds the outline of each text.
var files = map[string]string{
	"graph { a -- b -- c; b -- a; c -- c } // the end\n": testkit.PathABC,

	"/* x = 1, y = 2 */ strict Graph \"g\" { a; b -- { a \"\" + \"c\" } };\n": testkit.PathABC,

	"digraph { rule=\"B1/S\"; node [state=1]; a; node [state=0]; a -> b:n; " +
		"subgraph s { a } -> c }\n": "B1/S | a=1 | b=0 a | c=0 a",

	"graph { a, b, c [state=1]; a, c [state=0, color=red] b [state=0]; b -- {a, c} }\n": testkit.PathABC,

	"digraph { a, b -> c, d -> e }\n": "B3/S23 | a=0 | b=0 | c=0 a b | d=0 a b | e=0 c d",
	"digraph { a -- b -- c }\n":       testkit.PathABC,
	"graph { -1.5--.5--2. }\n":        "B3/S23 | -1.5=0 .5 | .5=0 -1.5 2. | 2.=0 .5",

	"graph { subgraph s { a } b; subgraph s { c } -- b }\n": testkit.PathABC,

	"gRaPh { {a b} [state=1]; a -- b -- \"\" + /* joined */ \"c\" }\n": testkit.PathABC,

	"graph { subgraph s {a} subgraph t {node [state=0]} node [state=1] subgraph s {b} subgraph t {c} }\n": "B3/S23 | " +
		"a=0 | b=1 | c=0",

	"graph\u00a0{\u00a0\"a b\"\u00a0--\u00a0\"a\u00a0b\" }\n": "B3/S23 | a b=0 a\u00a0b | a\u00a0b=0 a b",

	`graph { <a\> -- "a\\" }` + "\n": `B3/S23 | a\=0 a\\ | a\\=0 a\`,
}

func TestFilesHoweverTheyWereSaved(t *testing.T) {
	for text, want := range files {
		testkit.ReadsAsGraph(t, patterns.DOT, "x", text, want)
	}
}

func TestFaultsGiveTheirPlaceAndCause(t *testing.T) {
	many := "{" + testkit.Numbered("# ", 4000) + "}"
	testkit.Refused(t, map[string]string{
		"graph {\n a -- ;\n}":    `f:2:7: this is not valid DOT: expected a node or a subgraph, but found ";"`,
		"graph { a, b; c -- ; }": "f:1:20: this is not valid DOT",
		"graph {\n a -> b }":     "f:2:4: -> needs a digraph",
		"graph { é [a] }":        `f:1:13: this is not valid DOT: expected "=", but found "]"`,
		"graph { node a }":       `f:1:14: this is not valid DOT: expected "["`,
		"graph { a = }":          "f:1:13: this is not valid DOT: expected a name or a value",
		"graph { \"a\" + b }":    "f:1:15: this is not valid DOT: expected a quoted string",
		"graph { a;; }":          "f:1:11: this is not valid DOT: expected a statement",
		"graph { a":              `f:1:10: this is not valid DOT: expected "}", but found the end of the file`,
		"graph {} a":             "f:1:10: this is not valid DOT: expected the end of the file",
		"graph { \"a }":          "never closed",
		"graph { <a<b> }":        "never closed",
		"graph { a } /* b":       "never closed",
		"graph { \x1b[2J }":      `found "\x1b"`,
		"graph {} graph {}":      "several graphs",

		"graph " + strings.Repeat("{", 1001):    "f:1:1007: subgraphs nest past the limit of 1,000",
		"graph { " + many + " -- " + many + "}": "10 million edges",
	})
}

func TestACharsetIsObeyedAndNotWrittenBack(t *testing.T) {
	for text, want := range map[string]string{
		"graph { charset=latin1; \"\xe9\" }":                     "é",
		"graph { \"\xc3\xa9\"; graph [charset=\"ISO-8859-1\"] }": "Ã©",
		"graph { charset=big5; \"\xb3\x5c\" }":                   "許",
		"graph { \"é\" [label=\"charset=latin1\"] }":             "é",
		// Version 1 wrote this.
		"graph {\n  rule=\"B3/S23\";\n  charset=latin1;\n  \"é\";\n}\n": "é",
	} {
		p := testkit.Read(t, text)
		saved := testkit.Written(t, p, patterns.DOT)
		if got := testkit.Outline(p.Board); got != "B3/S23 | "+want+"=0" || strings.Contains(saved, "  charset") {
			t.Errorf("%q: got %s, saved as\n%s", text, got, saved)
		}
	}
}

func TestNamesThatWouldBeSpelledAlikeStayApart(t *testing.T) {
	p := testkit.Read(t, `{"links": [], "nodes": [{"id": "a\nb"}, {"id": "a\\nb"}, {"id": ">\\"}, {"id": ">\\\\"}]}`)
	if saved := testkit.Written(t, p, patterns.DOT); testkit.Read(t, saved).Board.(graph.Graph).Len() != 4 {
		t.Errorf("got\n%s", saved)
	}
}

// body gives the statements that a save writes for a graph, on one line.
func body(t *testing.T, text string) string {
	t.Helper()
	saved := testkit.Written(t, testkit.Read(t, text), patterns.DOT)
	_, statements, _ := strings.Cut(saved, `rule="B3/S23";`)
	return strings.TrimSuffix(strings.Join(strings.Fields(statements), " "), " }")
}

func TestStatementsMeanWhatTheyDoToGraphviz(t *testing.T) {
	for statements, want := range map[string]string{
		`a -- b -- {c -- d [w=1]} [w=2]`: `a; b; c; d; a -- b [w=2]; c -- d [w=1]; b -- c [w=2]; b -- d [w=2];`,
		`a; NODE [c=1] b; a [d=2][e=3;]`: `a [d=2, e=3]; b [c=1];`,
		`{edge [w=1] a -- b} a -- b`:     `a; b; a -- b [w=1]; a -- b;`,
		`a:p:ne -- b:"q r"`:              `a; b; a -- b [tailport="p:ne", headport="q r"];`,
		`"a" /* x */ + "b" -- "#//"`:     `ab; "#//"; ab -- "#//";`,
		"\"a\\\nb\\\\\nc\"":              `"ab\\\nc";`,
		"a [l=<x<<b>>\ny>]":              `a [l=<x<<b>> y>];`,
		"\"\ufffd\"":                     "\"\ufffd\";",
	} {
		if got := body(t, "graph { "+statements+" }"); got != want {
			t.Errorf("%s:\n got %s\nwant %s", statements, got, want)
		}
	}
}

func TestCommentsOfEveryKindAreKept(t *testing.T) {
	p := testkit.Read(t, "# one\ngraph { /* two\nthree */ a } // four")
	if want := []string{" one", " two", "three", " four"}; !slices.Equal(p.Comments, want) {
		t.Errorf("got %q", p.Comments)
	}
}

func TestArrowheadsThatDoNotCountArePointedOut(t *testing.T) {
	for text, want := range map[string]int{"digraph { a -> b [dir=both] }": 1, "digraph { a -> b [dir=forward] }": 0} {
		if got := testkit.Read(t, text).Notices; len(got) != want {
			t.Errorf("%q: got %q", text, got)
		}
	}
}

func TestTooManyNodesAreRefusedBeforeAnyIsBuilt(t *testing.T) {
	testkit.RefusedBeforeBuilding(t, "f.dot", "graph {", `a#--"b#" `, "}")
}

func TestOnlyNodesCountTowardTheLimitInDOT(t *testing.T) {
	text := "graph {" + testkit.Numbered("a:p# [k#=1] k#=v# subgraph s#{}", graph.MaxNodes+1000) + "}"
	options := patterns.Options{Memory: int64(len(text)) + 20<<20} // Room to count, and not to build.
	_, err := patterns.Read(t.Context(), "f", strings.NewReader(text), options)
	if !errors.Is(err, engine.ErrMemory) {
		t.Errorf("got %v", err)
	}
}

func TestAttributesAndSubgraphsCountTowardTheMemoryLimit(t *testing.T) {
	for _, statement := range []string{"n# [j=# k=# l=# m=#] ", "subgraph s# {} "} {
		text := "graph {" + testkit.Numbered(statement, 100_000) + "}"
		_, err := patterns.Read(t.Context(), "f", strings.NewReader(text), patterns.Options{Memory: 1 << 20})
		if !errors.Is(err, engine.ErrMemory) {
			t.Errorf("%s: got %v", statement, err)
		}
	}
}

func TestAttributesSetOneByOneKeepTheirOrderAndLastValues(t *testing.T) {
	const count = 200_000
	text := "graph {" + testkit.Numbered("a [k#=old] ", count) + "a [k7=new] }"
	attrs := testkit.Read(t, text).Board.(graph.Graph).Structure().Nodes[0].Attrs
	if len(attrs) != count || attrs[7] != (graph.Attr{Key: "k7", Value: "new"}) || attrs[8].Value != "old" {
		t.Errorf("got %d attributes, from %v", len(attrs), attrs[:9])
	}
}

const richDOT = `// About it.
digraph "my graph" {
  rule="B3/S23";
  bgcolor=white;
  z [cellwire_state=1, pos="1.5,-2", state=Ohio, label=<<b>z</b>>];
  "a \"b\\" [pos="0,0!", color=red];
  "node";
  subgraph cluster_1 {
    label=inner;
    z;
    subgraph {
      rank=same;
      z;
    }
  }
  label=outer;
  z -> z [weight=2];
  z -> "a \"b\\" [headport=n];
  z -> "a \"b\\";
}
`

func TestDOTKeepsAllThatItHolds(t *testing.T) {
	const respelled = "graph {\n  rule=\"B3/S23\";\n  \"café\" [state=1, pos=\"1,2\"];\n}\n"
	for text, want := range map[string]string{
		richDOT: richDOT,
		"graph { caf\xe9 [alive=true, pos=\"(1.0, 2.0)\"] }": respelled,
	} {
		if got := testkit.Written(t, testkit.Read(t, text), patterns.DOT); got != want {
			t.Errorf("got\n%s", got)
		}
	}
}

func TestAHostileNameStaysOneName(t *testing.T) {
	const nodes = `[{"id": "a\\"}, {"id": "\"; evil; \"\u001b[2J\n"}, {"id": "b\\\" -- c"}]`
	saved := testkit.Written(t, testkit.Read(t, `{"nodes": `+nodes+`, "links": []}`), patterns.DOT)
	g := testkit.Read(t, saved).Board.(graph.Graph)
	if g.Len() != 3 || g.Pairs() != 0 || strings.Contains(saved, "\x1b") {
		t.Errorf("saved as\n%s", saved)
	}
}

func TestASavedTilingReopensAsATiling(t *testing.T) {
	tiling := testkit.Must(patterns.Open(t.Context(), "penrose:3", patterns.Options{Density: new(0.5)}))
	saved := testkit.Written(t, tiling, patterns.DOT)
	back := testkit.Read(t, saved)
	corners := back.Board.(graph.Graph).Structure().Nodes[0].Place.Outline
	if len(corners) != 4 || testkit.Written(t, back, patterns.DOT) != saved {
		t.Error("the tiles changed")
	}
}

func TestGraphvizReadsWhatWeWrite(t *testing.T) {
	if _, err := exec.LookPath("nop"); err != nil {
		t.Skip("Graphviz is not installed")
	}
	for _, p := range []patterns.Pattern{
		testkit.Read(t, richDOT), testkit.Open(t, "hex-soup"), testkit.Read(t, "th*\n.*.\n"),
	} {
		ours, isGraph := p.Board.(graph.Graph)
		if !isGraph {
			ours = testkit.Must(graph.FromGrid(p.Board.(engine.Grid)))
		}
		nop := exec.CommandContext(t.Context(), "nop")
		nop.Stdin = strings.NewReader(testkit.Written(t, p, patterns.DOT))
		theirs := testkit.Read(t, string(testkit.Must(nop.Output()))).Board.(graph.Graph)
		samePopulation := theirs.Census().Population.Cmp(ours.Census().Population) == 0
		if theirs.Len() != ours.Len() || theirs.Pairs() != ours.Pairs() || !samePopulation {
			t.Errorf("Graphviz sees %s", testkit.Outline(theirs))
		}
	}
}

func seeds() []string {
	states := "graph { a [alive=true, state=Ohio]; b [state=2, cellwire_state=3] }"
	return slices.AppendSeq([]string{richDOT, states}, maps.Keys(files))
}

func FuzzDetection(f *testing.F) { testkit.Fuzz(f, "", seeds()...) }
func FuzzDOT(f *testing.F)       { testkit.Fuzz(f, patterns.DOT, seeds()...) }
