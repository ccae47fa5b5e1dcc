package recovery

import (
	"context"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"cellwire/model/internal/document"
)

// running is an autosaver whose clock the test moves.
type running struct {
	*Autosaver
	folder   Folder
	clock    chan time.Time
	warnings []error
}

func withAutosaver(t *testing.T, test func(*testing.T, *running)) {
	synctest.Test(t, func(t *testing.T) {
		r := &running{folder: newFolder(t), clock: make(chan time.Time)}
		r.Autosaver = NewAutosaver(r.folder, 0, Seat{})
		r.after = func(time.Duration) <-chan time.Time { return r.clock }
		go r.Run(t.Context(), func(err error) { r.warnings = append(r.warnings, err) })
		t.Cleanup(func() { _, _ = r.Close(false) })
		test(t, r)
	})
}

// endBurst lets the autosaver write and waits until it has. It is false if nothing was due.
func (r *running) endBurst() (due bool) {
	synctest.Wait()
	for {
		select {
		case r.clock <- time.Time{}:
			due = true
			synctest.Wait()
		default:
			return due
		}
	}
}

func TestABurstOfEditsIsWrittenAtItsEndAndLocked(t *testing.T) {
	withAutosaver(t, func(t *testing.T, r *running) {
		d := gliderAt("a.txt")
		r.Note(remark(t, d, "first"))
		synctest.Wait()
		r.Note(remark(t, d, "second"))
		expectFiles(t, r.folder)
		r.endBurst()
		expectFiles(t, r.folder, ".lock", ".recovery second")
		expectFinds(t, r.folder, "a.txt")
	})
}

func TestNeitherOpeningNorPlayIsWrittenUntilTheEnd(t *testing.T) {
	withAutosaver(t, func(t *testing.T, r *running) {
		d := gliderAt("")
		r.Note(d.Snapshot())
		if r.endBurst() {
			t.Error("opening is written")
		}
		r.Note(remark(t, d, "edit"))
		r.endBurst()
		succeed(t, d.Advance(t.Context(), 4, 0, false))
		r.Note(d.Snapshot())
		if r.endBurst() {
			t.Error("play is written")
		}
		must(r.Close(false))
		if got := editsIn(t, expectFinds(t, r.folder, "", "edit")[0]).Present.Board.Generation(); got != 4 {
			t.Errorf("generation %d is kept", got)
		}
	})
}

func TestSavingRemovesTheFileAndLaterEditsBelongToTheNewPath(t *testing.T) {
	withAutosaver(t, func(t *testing.T, r *running) {
		d := gliderAt("")
		r.Note(remark(t, d, "untitled"))
		r.endBurst()
		path := filepath.Join(t.TempDir(), "a.rle")
		succeed(t, d.Save(t.Context(), document.Saving{Path: path}))
		r.Note(remark(t, d, "titled"))
		r.endBurst()
		expectFiles(t, r.folder, ".lock", ".recovery titled")
		if !r.file.held.hasKey(keyOf(path)) {
			t.Errorf("the file is %s", r.file.path())
		}
		succeed(t, d.Save(t.Context(), document.Saving{Path: path}))
		r.Note(d.Snapshot())
		r.endBurst()
		expectFiles(t, r.folder)
	})
}

func TestOpeningAnotherPatternSetsUnsavedEditsAside(t *testing.T) {
	withAutosaver(t, func(t *testing.T, r *running) {
		d := gliderAt("")
		for _, text := range []string{"first", "second", "third"} {
			d.Replace(d.Pattern(), document.File{})
			r.Note(remark(t, d, text))
		}
		r.endBurst()
		expectFiles(t, r.folder, ".discarded first", ".discarded second", ".lock", ".recovery third")
	})
}

func TestAnAdoptedFileIsCarriedOnWith(t *testing.T) {
	withAutosaver(t, func(t *testing.T, r *running) {
		path := leave(t, r.folder, "a.txt", "earlier")
		find := expectFinds(t, r.folder, "a.txt", "earlier")[0]
		d := gliderAt("a.txt")
		d.Restore(editsIn(t, find))
		r.Adopt(find, d.Snapshot())
		r.Note(remark(t, d, "later"))
		r.endBurst()
		expectFiles(t, r.folder, ".lock", ".recovery later")
		if got := must(r.Close(false)); got != path {
			t.Errorf("got %s, want %s", got, path)
		}
	})
}

func TestEveryAdoptedFileOfABurstIsAccountedFor(t *testing.T) {
	withAutosaver(t, func(t *testing.T, r *running) {
		d := gliderAt("")
		for _, path := range []string{"a.txt", "b.txt"} {
			leave(t, r.folder, path, path)
			find := expectFinds(t, r.folder, path, path)[0]
			d.Replace(d.Pattern(), document.File{Path: path})
			d.Restore(editsIn(t, find))
			r.Adopt(find, d.Snapshot())
		}
		r.endBurst()
		expectFiles(t, r.folder, ".discarded a.txt", ".lock", ".recovery b.txt")
	})
}

