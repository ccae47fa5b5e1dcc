package document

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"cellwire/patterns"
)

func saved(t *testing.T, d *Document, moment Moment) patterns.Pattern {
	path := filepath.Join(t.TempDir(), "saved.rle")
	check(d.Save(t.Context(), Saving{Path: path, Moment: moment}))
	return must(patterns.Open(t.Context(), path, patterns.Options{}))
}

func TestSaveWritesThePresentOrTheBoardFromBeforeTheRun(t *testing.T) {
	for moment, generation := range map[Moment]int64{OnScreen: 8, AsEdited: 0, BeforeRun: 0} {
		d := open(glider)
		drawBlock(d, 0, 1)
		play(d, 8, 0)
		file := saved(t, d, moment)
		equal(t, "generation", file.Board.Generation(), generation)
		equal(t, "population", file.Board.Census().Population.Int64(), 9)
		equal(t, "the file's generation", d.File().Generation, generation)
		equal(t, "unsaved", d.Snapshot().Unsaved, false)
	}
}

func TestAnEditDuringTheRunIsNotInTheBoardFromBeforeIt(t *testing.T) {
	d := open(glider)
	play(d, 8, 0)
	drawBlock(d, 0, 1)
	equal(t, "the glider alone", Same(saved(t, d, BeforeRun), read(glider)), true)
	equal(t, "unsaved", d.Snapshot().Unsaved, true)
}

func TestTheBoardFromBeforeTheRunIsNeverLaterThanThePresent(t *testing.T) {
	d := open(glider)
	play(d, 8, 0)
	saved(t, d, OnScreen)
	d.Rewind(0, 0)
	play(d, 4, 0)
	equal(t, "generation", d.Snapshot().Design.Board.Generation(), 0)
}

func TestAFailedSaveChangesNothing(t *testing.T) {
	d := open(glider)
	drawBlock(d, 0, 1)
	err := d.Save(t.Context(), Saving{Path: filepath.Join(t.TempDir(), "missing", "a.rle")})
	equal(t, "failed", err != nil, true)
	equal(t, "file", d.File(), File{})
	equal(t, "unsaved", d.Snapshot().Unsaved, true)
}

func TestAnotherWriterIsNoticedButARemovalIsNot(t *testing.T) {
	d := open(glider)
	saved(t, d, OnScreen)
	again := Saving{Path: d.File().Path}
	equal(t, "just saved", d.Save(t.Context(), again), nil)
	check(os.WriteFile(again.Path, []byte("o!"), 0o600))
	equal(t, "rewritten", d.Save(t.Context(), again), ErrLosesChanges)
	check(os.Remove(again.Path))
	equal(t, "removed", d.Save(t.Context(), again), nil)
	equal(t, "a folder", DiskStateOf(t.TempDir()), DiskState{})
}

func TestASnapshotNeverChanges(t *testing.T) {
	d := open(clock)
	check(d.SwitchFamily())
	s := d.Snapshot()
	check(d.SwitchFamily())
	play(d, 3, 0)
	comment(d, "later")
	equal(t, "present", cells(s.Present), ".oo./o..o/.oo.")
	equal(t, "switched from", Same(*s.SwitchedFrom, read(clock)), true)
	equal(t, "design", slices.Contains(s.Design.Comments, "later"), false)
}

func TestRestoreBringsBackAllButTheHistory(t *testing.T) {
	earlier := open(clock)
	comment(earlier, "kept")
	play(earlier, 2, 0)
	check(earlier.SwitchFamily())
	s := earlier.Snapshot()
	s.File = File{Path: "/resolved/clock.txt", Title: "clock"}

	d := open(glider)
	d.Replace(read(glider), File{Path: "clock.txt"})
	drawBlock(d, 0, 1)
	d.Restore(s)
	restored := d.Snapshot()
	equal(t, "file", restored.File, File{Path: "clock.txt", Title: "clock"})
	equal(t, "unsaved", restored.Unsaved, true)
	equal(t, "present", Same(restored.Present, s.Present), true)
	equal(t, "design", Same(restored.Design, s.Design), true)
	equal(t, "earliest", d.Earliest(), 2)
	equal(t, "undone", undoAll(d), "")
	check(d.SwitchFamily())
	equal(t, "switched back", Same(d.Pattern(), *s.SwitchedFrom), true)
}

func TestSavingARestoredDesignSavesItsEdits(t *testing.T) {
	earlier := open(glider)
	drawBlock(earlier, 0, 1)
	play(earlier, 4, 0)
	d := open(glider)
	d.Restore(earlier.Snapshot())
	saved(t, d, BeforeRun)
	equal(t, "unsaved", d.Snapshot().Unsaved, false)
}
