package model

import (
	"flag"
	"fmt"
	"image"
	"math/rand/v2"
	"runtime"
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"
	"pgregory.net/rapid"

	"cellwire/engine"
	"cellwire/model/internal/terminal"
	"cellwire/model/internal/ui"
	"cellwire/patterns"
)

// fingerprint is all of the document that a file would keep.
func (e editor) fingerprint() string {
	var text strings.Builder
	if err := patterns.Write(e.jobs.Context, &text, e.frame().Pattern, e.frame().FormatFor("a.rle")); err != nil {
		e.t.Fatal(err)
	}
	return text.String()
}

var editingKeys = []string{
	"h", "3j", "K", "L", "<enter>", "x", "i", "w", "e", "t", "E", "<tab>", "B",
	"n", "7n", "b", "3b", "r", "v", "a", "y", "d", "p",
	">", "<", "X", "Y", "M", `\`, "R", "<esc>",
	":crop <enter>", ":size <space> 9x7 <enter> y", ":rule <space> HighLife <enter>", "u", "U",
}

// afterRandomEdits runs check on an editor that has been through any keys.
func afterRandomEdits(t *testing.T, check func(rt *rapid.T, e editor, first string)) {
	rapid.Check(t, func(rt *rapid.T) {
		pattern := rapid.SampledFrom([]string{"tumbler", "or-gate", "acorn"}).Draw(rt, "pattern")
		e := startEditor(t, Config{Pattern: pattern})
		defer e.stop()
		first := e.fingerprint()
		keys := rapid.SliceOfN(rapid.SampledFrom(editingKeys), 10, 60).Draw(rt, "keys")
		e.keys(strings.Join(keys, " ") + " <esc> <esc> 99U")
		check(rt, e, first)
	})
}

func TestAnyActionsUndoneGiveTheFirstBoardAndRedoneTheLast(t *testing.T) {
	afterRandomEdits(t, func(rt *rapid.T, e editor, first string) {
		last := e.fingerprint()
		if got := e.keys("999u").fingerprint(); got != first || e.frame().Unsaved {
			rt.Fatalf("undone:\n%swant\n%s", got, first)
		}
		if got := e.keys("999U").fingerprint(); got != last {
			rt.Fatalf("redone:\n%swant\n%s", got, last)
		}
	})
}

func TestFourRotationsAndTwoFlipsChangeNothing(t *testing.T) {
	afterRandomEdits(t, func(rt *rapid.T, e editor, _ string) {
		want := e.fingerprint()
		width, height := rapid.IntRange(1, 12).Draw(rt, "width"), rapid.IntRange(1, 5).Draw(rt, "height")
		e.keys(fmt.Sprintf("v %dl %dj", width, height))
		for _, keys := range []string{">>>>", "<<<<", "><", "XX", "YY", "2>XY"} {
			if got := e.keys(keys).fingerprint(); got != want {
				rt.Fatalf("after %s:\n%swant\n%s", keys, got, want)
			}
		}
	})
}

func TestStepsOnAndBackChangeNothing(t *testing.T) {
	afterRandomEdits(t, func(rt *rapid.T, e editor, _ string) {
		want, n := e.fingerprint(), rapid.IntRange(1, 3000).Draw(rt, "n")
		if got := e.keys(fmt.Sprintf("%dn %db", n, n)).fingerprint(); got != want {
			rt.Fatalf("got\n%swant\n%s", got, want)
		}
	})
}

func monkeyEvent(random *rand.Rand, size image.Point) tea.Msg {
	named := []tea.KeyType{
		tea.KeyEnter, tea.KeyEscape, tea.KeyEscape, tea.KeyTab,
		tea.KeyUp, tea.KeyDown, tea.KeyLeft, tea.KeyShiftRight, tea.KeyBackspace,
		tea.KeyDelete, tea.KeyCtrlP, tea.KeyCtrlU, tea.KeyCtrlR, tea.KeyCtrlN, tea.KeyPgDown, tea.KeySpace,
		tea.KeyCtrlT, tea.KeyCtrlW, tea.KeyCtrlY, tea.KeyHome,
	}
	// With no dot and no tilde, and no slash in a dialog, every path stays in the test's folder.
	const runes = `abcdefghijklnopqrstuvwxyABCDEFGHIJKLMNPRSTUXY[][][<>\:?!,+-=23日/mzVZ'"{}`
	pastes := []string{"bo$2bo$3o!", "th**", "hello\x1b"}
	n := random.IntN(100)
	switch {
	case n < 3:
		width, height := random.IntN(2<<random.IntN(7)), random.IntN(2<<random.IntN(6))
		return tea.WindowSizeMsg{Width: width, Height: height}
	case n < 4:
		return terminal.Paste(pastes[random.IntN(len(pastes))])
	case n < 20:
		return tea.MouseMsg{
			X: random.IntN(size.X+2) - 1, Y: random.IntN(size.Y+2) - 1, Ctrl: random.IntN(6) == 0,
			Action: tea.MouseAction(random.IntN(3)), Button: tea.MouseButton(random.IntN(6)),
		}
	case n < 45:
		return tea.KeyMsg{Type: named[random.IntN(len(named))]}
	}
	return tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune{[]rune(runes)[random.IntN(len([]rune(runes)))]}}
}