func TestTheStartAndTheEndOfAFailureAreReported(t *testing.T) {
	withAutosaver(t, func(t *testing.T, r *running) {
		succeed(t, os.WriteFile(string(r.folder), nil, privateFile))
		d := gliderAt("")
		for _, text := range []string{"first", "second"} {
			r.Note(remark(t, d, text))
			r.endBurst()
		}
		if len(r.warnings) != 1 {
			t.Errorf("got %v", r.warnings)
		}
		// First the obstacle goes, and then the whole folder with its lock.
		for _, text := range []string{"third", "fourth"} {
			succeed(t, os.RemoveAll(string(r.folder)))
			r.Note(remark(t, d, text))
			r.endBurst()
			expectFiles(t, r.folder, ".lock", ".recovery "+text)
		}
		if len(r.warnings) != 2 || r.warnings[1] != nil {
			t.Errorf("got %v", r.warnings)
		}
	})
}

func TestAFailedWriteIsTriedAgainWithoutAnotherEdit(t *testing.T) {
	withAutosaver(t, func(t *testing.T, r *running) {
		succeed(t, os.WriteFile(string(r.folder), nil, privateFile))
		r.Note(remark(t, gliderAt(""), "only"))
		r.endBurst()
		succeed(t, os.Remove(string(r.folder)))
		<-time.After(leastRest) // The clock is the bubble's own.
		r.endBurst()
		expectFiles(t, r.folder, ".lock", ".recovery only")
	})
}

func TestCloseKeepsOrDiscardsAndIsFinal(t *testing.T) {
	for discard, want := range map[bool][]string{false: {".lock", ".recovery edit"}, true: {".discarded edit"}} {
		withAutosaver(t, func(t *testing.T, r *running) {
			d := gliderAt("")
			r.Note(remark(t, d, "edit"))
			path := must(r.Close(discard))
			r.Note(remark(t, d, "too late"))
			r.endBurst()
			again := must(r.Close(!discard))
			if again != path || (path == "") != discard {
				t.Errorf("got %q and then %q", path, again)
			}
			expectFiles(t, r.folder, want...)
		})
	}
}

func TestCloseReportsEditsThatCannotBeKept(t *testing.T) {
	folder := newFolder(t)
	succeed(t, os.WriteFile(string(folder), nil, privateFile))
	autosaver := NewAutosaver(folder, 0, Seat{})
	autosaver.Note(remark(t, gliderAt(""), "edit"))
	if path, err := autosaver.Close(false); path != "" || err == nil {
		t.Errorf("got %q, %v", path, err)
	}
}

func TestAPanicWhileWritingLeavesTheLastGoodFileAndNoOther(t *testing.T) {
	withAutosaver(t, func(t *testing.T, r *running) {
		d := gliderAt("")
		r.Note(remark(t, d, "good"))
		r.endBurst()
		broken := remark(t, d, "broken")
		broken.Origin = nil
		r.Note(broken)
		r.endBurst()
		if _, err := r.Close(false); err == nil || len(r.warnings) != 1 {
			t.Errorf("got %v after the warnings %v", err, r.warnings)
		}
		expectFiles(t, r.folder, ".lock", ".recovery good")
	})
}

// This is most telling under the race detector.
func TestCallsInAnyOrderLoseNoEditsAndLeaveNoLockOrTemporaryFile(t *testing.T) {
	atOnce := make(chan time.Time)
	close(atOnce)
	for range 30 {
		folder := newFolder(t)
		leave(t, folder, "", "earlier")
		find := must(folder.Search(t.Context(), ""))[0]
		d := gliderAt("")
		d.Restore(editsIn(t, find))
		restored := d.Snapshot()
		edited := remark(t, d, "later")

		autosaver := NewAutosaver(folder, 0, Seat{})
		autosaver.after = func(time.Duration) <-chan time.Time { return atOnce }
		ctx, stop := context.WithCancel(t.Context())
		var runner, callers sync.WaitGroup
		runner.Go(func() { autosaver.Run(ctx, func(err error) { t.Error(err) }) })
		callers.Go(func() { autosaver.Adopt(find, restored) })
		callers.Go(func() { autosaver.Note(edited) })
		callers.Go(func() { must(autosaver.Close(false)) })
		callers.Go(func() { must(autosaver.Close(false)) })
		callers.Wait()

		// Close alone must suffice, so the folder is looked at while Run still runs.
		finds := must(folder.Search(t.Context(), ""))
		files := folder.entries()
		stop()
		runner.Wait()
		for _, find := range finds {
			find.Leave()
		}
		if len(finds) == 0 || len(files) != 2*len(finds) {
			t.Fatalf("%d finds, each with its lock, in %v", len(finds), files)
		}
	}
}
