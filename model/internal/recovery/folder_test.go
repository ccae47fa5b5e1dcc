package recovery

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"cellwire/engine"
	"cellwire/patterns"
)

func TestEditsAreFoundOnlyForTheirOwnFileHoweverItIsNamed(t *testing.T) {
	t.Chdir(t.TempDir())
	folder := newFolder(t)
	expectFinds(t, folder, "a.txt")
	leave(t, folder, "a.txt", "titled")
	leave(t, folder, "", "untitled")
	expectFinds(t, folder, "b.txt")
	expectFinds(t, folder, "", "untitled")
	expectFinds(t, folder, must(filepath.Abs("a.txt")), "titled")[0].Leave()
	if err := os.Symlink(".", "link"); err != nil {
		t.Skip("there are no links here:", err)
	}
	expectFinds(t, folder, "link/a.txt", "titled")
}

func TestTheLatestEditsComeFirst(t *testing.T) {
	folder := Folder(t.TempDir())
	for name, age := range map[string]time.Duration{"a": time.Hour, "b": 0, "c": time.Minute} {
		data := encoded(t, remark(t, gliderAt(""), name), noon.Add(-age))
		succeed(t, os.WriteFile(filepath.Join(string(folder), untitledKey+name+liveEnding), data, privateFile))
	}
	expectFinds(t, folder, "", "b", "c", "a")
}

func TestAFindIsOfferedToOneCopyAtATime(t *testing.T) {
	folder := newFolder(t)
	leave(t, folder, "a.txt", "edits")
	finds := expectFinds(t, folder, "a.txt", "edits")
	expectFinds(t, folder, "a.txt")
	finds[0].Leave()
	expectFinds(t, folder, "a.txt", "edits")
}

func TestDiscardedAndHalfWrittenFilesStayForAWeek(t *testing.T) {
	folder := newFolder(t)
	age := func(by time.Duration) {
		then := time.Now().Add(-by)
		for _, entry := range folder.entries() {
			succeed(t, os.Chtimes(filepath.Join(string(folder), entry.Name()), then, then))
		}
	}
	leave(t, folder, "a.txt", "discarded")
	leave(t, folder, "b.txt", "waiting")
	age(2 * discardedLife)
	succeed(t, expectFinds(t, folder, "a.txt", "discarded")[0].Discard())
	succeed(t, os.WriteFile(filepath.Join(string(folder), ".cellwire-x.tmp"), nil, privateFile))
	expectFinds(t, folder, "a.txt")
	expectFiles(t, folder, ".discarded discarded", ".lock", ".recovery waiting", ".tmp")
	age(discardedLife + time.Hour)
	expectFinds(t, folder, "a.txt")
	expectFiles(t, folder, ".lock", ".recovery waiting")
}

func TestADamagedFileIsReportedAndKeptAndHidesNoOther(t *testing.T) {
	folder := newFolder(t)
	damaged := leave(t, folder, "a.txt", "damaged")
	leave(t, folder, "a.txt", "whole")
	succeed(t, os.Truncate(damaged, 30))
	for range 2 {
		finds, err := folder.Search(t.Context(), "a.txt")
		if len(finds) != 1 || !errors.Is(err, errDamaged) || !strings.Contains(err.Error(), damaged) {
			t.Fatalf("got %d finds and %v", len(finds), err)
		}
		finds[0].Leave()
	}
	expectFiles(t, folder, ".lock", ".lock", ".recovery", ".recovery whole")
}

func TestWaitingNamesEachFileOnceUnlessItsEditsAreInUse(t *testing.T) {
	t.Chdir(t.TempDir())
	folder := newFolder(t)
	leave(t, folder, "a.txt", "first")
	leave(t, folder, "a.txt", strings.Repeat("long ", 20_000))
	leave(t, folder, "", "untitled")
	leave(t, folder, "b.txt", "in use")
	expectFinds(t, folder, "b.txt", "in use")
	succeed(t, os.Truncate(leave(t, folder, "c.txt", "damaged"), 30))
	if got := folder.Waiting(); !slices.Equal(got, []string{realPath("a.txt")}) {
		t.Errorf("got %q", got)
	}
}

func TestOnlyTheUserMayReadTheFiles(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("files have no modes")
	}
	folder := newFolder(t)
	for _, path := range []string{leave(t, folder, "", "secret"), string(folder)} {
		const groupAndOthers = 0o077
		if mode := must(os.Stat(path)).Mode(); mode&groupAndOthers != 0 {
			t.Errorf("%s has the mode %v", path, mode)
		}
	}
}

func TestASearchHoldsNoBoardInMemory(t *testing.T) {
	const boardBytes = 16 << 20
	folder := newFolder(t)
	leave(t, folder, "a.txt", strings.Repeat("x", boardBytes))
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	finds := must(folder.Search(t.Context(), "a.txt"))
	runtime.ReadMemStats(&after)
	if allocated := after.TotalAlloc - before.TotalAlloc; len(finds) != 1 || allocated > boardBytes/2 {
		t.Fatalf("%d finds took %d bytes", len(finds), allocated)
	}
	finds[0].Leave()
}

func TestOnlyEditsMadeUnderAHigherLimitAreHeldToThePresentOne(t *testing.T) {
	const madeUnder = 1000
	folder := newFolder(t)
	autosaver := NewAutosaver(folder, madeUnder, Seat{})
	autosaver.Note(remark(t, gliderAt(""), "edits"))
	path := must(autosaver.Close(false))
	find := expectFinds(t, folder, "", "edits")[0]

	_, err := find.Read(t.Context(), madeUnder, patterns.Options{Memory: 1})
	succeed(t, err)
	_, err = find.Read(t.Context(), madeUnder-1, patterns.Options{Memory: 1})
	if !errors.Is(err, engine.ErrMemory) || !strings.Contains(err.Error(), path) {
		t.Errorf("got %v", err)
	}
}
