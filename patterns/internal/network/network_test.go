package network_test

import (
	"strings"
	"testing"

	"cellwire/patterns"
	"cellwire/patterns/internal/testkit"
)

type file struct{ name, text, want string }

const twoSpaces = "B3/S23 | a b=0 a\u00a0b | a\u00a0b=0 a b"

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
		{"x.csv", "source,target\n#a,%b\n!c,%b\n", "B3/S23 | #a=0 %b | %b=0 #a !c | !c=0 %b"},
		{"x.csv", "# a remark\na,b\n# another\n#c,b\n", "B3/S23 | a=0 b | b=0 a #c | #c=0 b"},
		{"x.csv", "source,target\n(a,b)\n[c,(a\n", "B3/S23 | (a=0 b) [c | b)=0 (a | [c=0 (a"},
		{"x.csv", "source,target\n(0, 1),(0, 2)\n", "B3/S23 | (0, 1)=0 (0, 2) | (0, 2)=0 (0, 1)"},
		{"x.csv", "\"\",\"V1\",\"V2\"\n\"1\",\"a\",\"b\"\n\"2\",\"b\",\"c\"\n", testkit.PathABC},
		{"x.csv", "a,b,NA\nb,c,1\n", testkit.PathABC},
		{"x.csv", "source,target\na b,a\u00a0b\n", twoSpaces},
		{"x.edgelist", "s t\n1 2\n", "B3/S23 | s=0 t | t=0 s | 1=0 2 | 2=0 1"},
		{"x.edgelist", "a\u00a0b\nb\u00a0c\n", testkit.PathABC},
	},
	"gml": {
		{"x", "Creator \"someone\"\ngraph\n[\n node\n [\n id 0\n ]\n node [ id 1 ] node [ id 2 ]\n" +
			"# a remark\nedge [ source 0 target 1 value 2.5 ] edge [ source 2 target 1 ]\n]\n", testkit.Path012},
		{"x", `graph [ directed 1 rule "B2/S" edge [ source 7 target 5 ] node [ id 5 label "Texas A&M" state 1 ]` +
			` node [ id 7 label "Zo&#235; &quot;]&quot;" graphics [ x 1 y 2 Line [ w 1 ] ] ] ]` + "\n",
			`B2/S | Zoë "]"=0 | Texas A&M=1 Zoë "]"`},
		{"x", `graph [ node [ id 1 label "a" ] node [ id 2 label "a" ] ]` + "\n", "B3/S23 | 1=0 | 2=0"},
	},
	"gexf": {
		{"x", `<gexf xmlns:viz="v"><meta><description>Three</description></meta><graph defaultedgetype="directed">
			<attributes class="node"><attribute id="0" title="state"><default>1</default></attribute></attributes>
			<nodes><node id="a" label="Ann"><viz:position x="1" y="2"/></node>
			<node id="b"><attvalues><attvalue for="0" value="0"/></attvalues>
			<nodes><node id="c"/></nodes></node></nodes>
			<edges><edge source="a" target="b" type="undirected"/><edge source="b" target="c" weight="2"/></edges>
			</graph></gexf>` + "\n", "B3/S23 | a=1 b | b=0 a | c=1 b"},
	},
	"pajek": {
		{"x", "% a remark\n*Network three\n*Vertices 3\n1 \"a\" 0.1 0.2 0.5 ic Red\n2 b 0.3 0.4 box\n3 \"c\"\n" +
			"*Arcs\n*Edges\n1 2 2.5\n2 3 1 c Blue\n*Partition p\n*Vertices 3\n1\n2\n9\n", testkit.PathABC},
		{"x", "*vertices 3\n*arcslist\n1 2 3\n*edgeslist\n2 3\n", "B3/S23 | 1=0 | 2=0 1 3 | 3=0 1 2"},
		{"x", "*Vertices 2\n*Matrix\n0 1\n0 0\n", "B3/S23 | 1=0 | 2=0 1"},
		{"x", "*Vertices 3 1\n*Matrix\n1 1\n", "B3/S23 | 1=0 2 3 | 2=0 1 | 3=0 1"},
	},
	"adjlist": {{"x.adjlist", "# made by a script\na b\nb c # a remark\nc\n", testkit.PathABC}},
	"matrix": {
		{"x.csv", ",a,b,c\na,0,1,0\nb,1,0,2.5\nc,0,2.5,0\n", testkit.PathABC},
		{"x.csv", ",0,1,2\n0,0,1,0\n1,1,0,1\n2,0,1,0\n", testkit.Path012},
		{"x.csv", ",a,b,c\na,0,1,0\nb,1,0,1\nc,0,1,0\nTotal,1,2,1\n", testkit.PathABC},
		{"x.csv", ",a,b,c,Sum\na,0,1,0,1\nb,1,0,1,2\nc,0,1,0,1\nSum,1,2,1,4\n", testkit.PathABC},
		{"x.csv", "who,a,b,c,remarks\na,0,1,0,new\nb,1,0,1,\nc,0,1,0,\"left, sadly\"\n", testkit.PathABC},
		{"x.csv", "Friends in 2020,,,\n\n,a,b,c\nA,-,1,\nC,,1,-\nB,1,-,1\nFrom a survey\n", testkit.PathABC},
		{"x.csv", ",Friends,,\na,b,c\n0,1,0\n1,0,1\n0,1,0\n", testkit.PathABC},
		{"x", "Who knows whom\na b c\na 0 1 0\nb 1 0 1\nc 0 1 0\n", testkit.PathABC},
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
		{"x", `<g:graphml xmlns:g="u"><g:graph edgedefault="directed"><g:node id="a"><g:graph edgedefault="undirected">
			<g:edge source="a" target="b"/></g:graph></g:node><g:edge source="b" target="c" directed="0"/>
			</g:graph></g:graphml>` + "\n", testkit.PathABC},
		{"x", "<graphml><graph><edge source='a b' target='a\u00a0b' directed='0'/></graph></graphml>\n", twoSpaces},
		{"x", `<graphml><graph><edge source="a" target="b" directed="1"/></graph></graphml>` + "\n",
			"B3/S23 | a=0 | b=0 a"},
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
		",a,b,c\na,0,1,1\nb,1,0,0\n":                  `f:1:1: the column "c" has no row`,
		",a,b\na,0,1\nb,1,0\nmean,1,1\n":              `f:4:1: the row "mean"`,
		",x,y,z\na,0,1,1\nb,1,0,0\n":                  "the same names on both sides",
		",a,b\na,0,yes\nb,1,0\n":                      `f:2:1: "yes" is under "b"`,
		"graph [\n node [ id 0 ]\n":                   "may be cut short",
		"graph [\n node [ id 0 ] node [ id 0 ]]":      `f:2:21: two nodes have the id "0"`,
		"graph [ edge [ source 1 ] ]":                 "an edge needs",
		"graph [ label \"a ]":                         "f:1:15: this is not valid GML: this string is never closed",
		"graph [ ] graph [ ]":                         "several graphs",
		"graph [" + strings.Repeat(" a [", 1000):      "1,000",
		"<?xml version='1.0'?>\n<gexf/>\n":            "has no <graph>",
		"<gexf><graph>\n<node/></graph></gexf>":       "f:2:1: a node needs an id",
		"*Vertices 2\n*Edges\n1 3\n":                  `f:3:1: "3" is no vertex`,
		"*Vertices 2\n*Matrix\n1 0 1\n":               "2 rows of 2 numbers",
		"*Vertices 2\n1 \"a\n":                        "f:2:1: a quote is left open",
		"*Vertices 3000000\n":                         "2 million nodes",
		"Alice met\nBob there\n":                      "not a pattern",
	})
	_, err := testkit.Try(t, "f.adjlist", "0 1\n1 {}\n1 0\n")
	if err == nil || !strings.Contains(err.Error(), "multiline") {
		t.Errorf("got %v", err)
	}
}

