package model

import (
	"testing"

	"cellwire/model/internal/runner"
)

func TestOneUndoAfterAResetTakesTheEditBack(t *testing.T) {
	e := startEditor(t, Config{Pattern: "block"}).keys(":part <space> glider <enter> 5l <enter> <esc> 99n 5n 2b r u")
	e.shows("Undid paste", "gen 0").holds("oo/oo").keys("2U").shows("gen 102")
}

func TestAResetKeepsTheNotesThatWereWrittenOnTheWay(t *testing.T) {
	e := startEditor(t, Config{Pattern: "glider"}).keys("x <enter> <enter> 9n ma 9n r").hasMarks(bookmark(1, 1, "a"))
	e.keys("u").shows("Undid bookmark", "gen 0").hasMarks().keys("u").shows("Undid toggle", "gen 0")
}

func TestOneUndoAfterARestartTakesACircuitsEditBack(t *testing.T) {
	e := editFile(t, "th****\n").keys("x 3n n r").shows("gen 0").keys("u").shows("Undid erase").holds("th****")
	e.keys("2U").shows("gen 4")
}

func TestAStrideIsAStepAndAFrame(t *testing.T) {
	for _, speed := range []runner.Speed{20, 1e6, runner.FullSpeed} {
		e := startEditor(t, Config{Pattern: "gosper-glider-gun", Speed: int64(speed)})
		e.keys("n :stride <space> 30 <enter> 3n b").shows("gen 61 ", "×30").keys("<space>")
		frames := map[int64]bool{}
		e.until(func() bool {
			frames[e.grid().Generation()] = true
			return len(frames) > 3
		})
		frames[e.keys("<space> n").grid().Generation()] = true
		for generation := range frames {
			if generation%30 != 1 {
				t.Errorf("at the speed %d, generation %d showed", speed, generation)
			}
		}
	}
}

func TestPlayStopsWhereThePatternHasSettled(t *testing.T) {
	e := startEditor(t, Config{Pattern: "r-pentomino", Speed: 1}).keys("3n :settle <enter>").shows("generation 1,103")
	e.keys("<space> 20+ <space>").awaits("It has settled").shows("gen 1,103 ", "paused")
	e.keys(":settle <enter>").shows("settled already")
	startEditor(t, Config{Pattern: "gosper-glider-gun"}).keys(":settle <enter>").shows("never settles: it is a p30 gun")
}
