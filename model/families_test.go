package model

import (
	"archive/zip"
	"image"
	"os"
	"testing"

	"cellwire/engine"
)

const (
	spreadRule = "@RULE Test-Spread\n@TABLE\nn_states:3\nneighborhood:oneDimensional\nsymmetries:none\n" +
		"0,1,0,2\n@NAMES\n2 ash\n"
	spreadCell = "x = 1, y = 1, rule = Test-Spread\nA!\n"
)

func (e editor) expectStates(want map[image.Point]engine.State) {
	e.t.Helper()
	grid := e.frame().Board.(engine.Grid)
	for at, state := range want {
		if grid.At(at) != state {
			e.t.Errorf("%v is %d, want %d", at, grid.At(at), state)
		}
	}
	if got := grid.Census().Population.Int64(); got != int64(len(want)) {
		e.t.Errorf("there are %d cells, want %d", got, len(want))
	}
}

func TestTheStripChoosesTheStateToDraw(t *testing.T) {
	e := editFile(t, "x = 1, y = 1, rule = LifeHistory\nB!").shows("alive]")
	e.keys("l 3)").shows("marked off]").keys("<enter> l 4(").shows("boundary]").keys("i l i")
	e.expectStates(map[image.Point]engine.State{{0, 0}: 2, {1, 0}: 4, {2, 0}: 6, {3, 0}: 6})
	e.keys("<enter> a y <esc> j 3h p <enter> <esc> u u U")
	e.expectStates(map[image.Point]engine.State{{0, 0}: 2, {1, 0}: 4, {2, 0}: 6})
}

func TestTabGoesBackToTheLastOtherRule(t *testing.T) {
	e := editFile(t, "x = 2, y = 1, rule = /2/3\nAB!").shows("Brian's Brain /2/3")
	e.keys("<tab>").shows("WireWorld ·", "tab Brian's Brain").keys("l w <tab>").shows("Brian's Brain /2/3")
}

func TestTheEnvelopeComesAndGoesWithTheRule(t *testing.T) {
	e := editFile(t, "3o!").keys(":rule <space> lifehistory <enter> n").shows("pop 5")
	e.keys(":rule <space> life <enter>").shows("pop 3")
}

func TestTheCursorAndAPasteWrapAsTheCellsDo(t *testing.T) {
	e := editFile(t, "#CXRLE Pos=-4,-2\nx = 2, y = 2, rule = Life:K8*,4\n2o$o!").shows("Klein bottle 8×4", "→→→", "←←←")
	e.keys(":goto <space> 1,0 <enter> k").shows("at 6,3")
	e.keys(":goto <space> 0,0 <enter> v l j d <esc> :goto <space> 1,3 <enter> p <enter>")
	e.expectStates(map[image.Point]engine.State{{1, 3}: 1, {2, 3}: 1, {6, 0}: 1})
	e.keys("<esc> :board <space> S8 <enter> :goto <space> 2,0 <enter> k").shows("sphere 8×8", "at 0,2")
}

func TestARuleFileIsFoundByNameAndRecoveredWithoutIt(t *testing.T) {
	t.Chdir(t.TempDir())
	writeFile(t, "Test-Spread.rule", spreadRule)
	e := reopen(t, Config{Pattern: "new.rle"}).keys(":rule <space> Test-Sp").shows("a rule file")
	e.keys("<enter> <enter> )").shows("Test-Spread ·", "ash]")
	e.keys(":rule <space> Test-Gone <enter>").shows("Test-Gone.rule").crash()
	if err := os.Remove("Test-Spread.rule"); err != nil {
		t.Fatal(err)
	}
	reopen(t, Config{Pattern: "new.rle"}).keys("y n").expectStates(map[image.Point]engine.State{{0, 0}: 1, {1, 0}: 2})
}

func TestARuleThatOnlyResemblesASuggestionIsNotTakenForIt(t *testing.T) {
	editFile(t, "3o!").keys(":rule <space> W3 <enter>").shows("even number", "B3/S23 ·")
	editFile(t, "3o!").keys(":rule <space> Gone <enter>").shows("Gone.rule", "B3/S23 ·")
}

func TestARuleThatCameInThePatternCanBeChosenAgain(t *testing.T) {
	e := editFile(t, spreadCell+spreadRule).keys(":rule <space> life <enter>").shows("B3/S23 ·")
	e.keys(":rule <space> Test-Spread <enter>").shows("Test-Spread ·")
}

func TestAZipFileListsItsPatterns(t *testing.T) {
	t.Chdir(t.TempDir())
	file := must(os.Create("pack.zip"))
	archive := zip.NewWriter(file)
	for _, member := range [][2]string{{"a.rle", "3o!"}, {"b.rle", spreadCell}, {"Test-Spread.rule", spreadRule}} {
		must(must(archive.Create(member[0])).Write([]byte(member[1])))
	}
	must(0, archive.Close())
	must(0, file.Close())
	e := startEditor(t, Config{Pattern: "pack.zip"}).shows("a.rle", "b.rle").keys("<down> <enter>")
	e.shows("pack.zip:b.rle", "Test-Spread").
		keys(":e <space> pack.zip <enter> <enter>").
		shows("pack.zip:a.rle", "pop 3")
}