func TestAListsSlipsArePointedOut(t *testing.T) {
	for text, want := range map[string]string{
		"ann,Bob\nbob,cy\n":        `"bob" and "Bob" are read as two nodes`,
		"1,2.0\n2,3.0\n":           `"2" and "2.0" are read as two nodes`,
		"(id),(id)\n1,2\n2,3\n":    `"(id)" is read as a node`,
		"1,2\n#N/A,3\n":            "f.csv:3:1: a spreadsheet's error",
		"a,\"b\nb,c\nc,\"d e\"\n":  "f.csv:2:1: a quote or a bracket is left open",
		"1.1,1.10\n#a,b\nAnn,cy\n": "",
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

func TestWhatAMatrixLeavesOutIsNamed(t *testing.T) {
	p := testkit.Must(testkit.Try(t, "f.csv", "A title\n,a,b,note\na,0,1,x\nb,1,0,y\nTotal,1,1,\n"))
	got := strings.Join(p.Notices, "\n")
	if !strings.Contains(got, `column "note"`) || !strings.Contains(got, `row "Total"`) || p.Comments[0] != " A title" {
		t.Errorf("got %q and %q", got, p.Comments)
	}
}

func TestIDsLabelsAndPlacesSurviveASave(t *testing.T) {
	for text, want := range map[string]string{
		`<graphml><graph><edge id="e1" source="a" target="b"/></graph></graphml>`:           "a -- b [id=e1]",
		`<gexf><graph><node id="0" label="A"><position x="1" y="2"/></node></graph></gexf>`: `0 [pos="1,2", label=A]`,
		`graph [ node [ id 0 pos 1 pos 2 club "A" ] ]`:                                      `0 [pos="1,2", club=A]`,
		"*Vertices 2\n1 a 0.5 0.25\n2 b 0 0\n*Edges\n1 2 3\n":                               `a [pos="0.5,-0.25"]`,
		"*Vertices 2\n1 a 0.0 0.0\n2 b 0.0 0.0\n":                                           "  a;",
	} {
		if got := testkit.Written(t, testkit.Read(t, text), patterns.DOT); !strings.Contains(got, want) {
			t.Errorf("%s: got\n%s", text, got)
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
func FuzzGML(f *testing.F)           { fuzz(f, "gml") }
func FuzzGEXF(f *testing.F)          { fuzz(f, "gexf") }
func FuzzPajek(f *testing.F)         { fuzz(f, "pajek") }
