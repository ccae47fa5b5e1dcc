package model

import (
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"

	"cellwire/engine"
)

const blank3 = "...\n...\n...\n"

func TestQuickKeysAndCountsMoveTheCursor(t *testing.T) {
	e := startEditor(t, Config{}).keys("jjjj 12l <up> H").shows("at 4,3")
	e.keys("up").shows("at 4,3").keys("<esc> 500l").shows("at 504,3", "[∙]")
	e.Update(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune("j"), Alt: true})
	e.shows("at 504,4")
}

func TestEnterCyclesACircuitCell(t *testing.T) {
	e := editFile(t, "*..\n")
	for _, want := range []string{"**.", "*h.", "*t.", "*.."} {
		e.keys("<enter>").holds(want)
	}
	e.keys("t l e").holds("*th").keys("E").holds("***").keys("x").holds("**.")
}

func TestAStrokeIsOneUndoStep(t *testing.T) {
	e := editFile(t, blank3).keys("hk i 2l jj i h").holds("ooo/..o/..o").shows("•")
	e.keys("u").holds(".../.../...").lacks("•").keys("<ctrl+r>").holds("ooo/..o/..o")
}

func TestThePenDrawsTheLastCircuitState(t *testing.T) {
	editFile(t, "*...\n").keys("hh e i l w ll").holds("h***")
}

func TestDrawingOutsideABoundedBoardGrowsIt(t *testing.T) {
	e := editFile(t, "o.\n").keys("3h k x").holds("o.")
	e.keys("<enter>").holds("o.../..o.").shows("bounded 4×2", "at 0,0")
	e.keys("u").holds("o.").shows("at -2,-1")
}

func TestOnATorusTheCursorAndThePenWrap(t *testing.T) {
	editFile(t, "....\n").keys("B i 2l").holds("o.oo").shows("torus 4×1", "at 0,0")
}

func TestSwitchingStraightBackRestoresTheBoard(t *testing.T) {
	editFile(t, "th*.\n").keys("<tab>").holds("ooo.").shows("Life B3/S23").keys("l <tab>").holds("th*.").lacks("•").
		keys("u").holds("ooo.")
	editFile(t, "! rule: B36/S23\no.\n").keys("<tab>").holds("*.").keys("<tab>").shows("B36/S23")
	editFile(t, "th*.\n").keys("<tab> x <tab>").holds("**..")
}

func TestChangingTheBoardNeverDropsACell(t *testing.T) {
	e := editFile(t, "o.\n..\n").keys("B").shows("torus 2×2").keys("B").shows("infinite")
	e.keys("2l <enter> B").holds("o.../...o").shows("bounded 4×2")
}

func TestPlayingIsNoEditAndResetReturns(t *testing.T) {
	e := editFile(t, "...\nooo\n...\n").keys("31n").holds(".o./.o./.o.").shows("gen 31").lacks("•")
	e.keys("r").holds(".../ooo/...").shows("gen 0").keys("U").shows("gen 31")
	e.keys("x 5n r").shows("gen 31").holds(".o./.../.o.")
}

func TestEditingWorksWhilePlaying(t *testing.T) {
	e := startEditor(t, Config{Pattern: "blinker", Play: true, Speed: 1000})
	e.until(func() bool { return e.grid().Generation() > 0 })
	e.keys("20l <enter>").shows("▶", "•")
	edited := e.grid().Generation()
	e.until(func() bool { return e.grid().Generation() > edited }).shows("pop 3")
}

func TestSpeedsRunFromOneToFull(t *testing.T) {
	startEditor(t, Config{}).shows("10/s").keys("--").shows(" 2/s").keys("9-").shows(" 1/s").keys("99+").shows("max")
	startEditor(t, Config{Speed: 7}).keys("=").shows(" 10/s")
}

func TestAStrokeDuringPlayIsStillOneUndoStep(t *testing.T) {
	e := startEditor(t, Config{Pattern: "blinker", Play: true, Speed: 1000}).keys("9j i")
	for range 3 {
		drawn := e.keys("l").grid().Generation()
		e.until(func() bool { return e.grid().Generation() > drawn })
	}
	e.keys("i u").shows("Undid play", "•").keys("u").shows("Undid stroke").lacks("•")
}

func TestTabComesBackToTheDocumentsOwnRule(t *testing.T) {
	e := editFile(t, "o.\n").keys(":rule <space> HighLife <enter> :rule <space> WireWorld <enter> <tab>")
	e.shows("B36/S23")
	e.keys("x <tab> <ctrl+n> D <tab>").shows("Life B3/S23")
}

func TestTheMenuGivesActionsTheirArguments(t *testing.T) {
	e := editFile(t, level).keys(":step <space> 10 <enter>").shows("gen 10 ")
	e.keys(":generation <space> 3 <enter>").shows("gen 3 ")
	e.keys(":save <space> g.txt <enter>").keys(":fit <space> it <enter>").shows("at most a count")
	expectFile(t, "g.txt", upright)
}

func TestEveryRuleInTheMenuIsTheOneThatItShows(t *testing.T) {
	for _, suggestion := range ruleSuggestions(nil) {
		if got := must(engine.ParseRule(suggestion.Text)).String(); got != strings.Fields(suggestion.Remark)[0] {
			t.Errorf("%s is %s", suggestion.Text, got)
		}
	}
}

func TestEnterEndsATimingAndAStampIsNoCollision(t *testing.T) {
	editFile(t, "! rule: WireWorld\n*****\n").keys("T 2l <enter>").shows("2 generations").holds("*****")
	editFile(t, level).keys("a y p <enter>").lacks("× ×").keys("l").shows("×")
}

func TestSwitchingStraightBackKeepsThePast(t *testing.T) {
	startEditor(t, Config{Pattern: "acorn"}).keys("100n <tab> <tab> b").shows("gen 99 ").
		keys("r").shows("gen 0 ", "pop 7 ").lacks("•")
}
