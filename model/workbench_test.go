package model

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"cellwire/engine"
	"cellwire/model/internal/uitest"
)

func blankCircuit(t *testing.T) editor {
	t.Chdir(t.TempDir())
	config := Config{Pattern: "f.txt"}
	config.Open.Rule = new(engine.WireWorld)
	return startEditor(t, config)
}

func (e editor) savedComments() string {
	var comments []string
	for line := range strings.Lines(string(must(os.ReadFile("f.txt")))) {
		if strings.Contains(line, ":") {
			comments = append(comments, strings.Trim(line, "! \n"))
		}
	}
	return strings.Join(comments, "; ")
}

// fullAdderKeys builds one on a blank board.
const fullAdderKeys = "/ half <ctrl+p> <enter> 4; <tab> <enter> <esc> " + // The second half adder, on the first's sum.
	"/ or-g <ctrl+p> 5; 2 <tab> <enter> <esc> " + // The OR gate, on the second's carry.
	"3; W 3; <enter> " + // The first's carry to the OR gate.
	"3; N r Cin <enter> W 25h <enter> " + // Cin must wait as long as the first sum takes.
	"; P r S <enter> ; P r Cout <enter> & Cout,S=A+B+Cin <enter> #"

func TestAFullAdderFromPartsTakesUnder100Keys(t *testing.T) {
	blankCircuit(t).keys(fullAdderKeys).shows("all as expected", "holds: Cout,S=A+B+Cin")
	count := 0
	for _, typed := range uitest.Keys(fullAdderKeys) {
		count += max(1, len(typed.Runes))
	}
	t.Logf("%d keys", count)
	if count >= 100 {
		t.Errorf("it takes %d keys", count)
	}
}

// These are the steps of docs/circuits.md.
func TestTheFullAdderBecomesATestedSerialAdder(t *testing.T) {
	e := blankCircuit(t).keys(fullAdderKeys + " <esc>").awaits("A+B 81")
	e.keys("W :goto <space> Cin <enter>").shows("arrives A+B 164")
	e.keys("<enter>").shows(`went "expect: Cout,S=A+B+Cin"`)
	e.keys(":clock <space> 164 <enter> :send <space> A <space> 11010 <enter> :send <space> B <space> 01100 <enter>")
	e.keys("& S=10001 <space> from <space> 50 <enter> #").shows("all as expected", "holds: S = 10001 from 50")
}

func TestWatchingAndFixingLeavesTheDesignSound(t *testing.T) {
	t.Chdir(t.TempDir())
	e := startEditor(t, Config{Pattern: "full-adder"})
	e.keys("; 7n ! 9n ! 9n :goto <space> 30,14 <enter> x #").shows("4 of 8 fail").lacks("of its own")
	heads := e.keys("<esc>").frame().Census.Heads.Int64()
	e.keys("w #").shows("all as expected", "gen 25 ").lacks("of its own").keys("<esc>")
	if got := e.frame().Census.Heads.Int64(); got != heads || heads == 0 {
		t.Errorf("the run had %d electrons, and has %d", heads, got)
	}
	e.keys("b").shows("The wires changed at gen 25").keys("r").shows("gen 0 ")
	if !e.grid().SameCells(startEditor(t, Config{Pattern: "full-adder"}).grid()) {
		t.Error("the design has changed")
	}
}

func TestPulsesBelongToTheRun(t *testing.T) {
	e := editFile(t, "! input: A 0,0\n*******\n").keys("; ! 3n ! 2n").holds("*th*th*").lacks("•")
	e.keys("2b").holds("h*th***").keys("b").holds("*th****").keys("3n").holds("*th*th*")
	e.keys("5b").holds("h******").keys("r").holds("*******").keys("! j w s").holds("h******/*......")
	expectFile(t, "f.txt", "! input: A 0,0\n*******\n*......\n")
	e.keys("E").holds("*******/*......")
}

func TestAnEditKeepsTheElectronsInFlight(t *testing.T) {
	e := editFile(t, "h****..\n").keys("2n :goto <space> 5,0 <enter> i l i").holds("*th****")
	e.keys("a X").holds("*th***h").keys("<esc> r").holds("******h").keys("2u").holds("*th****")
}

func TestSendsPlayAndSteppingBackIsExact(t *testing.T) {
	e := editFile(t, "! input: A 0,0\n! probe: out 8,0\n*********\n")
	e.keys("5n :clock <space> 4 <enter> :send <space> A <space> 1011 <enter>").shows("gen 0 ").holds("h********")
	e.keys("13n").holds("th**th***").keys("5b").holds("h******th").keys("g 1e9 <enter> g 12 <enter>").holds("h**th****")
	e.keys("& out=1001 <space> from <space> 8 <enter> #").shows("FAILS at bit 2: out = 1011 (want 1001)")
	e.keys("<esc> & out=1011 <space> from <space> 8 <enter> :fastest <enter>").shows("all as expected", "hold is 3")
	e.keys("<esc> r s")
	const want = "input: A 0,0; probe: out 8,0; clock: 4; send: A 1011; expect: out=1011 from 8"
	if got := e.savedComments(); got != want {
		t.Errorf("saved %s", got)
	}
	e.keys("; N y s").holds("*********")
	if got := e.savedComments(); got != "probe: out 8,0; clock: 4; expect: out=1011 from 8" {
		t.Errorf("saved %s", got)
	}
}

