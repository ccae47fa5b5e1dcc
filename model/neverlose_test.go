package model

import (
	"context"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"cellwire/engine"
	"cellwire/model/internal/recovery"
	"cellwire/patterns"
)

var lives = flag.Int("lives", 40, "how many seeds TestNoWorkIsLostUnasked plays")

// A worker edits at random, and remembers what must not be lost. It knows only the board, the screen and the disk.
type worker struct {
	editor
	random *rand.Rand
	state  recovery.Folder
	// drawing is the board just after the last edit, and design that of the last edit before any run.
	// Each is "" once it is saved or given up.
	drawing, design string
	// files holds the board in each file after the last move.
	files   map[string]string
	history []string
}

var (
	drawingMoves = []string{"<enter>", "l <enter>", "j <enter>", "h <enter> k <enter>", "i l l i"}
	otherMoves   = []string{
		"n", "n", "3n", "r", "s", "s", ":w <enter>", ":wq <enter>", "q", "<ctrl+n>", "S <ctrl+w> b.rle <enter>",
		":w <space> a.txt <enter>", ":wq <space> b.rle <enter>", ":e <space> a.txt <enter>", ":e <space> b.rle <enter>",
	}
	firstPatterns = []string{"", "a.txt", "b.rle", "glider"}
)

// consents are the answers that give up a board, by the words that offer them.
var consents = map[string]string{
	"y  as it is now":      "y",
	"y  save as it is now": "y",
	"y  replace it":        "y",
	"D  discard them":      "D",
}

func TestNoWorkIsLostUnasked(t *testing.T) {
	const moves = 40
	for seed := range uint64(*lives) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Chdir(t.TempDir())
			// In the bubble, the wait for the autosaver takes no time.
			synctest.Test(t, func(t *testing.T) {
				w := &worker{random: rand.New(rand.NewPCG(seed, 0)), state: "state", editor: editor{t: t}}
				w.start()
				for range moves {
					w.move()
				}
				w.kill()
			})
		})
	}
}

func (w *worker) pick(choices []string) string { return choices[w.random.IntN(len(choices))] }

func (w *worker) note(what string) { w.history = append(w.history, what) }

func (w *worker) start() {
	pattern := w.pick(firstPatterns)
	w.note("start " + pattern)
	w.editor = startEditorWithState(w.t, Config{Pattern: pattern}, w.state)
	w.forget()
	w.files = w.boardsInFiles()
}

func (w *worker) move() {
	switch chance := w.random.IntN(20); {
	case w.desk.Dialog() != nil:
		w.answer()
	case chance == 0:
		w.kill()
		w.start()
	case chance == 1:
		w.note("signal")
		w.crash()
		w.findsDrawing(w.state)
		w.start()
	case chance == 2:
		w.forget()
		w.press(w.pick([]string{"u", "2u", "<ctrl+r>"}), false)
		w.remember()
	case chance < 10:
		w.press(w.pick(drawingMoves), false)
		w.remember()
	default:
		w.press(w.pick(otherMoves), false)
	}
}

func (w *worker) remember() {
	f := w.frame()
	if !f.Unsaved {
		return
	}
	w.drawing = cellsOf(f.Origin)
	if f.Origin.Generation() <= f.File.Generation {
		w.design = w.drawing
	}
}

func (w *worker) forget() { w.drawing, w.design = "", "" }

func (w *worker) answer() {
	screen := w.screen()
	if strings.Contains(screen, "enter save") {
		w.press("<ctrl+w> "+w.pick([]string{"a.txt", "b.rle", "c.mc"})+" <enter>", false)
		return
	}
	key := w.pick([]string{"y", "y", "y", "b", "e", "D", "n"})
	consenting := false
	for words, consent := range consents {
		consenting = consenting || key == consent && strings.Contains(screen, words)
	}
	// Choosing one of the earlier boards gives up what the file holds, but no later edit.
	choosing := strings.Contains(screen, "Save which board?") && key != "y" &&
		strings.Contains(screen, " "+key+"  as ")
	if consenting && !strings.Contains(screen, "Restore") {
		w.forget()
	}
	if choosing && key == "e" {
		w.design = ""
	}
	w.press(key, consenting || choosing)
	if key == "y" && strings.Contains(screen, "Restore") {
		w.remember()
	}
}

// press checks what the keys did to the files and, if they took the drawing off the screen, where that is now.
func (w *worker) press(keys string, mayReplace bool) {
	w.note(keys)
	before := w.frame()
	w.keys(keys)
	files := w.boardsInFiles()
	for name, old := range w.files {
		edited := name == before.File.Path && before.Board.Generation() == before.File.Generation
		if files[name] != old && !edited && !mayReplace {
			w.fail("%s went from %s to %s unasked", name, old, files[name])
		}
	}
	w.files = files

	switch {
	case w.quitting():
		w.stop()
		must(w.session.Close(true))
		w.findsDrawing(w.state)
		w.start()
	case !w.frame().Unsaved:
		w.findsDrawing("")
		w.forget()
	}
}

// kill takes the state folder as it is a moment after the last key, and leaves the editor no last word in it.
func (w *worker) kill() {
	w.note("kill")
	<-time.After(time.Second)
	left := w.state + "+"
	if err := os.CopyFS(string(left), os.DirFS(string(w.state))); err != nil && !os.IsNotExist(err) {
		w.t.Fatal(err)
	}
	w.crash()
	w.state = left
	w.findsDrawing(left)
}

// findsDrawing looks in the files, and in a state folder unless that is "".
func (w *worker) findsDrawing(state recovery.Folder) {
	kept := w.boardsInFiles()
	if state != "" {
		maps.Copy(kept, w.boardsInRecovery(state))
	}
	boards := slices.Collect(maps.Values(kept))
	for _, wanted := range []string{w.drawing, w.design} {
		if wanted != "" && !slices.Contains(boards, wanted) {
			w.fail("the drawing %s is not among %v", wanted, kept)
		}
	}
}

func (w *worker) fail(format string, args ...any) {
	w.t.Fatalf("%s, after\n%s", fmt.Sprintf(format, args...), strings.Join(w.history, "\n"))
}

func (w *worker) boardsInFiles() map[string]string {
	boards := map[string]string{}
	for _, name := range must(filepath.Glob("?.*")) {
		boards[name] = cellsOf(must(patterns.Open(context.Background(), name, patterns.Options{})).Board)
	}
	return boards
}

func (w *worker) boardsInRecovery(state recovery.Folder) map[string]string {
	boards := map[string]string{}
	for _, path := range append(state.Waiting(), "") {
		for i, find := range must(state.Search(context.Background(), path)) {
			edits := must(find.Read(context.Background(), engine.DefaultMemory(), patterns.Options{}))
			boards[fmt.Sprintf("recovery %d of %q", i, path)] = cellsOf(edits.Origin)
			boards[fmt.Sprintf("design %d of %q", i, path)] = cellsOf(edits.Design.Board)
			find.Leave()
		}
	}
	return boards
}

// cellsOf spells the live cells from the top left of their box, since text keeps no position.
func cellsOf(board engine.Board) string {
	grid := board.(engine.Grid)
	var cells []string
	for at := range grid.Cells() {
		cells = append(cells, at.Sub(grid.Bounds().Min).String())
	}
	return "{" + strings.Join(cells, "") + "}"
}
