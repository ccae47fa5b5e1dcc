package model

import (
	"os"
	"strings"
	"testing"
)

func TestTheLibraryIsSearchedPreviewedAndOpened(t *testing.T) {
	e := startEditor(t, Config{}).keys("/").shows("spaceship", "enter open")
	e.keys("<tab> <tab>").shows("Patterns: oscillator")
	e.keys("blnkr").awaits("● ● ●").shows("John Conway").awaits("∙ ● ∙").lacks("● ● ●")
	e.keys("<enter>").shows(" blinker ", "paused").holds("ooo")
	e.keys("/ qqq").shows("Nothing matches").keys("<enter> <esc>").holds("ooo")
}

func TestFoldersAreBrowsedAndAVanishedFileIsOnlyAMessage(t *testing.T) {
	e := editFile(t, "o\n")
	if err := os.Mkdir("sub", 0o700); err != nil {
		t.Fatal(err)
	}
	writeFile(t, "sub/a.rle", "#N Pair\n#C \x1b[31mred\n2o!")
	writeFile(t, "sub/b.rle", "3o!")
	writeFile(t, "sub/song.mp3", "")
	e.keys("o <down> <enter>").shows("a.rle", "b.rle").lacks("song").awaits("Name: Pair")
	if err := os.Remove("sub/b.rle"); err != nil {
		t.Fatal(err)
	}
	e.keys("<down>").awaits("no such file").keys("<up> <enter>").holds("oo")
	if view := e.keys("C").shows("Name     Pair", `\x1b[31mred`).View(); strings.Contains(view, "\x1b[31mred") {
		t.Error("a comment's escape sequence reached the screen")
	}
}
