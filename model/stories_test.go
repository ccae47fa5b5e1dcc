//go:build unix

package model

import (
	"fmt"
	"image/color"
	"os"
	"strings"
	"testing"

	"cellwire/engine"
	"cellwire/engine/analysis"
	"cellwire/patterns"

	"github.com/charmbracelet/x/ansi"
)

func TestStoryDrawStepSwitchUndoSaveAndReopen(t *testing.T) {
	inNewFolder(t)
	u := launch(t, "mine.txt").sees("new file", "pop 0")
	u.types("\rlj\rj\rh\rh\r").sees("pop 5", "mine.txt •")
	u.types("4n").sees("gen 4", "● ● ●")
	u.types("\t").sees("WireWorld ·", "░░").types("\t").sees("Life B3/S23", "● ● ●")
	u.types("K\r").sees("pop 6").types("u").sees("pop 5")
	u.types("s").sees("Save which board?").types("y").sees("Saved mine.txt").types("q").seesExit(0)
	expectFile(t, "mine.txt", "! board: infinite\n.o.\n..o\nooo\n")
	launch(t, "mine.txt").sees("pop 5", "paused", "● ● ●").types("q").seesExit(0)
}

func TestStoryResizeWhilePlaying(t *testing.T) {
	inNewFolder(t)
	u := launch(t).sees("gosper-glider-gun", "▶ 10/s").types("++")
	u.resizes(160, 50).sees("zoom", "q quit").resizes(3, 2).resizes(1, 1).resizes(60, 16)
	u.waitsFor("a screen of 16 rows", func() bool {
		rows := strings.Split(u.screen(), "\n")
		return len(rows) == 16 && strings.Contains(rows[0], "▶ 60/s") && strings.Contains(rows[15], "q quit")
	})
	u.types("q").seesExit(0)
}

func TestStoryQuitWithUnsavedEdits(t *testing.T) {
	inNewFolder(t)
	u := launch(t, "blinker").sees("pop 3").types("xq").sees("Unsaved edits")
	u.types("\x1bl").sees("at 2,0", "pop 2").types("qy").sees("Save as").types("two.rle\r")
	u.sees("Name this pattern").types("\r").seesExit(0)
	if !strings.HasSuffix(string(must(os.ReadFile("two.rle"))), "obo!\n") {
		t.Error("the edits were not saved")
	}
	launch(t, "two.rle").sees("pop 2").types("\r\x03D").seesExit(0)
}

func TestABadFileIsReportedOnThePlainScreen(t *testing.T) {
	inNewFolder(t)
	writeFile(t, "bad.txt", "x = 3, y = 1\no?o!\n")
	launch(t, "bad.txt").seesExit(1).sees("cellwire: bad.txt:2:2:")
}

func TestHelpAsksTheTerminalNothing(t *testing.T) {
	inNewFolder(t)
	if printed := attach(t, cellwire("--help"), false).seesExit(0).printed(); strings.Contains(printed, "\x1b") {
		t.Errorf("printed %q", printed)
	}
}

func TestAPipedPatternOpensAndTheKeysWork(t *testing.T) {
	inNewFolder(t)
	c := cellwire("-")
	c.Stdin = strings.NewReader("bo$2bo$3o!")
	attach(t, c, true).sees("standard input", "pop 5").types("n").sees("gen 1").types("q").seesExit(0)
}

func TestTheCursorShowsWithoutColour(t *testing.T) {
	inNewFolder(t)
	for _, setting := range []string{"NO_COLOR=1", "CI=true", "TERM=screen"} {
		c := cellwire("blinker")
		c.Env = append(c.Env, setting)
		attach(t, c, false).sees("●[●]●").types("\t").sees("░░[")
	}
}

func TestTheColoursFollowTheBackground(t *testing.T) {
	inNewFolder(t)
	u := launch(t, "blinker")
	u.mutex.Lock()
	u.terminal.SetDefaultBackgroundColor(color.Black)
	u.mutex.Unlock()
	u.waitsFor("the green for a dark terminal", func() bool { return strings.Contains(u.printed(), "38;5;84m") })
}

func BenchmarkFirstFrameOnAMuteTerminal(b *testing.B) {
	inNewFolder(b)
	for b.Loop() {
		u := attach(b, cellwire(), false).sees("q quit")
		b.StopTimer()
		u.types("q").seesExit(0)
		b.StartTimer()
	}
}

// goTo moves the cursor through the command menu.
func goTo(place string) string { return ":goto " + place + "\r" }

const takeAsPart, escape = "\x10", "\x1b"

func TestStoryAnEaterBoundsTheGosperGun(t *testing.T) {
	inNewFolder(t)
	u := launch(t, "trap.rle").sees("new file")
	u.types("/gosper").sees("paste as a part").types(takeAsPart).sees("paste 36×9").types("\r" + escape).sees("pop 36")
	u.types("/eater"+takeAsPart+goTo("30,16")).sees("if stamped", "◆").types("\r" + escape).sees("pop 43")
	u.types("g300\r").sees("gen 300 ", "pop 4")
	population := func() string { return strings.Fields(strings.SplitAfter(u.screen(), "pop")[1])[0] }
	early := population()
	u.types("g+30,000\r").sees("gen 30,300")
	if population() != early {
		t.Errorf("the population went from %s to %s", early, population())
	}
}

