//go:build unix

package model

import (
	"image/color"
	"os"
	"strings"
	"testing"
)

func TestStoryDrawStepSwitchUndoSaveAndReopen(t *testing.T) {
	inNewFolder(t)
	u := launch(t, "mine.txt").sees("new file", "pop 0")
	u.types("\rlj\rj\rh\rh\r").sees("pop 5", "mine.txt •")
	u.types("4n").sees("gen 4", "● ● ●")
	u.types("\t").sees("WireWorld ·", "░░").types("\t").sees("Life B3/S23", "● ● ●")
	u.types("K\r").sees("pop 6").types("u").sees("pop 5")
	u.types("s").sees("Saved mine.txt").types("q").seesExit(0)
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
	u.types("\x1bl").sees("at 2,0", "pop 2").types("qy").sees("Save as").types("two.rle\r").seesExit(0)
	if !strings.HasSuffix(string(must(os.ReadFile("two.rle"))), "obo!\n") {
		t.Error("the edits were not saved")
	}
	launch(t, "two.rle").sees("pop 2").types("\r\x03D").seesExit(0)
}

func TestABadFileIsReportedOnThePlainScreen(t *testing.T) {
	inNewFolder(t)
	writeFile(t, "bad.txt", "..o\n.q.\n")
	launch(t, "bad.txt").seesExit(1).sees("cellwire: bad.txt:2:2:")
}

func TestHelpAsksTheTerminalNothing(t *testing.T) {
	inNewFolder(t)
	if printed := attach(t, command("--help"), false).seesExit(0).printed(); strings.Contains(printed, "\x1b") {
		t.Errorf("printed %q", printed)
	}
}

func TestAPipedPatternOpensAndTheKeysWork(t *testing.T) {
	inNewFolder(t)
	c := command("-")
	c.Stdin = strings.NewReader("bo$2bo$3o!")
	attach(t, c, true).sees("standard input", "pop 5").types("n").sees("gen 1").types("q").seesExit(0)
}

func TestTheCursorShowsWithoutColour(t *testing.T) {
	inNewFolder(t)
	for _, setting := range []string{"NO_COLOR=1", "CI=true", "TERM=screen"} {
		c := command("blinker")
		c.Env = append(c.Env, setting)
		attach(t, c, false).sees("●[●]●").types("\t").sees("[░░]")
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
		u := attach(b, command(), false).sees("q quit")
		b.StopTimer()
		u.types("q").seesExit(0)
		b.StartTimer()
	}
}
