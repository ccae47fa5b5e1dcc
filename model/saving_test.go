package model

import (
	"os"
	"testing"

	"cellwire/patterns"
)

const level, upright = "...\nooo\n...\n", ".o.\n.o.\n.o.\n"

func TestSavingAfterARunAsksWhichBoard(t *testing.T) {
	e := editFile(t, level).keys("n s").shows("before the run").keys("n").lacks("before the run").shows("gen 1")
	expectFile(t, "f.txt", level)
	e.keys("r hk <enter> n x s b").shows("Saved", "•")
	expectFile(t, "f.txt", "o..\nooo\n...\n")

	e = editFile(t, level).keys("n s y")
	expectFile(t, "f.txt", upright)
	e.keys("x s").shows("Saved f.txt").lacks("•")
}

func TestSaveAsAsksBeforeReplacingAnotherFile(t *testing.T) {
	e := editFile(t, level)
	writeFile(t, "other.txt", "o\n")
	e.keys("n S <ctrl+u> ot <tab> <enter>").shows("other.txt exists").keys("<esc>")
	expectFile(t, "other.txt", "o\n")
	e.keys("S <ctrl+u> other.txt <enter> y").shows(" other.txt ")
	expectFile(t, "other.txt", upright)
	expectFile(t, "f.txt", level)
}

func TestQuittingWithEditsAsksEvenWhenTypedAtOnce(t *testing.T) {
	e := editFile(t, level).keys("x q").shows("Unsaved edits").keys("<esc> <ctrl+c> n")
	if e.quitting() {
		t.Fatal("n or esc quit")
	}
	e.keys("q y")
	if !e.quitting() {
		t.Fatal("y did not quit")
	}
	expectFile(t, "f.txt", "...\no.o\n...\n")
}

func TestAFailedSaveKeepsTheEditsAndTheProgram(t *testing.T) {
	t.Chdir(t.TempDir())
	e := startEditor(t, Config{Pattern: "sub/new.txt"}).shows("new file")
	e.keys("<enter> q y").shows("folder does not exist", "•")
	if e.quitting() {
		t.Fatal("quit without saving")
	}
	if err := os.Mkdir("sub", 0o700); err != nil {
		t.Fatal(err)
	}
	e.keys("s")
	expectFile(t, "sub/new.txt", "! board: infinite\no\n")
}

func TestAFormatThatCannotHoldTheBoardIsReplacedOnlyIfAgreed(t *testing.T) {
	t.Chdir(t.TempDir())
	writeFile(t, "a.cells", "OO\n")
	startEditor(t, Config{Pattern: "a.cells"}).keys("<tab> s").shows("cannot hold WireWorld").keys("y")
	expectFile(t, "a.cells", "OO\n")
	expectFile(t, "a.rle", "x = 2, y = 1, rule = WireWorld\n2C!\n")
}

func TestABadFileLeavesTheOpenBoardAlone(t *testing.T) {
	e := editFile(t, level)
	writeFile(t, "bad.txt", "x = 3, y = 1\no?o!\n")
	e.keys("x o bad.txt <enter> D").shows("bad.txt:2:2", "•").holds(".../o.o/...")
	e.keys("<ctrl+n> D").shows("untitled", "pop 0")
}

func TestTheBoardFromBeforeTheRunIsTheLatestDesign(t *testing.T) {
	editFile(t, level).keys("3n s y r hk <enter> n s b")
	expectFile(t, "f.txt", "o..\nooo\n...\n")
	editFile(t, level).keys("3n s y r 2n s b")
	expectFile(t, "f.txt", level)
	editFile(t, level).keys("n x s y u h <enter> n s b")
	expectFile(t, "f.txt", ".o.\noo.\n.o.\n")
}

func TestQuittingAsksAgainAboutEditsThatASaveLeftOut(t *testing.T) {
	if e := editFile(t, level).keys("n x q y b").shows("Unsaved edits"); e.quitting() {
		t.Error("quit with edits unsaved")
	}
	if !editFile(t, level).keys("x n q y b").quitting() {
		t.Error("did not quit with all edits saved")
	}
}

func TestSaveAndQuitHeedsItsFile(t *testing.T) {
	editFile(t, level).keys("x :wq <space> copy.txt <enter>")
	expectFile(t, "f.txt", level)
	expectFile(t, "copy.txt", "...\no.o\n...\n")
}

func TestQuittingANewBoardAfterARunOffersTheDrawing(t *testing.T) {
	t.Chdir(t.TempDir())
	e := startEditor(t, Config{}).keys("<enter> l <enter> 3n")
	e.keys("q").shows("before the run").keys("b new.txt <enter>")
	expectFile(t, "new.txt", "! board: infinite\noo\n")
	if !e.quitting() {
		t.Error("it did not quit")
	}
}

func TestTheLimitForOpeningHoldsForEveryFile(t *testing.T) {
	t.Chdir(t.TempDir())
	writeFile(t, "a.rle", "3o!")
	e := startEditor(t, Config{Pattern: "glider", Open: patterns.Options{Memory: 1}})
	e.keys(":e <space> a.rle <enter>").shows("does not fit", "pop 5").keys("4n").shows("gen 4")
}
