package model

import (
	"os"
	"strings"
	"testing"
)

func TestIdentifyLooksAtTheBoardOrTheSelection(t *testing.T) {
	e := startEditor(t, Config{Pattern: "glider"}).keys("I").shows("c/4 diagonal", "xq4_153").keys("<esc>")
	e.keys("j h v 2l I").shows("The selection", "blinker")
}

func TestThePopulationChartFollowsJumpsAndStepsBack(t *testing.T) {
	e := startEditor(t, Config{Pattern: "r-pentomino"})
	e.keys("G g 1000 <enter>").shows("Population", "generation", "1,000")
	if got := e.frame().Samples; len(got) < 200 || got[0].Level != 5 {
		t.Fatalf("%d samples", len(got))
	}
	if last := e.keys("900b").frame().Samples; last[len(last)-1].Generation != 100 || last[len(last)-1].Level != 121 {
		t.Errorf("the chart ends at %+v", last[len(last)-1])
	}
	e.keys("G").lacks("Population")
}

func TestWaveformsMissNoGeneration(t *testing.T) {
	const pulses = "▆▁▁▁▁▁▆▁▁▁▁▁▆▁▁▁▁▁▆▁▁▁▁▁▆"
	e := startEditor(t, Config{Pattern: "clock-6"}).keys("100n G").shows(pulses)
	e.keys("g 1e9 <enter>").shows(pulses).keys("600b").shows(pulses)
	e.keys("r :speed <space> 100000 <enter> <space>").until(func() bool { return e.grid().Generation() > 3000 })
	e.shows(pulses)
	e.keys("r 19n").shows("out │" + strings.Repeat("▁", 19) + "▆ ")
}

func TestPlayStopsWhenAProbeFires(t *testing.T) {
	e := startEditor(t, Config{Pattern: "or-gate", Speed: 1e6}).keys(":goto <space> 29,2 <enter> P b <space>")
	e.until(func() bool { return !e.frame().Playing }).shows("gen 29 ", "out fired")
}

func TestSignalsAreNamedMovedSavedAndChecked(t *testing.T) {
	e := editFile(t, "*****\n.....\n")
	e.keys("k 2h N <enter> 4l P end <enter> :expect <space> end=A <enter>").shows("▶▶", "end")
	e.keys(":check <enter>").shows("1 at 4", "holds").keys("<esc> a X d 4h k p <enter> <esc> s")
	expectFile(t, "f.txt", "! input: A 4,0\n! probe: end 0,0\n! expect: end=A\n*****\n.....\n")
	e.keys("!").shows("onto an input, such as A").keys("4l !").holds("****h/.....")
	e.keys("N y").shows(`went "expect: end=A"`).lacks("▶")
	e.keys("u 4h x s")
	expectFile(t, "f.txt", "! input: A 4,0\n.****\n.....\n")
}

func TestTheRulerHeedsADiode(t *testing.T) {
	e := startEditor(t, Config{Pattern: "diode"})
	e.keys(":goto <space> 1,1 <enter> T 16l T").shows("16 generations", "▒▒")
	e.keys("T 16h T").shows("No electron")
}

func TestAPictureIsNoSave(t *testing.T) {
	e := editFile(t, level).keys("x :export <space> a.gif <enter> S <ctrl+u> a.png <enter>").shows("f.txt •")
	gif, png := string(must(os.ReadFile("a.gif"))), string(must(os.ReadFile("a.png")))
	if !strings.HasPrefix(gif, "GIF89a") || !strings.HasPrefix(png, "\x89PNG") {
		t.Error("no pictures")
	}
	e.keys(":export <space> a.txt <enter>").shows(".png, .gif or .svg")
}

func TestAProbeAddedDuringARunHoldsForAllOfIt(t *testing.T) {
	e := editFile(t, "h******\n").keys("G 6n P <enter>").shows("out │▁▁▁▆▁▁▁", "•").keys("b").shows("gen 5 ")
	e.keys("s b").lacks("•")
	expectFile(t, "f.txt", "! probe: out 3,0\nh******\n")
	e.keys("r").shows("gen 0 ", "out")
}

func TestARenamedProbeKeepsItsFormulaAndBreakpoint(t *testing.T) {
	e := startEditor(t, Config{Pattern: "half-adder", Speed: 1e6})
	e.keys(":break <space> carry <enter> :goto <space> 25,0 <enter> P r <ctrl+u> cy <enter>")
	e.keys(":check <enter>").shows("holds: cy = A & B")
	e.keys("<esc> <space>").until(func() bool { return !e.frame().Playing }).shows("cy fired")
}

func TestANameAloneTakesAnExpectationBack(t *testing.T) {
	e := startEditor(t, Config{Pattern: "half-adder"}).keys(":expect <space> sum <enter>")
	e.shows("Nothing is expected of sum").keys(":check <enter>").shows("holds: carry").lacks("holds: sum")
}
