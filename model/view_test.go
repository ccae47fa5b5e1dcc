package model

import (
	"fmt"
	"image"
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
	e := startEditor(t, Config{Pattern: "glider"}).shows("● ● ●").keys("]]").shows("[●][●][●]")
	e.keys("5l [[").shows("▄▄").keys("[")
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
			view := e.keys(keys).View()
			if strings.ContainsFunc(view, func(r rune) bool { return r > unicode.MaxASCII }) {
				t.Fatalf("after %s:\n%s", keys, view)
			}
		}
	}
}

func TestHintsAloneTeachTheBasics(t *testing.T) {
	e := startEditor(t, Config{}).shows("space play", "enter draw", "tab WireWorld", "s save", "? help", "q quit")
	e.keys("<tab>").shows("w wire", "e head", "tab Life", "s save").keys("i").shows("i pen up")
}

func soupEditor(b *testing.B, side int) editor {
	soup := patterns.Options{Size: image.Pt(side, side), Density: new(0.5)}
	return startEditor(b, Config{Open: soup}).resized(200, 50)
}

func BenchmarkView(b *testing.B) {
	for _, side := range []int{512, 8192} {
		for _, zoom := range []struct{ name, keys string }{
			{"normal", "99] ["}, {"half-blocks", "99] 2["}, {"braille", "99] 3["}, {"fitted", "f"},
		} {
			b.Run(fmt.Sprintf("soup=%d/%s", side, zoom.name), func(b *testing.B) {
				e := soupEditor(b, side).keys(zoom.keys)
				for b.Loop() {
					e.View()
				}
			})
		}
	}
}

func TestTheStatusNamesTheStepperAtFullSpeed(t *testing.T) {
	e := startEditor(t, Config{Pattern: "gosper-glider-gun"}).keys("n <space>").lacks("tiles")
	e.keys("99+").awaits("hashlife").fits()
	e.keys("<space>").lacks("hashlife")
}
