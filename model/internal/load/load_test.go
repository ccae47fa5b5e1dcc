package load

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"cellwire/engine"
	"cellwire/model/internal/document"
	"cellwire/model/internal/job"
	"cellwire/patterns"
)

func TestAFileSavesBackToItselfAndALibraryPatternNowhere(t *testing.T) {
	home := t.TempDir()
	t.Setenv("HOME", home)
	t.Setenv("USERPROFILE", home)
	path := home + "/a.rle"
	if err := os.WriteFile(path, []byte("3o!"), 0o600); err != nil {
		t.Fatal(err)
	}
	onDisk := document.DiskStateOf(path)
	for name, want := range map[string]document.File{
		"~/a.rle":  {Path: path, Title: "~/a.rle", Format: patterns.RLE, Exists: true, OnDisk: onDisk},
		"grid:2x2": {Title: "grid:2x2", Format: patterns.DOT},
	} {
		if loaded, err := Typed(name)(t.Context(), patterns.Options{}); err != nil || loaded.File != want {
			t.Errorf("%s belongs to %+v (%v), want %+v", name, loaded.File, err, want)
		}
	}
}

func TestATypedNameIsNoDevice(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the null device is no file there")
	}
	if _, err := Typed(os.DevNull)(t.Context(), patterns.Options{}); !errors.Is(err, errStream) {
		t.Errorf("got %v", err)
	}
	if IsStream(filepath.Dir(os.DevNull)) {
		t.Error("a folder is taken for a stream")
	}
}

func TestPastedStarsAndABlankBoardTakeTheRuleGiven(t *testing.T) {
	for _, rule := range []engine.Rule{engine.Life, engine.WireWorld} {
		for _, loader := range []Loader{Pasted("*.*", rule), Blank(rule)} {
			if loaded, err := loader(t.Context(), patterns.Options{}); err != nil || loaded.Board.Rule() != rule {
				t.Errorf("under %v: %v, %v", rule, loaded.Board, err)
			}
		}
	}
}

func TestALoaderKeepsToItsJobsMemory(t *testing.T) {
	run := job.NewPool(t.Context(), job.Memory{Reading: 1}).Prepare(job.Job{Share: job.Reading})
	if _, err := Pasted("3o!", engine.Life).In(run); !errors.Is(err, engine.ErrMemory) {
		t.Errorf("in one byte: %v", err)
	}
}