func TestPartsJoinAndLeaveTheirTestsBehind(t *testing.T) {
	e := blankCircuit(t).keys("/ xor <ctrl+p>").shows("out", "hold by a pin").keys("<enter> 2; <tab>")
	e.shows("pin A on probe out").keys("<enter>").shows("Joined at 1 pin").keys("<esc> s")
	const want = "input: A; input: B; input: B2; probe: out; board: infinite"
	if got := regexp.MustCompile(` \d+,\d+`).ReplaceAllString(e.savedComments(), ""); got != want {
		t.Errorf("saved %s", got)
	}
	e.keys("#").lacks("of its own").keys("<esc> a P").shows("Removed 4 signals")
	if heads := e.frame().Census.Heads.Int64(); heads != 0 {
		t.Errorf("%d electrons are left", heads)
	}
	e.keys(":part <space> f.txt <enter>").shows("B2")
}

func TestARouteShowsItsDelayAndLaysIt(t *testing.T) {
	e := editFile(t, "! input: A 0,4\n! probe: out 2,4\n"+strings.Repeat(strings.Repeat(".", 20)+"\n", 4)+
		"***.................\n")
	e.keys("2; W 15l").shows("delay 15 · arrives A 17").keys("-").shows("No way is shorter")
	e.keys("6+ -").shows("delay 20").keys("<enter>").awaits("Routed with a delay of 20")
	e.keys("h l").awaits("probe out · A 22").keys("#").shows("1 at 22").keys("<esc>")
	e.keys("; W ;").shows("this wire: delay 22").keys("<esc> :route <space> A <space> 17 <enter> #").shows("1 at 17")
	e.keys("<esc> :route <space> out <space> 3 <enter>").shows("shortest way takes 17")
}

func TestARouteCrossesAWireOrSaysWhyNot(t *testing.T) {
	wall := strings.Repeat("..........*..........\n", 7)
	board := "! probe: down 10,14\n! probe: over 20,7\n! input: B 0,7\n" + wall + "*.........*.........*\n" + wall
	e := editFile(t, "! board: torus\n"+board).keys(":goto <space> B <enter> W :goto <space> over <enter>")
	e.shows("no route").keys("<enter>").shows("which way it runs")
	e = editFile(t, "! input: A 10,0\n! expect: down,over = A,B\n"+board)
	e.keys(":goto <space> B <enter> W :goto <space> over <enter>").shows("1 crossover")
	e.keys("<enter> #").shows("all as expected")
}

func TestTheBoardExplainsItself(t *testing.T) {
	e := startEditor(t, Config{Pattern: "full-adder"}).shows("▶█")
	e.keys(":goto <space> S <enter>").awaits("probe S · A 37, B 37, Cin 37")
	e.keys(":goto <space> Cout <enter>").awaits("A+B 39, A+Cin 39, B+Cin 39")
	startEditor(t, Config{Pattern: "clock-12"}).keys(":goto <space> 3,0 <enter>").awaits("loop of 12")
}

func TestAStrokeMarksWhereItTouchesByTheSide(t *testing.T) {
	e := editFile(t, "*****....\n.........\n.........\n.........\n")
	e.keys(":goto <space> 5,0 <enter> i 3l 3j 6h").lacks("touches").keys("2k").shows("touches a wire at 2,1", "✗")
	e.keys("u").lacks("✗")
}

func TestAConnectedWireIsSelectedWithoutItsNeighbours(t *testing.T) {
	e := editFile(t, "! probe: out 2,2\n*****\n....*\n***.*\n").keys(":goto <space> 0,0 <enter> V").shows("7 cells")
	e.keys("d").holds("...../...../***..").shows("out").keys("p <enter>").holds("*****/....*/***.*")
	life := editFile(t, "oo.o...o\n").keys(":goto <space> 0,0 <enter> V x")
	life.holds(".......o")
}

func TestAFailingRowLeadsToItsWaveforms(t *testing.T) {
	e := startEditor(t, Config{Pattern: "half-adder", Speed: 1e6}).keys("& carry,sum=A+B+B <enter> #")
	e.shows("2 of 4 fail", "▸ 0  1  | 0 (want 1)  1 at 25 (want 0)", "▶").keys("n").shows("▸ 1  1")
	e.keys("<enter>").until(func() bool { return !e.frame().Playing })
	e.shows("row A=1,B=1", "sum should be 1", "gen 35 ", "carry,sum │"+strings.Repeat(" ", 27)+"2")
	e.keys("#").shows("▸ 1  1").keys("n").shows("▸ 0  1").keys("<esc> r r").lacks("row A")
}

func TestWaveformsZoomToBitsAndJumpToPulses(t *testing.T) {
	e := startEditor(t, Config{Pattern: "counter"}).keys("g 300 <enter> O c")
	e.shows("by clock of 12", "T │1111111101010", "Q2 │0001111000000", "Q2,Q1,Q0 │1234567  1122")
	e.keys("c <home> n n n l").shows("Q2,Q1,Q0 is 3 at 41", "╵30").keys("k k k k k b").shows("T is 1 at 36")
	e.keys("<enter>").shows("gen 36 ").keys(":number <space> carry,Q2 <enter>").shows("carry,Q2 │")
}

func TestProbesWorkOnGraphNodes(t *testing.T) {
	e, _ := editFile(t, "! input: A 0,0\n*****\n").keys(":graph <enter>").laidOut()
	e.keys(":goto <space> 4,0 <enter> P <enter> & out=A <enter> #").shows("1 at 4", "all as expected")
	e.keys("<esc> :goto <space> A <enter> G ! 6n").shows("out │▁▁▁▁▆▁▁", "◆").keys("; D").lacks("◆")
	if got := e.frame().Comments; len(got) != 0 {
		t.Errorf("left: %q", got)
	}
}
