package patterns

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"os/exec"
	"runtime"
	"strconv"
	"strings"
	"testing"

	"cellwire/engine"
	"cellwire/engine/graph"
)

// outline gives a graph in one line: its rule, and each node with its state and the nodes that it sees.
func outline(board engine.Board) string {
	g := board.(graph.Graph)
	text := g.Rule().String()
	for i, node := range g.Structure().Nodes {
		text += fmt.Sprintf(" | %s=%d", node.Name, g.At(i))
		for j, other := range g.Structure().Nodes {
			if g.Sees(i, j) {
				text += " " + other.Name
			}
		}
	}
	return text
}

const (
	path012 = "B3/S23 | 0=0 1 | 1=0 0 2 | 2=0 1"
	pathABC = "B3/S23 | a=0 b | b=0 a c | c=0 b"
)

var graphFiles = []struct {
	format           Format
	name, text, want string
}{
	{DOT, "x", "graph { a -- b -- c; b -- a; c -- c } // the end\n", pathABC},
	{DOT, "x", "/* x = 1, y = 2 */ strict Graph \"g\" { a; b -- { a \"\" + \"c\" } };\n", pathABC},
	{DOT, "x", "digraph { rule=\"B1/S\"; node [state=1]; a; node [state=0]; a -> b:n; subgraph s { a } -> c }\n", "B1/S | a=1 | b=0 a | c=0 a"},
	{DOT, "x", "graph { a [alive=True]; b [alive=false]; c [alive=true, state=0] }\n", "B3/S23 | a=1 | b=0 | c=0"},
	{DOT, "x", "graph { a [state=2]; b [state=\"3\"] }\n", "WireWorld | a=2 | b=3"},
	{DOT, "x", "graph { a [state=Ohio]; b [state=1, cellwire_state=0]; c [cellwire_state=1] }\n", "B3/S23 | a=0 | b=0 | c=1"},
	{"edgelist", "x", "# a remark\n0\t1\n1 2 {'a': 1, 'b': 2}\n2 1 0.5\n", path012},
	{"edgelist", "x", "0,1\n1,2\n", path012},
	{"edgelist", "x.csv", "Some friends\nu;v\n0;1\n;\n1;2\n", path012},
	{"edgelist", "x.csv", "Id,Source,Target,Weight\n7,a,b,1\n8,\"b\", c,2\n", pathABC},
	{"edgelist", "x.csv", "0,1,NA\n1,2,0.5\n", path012},
	{"edgelist", "x.tsv", "Mr Hi\tZoë\n", "B3/S23 | Mr Hi=0 Zoë | Zoë=0 Mr Hi"},
	{"edgelist", "x.edgelist", "(0, 0) (0, 1) {}\n", "B3/S23 | (0, 0)=0 (0, 1) | (0, 1)=0 (0, 0)"},
	{"edgelist", "x.csv", "source,target,note\na,b,\"one\n# \"\"two\"\"\n\nthree\"\nb,c,\n", pathABC},
	{"edgelist", "x.csv", "source,target,size\na,b,5\"\nb,c,7\"\n", pathABC},
	{"edgelist", "x.csv", "source,target\na,\u00e9\ne\u0301,a\n", "B3/S23 | a=0 é | é=0 a"},
	{"json", "x.json", "// By hand.\n" + `{"nodes": [{"id": "a", "w": NaN}, {"id": "b", "w": -Infinity,}, {"id": "c", "w": "NaN // ,]"},],
		"links": [{"source": "a", "target": "b", "w":Infinity}, {"source": "b", "target": "c"}]}` + "\n", pathABC},
	{DOT, "x", "graph { a, b, c [state=1]; a, c [state=0, color=red] b [state=0]; b -- {a, c} }\n", pathABC},
	{DOT, "x", "digraph { a, b -> c, d -> e }\n", "B3/S23 | a=0 | b=0 | c=0 a b | d=0 a b | e=0 c d"},
	{matrixFormat, "x.csv", ",a,b,c\na,0,1,0\nb,1,0,2.5\nc,0,2.5,0\n", pathABC},
	{matrixFormat, "x.csv", ",0,1,2\n0,0,1,0\n1,1,0,1\n2,0,1,0\n", path012},
	{matrixFormat, "x", "\"a\" \"b\"\n\"a\" 0 1\n\"b\" 0 0\n", "B3/S23 | a=0 | b=0 a"},
	{"json", "x", `{"nodes": [{"id": "a"}, {"id": "b"}, {"id": "c"}], "links": [{"source": 0, "target": 1}, {"source": 2, "target": 1}]}` + "\n", pathABC},
	{"json", "x", `{"nodes": [{"key": "a", "attributes": {"state": 1}}, {"name": "b"}], "edges": [{"source": "a", "target": "b"}]}` + "\n", "B3/S23 | a=1 b | b=0 a"},
	{"adjlist", "x.adjlist", "# made by a script\na b\nb c # a remark\nc\n", pathABC},
	{"json", "x", `{"nodes": [{"name": "x"}, {}, {}], "links": [{"source": 0, "target": 1}, {"source": 2, "target": 1}]}` + "\n", path012},
	{"json", "x", `{"edges": [{"source": [0, 1], "target": "b"}], "directed": true, "graph": {"rule": "B2/S"},
		"nodes": [{"id": [0, 1], "alive": true}, {"id": "b"}]}` + "\n", "B2/S | (0, 1)=1 | b=0 (0, 1)"},
	{"graphml", "x", `<?xml version="1.0" encoding="ISO-8859-1"?><graphml><key id="k" for="node" attr.name="state"><default>1</default></key>
		<graph edgedefault="undirected"><node id="a"/><node id="b"><data key="k">0</data></node><node id="c"/>
		<edge source="a" target="b"/><edge source="b" target="c" directed="true"/></graph></graphml>` + "\n", "B3/S23 | a=1 b | b=0 a | c=1 b"},
}

