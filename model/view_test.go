package model

import (
	"flag"
	"fmt"
	"image"
	"os"
	"strings"
	"testing"
	"unicode"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"

	"cellwire/patterns"
)

func (e editor) resized(width, height int) editor {
	e.Update(tea.WindowSizeMsg{Width: width, Height: height})
	return e
}

func (e editor) fits() {
	e.t.Helper()
	rows := strings.Split(e.View(), "\n")
	if len(rows) != e.size.Y {
		e.t.Fatalf("%d rows at %v", len(rows), e.size)
	}
	for _, row := range rows {
		if ansi.StringWidth(row) > e.size.X {
			e.t.Fatalf("at %v, too wide: %q", e.size, ansi.Strip(row))
		}
	}
}

func TestEveryZoomShowsTheCells(t *testing.T) {
	e := startEditor(t, Config{Pattern: "glider"}).shows("● ● ●").keys("]]").shows("[●][●][●]").keys("5l [[").shows("▄▄").keys("[")
	for range 70 {
		if !strings.ContainsFunc(e.screen(), func(r rune) bool { return r > 0x2800 && r <= 0x28ff }) {
			t.Fatalf("the glider vanished:\n%s", e.screen())
		}
		e.keys("[").fits()
	}
	e.keys("f").shows("● ● ●")
	editFile(t, "th**\n....\n").shows("▓▓██░░░░")
}

func TestKeepFittingFollowsAGlider(t *testing.T) {
	startEditor(t, Config{Pattern: "glider"}).keys("4000n").lacks("●").keys("F").shows("●").keys("4000n").shows("●")
}

func TestASCIIDrawsNothingElse(t *testing.T) {
	for _, pattern := range []string{"tumbler", "or-gate"} {
		e := startEditor(t, Config{Pattern: pattern, ASCII: true})
		for keys := range strings.FieldsSeq("x ] [[ [ [ ? <esc> q <esc> S é") {
			if view := e.keys(keys).View(); strings.ContainsFunc(view, func(r rune) bool { return r > unicode.MaxASCII }) {
				t.Fatalf("after %s:\n%s", keys, view)
			}
		}
	}
}

func TestHintsAloneTeachTheBasics(t *testing.T) {
	e := startEditor(t, Config{}).shows("space play", "enter draw", "tab WireWorld", "s save", "? help", "q quit")
	e.keys("<tab>").shows("w wire", "e head", "tab Life", "s save").keys("i").shows("i pen up")
}

func TestNoKeyHasTwoActions(t *testing.T) {
	owners := map[string]string{}
	for _, a := range defaultActions() {
		for _, name := range append(strings.Fields(a.keys), ":"+a.name) {
			if owner, taken := owners[name]; taken {
				t.Errorf("%s belongs to %s and %s", name, owner, a.name)
			}
			owners[name] = a.name
		}
	}
}

var update = flag.Bool("update", false, "rewrite the table in docs/keys.md")

func TestTheKeyTableInTheDocsIsCurrent(t *testing.T) {
	const path, marker = "../docs/keys.md", "<!-- Generated from here on: go test ./model -run KeyTable -update -->\n"
	keymap := defaultKeys(defaultActions())
	table := "\n| Group | Keys | Action | What it does |\n|---|---|---|---|\n"
	for _, a := range defaultActions() {
		keys := ""
		for _, name := range keymap.All(a.name) {
			keys += "`" + name + "` "
		}
		table += fmt.Sprintf("| %s | %s| `%s` | %s |\n", a.group, keys, a.name, keymap.Expand(a.help))
	}
	prose, current, _ := strings.Cut(string(must(os.ReadFile(path))), marker)
	if *update {
		writeFile(t, path, prose+marker+table)
	} else if strings.ReplaceAll(current, "\r", "") != table {
		t.Error("docs/keys.md is out of date: run go test ./model -run KeyTable -update")
	}
}

func soupEditor(b *testing.B, side int) editor {
	return startEditor(b, Config{Open: patterns.Options{Size: image.Pt(side, side), Density: new(0.5)}}).resized(200, 50)
}

func BenchmarkView(b *testing.B) {
	for _, side := range []int{512, 8192} {
		for zoom, keys := range []string{"99] [", "99] 2[", "99] 3[", "f"} {
			b.Run(fmt.Sprintf("soup=%d/%s", side, []string{"normal", "half-blocks", "braille", "fitted"}[zoom]), func(b *testing.B) {
				e := soupEditor(b, side).keys(keys)
				for b.Loop() {
					e.View()
				}
			})
		}
	}
}
