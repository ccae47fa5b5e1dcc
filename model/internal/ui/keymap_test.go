package ui_test

import (
	"testing"

	"github.com/charmbracelet/x/ansi"

	"cellwire/model/internal/ui"
	"cellwire/model/internal/uitest"
)

var keys = ui.NewKeymap([]ui.Binding{
	{Action: "left", Keys: "left h shift+left"},
	{Action: "down", Keys: "down j shift+down"},
	{Action: "up", Keys: "up k shift+up"},
	{Action: "right", Keys: "right l ctrl+right"},
	{Action: "play", Keys: "space"},
	{Action: "faster", Keys: "+"},
	{Action: "random", Keys: "%"},
	{Action: "library", Keys: "/"},
	{Action: "commands", Keys: ":"},
	{Action: "check"},
}, []ui.Binding{{Action: "pager.down", Keys: "j"}})

func TestADialogsKeysDoNotTakeTheBoards(t *testing.T) {
	for word, want := range map[string]string{"j": "down", "<space>": "play", "<left>": "left", "z": ""} {
		if got := keys.ActionFor(uitest.Keys(word)[0]); got != want {
			t.Errorf("%s does %q, want %q", word, got, want)
		}
	}
	if !keys.Is(uitest.Keys("j")[0], "pager.down") {
		t.Error("j does not scroll")
	}
}

func TestOnlyTheFormatOfAMessageNamesKeys(t *testing.T) {
	got := keys.Sprintf("{left} {faster} {random} {check}: %s", "{play}.txt")
	if want := "← + % :check: {play}.txt"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestKeysClusterWhereEachIsOneSymbol(t *testing.T) {
	for nth, want := range []string{"←↓↑→", "hjkl", "shift+← shift+↓ shift+↑ ctrl+→", ""} {
		if got := keys.Cluster(nth, "left", "down", "up", "right"); got != want {
			t.Errorf("cluster %d is %q, want %q", nth, got, want)
		}
	}
	if got := keys.Cluster(2, "left", "down"); got != "shift+←↓" {
		t.Errorf("got %q", got)
	}
}

func TestHintsOfTheHighestRankGoFirstAndTheRestKeepTheirOrder(t *testing.T) {
	hints := []ui.Hint{ui.HintFor("play", "play", 1), ui.HintFor(ui.Moves, "move", 2), ui.HintFor("check", "test", 0)}
	for width, want := range map[int]string{
		34: "space play  ←↓↑→ move  :check test",
		33: "space play  :check test",
		22: ":check test",
		10: "",
	} {
		if got := ansi.Strip(ui.HintLine(uitest.Theme(false), keys, hints, width)); got != want {
			t.Errorf("in %d columns: %q, want %q", width, got, want)
		}
	}
	if got := ansi.Strip(ui.HintLine(uitest.Theme(true), keys, hints[1:2], 80)); got != "arrows move" {
		t.Errorf("in ASCII: %q", got)
	}
}