func TestGraphFilesHoweverTheyWereSaved(t *testing.T) {
	for _, c := range graphFiles {
		for habit, apply := range habits {
			p, err := Read(t.Context(), c.name, strings.NewReader(apply(c.text)), Options{})
			if err != nil || p.Format != c.format || outline(p.Board) != c.want {
				t.Fatalf("%q, %s: got %v as %s, %v", c.text, habit, p.Board, p.Format, err)
			}
			if back := outline(read(t, written(t, p, p.FormatFor(""))).Board); back != c.want {
				t.Fatalf("%q: saved as %s", c.text, back)
			}
		}
	}
}

func TestGraphFaults(t *testing.T) {
	for text, want := range map[string]string{
		"graph {\n a -- ;\n}":                                     "f:2:7: this is not valid DOT",
		"graph {\n a -> b }":                                      "f:2:4: -> needs a digraph",
		"graph {\n rule=\"B0/S\" }":                               "f:2:8: the rule \"B0/S\"",
		"graph { rule=Life; a [state=3] }":                        "has state 3",
		"graph {} graph {}":                                       "several graphs",
		"graph " + strings.Repeat("{", 1001):                      "1,000",
		"graph { {" + names(4000) + "} -- {" + names(4000) + "}}": "10 million edges",
		"{\"nodes\": [],\n\"links\": [{\"source\": 1}]}":          "f:2:11: a link needs",
		"{\"nodes\": [\n}":                                        "f:2:1: this is not valid node-link JSON",
		"{\"nodes\": " + strings.Repeat("[", 1001):                "1,000",
		"<graphml><graph>\n<node/></graph></graphml>":             "f:2:1: a node needs an id",
		"<graphml><graph>\n</graphml>":                            "f:2:11: this is not valid GraphML",
		"graph { a, b; c -- ; }":                                  "f:1:20: this is not valid DOT",
		",0,1\n0,0,1\n1,0,0\n":                                    "may be a grid or an adjacency matrix",
		"graph [\n node [ id 0 ]\n]\n":                            "does not read GML",
		"<?xml version='1.0'?>\n<gexf/>\n":                        "does not read GEXF",
		"*Vertices 2\n1 \"a\"\n2 \"b\"\n":                         "does not read Pajek",
		`{"a": ["b"]}`:                                            "does not read JSON without",
		"Alice met\nBob there\n":                                  "not a pattern",
	} {
		if _, err := Read(t.Context(), "f", strings.NewReader(text), Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.50q: got %v, want %s", text, err, want)
		}
	}
}

