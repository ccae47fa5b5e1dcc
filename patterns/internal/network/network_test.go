package network_test

import (
	"strings"
	"testing"

	"cellwire/patterns"
	"cellwire/patterns/internal/testkit"
)

type file struct{ name, text, want string }

var files = map[patterns.Format][]file{
	"edgelist": {
		{"x", "# a remark\n0\t1\n1 2 {'a': 1, 'b': 2}\n2 1 0.5\n", testkit.Path012},
		{"x", "0,1\n1,2\n", testkit.Path012},
		{"x.csv", "Some friends\nu;v\n0;1\n;\n1;2\n", testkit.Path012},
		{"x.csv", "Id,Source,Target,Weight\n7,a,b,1\n8,\"b\", c,2\n", testkit.PathABC},
		{"x.csv", "0,1,NA\n1,2,0.5\n", testkit.Path012},
		{"x.tsv", "Mr Hi\tZoë\n", "B3/S23 | Mr Hi=0 Zoë | Zoë=0 Mr Hi"},
		{"x.edgelist", "(0, 0) (0, 1) {}\n", "B3/S23 | (0, 0)=0 (0, 1) | (0, 1)=0 (0, 0)"},
		{"x.csv", "source,target,note\na,b,\"one\n# \"\"two\"\"\n\nthree\"\nb,c,\n", testkit.PathABC},
		{"x.csv", "source,target,size\na,b,5\"\nb,c,7\"\n", testkit.PathABC},
		{"x.csv", "source,target\na,\u00e9\ne\u0301,a\n", "B3/S23 | a=0 é | é=0 a"},
	},
	"adjlist": {{"x.adjlist", "# made by a script\na b\nb c # a remark\nc\n", testkit.PathABC}},
	"matrix": {
		{"x.csv", ",a,b,c\na,0,1,0\nb,1,0,2.5\nc,0,2.5,0\n", testkit.PathABC},
		{"x.csv", ",0,1,2\n0,0,1,0\n1,1,0,1\n2,0,1,0\n", testkit.Path012},
		{"x", "\"a\" \"b\"\n\"a\" 0 1\n\"b\" 0 0\n", "B3/S23 | a=0 | b=0 a"},
	},
	"json": {
		{"x.json", `// By hand.
			{"nodes": [{"id": "a", "w": NaN}, {"id": "b", "w": -Infinity,}, {"id": "c", "w": "NaN // ,]"},],
			"links": [{"source": "a", "target": "b", "w":Infinity}, {"source": "b", "target": "c"}]}` + "\n",
			testkit.PathABC},
		{"x", `{"nodes": [{"id": "a"}, {"id": "b"}, {"id": "c"}], ` +
			`"links": [{"source": 0, "target": 1}, {"source": 2, "target": 1}]}` + "\n",
			testkit.PathABC},
		{"x", `{"nodes": [{"key": "a", "attributes": {"state": 1}}, {"name": "b"}], ` +
			`"edges": [{"source": "a", "target": "b"}]}` + "\n",
			"B3/S23 | a=1 b | b=0 a"},
		{"x", `{"nodes": [{"name": "x"}, {}, {}], ` +
			`"links": [{"source": 0, "target": 1}, {"source": 2, "target": 1}]}` + "\n",
			testkit.Path012},
		{"x", `{"edges": [{"source": [0, 1], "target": "b"}], "directed": true, "graph": {"rule": "B2/S"},
			"nodes": [{"id": [0, 1], "alive": true}, {"id": "b"}]}` + "\n",
			"B2/S | (0, 1)=1 | b=0 (0, 1)"},
	},
	"graphml": {
		{"x", `<?xml version="1.0" encoding="ISO-8859-1"?><graphml>` +
			`<key id="k" for="node" attr.name="state"><default>1</default></key>
			<graph edgedefault="undirected"><node id="a"/><node id="b"><data key="k">0</data></node><node id="c"/>
			<edge source="a" target="b"/><edge source="b" target="c" directed="true"/></graph></graphml>` + "\n",
			"B3/S23 | a=1 b | b=0 a | c=1 b"},
	},
}

func TestGraphFilesHoweverTheyWereSaved(t *testing.T) {
	for format, cases := range files {
		for _, c := range cases {
			testkit.ReadsAsGraph(t, format, c.name, c.text, c.want)
		}
	}
}

func TestGraphFaults(t *testing.T) {
	testkit.Refused(t, map[string]string{
		"{\"nodes\": [],\n\"links\": [{\"source\": 1}]}": "f:2:11: a link needs",
		"{\"nodes\": [\n}":                            "f:2:1: this is not valid node-link JSON",
		"{\"nodes\": " + strings.Repeat("[", 1001):    "1,000",
		"<graphml><graph>\n<node/></graph></graphml>": "f:2:1: a node needs an id",
		"<graphml><graph>\n</graphml>":                "f:2:11: this is not valid GraphML",
		",0,1\n0,0,1\n1,0,0\n":                        "may be a grid or an adjacency matrix",
		"graph [\n node [ id 0 ]\n]\n":                "does not read GML",
		"<?xml version='1.0'?>\n<gexf/>\n":            "does not read GEXF",
		"*Vertices 2\n1 \"a\"\n2 \"b\"\n":             "does not read Pajek",
		`{"a": ["b"]}`:                                "does not read JSON without",
		"Alice met\nBob there\n":                      "not a pattern",
	})
	_, err := testkit.Try(t, "f.adjlist", "0 1\n1 {}\n1 0\n")
	if err == nil || !strings.Contains(err.Error(), "multiline") {
		t.Errorf("got %v", err)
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
		p, err := testkit.Try(t, "f.csv", "source,target\n"+text)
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
		"Source,Target,Type\na,b,Directed\n": 1,
		",source,target\n0,a,b\n1,b,c\n":     0,
	} {
		if p := testkit.Must(testkit.Try(t, "f.csv", text)); len(p.Notices) != notices {
			t.Errorf("%q: got %q", text, p.Notices)
		}
	}
}

func TestTooManyNodesAreRefusedBeforeAnyIsBuilt(t *testing.T) {
	testkit.RefusedBeforeBuilding(t, "f.edgelist", "", "a# b#\n", "")
	testkit.RefusedBeforeBuilding(t, "f.adjlist", "", "a# b#\n", "")
	testkit.RefusedBeforeBuilding(t, "f.json", `{"nodes":[`, "{},{},", `{}],"links":[]}`)
	testkit.RefusedBeforeBuilding(t, "f.graphml",
		"<graphml><graph>", `<node id="a#"/><node id="b#"/>`, "</graph></graphml>")
}

// fuzz starts from the files of a format, or from all for "".
func fuzz(f *testing.F, from patterns.Format) {
	var seeds []string
	for format, cases := range files {
		for _, c := range cases {
			if from == format || from == "" {
				seeds = append(seeds, c.text)
			}
		}
	}
	testkit.Fuzz(f, from, seeds...)
}

func FuzzDetection(f *testing.F)     { fuzz(f, "") }
func FuzzEdgeList(f *testing.F)      { fuzz(f, "edgelist") }
func FuzzAdjacencyList(f *testing.F) { fuzz(f, "adjlist") }
func FuzzNodeLink(f *testing.F)      { fuzz(f, "json") }
func FuzzGraphML(f *testing.F)       { fuzz(f, "graphml") }
func FuzzMatrix(f *testing.F)        { fuzz(f, "matrix") }
