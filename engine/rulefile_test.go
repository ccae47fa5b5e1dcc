package engine

import (
	"image"
	"image/color"
	"strings"
	"testing"
)

const (
	tableHead = "@RULE T\nProse.\n@TABLE\nn_states:4\nneighborhood:vonNeumann\nsymmetries:none\n"
	treeHead  = "@RULE T\n@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=5\n"
)

func ruleFile(text string) (Rule, error) { return ParseRuleFile("T", []string{text}, 0) }

// nextOf steps a cell with its neighbours to the north, east, south and west.
func nextOf(t *testing.T, rule Rule, states ...State) State {
	grid := must(NewGrid(rule))
	for i, at := range append([]image.Point{{}}, crossOffsets...) {
		grid = grid.Set(at, states[i])
	}
	return must(Advance(t.Context(), grid, 1, Options{})).At(image.Point{})
}

func TestATableMatchesAsGollyDoes(t *testing.T) {
	with := func(symmetries, body string) string { return strings.Replace(tableHead, "none", symmetries, 1) + body }
	for _, c := range []struct {
		about, text string
		cell        []State
		want        State
	}{
		{"digits without commas", tableHead + "012302 # note", []State{0, 1, 2, 3, 0}, 2},
		{"no match", tableHead + "1,0,0,0,0,2", []State{3, 1, 0, 0, 0}, 3},
		{"a bound variable", tableHead + "var a={1,2}\n0,a,a,0,0,a", []State{0, 2, 2, 0, 0}, 2},
		{"a broken binding", tableHead + "var a={1,2}\n0,a,a,0,0,a", []State{0, 1, 2, 0, 0}, 0},
		{"the first line", tableHead + "var a={1,2}\n0,a,0,0,0,3\n0,1,0,0,0,2", []State{0, 1, 0, 0, 0}, 3},
		{"a mirror", with("reflect_horizontal", "0,1,2,0,0,3"), []State{0, 1, 0, 0, 2}, 3},
		{"no mirror in a turn", with("rotate4", "0,1,2,0,0,3"), []State{0, 1, 0, 0, 2}, 0},
		{"any order", with("permute", "0,1,2,0,0,3"), []State{0, 2, 0, 1, 0}, 3},
		{"the first binding", with("permute", "var a={2,1}\nvar b={1,2}\n0,a,b,0,0,a"), []State{0, 1, 2, 0, 0}, 2},
	} {
		if got := nextOf(t, must(ruleFile(c.text)), c.cell...); got != c.want {
			t.Errorf("%s: got %d, want %d", c.about, got, c.want)
		}
	}
}

func TestABadRuleFileGetsItsLineAndTheCause(t *testing.T) {
	for text, want := range map[string]string{
		tableHead + "0,1,2,3":                            "line 7: a transition is the centre, 4 neighbours",
		tableHead + "0,1,2,3,4,0":                        "line 7: there is no state 4 among 4",
		tableHead + "\n0,a,0,0,0,1":                      `line 8: "a" is neither a state nor a variable`,
		tableHead + "var a={1,2}\n0,1,0,0,0,a":           `line 8: the new state "a" must also stand among the cells`,
		tableHead + "var a":                              "line 7: write a variable as",
		strings.Replace(tableHead, "none", "rotate8", 1): "line 6: the symmetries of this neighborhood are",
		strings.Replace(tableHead, "vonN", "N", 1):       `line 5: the neighborhood "Neumann"`,
		strings.Replace(tableHead, ":4", ":257", 1):      "line 4: n_states must be from 2 to 256",
		"@TABLE\n0,1,0,0,0,1":                            "line 2: a line such as n_states:4 must come first",
		treeHead + "1 0 2":                               "line 6: there is no state 2 among 2",
		treeHead + "1 0 1\n3 0 0":                        "line 7: node 0 is not an earlier one of level 2",
		treeHead + "1 0":                                 "line 6: a node is a level and 2 entries",
		treeHead + "1 0 1":                               "line 6: num_nodes is 5, but the tree has 1",
		"@RULE T\n@COLORS\n1 2 3 4":                      ErrNoTransitions.Error(),
	} {
		if _, err := ruleFile(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func TestATableThatWouldExpandTooFarIsRefused(t *testing.T) {
	text := "@TABLE\nn_states:20\nneighborhood:Moore\nsymmetries:permute\n" +
		"var a={0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15}\nvar b={a}\nvar c={a}\nvar d={a}\n0,a,a,b,b,c,c,d,d,1\n"
	if _, err := ruleFile(text); err == nil || !strings.Contains(err.Error(), "line 9: with its bound variables") {
		t.Errorf("got %v", err)
	}
}

func TestARuleFileDescribesItsStatesAndKeepsItsSource(t *testing.T) {
	text := tableHead + "0,1,0,0,0,1\n@ICONS\nXPM\n" +
		"@COLORS\n0 0 0 200 100 0\n3 1 2 3 note\n9 1 1 1\n@NAMES\n2 hot \x1b[1m wire\n"
	rule := must(ruleFile(text))
	if rule.Colour(2) != (color.RGBA{R: 100, G: 50, A: 255}) ||
		rule.Colour(3) != (color.RGBA{R: 1, G: 2, B: 3, A: 255}) {
		t.Errorf("the colours are %v and %v", rule.Colour(2), rule.Colour(3))
	}
	if rule.StateName(2) != "hot [1m wire" || rule.StateName(1) != "state 1" {
		t.Errorf("the names are %q and %q", rule.StateName(2), rule.StateName(1))
	}
	if must(ruleFile(rule.Source())) != rule || must(ruleFile(text+"1 cold")) == rule {
		t.Error("rules do not compare by what their files say")
	}
}

func TestARuleKnowsItsSymmetries(t *testing.T) {
	for text, want := range map[string]int{
		"B2-a/S12": 8, "B2/S34H": 12, "B1/S1V": 8, "W30": 1, "W90": 2, "2/2/3H": 12, "LifeSuper": 8,
		"R2,C0,S1,B1,NH": 12, "R2,C0,S1,B1,N3": 6, "R2,C0,S1,B1,NL": 1,
	} {
		if got := len(must(ParseRule(text)).Symmetries()); got != want {
			t.Errorf("%s has %d, want %d", text, got, want)
		}
	}
	if got := len(must(ruleFile(strings.Replace(tableHead, "none", "rotate4", 1) + "010001")).Symmetries()); got != 4 {
		t.Errorf("a table under rotate4 has %d", got)
	}
}

func TestAChangeOfRuleKeepsWhatStillMeansTheSame(t *testing.T) {
	for _, c := range []struct {
		from, to string
		want     []State
	}{
		{"LifeHistory", "Life", []State{0, 1, 0, 1, 0, 1, 0}},
		{"LifeHistory", "LifeSuper", []State{0, 1, 2, 3, 4, 5, 6}},
		{"LifeHistory", "WireWorld", []State{0, Wire, 0, Wire, 0, Wire, 0}},
		{"2/2/6", "/2/4", []State{0, 1, 2, 3, 0, 0}},
		{"WireWorld", "/2/3", []State{0, 1, 1, 1}},
	} {
		grid := must(NewGrid(must(ParseRule(c.from))))
		for x := range c.want {
			grid = grid.Set(image.Pt(x, 0), State(x))
		}
		grid = must(WithRule(grid, must(ParseRule(c.to))))
		for x, want := range c.want {
			if got := grid.At(image.Pt(x, 0)); got != want {
				t.Errorf("state %d of %s is %d under %s, want %d", x, c.from, got, c.to, want)
			}
		}
	}
}
