package model

import (
	"strings"
	"testing"

	"cellwire/engine"
)

func compiling(source string) string {
	return ":compile <space> " + strings.ReplaceAll(source, " ", " <space> ") + " <enter>"
}

func TestATeacherTypesAnAdderAndWatchesItRun(t *testing.T) {
	e := startEditor(t, Config{Welcome: true}).keys(compiling("Cout,S = A + B + Cin"))
	e.shows("latency 40", "Cin", "Cout", "WireWorld").lacks("Another rule")
	e.keys("<enter> <esc> #").shows("all as expected")
	e.keys("<end>").shows("holds: Cout,S = A + B + Cin", "it does: S = A ^ B ^ Cin")
}

func TestCompilingLeavesAnEditedWelcomeAlone(t *testing.T) {
	e := startEditor(t, Config{Welcome: true}).keys("<space> <enter>")
	before := e.grid()
	e.keys(compiling("S=A")).shows("Another rule")
	if !e.grid().SameCells(before) || e.grid().Rule() != engine.Life {
		t.Error("the board has changed")
	}
}

func TestLabelsGoWhereTheirCellsGo(t *testing.T) {
	e := blankCircuit(t)
	writeFile(t, "adder", "_half = A ^ B\nS = _half ^ c\nnext c = A & B | c & _half\n")
	e.keys(compiling("adder") + " <enter> <esc>")
	for _, keys := range []string{"", "a > <esc>", "a X <esc>", "a d <esc> 9l p <enter> <esc>", "a x <esc> u"} {
		marks := e.keys(keys).frame().Marks
		if len(marks) != 2 || e.grid().At(marks[0].At) == engine.Empty || e.grid().At(marks[1].At) == engine.Empty {
			t.Fatalf("after %q the labels are %v", keys, marks)
		}
	}
	if saved := e.keys("s").savedComments(); !strings.Contains(saved, " _half") || !strings.Contains(saved, "clock: ") {
		t.Errorf("the file has %s", saved)
	}
	if marks := e.keys("a x").frame().Marks; len(marks) > 0 {
		t.Errorf("an empty board has %v", marks)
	}
}

func TestALabelShowsBesideItsCellAsPlainText(t *testing.T) {
	e := editFile(t, "! label: 3,0 carry\x1b[2J\n*********\n").shows("carry")
	if strings.Contains(e.View(), "\x1b[2J") {
		t.Error("the label has reached the terminal")
	}
}

func TestAFaultySourceSaysWhereAndFloatsNothing(t *testing.T) {
	blankCircuit(t).keys(compiling("S=T;T=S")).shows("a loop without a register").lacks("stamp")
}

func TestOnlyAPairOfQuotesIsTakenOffASource(t *testing.T) {
	blankCircuit(t).keys(compiling("F=A&B'")).shows("out of place").keys(compiling("'F=A&B'")).shows("proved")
}

func TestARegisterSaysWhichClockItNeedsBesideOtherCells(t *testing.T) {
	startEditor(t, Config{Welcome: true}).keys(compiling("next Q=Q^T")).shows(":send").lacks(":clock")
	e := blankCircuit(t).keys(compiling("next Q=Q^T")).lacks(":clock")
	e.keys("<enter> <esc> #").shows("for its first bit it does: Q = 0")
	e.keys("<esc>").keys(compiling("next R=!R")).shows(":clock")
}
