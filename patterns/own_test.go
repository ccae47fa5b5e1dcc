package patterns_test

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/adrg/xdg"

	"cellwire/patterns"
	"cellwire/patterns/internal/testkit"
)

func TestTheUsersOwnFolderIsPartOfTheLibrary(t *testing.T) {
	t.Cleanup(xdg.Reload)
	t.Setenv("XDG_CONFIG_HOME", t.TempDir())
	xdg.Reload()
	for _, file := range []string{
		"Trap.rle", "guns/p60.cells", "guns/p60.rle", "glider.txt", "notes.md", ".git/x.rle", ".hidden.rle",
	} {
		path := filepath.Join(patterns.OwnFolder(), file)
		err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte("2o!"), 0o600))
		if err != nil {
			t.Fatal(err)
		}
	}
	var names []string
	for _, entry := range patterns.Library(patterns.Folders{}) {
		if entry.Category == "mine" {
			names = append(names, entry.Name)
		}
	}
	if !slices.Equal(names, []string{"Trap", "glider", "guns/p60", "guns/p60.rle"}) {
		t.Errorf("it lists %q", names)
	}
	for name, want := range map[string]int64{"trap": 2, "guns/p60": 2, "glider": 5} {
		if got := testkit.Open(t, name).Board.Census().Population.Int64(); got != want {
			t.Errorf("%s has %d cells, want %d", name, got, want)
		}
	}
	_, err := patterns.Open(t.Context(), "Trap.rle", patterns.Options{})
	if _, isMissing := errors.AsType[*patterns.NotFoundError](err); !isMissing {
		t.Errorf("a file's name in another folder gave %v", err)
	}
}
