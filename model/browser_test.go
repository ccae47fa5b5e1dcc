package model

import (
	"os"
	"strings"
	"testing"
)

// previewed loads the selected item's preview, as Bubble Tea would, and plays it so many frames.
func (e editor) previewed(frames int) editor {
	b := e.dialog.(*browser)
	e.Update(b.preview.start(e.ctx, b.current().source)())
	for range frames {
		e.Update(b.preview.run.next(b.preview.previewMsg))
	}
	return e
}

func TestTheLibraryIsSearchedPreviewedAndOpened(t *testing.T) {
	e := startEditor(t, Config{}).keys("/").shows("spaceship", "enter open").keys("<tab> <tab>").shows("Patterns: oscillator")
	e.keys("blnkr").previewed(0).shows("● ● ●", "John Conway").previewed(1).lacks("● ● ●")
	e.keys("<enter>").shows(" blinker ", "paused").holds("ooo")
	e.keys("/ qqq").shows("Nothing matches").keys("<enter> <esc>").holds("ooo")
}

func TestFoldersAreBrowsedAndAVanishedFileIsOnlyAMessage(t *testing.T) {
	e := edit(t, "o\n")
	if err := os.Mkdir("sub", 0o700); err != nil {
		t.Fatal(err)
	}
	writeFile(t, "sub/a.rle", "#N Pair\n#C \x1b[31mred\n2o!")
	writeFile(t, "sub/b.rle", "3o!")
	writeFile(t, "sub/song.mp3", "")
	e.keys("o <down> <enter>").shows("a.rle", "b.rle").lacks("song").previewed(0).shows("Name: Pair")
	if err := os.Remove("sub/b.rle"); err != nil {
		t.Fatal(err)
	}
	e.keys("<down>").previewed(0).shows("no such file").keys("<up> <enter>").holds("oo")
	if view := e.keys("C").shows("Name: Pair", `\x1b[31mred`).View(); strings.Contains(view, "\x1b[31mred") {
		t.Error("a comment's escape sequence reached the screen")
	}
}
