package model

import (
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"
)

// twoGliders floats one against another.
func twoGliders(t testing.TB) editor {
	return startEditor(t, Config{Pattern: "glider"}).keys(":part <space> glider <enter> 2> :goto <space> 10,8 <enter>")
}

func TestTheOutcomeFollowsEachMoveTurnAndPhase(t *testing.T) {
	e := twoGliders(t).awaits("if stamped: vanishes, by 16").awaits("╲")
	e.keys(">").awaits("if stamped: unchanged: they miss").awaits("╱")
	e.keys("< 2l").awaits(", by ")
	before := e.session.Editor().Status().Tool.Text
	e.keys("n").awaits(", by ")
	if after := e.session.Editor().Status().Tool.Text; after == before {
		t.Errorf("both phases give %q", after)
	}
	e.keys("<enter> l h").lacks("if stamped").keys("l <space>").shows("pause to foresee").lacks("if stamped")
}

func TestIdentifyCountsAFloatingPasteAsStamped(t *testing.T) {
	twoGliders(t).keys("I").shows("If stamped", "dies at generation 16").keys("<esc>").holds(".o./..o/ooo")
}

func TestTheGhostFollowsEditsAndAPaste(t *testing.T) {
	ghosts := func(e editor, want int) editor {
		return e.until(func() bool { return strings.Count(e.screen(), "○") == want })
	}
	e := ghosts(startEditor(t, Config{Pattern: "glider"}).keys("16Z").shows("ghost +16", "gen 0"), 5)
	e = ghosts(e.keys(":part <space> glider <enter> 2> :goto <space> 10,8 <enter>"), 0)
	e = ghosts(e.keys("<esc>"), 5)
	ghosts(e.keys("a x"), 0).keys("u Z").lacks("ghost +").lacks("○")
}

func TestTheGhostOfACircuitIsItsElectrons(t *testing.T) {
	editFile(t, "th******\n").keys("5Z").awaits("○○").holds("th******")
}

func TestASweepSaysWhatItNeeds(t *testing.T) {
	startEditor(t, Config{Pattern: "glider"}).keys(":sweep <enter>").shows("floating paste").
		keys("a y p :sweep <space> 51 <enter>").shows("up to 50").
		keys(":sweep <space> 1 <enter> zebra").awaits("No outcome matches")
}

func TestTheSweepFitsAnyScreen(t *testing.T) {
	e := twoGliders(t).keys(":sweep <space> 2 <enter>").awaits(" done")
	e.watched = true
	for _, width := range []int{1, 5, 30, 60, 61, 200} {
		for _, height := range []int{1, 4, 6, 15, 16, 17, 60} {
			e.Update(tea.WindowSizeMsg{Width: width, Height: height})
			e.keys("<down> <right> <pgdown> z <backspace>")
		}
	}
}

// BenchmarkOutcome is from a key that moves the paste to the frame that tells its outcome.
func BenchmarkOutcome(b *testing.B) {
	e := twoGliders(b)
	for i := 0; b.Loop(); i++ {
		e.send(string("lllllhhhhh"[i%10])).until(func() bool {
			return !strings.HasSuffix(e.session.Editor().Status().Tool.Text, "…")
		}).View()
	}
}
