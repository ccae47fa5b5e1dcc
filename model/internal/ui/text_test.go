package ui_test

import (
	"image/color"
	"io"
	"strings"
	"testing"

	"github.com/charmbracelet/lipgloss"
	"github.com/muesli/termenv"

	"cellwire/engine"
	"cellwire/model/internal/ui"
	"cellwire/model/internal/uitest"
	"cellwire/patterns/palette"
)

func TestTextAndNumbers(t *testing.T) {
	for _, c := range []struct{ got, want string }{
		{ui.Fit("abcdef", 4), "abc…"},
		{ui.Fit("日", 3), "日 "},
		{ui.Spread("abcdef", "xy", 6), "abc…xy"},
		{ui.ToASCII("╭─● 日"), "+-* ??"},
		{ui.Capitalise("été"), "Été"},
		{ui.Capitalise(""), ""},
		{ui.Grouped(-123456), "-123,456"},
		{ui.Rounded("1234567"), "1,234,567"},
		{ui.Rounded("12345678"), "1.23e7"},
		{ui.Counted(1, "node"), "1 node"},
		{ui.Counted(1000, "node"), "1,000 nodes"},
	} {
		if c.got != c.want {
			t.Errorf("got %q, want %q", c.got, c.want)
		}
	}
}

func TestABoxLiesOverTheMiddleOfRows(t *testing.T) {
	dots := strings.Repeat(".", 14)
	rows := []string{dots, dots, dots}
	ui.Overlay(rows, len(dots), uitest.Theme(false).Box("Title", []string{"a long line"}, 10, ui.Accent), 1)
	want := dots + "\n..╭─ Tit… ─╮..\n..│ a lon… │.."
	if got := uitest.Plain(rows); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestAThemeUsesTheColoursThatItIsHanded(t *testing.T) {
	renderer := lipgloss.NewRenderer(io.Discard)
	renderer.SetColorProfile(termenv.ANSI256)
	colours := palette.Light()
	colours.Alive = color.RGBA{R: 0xff, B: 0xff, A: 0xff}
	theme := ui.NewTheme(renderer, false)
	own := theme.With(colours)
	if got := own.Fore(ui.Alive) + own.Fore(ui.Head); got != "\x1b[38;5;201m\x1b[38;5;26m" {
		t.Errorf("on a light terminal: %q", got)
	}
	got := theme.Fore(ui.Alive) + theme.Fore(ui.Plain) + theme.Back(ui.Plain)
	if got != "\x1b[38;5;35m\x1b[39m\x1b[49m" {
		t.Errorf("on an unknown one: %q", got)
	}
}

func TestEachStateHasTheInkOfItsColour(t *testing.T) {
	for rule, inks := range map[engine.Rule][]ui.Ink{
		engine.Life:      {ui.Grid, ui.Alive},
		engine.WireWorld: {ui.Grid, ui.Head, ui.Tail, ui.Wire},
	} {
		for state, want := range inks {
			if got := ui.StateInk(rule, engine.State(state)); got != want {
				t.Errorf("state %d of %v has ink %d, want %d", state, rule, got, want)
			}
		}
	}
}
