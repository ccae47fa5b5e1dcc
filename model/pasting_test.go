package model

import (
	"slices"
	"strings"
	"testing"

	"cellwire/engine"
	"cellwire/model/internal/terminal"
)

const electron = "#N Spark\n#O Ada\n#C It moves right.\nx = 5, y = 1, rule = WireWorld\nBA3C!"

func (e editor) pastes(text string) editor {
	e.t.Helper()
	e.Update(terminal.Input{terminal.Paste(text)})
	return e.settle()
}

func (e editor) runs(rule engine.Rule, comments ...string) editor {
	e.t.Helper()
	if got := e.frame(); got.Board.Rule() != rule || !slices.Equal(got.Comments, comments) {
		e.t.Fatalf("the board has %v and %q, want %v and %q", got.Board.Rule(), got.Comments, rule, comments)
	}
	return e
}

func TestAPasteOnABlankBoardBringsItsRuleAndCommentsInOneStep(t *testing.T) {
	comments := []string{"Name: Spark", "Author: Ada", " It moves right."}
	e := startEditor(t, Config{}).pastes(electron).shows("paste 5×1", "brings WireWorld").runs(engine.Life)
	e.keys("<enter>").holds("th***").runs(engine.WireWorld, comments...).lacks("brings")
	e.keys("2j n <enter>").holds("th***/...../*th**").runs(engine.WireWorld, comments...)
	e.keys("uu").holds("").runs(engine.Life)
	e.keys("<esc> p n <enter>").holds("*th**").runs(engine.WireWorld, comments...)
}

func TestAPasteThatIsNotStampedChangesNothing(t *testing.T) {
	if e := startEditor(t, Config{}).pastes(electron).keys("<esc>").runs(engine.Life); e.frame().Unsaved {
		t.Error("there is an unsaved edit")
	}
}

func TestAPasteReplacesABlankBoardsNameAndKeepsItsOtherComments(t *testing.T) {
	e := editFile(t, "! Name: Old\n! Mine.\n! It moves right.\n.....\n").keys("2h").pastes(electron).keys("<enter>")
	e.holds("th***").runs(engine.WireWorld, "Name: Spark", "Author: Ada", " It moves right.", " Mine.")
}

func TestOnlyARuleThatThePasteSettlesIsBrought(t *testing.T) {
	highLife := must(engine.ParseRule("B36/S23"))
	for text, want := range map[string]engine.Rule{
		"3o!":                              highLife,
		"x = 3, y = 1\n3o!":                highLife,
		"*.*":                              highLife,
		"x = 3, y = 1, rule = B3/S23\n3o!": engine.Life,
		"! rule: life\nooo":                engine.Life,
		"th***":                            engine.WireWorld,
	} {
		startEditor(t, Config{}).keys(":rule <space> B36/S23 <enter>").pastes(text).keys("<enter>").runs(want)
	}
}

func TestRunsWithoutAHeaderAreReadAsACircuitOnOne(t *testing.T) {
	startEditor(t, Config{}).keys("<tab>").pastes("BA3C!").keys("<enter>").holds("th***")
}

func TestTheUsersOwnChoiceOfRuleStays(t *testing.T) {
	editFile(t, "oo\n").keys("a d <tab> p <enter>").runs(engine.WireWorld)
	startEditor(t, Config{}).pastes("x = 1, y = 1, rule = B3/S23\no!").keys("<tab> <enter>").runs(engine.WireWorld)
}

func TestAPastedTorusComesToABlankPlaneOnly(t *testing.T) {
	const text = "x = 3, y = 1, rule = B3/S23:T5,3\n3o!"
	startEditor(t, Config{}).pastes(text).keys("<enter>").shows("torus 5×3").holds("...../.ooo./.....")
	editFile(t, "...\n").keys("h").pastes(text).keys("<enter>").shows("bounded 3×1")
}

func TestAPasteOnCellsOffersItsRule(t *testing.T) {
	asked := func() editor {
		return editFile(t, "o......\n").keys("h").pastes(electron).shows("made for WireWorld").keys("<enter>")
	}
	asked().keys("y <enter>").holds("*.th***").runs(engine.WireWorld).keys("uu").holds("o......").runs(engine.Life)
	asked().keys("n <enter>").holds("o.ooooo").runs(engine.Life)
}

func TestAPasteSaysWhatItsReaderNoticed(t *testing.T) {
	startEditor(t, Config{}).pastes("x = 3, y = 9\nbo$2bo$3o").shows("cut short")
}

func TestAPasteWrapsAsOftenAsItTakes(t *testing.T) {
	e := editFile(t, "! board: torus\n..........\n..........\n").keys(":goto <space> 0,0 <enter>")
	e.pastes("x = 21, y = 2\no$20bo!").keys("<enter>").holds("o........./o.........")
}

func TestAPasteThatWouldBringATorusSaysSo(t *testing.T) {
	startEditor(t, Config{}).pastes("x = 3, y = 1, rule = B3/S23:T30,20\n3o!").shows("brings a torus")
}

func TestAPasteFloatsInsideATorusOnly(t *testing.T) {
	e := editFile(t, "! board: torus\no....\n.....\n.....\n").keys("j").pastes("x = 4, y = 1\n4o!")
	if got := strings.Count(e.screen(), "◆"); got != 4 {
		t.Errorf("%d cells float on\n%s", got, e.screen())
	}
}

func TestASaveTellsOfAPasteThatStillFloats(t *testing.T) {
	e := editFile(t, level).pastes("x = 1, y = 1\no!").keys("s").shows("without the floating paste")
	e.keys("k <enter> s").shows("Saved").lacks("without")
}