func TestAListsSlipsArePointedOut(t *testing.T) {
	for text, want := range map[string]string{
		"ann,Bob\nbob,cy\n":         `"bob" and "Bob" are read as two nodes`,
		"1,2.0\n2,3.0\n":            `"2" and "2.0" are read as two nodes`,
		"(id),(id)\n1,2\n2,3\n":     `"(id)" is read as a node`,
		"1,2\n#N/A,3\n":             "f.csv:3:1: a spreadsheet's error",
		"a,\"b\nb,c\nc,\"d e\"\n":   "f.csv:2:1: a quote or a bracket is left open",
		"1.1,1.10\n# a,b\nAnn,cy\n": "",
	} {
		p, err := Read(t.Context(), "f.csv", strings.NewReader("source,target\n"+text), Options{})
		got := strings.Join(p.Notices, "\n")
		if err != nil {
			got = err.Error()
		}
		if !strings.HasPrefix(got, want) || want == "" && got != "" {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestDirectionsThatDoNotCountArePointedOut(t *testing.T) {
	for text, notices := range map[string]int{
		"digraph { a -> b [dir=both] }":      1,
		"digraph { a -> b [dir=forward] }":   0,
		"Source,Target,Type\na,b,Directed\n": 1,
		",source,target\n0,a,b\n1,b,c\n":     0,
	} {
		if p := must(Read(t.Context(), "f.csv", strings.NewReader(text), Options{})); len(p.Notices) != notices {
			t.Errorf("%q: got %q", text, p.Notices)
		}
	}
	if _, err := Read(t.Context(), "f.adjlist", strings.NewReader("0 1\n1 {}\n1 0\n"), Options{}); err == nil || !strings.Contains(err.Error(), "multiline") {
		t.Errorf("got %v", err)
	}
}

// A limit of one byte would stop any reader at its first node, so the refusal comes from counting ahead.
func TestTooManyNodesAreRefusedBeforeAnyIsBuilt(t *testing.T) {
	for name, parts := range map[string][3]string{
		"f.edgelist": {"", "a# b#\n", ""},
		"f.adjlist":  {"", "a# b#\n", ""},
		"f.dot":      {"graph {", `a#--"b#" `, "}"},
		"f.json":     {`{"nodes":[`, "{},{},", `{}],"links":[]}`},
		"f.graphml":  {"<graphml><graph>", `<node id="a#"/><node id="b#"/>`, "</graph></graphml>"},
	} {
		text, pieces := []byte(parts[0]), strings.Split(parts[1], "#")
		for i := range graph.MaxNodes/2 + 1000 {
			text = append(text, strings.Join(pieces, strconv.Itoa(i))...)
		}
		_, err := Read(t.Context(), name, bytes.NewReader(append(text, parts[2]...)), Options{Memory: 1})
		if !errors.Is(err, graph.ErrTooLarge) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestOnlyNodesCountTowardTheLimitInDOT(t *testing.T) {
	text := []byte("graph {")
	for i := range graph.MaxNodes + 1000 {
		n := strconv.Itoa(i)
		text = append(text, "a:p"+n+" [k"+n+"=1] k"+n+"=v"+n+" subgraph s"+n+"{}"...)
	}
	if _, err := Read(t.Context(), "f", bytes.NewReader(append(text, '}')), Options{Memory: 1}); !errors.Is(err, engine.ErrMemory) {
		t.Errorf("got %v", err)
	}
}

func names(n int) (text string) {
	for i := range n {
		text += fmt.Sprint(i, " ")
	}
	return text
}

const richDOT = "// About it.\ndigraph \"my graph\" {\n  rule=\"B3/S23\";\n  bgcolor=white;\n" +
	"  z [cellwire_state=1, pos=\"1.5,-2\", state=Ohio, label=<<b>z</b>>];\n  \"a \\\"b\\\\\" [pos=\"0,0!\", color=red];\n  \"node\";\n" +
	"  subgraph cluster_1 {\n    label=inner;\n    z;\n    subgraph {\n      rank=same;\n      z;\n    }\n  }\n  label=outer;\n" +
	"  z -> z [weight=2];\n  z -> \"a \\\"b\\\\\" [headport=n];\n  z -> \"a \\\"b\\\\\";\n}\n"

func TestDOTKeepsAllThatItHolds(t *testing.T) {
	if got := written(t, read(t, richDOT), DOT); got != richDOT {
		t.Errorf("got\n%s", got)
	}
	want := "graph {\n  rule=\"B3/S23\";\n  \"café\" [state=1, pos=\"1,2\"];\n}\n"
	if got := written(t, read(t, "graph { caf\xe9 [alive=true, pos=\"(1.0, 2.0)\"] }"), DOT); got != want {
		t.Errorf("got\n%s", got)
	}
}

func TestAHostileNameStaysOneName(t *testing.T) {
	p := read(t, `{"nodes": [{"id": "a\\"}, {"id": "\"; evil; \"\u001b[2J\n"}, {"id": "b\\\" -- c"}], "links": []}`)
	saved := written(t, p, DOT)
	if g := read(t, saved).Board.(graph.Graph); g.Len() != 3 || g.Pairs() != 0 || strings.Contains(saved, "\x1b") {
		t.Errorf("saved as\n%s", saved)
	}
}

func TestASavedTilingReopensAsATiling(t *testing.T) {
	saved := written(t, must(Open(t.Context(), "penrose:3", Options{Density: new(0.5)})), DOT)
	back := read(t, saved)
	if len(back.Board.(graph.Graph).Structure().Nodes[0].Place.Outline) != 4 || written(t, back, DOT) != saved {
		t.Error("the tiles changed")
	}
}

func TestGraphvizReadsWhatWeWrite(t *testing.T) {
	if _, err := exec.LookPath("nop"); err != nil {
		t.Skip("Graphviz is not installed")
	}
	for _, p := range []Pattern{read(t, richDOT), must(Open(t.Context(), "hex-soup", Options{})), read(t, "th*\n.*.\n")} {
		nop := exec.CommandContext(t.Context(), "nop")
		nop.Stdin = strings.NewReader(written(t, p, DOT))
		theirs, ours := read(t, string(must(nop.Output()))).Board.(graph.Graph), must(asGraph(p.Board))
		if theirs.Len() != ours.Len() || theirs.Pairs() != ours.Pairs() || theirs.Census().Population.Cmp(ours.Census().Population) != 0 {
			t.Errorf("Graphviz sees %s", outline(theirs))
		}
	}
}

func BenchmarkOpenAMillionEdges(b *testing.B) {
	var list strings.Builder
	random := rand.New(rand.NewPCG(1, 1))
	for range 1_000_000 {
		fmt.Fprintf(&list, "%d %d {'weight': %d}\n", random.IntN(1e6), random.IntN(1e6), random.IntN(9))
	}
	for b.Loop() {
		read(b, list.String())
	}
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	b.ReportMetric(float64(stats.Sys)/1e6, "peak-MB")
}
