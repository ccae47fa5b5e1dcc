package model

import "testing"

func TestEnterOnACensusLineGoesFromObjectToObject(t *testing.T) {
	e := startEditor(t, Config{Pattern: "r-pentomino"}).keys("I").shows("8 × block", "go to it")
	e.keys("<enter>").shows("gen 1,103", "object 1 of 8", "selected 2×2, pop 4")
	e.keys("<enter>").shows("object 2 of 8").keys("<backspace> <backspace>").shows("object 8 of 8")
	e.keys("j <enter>").shows("object 1 of 6", "selected 3×3, pop 5")
	e.keys("<esc> I").shows("The selection", "c/4 diagonal")
	e.keys("<esc> <esc> r").shows("gen 0")
}

func TestAnOscillatorGetsAMapOfItsPeriods(t *testing.T) {
	e := startEditor(t, Config{Pattern: "pulsar"}).keys("I").shows("heat 42.7", "3 has period 3", "3 ● 3 3")
	e.keys("m").lacks("3 ● 3 3").keys("m").shows("3 ● 3 3").keys("<esc>").lacks("3 ● 3 3")
	startEditor(t, Config{Pattern: "pentadecathlon"}).keys("a I").shows("A has period 15", "A A A A")
}

func TestASearchOpensItsSoups(t *testing.T) {
	e := startEditor(t, Config{Pattern: "glider"})
	e.keys(":search <space> cellwire <space> 50 <enter>").awaits("done")
	e.shows("50 soups", "B3/S23 · C1 · cellwire", "toad")
	e.keys("<end>").shows("soup:cellwire0", "1 of 10").awaits("B3/S23 · 4 cells")
	e.keys("l <enter>").shows("soup:cellwire1", "gen 0").lacks("50 soups")
	e.keys(":search <enter>").shows("50 soups", "2 of 10").keys("w").shows("object 1 of", "selected 2×2, pop 4")
	e.keys("<esc> :search <space> highlife <space> 5 <enter>")
	e.shows("B36/S23 · C1", ":search cellwire C1 B3/S23 50")
}

func TestASearchGoesOnBehindTheBoardUntilItIsStopped(t *testing.T) {
	e := startEditor(t, Config{Pattern: "glider"})
	e.keys(":search <space> --symmetry=D8_4 <space> --threads <space> 1 <enter>").shows("D8_4")
	e.keys("<esc>").shows("searching").keys("n").shows("gen 1")
	e.keys(":search <enter> s").awaits("stopped").keys("<esc>").lacks("searching")
}

func TestASearchSaysWhatIsWrong(t *testing.T) {
	e := startEditor(t, Config{Pattern: "glider"})
	e.keys(":search <space> D8 <enter>").shows("is no symmetry").keys("<esc>")
	e.keys(":search <space> 10k <enter>").shows("10k").lacks("soups ").keys("<esc>")
	e.keys(":search <space> a <space> b <enter>").shows("would both be the root").keys("<esc>")
	e.keys(":search <space> --rule <space> B2/S <enter>").awaits("The rule explodes").shows("(not settled)")
	startEditor(t, Config{Pattern: "wire"}).keys(":search <enter>").shows("two states")
}