func TestStoryBuildACircuitFromParts(t *testing.T) {
	inNewFolder(t)
	u := launch(t, "circuit.txt").sees("new file").types("\t")
	u.types("tlke" + "lw" + "ljw" + "hjw" + "hw").sees("pop 6")
	u.types("/or-gate" + takeAsPart + goTo("8,-1") + "\r" + escape).sees("pop 48")
	u.types("/xor-gate" + takeAsPart + goTo("42,1") + "\r" + escape).sees("pop 87")
	u.types(goTo("4,0") + "i3li" + goTo("38,1") + `\3l\`).sees("pop 95")
	u.types(":speed 1000\r ").sees(" gen/s").types(" ").sees("paused")
	u.types("g60\r").sees("gen 60 ").types("5b").sees("gen 55 ").types("r").sees("gen 0 ")
	u.types(goTo("42,1") + "v21l6j").sees("selected 22×7, pop 39").types("d").sees("pop 56")
	u.types(goTo("44,1")+"p\r"+escape+"hwhw"+"s").sees("pop 97", "Saved circuit.txt").types("q").seesExit(0)

	// Long after the gates' own electrons are gone, the clock's reach the far end.
	rows := ""
	for _, n := range []string{"200", "201", "202", "203", "204", "205"} {
		rows += string(must(cellwire("run", "circuit.txt", "-n", n).Output()))
	}
	if !strings.Contains(rows, "th\n") {
		t.Errorf("no electron arrives:\n%s", rows)
	}
}

func TestStoryPasteFromAForum(t *testing.T) {
	inNewFolder(t)
	u := launch(t, "two.txt").sees("new file")
	u.types("\x1b[200~Just a quick question, sorry\x1b[201~").sees("not a pattern", "pop 0")
	u.types("\x1b[200~quick, see this:\r\rx = 3, y = 3, rule = B3/S23\rbo$2bo$3o!\rEnjoy\x1b[201~")
	u.sees("paste 3×3", "◆█◆█◆")
	u.types(">\r4l\r" + escape + "s").sees("Saved")
	expectFile(t, "two.txt", "! quick, see this:\n! Enjoy\n! board: infinite\no...o..\no.o.o.o\noo..oo.\n")
	u.types("ay").waitsFor("RLE on the system clipboard", func() bool {
		const rle = "x = 7, y = 3, rule = B3/S23\no3bo$obobobo$2o2b2o!\n"
		return strings.Contains(u.printed(), ansi.SetSystemClipboard(rle))
	})
}

func TestAFastDragLeaksNoKeys(t *testing.T) {
	inNewFolder(t)
	u := launch(t, "drag.txt").sees("new file")
	drag := "\x1b[<0;11;5M"
	for i := range 1000 {
		drag += fmt.Sprintf("\x1b[<32;%d;5M", 11+i%40)
	}
	u.types(drag+"\x1b[<0;50;5m"+"s").sees("pop 21", "Saved").types("u").sees("pop 0")
}

func TestStoryCutAnEdgeOfABoardsGraph(t *testing.T) {
	inNewFolder(t)
	writeFile(t, "b.txt", ".....\n..o..\n..o..\n..o..\n.....\n")
	u := launch(t, "b.txt").sees("pop 3").types(":graph\r").sees("25 nodes, 72 edges", "at 2,2")
	u.types("chc").sees("71 edges", "at 1,2").types("n").sees("gen 1", "pop 2")
	u.types(" ").sees("pop 0").types(" ").sees("paused").types("uu").sees("gen 0", "pop 3", "71 edges")
	u.types("u").sees("72 edges").types("U").sees("71 edges")
	u.types("s").sees("cannot hold a graph").types("y").sees("Saved b.dot").types("q").seesExit(0)
	launch(t, "b.dot").sees("25 nodes, 71 edges", "pop 3").types("n").sees("pop 2")
}

func TestStoryOneSweepPutsAnEaterOnTheStream(t *testing.T) {
	inNewFolder(t)
	u := launch(t, "gosper-glider-gun").sees("pop 36")
	u.types(":part eater\r"+goTo("34,16")).sees("if stamped: ", ", by ")
	u.types(":sweep 4\r").sees("Sweep", " done").types("eater").sees("▸ p30 oscillator, paste unchanged").types("\r")
	u.sees("if stamped: p30 oscillator").types("\r" + escape).sees("pop 43")
	u.types(":w trap.rle\r").sees("Name this pattern").types("Glider trap\r").sees("Saved trap.rle")
	u.types("q").seesExit(0)

	trap := must(patterns.Open(t.Context(), "trap.rle", patterns.Options{}))
	id := must(analysis.Identify(t.Context(), trap.Board, analysis.Options{}))
	later := must(engine.Advance(t.Context(), trap.Board, 1e6, engine.Options{}))
	if id.Period != 30 || id.Kind == analysis.Gun || later.Census().Population.Int64() > 100 {
		t.Errorf("it comes to %v cells, and is\n%v", later.Census().Population, id)
	}
	const based = " Based on Gosper glider gun, by Bill Gosper."
	if trap.Name() != "Glider trap" || trap.Author() != "" || trap.Comments[1] != based {
		t.Errorf("its comments are %q", trap.Comments)
	}
}

func TestStoryASweepOfTwoGlidersFindsTheirSyntheses(t *testing.T) {
	const clearField = "\x15"
	inNewFolder(t)
	u := launch(t, "glider").sees("pop 5").types(":part glider\r"+goTo("12,8")+":sweep\r").sees("Sweep", " done")
	for _, object := range []string{"block", "blinker", "pond", "eater"} {
		u.types(clearField+object).sees("▸ "+object+"  ", object+", by ")
	}
	u.types("\r").sees("if stamped: eater, by ").types("\r" + escape + "100nI").sees("name eater")
}