// isOnParentFolder looks at a browser in full, however small the screen is.
func (e editor) isOnParentFolder() bool {
	open := e.desk.Dialog()
	if _, isBrowser := open.(ui.Closer); !isBrowser {
		return false
	}
	layout := e.desk.Layout()
	defer e.desk.SetLayout(layout)
	e.desk.SetLayout(ui.Layout{Theme: layout.Theme, Size: sizeUntilKnown})
	return strings.Contains(strings.Join(open.View().Lines, ""), "▸ ..")
}

var monkeyRounds = flag.Int("monkeys", 2, "how many monkeys try each pattern")

var monkeyPatterns = []string{"acorn", "half-adder", "tumbler", "", "penrose-soup", "grid:4x3"}

func TestAMonkeyCausesNoPanicAndEveryFrameFits(t *testing.T) {
	for seed := range *monkeyRounds * len(monkeyPatterns) {
		t.Chdir(t.TempDir())
		e := startEditor(t, Config{
			Pattern: monkeyPatterns[seed%len(monkeyPatterns)],
			ASCII:   seed%3 == 2,
			Engine:  engine.Options{Memory: 64 << 20},
		})
		e.watched = true
		random := rand.New(rand.NewPCG(uint64(seed), 0))
		for range 1500 {
			event := monkeyEvent(random, e.size)
			if e.isOnParentFolder() {
				event = tea.KeyMsg{Type: tea.KeyEscape}
			}
			if key, ok := event.(tea.KeyMsg); ok && key.String() == "/" && e.desk.Dialog() != nil {
				continue
			}
			e.Update(event)
			e.until(func() bool { return !e.jobs.Busy() || e.working() })
			if e.jobs.Busy() {
				e.keys("<esc>")
			}
			e.quit = nil
		}
		e.stop()
	}
}

// The screen is drawn between a key and the runner's answer too, when the two may disagree about the room.
func TestTheScreenFitsWhileACommandIsUnderWay(t *testing.T) {
	for _, pattern := range []string{"gosper-glider-gun", "half-adder", "grid:4x3"} {
		t.Chdir(t.TempDir())
		e := startEditor(t, Config{Pattern: pattern})
		e.watched = true
		for _, first := range []string{"G", "[", "G", "[", "v", "G", "[", "<tab>", "G"} {
			e.keys(first)
			for _, second := range []string{"GG", "<tab> <tab>", "n u", "B u", "x u", "D u", "A u"} {
				e.keys(second)
			}
		}
	}
}

func BenchmarkEditingAMillionCells(b *testing.B) {
	for _, c := range []struct{ name, first, repeated string }{
		{"toggle", "", "<enter> l"},
		{"undo-or-redo", "<enter>", "u U"},
		{"move-paste", "a y :goto <space> 9,9 <enter> p", "l h"},
	} {
		b.Run(c.name, func(b *testing.B) {
			e, keys := soupEditor(b, 1415).keys("99] [ "+c.first), strings.Fields(c.repeated)
			for i := 0; b.Loop(); i++ {
				if c.name == "toggle" {
					e.keys(c.repeated).View()
				} else {
					e.keys(keys[i%2]).View()
				}
			}
		})
	}
}

func BenchmarkTenThousandUndoSteps(b *testing.B) {
	held := func() float64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return float64(stats.HeapAlloc) / 1e6
	}
	for b.Loop() {
		e := soupEditor(b, 1415).keys("99] [")
		before := held()
		for range 100 {
			e.keys(strings.Repeat("<enter> l ", 100) + "100h j")
		}
		b.ReportMetric(held()-before, "MB")
		e.keys("10000u").lacks("•").stop()
	}
}

func BenchmarkStepBackAfter100000(b *testing.B) {
	for b.Loop() {
		b.StopTimer()
		e := startEditor(b, Config{Pattern: "r-pentomino"}).keys("100000n")
		b.StartTimer()
		e.keys("b").shows("gen 99,999").stop()
	}
}

func TestHistoryDropsItsOldestStepsToKeepItsBudget(t *testing.T) {
	e := startEditor(t, Config{Engine: engine.Options{Memory: 8 << 20}}).keys("v 500l 500j")
	for range 100 {
		e.keys("R")
	}
	last := e.fingerprint()
	e.keys("999u").shows("•")
	if e.fingerprint() == last || e.keys("999U").fingerprint() != last {
		t.Error("the recent steps are gone too")
	}
}
