package model

import (
	"os"
	"strings"
	"testing"

	"cellwire/engine"
	"cellwire/patterns"
)

const ownSymbols = "2 5\nQE###\n....#\n"

func TestUnclearSymbolsAreSettledInAPreviewAndKeptByASave(t *testing.T) {
	e := editFile(t, ownSymbols).shows("Symbols", "f.txt").awaits("WireWorld · 6 cells")
	e.keys("<tab>").awaits("B3/S23 · 6 cells").keys("<tab>")
	e.keys("<down> <down> <right> <down> <left> <enter>").holds("ht***/....*")
	e.keys("<enter> s").shows("Saved")
	if saved := string(must(os.ReadFile("f.txt"))); saved == ownSymbols || strings.Trim(saved, "QE#.\n") != "2 5" {
		t.Errorf("got %q", saved)
	}
}

func TestCancellingThePreviewLeavesTheFileAndTheBoard(t *testing.T) {
	e := editFile(t, "o.\n")
	writeFile(t, "other.txt", ownSymbols)
	e.keys(":e <space> other.txt <enter>").shows("Symbols").keys("<esc>").shows("is not opened").holds("o.")
	expectFile(t, "other.txt", ownSymbols)
}

func TestAPipedOrPastedGridIsAskedAboutToo(t *testing.T) {
	piped := Config{Pattern: "-", Open: patterns.Options{Stdin: strings.NewReader(ownSymbols)}}
	startEditor(t, piped).shows("Symbols").keys("x <enter>").holds("ht***/....*")
	startEditor(t, Config{}).pastes(ownSymbols).shows("Symbols").keys("<enter>").shows("paste 5×2")
}

func TestAGuessCanBeChangedAfterOpening(t *testing.T) {
	e := editFile(t, "2133\n0003\n").shows(":symbols").holds("th**/...*")
	e.keys(":symbols <enter> <tab> <enter>").holds("oooo/...o").lacks("•")
	editFile(t, "1 0\n2 1\n5 1\n").shows("points reads them").keys(":from <space> points <enter>").holds("o..../.o..o")
	editFile(t, "3o!").keys(":symbols <enter>").shows("not opened from a grid of symbols")
}

func TestStarsBecomeLifeWithOneKeyAndStayStars(t *testing.T) {
	editFile(t, "...\n***\n").shows("tab makes it Life").keys("<tab>").runs(engine.Life).keys("s").shows("Saved")
	expectFile(t, "f.txt", "! rule: B3/S23\n...\n***\n")
}

func TestASaveAsksOnceBeforeItChangesAFilesLook(t *testing.T) {
	const circuit = "_tH#\n____\n"
	e := editFile(t, circuit).keys("<tab> s").shows("cannot express").keys("n")
	expectFile(t, "f.txt", circuit)
	e.keys("s y").shows("Saved").keys("s").shows("Saved")
	expectFile(t, "f.txt", ".ooo\n....\n")
}

func TestAPictureOpensAndIsNeverSavedOver(t *testing.T) {
	e := editFile(t, "3o!").keys(":export <space> row.png <enter>").shows("Saved")
	e.keys(":e <space> row.png <enter>").shows("row.png").holds("ooo").keys("s").shows("Save as", "row.txt")
}

func TestANameWithoutAnEndingShowsItsFormatAndOffersTheEnding(t *testing.T) {
	e := editFile(t, "3o!").keys("S <ctrl+u> mine").shows("saved as text", "mine▌.txt")
	e.keys("<right>").lacks("saved as text").keys("<enter>").shows("Saved mine.txt")
	e.keys("S <ctrl+u> other.t <tab> <enter>").shows("Saved other.txt")
	editFile(t, "x = 1, y = 1, rule = B2/S/C3\nA!").keys("S <ctrl+u> mine").shows("Text cannot hold", "mine▌.rle")
}

func TestTheBrowserPutsAPrefixFirst(t *testing.T) {
	e := editFile(t, "3o!")
	for _, name := range []string{"g5.list", "a-glider", "Glider.rle"} {
		writeFile(t, name, "o!")
	}
	screen := e.keys("o gli").screen()
	prefix := strings.Index(screen, "▸ Glider.rle")
	part, scattered := strings.Index(screen, "a-glider"), strings.Index(screen, "g5.list")
	if prefix < 0 || prefix > part || part > scattered {
		t.Errorf("got\n%s", screen)
	}
}
