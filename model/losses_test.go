package model

import (
	"os"
	"runtime"
	"strconv"
	"strings"
	"testing"
)

// waysToSave all end in f.txt, which is the document's own file.
var waysToSave = []string{
	"s",
	":w <enter>",
	":wq <enter>",
	":w <space> ./f.txt <enter>",
	":wq <space> f.txt <enter>",
	":save <space> f.txt <enter>",
	"S <enter>",
}

func TestEveryWayOfSavingAsksBeforeARunReplacesANewDrawing(t *testing.T) {
	for _, way := range waysToSave {
		t.Chdir(t.TempDir())
		e := startEditor(t, Config{Pattern: "f.txt"}).keys("<enter> l <enter> n")
		e.keys(way).shows("drawing is not saved")
		if _, err := os.Stat("f.txt"); err == nil || e.quitting() {
			t.Fatalf("%s did not wait for the answer", way)
		}
		e.keys("b")
		expectFile(t, "f.txt", "! board: infinite\noo\n")
		if e.quitting() != strings.HasPrefix(way, ":wq") {
			t.Errorf("after %s, quitting is %v", way, e.quitting())
		}
	}
}

func TestEveryWayOfSavingAsksBeforeARunReplacesTheSavedBoard(t *testing.T) {
	for _, way := range waysToSave {
		e := editFile(t, level).keys("n").keys(way).shows("holds generation 0")
		expectFile(t, "f.txt", level)
		e.keys("y")
		expectFile(t, "f.txt", upright)
	}
}

func TestEveryWayOfSavingAsksBeforeItLosesWhatWasNotOpened(t *testing.T) {
	const overfull = "x = 4, y = 1, rule = B3/S23:P3,3\n4o$4o!\n"
	for _, way := range append(waysToSave, "x q y") {
		e := editFile(t, overfull).keys("l").keys(way).shows("more than was opened", "beyond")
		expectFile(t, "f.txt", overfull)
		if e.keys("y"); strings.Contains(string(must(os.ReadFile("f.txt"))), "4o") {
			t.Errorf("%s did not save", way)
		}
	}
}

func TestWhatWasNotOpenedCanBeSparedAndIsAskedAboutOnce(t *testing.T) {
	const overfull = "x = 4, y = 1, rule = B3/S23:P3,3\n4o$4o!\n"
	editFile(t, overfull).keys("s r <ctrl+u> plain.rle <enter>").shows("Saved plain.rle").keys("s").shows("Saved")
	expectFile(t, "f.txt", overfull)
	editFile(t, overfull).keys("s y s").shows("Saved f.txt")
}

func TestSavingARunElsewhereAsksOnlyIfTheDrawingIsInNoFile(t *testing.T) {
	editFile(t, level).keys("n S").shows("saves generation 1").keys("<ctrl+u> run.txt <enter>").shows("Saved run.txt")
	editFile(t, level).keys("x n :w <space> run.txt <enter>").shows("drawing is not saved")
	// An edit during the run does not bring back the one from before it.
	editFile(t, level).keys("x n <enter> :w <space> run.txt <enter>").shows("drawing is not saved")
}

func TestTheBoardAsLastEditedCanBeSaved(t *testing.T) {
	e := editFile(t, level).keys("2n hk <enter> 3n :wq <enter>").shows("as last edited, generation 2").keys("e")
	expectFile(t, "f.txt", "o..\nooo\n...\n")
	if !e.quitting() {
		t.Error("it did not quit")
	}
}

func TestAQuestionAboutASaveStopsPlay(t *testing.T) {
	e := editFile(t, level).keys("<space>")
	e.until(func() bool { return e.frame().HasRun() }).keys("s").shows("Save which board?", "paused")
}

func TestACopyAsksBeforeItReplacesAnyFile(t *testing.T) {
	e := editFile(t, level).keys("a :save-part <enter> <ctrl+u> f.txt <enter>").shows("f.txt exists").keys("n")
	expectFile(t, "f.txt", level)
	writeFile(t, "f.png", "old")
	e.keys(":export <space> f.png <enter>").shows("f.png exists").keys("n")
	expectFile(t, "f.png", "old")
}

func TestWritingToADeviceIsNoSave(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("there is no /dev/null")
	}
	e := editFile(t, level).keys("x :wq <space> /dev/null <enter>").shows("does not count as saved", "f.txt •")
	if e.quitting() {
		t.Error("it quit with the edits in no file")
	}
}

func TestABoardTooLargeToSaveSaysSoBeforeTheFirstEdit(t *testing.T) {
	// Each node inherits the label, and is written with it.
	const labelBytes, nodes = 1 << 20, 300
	text := "graph { node [label=" + strings.Repeat("a", labelBytes) + "]"
	for node := range nodes {
		text += " " + strconv.Itoa(node)
	}
	e := editFile(t, text+"}").shows("neither saved").keys("l").shows("too large to save")
	e.keys("<ctrl+n>").lacks("too large to save")
}

func TestAnAnswerThatWouldSaveAnEmptyBoardSaysSo(t *testing.T) {
	for _, way := range []string{"s", "q"} {
		t.Chdir(t.TempDir())
		startEditor(t, Config{Pattern: "f.txt"}).keys("<enter> l <enter> n").keys(way).shows("an empty board")
		startEditor(t, Config{Pattern: "f.txt"}).keys("<enter> l <enter> l <enter> n").keys(way).lacks("empty")
	}
}

func TestTheQuestionAfterAnEditInMidRunSaysWhatEachBoardLacks(t *testing.T) {
	t.Chdir(t.TempDir())
	e := startEditor(t, Config{Pattern: "f.txt"}).keys("<enter> l <enter> n <enter> s")
	e.shows("Your first drawing is not saved", "lacks later edits")
}

func TestAnEmptyFileStartsABlankBoardThatSavesThereUnasked(t *testing.T) {
	editFile(t, "").shows("The file is empty").keys("<enter> s").shows("Saved")
	expectFile(t, "f.txt", "! board: infinite\no\n")
}
