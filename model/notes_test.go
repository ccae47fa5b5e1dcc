package model

import (
	"image"
	"slices"
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"

	"cellwire/model/internal/terminal"
	"cellwire/model/internal/ui"
	"cellwire/patterns"
)

func (e editor) hasComments(want ...string) editor {
	e.t.Helper()
	if got := e.frame().Comments; !slices.Equal(got, want) {
		e.t.Fatalf("the comments are %q, want %q", got, want)
	}
	return e
}

func (e editor) hasMarks(want ...patterns.Mark) editor {
	e.t.Helper()
	if got := e.frame().Marks; !slices.Equal(got, want) {
		e.t.Fatalf("the marks are %v, want %v", got, want)
	}
	return e
}

func label(x, y int, text string) patterns.Mark {
	return patterns.Mark{Kind: patterns.Label, At: image.Pt(x, y), Text: text}
}

func bookmark(x, y int, letter string) patterns.Mark {
	return patterns.Mark{Kind: patterns.Bookmark, At: image.Pt(x, y), Text: letter}
}

func TestCommandsSetTheNameTheAuthorAndAComment(t *testing.T) {
	e := editFile(t, "! old\noo\n").keys(":author <space> Me <enter> :name <space> A <enter> :name <space> B <enter>")
	e.keys(":comment <space> new <enter>").hasComments("Name: B", "Author: Me", " old", " new")
	e.keys("4u").hasComments(" old")
}

func TestTheFormEditsAllCommentsAsOneStep(t *testing.T) {
	e := editFile(t, "!  indented\n!Name: A\n! two\noo\n").keys("C <down> <down> <esc>").lacks("•")
	e.keys("C B <enter> Me <down> <down> <left> <enter> <down> last <home> <backspace> <esc>")
	e.hasComments("Name: AB", "Author: Me", "  indented", " tw", " olast")
	e.keys("C <ctrl+u> <pgdown>").Update(terminal.Paste("x\r\ny\x1b[2J"))
	e.keys("<esc>").hasComments("Author: Me", "  indented", " tw", " olast", " x", " y[2J")
	e.keys("2u").hasComments("  indented", "Name: A", " two")
}

func TestAChangedPatternIsNamedWhenItGoesToANewFile(t *testing.T) {
	const file = "!Name: Pair\n!Author: Somebody\n! Two cells.\noo\n"
	const toNewFile = " :w <space> b.txt <enter> "
	const somebody, based = "Author: Somebody", " Based on Pair, by Somebody."
	for _, c := range []struct{ keys, name, credit string }{
		{"3n r" + toNewFile, "Pair", somebody},
		{"x s", "Pair", somebody},
		{"x" + toNewFile + "<tab> <enter>", "Pair", somebody},
		{"x" + toNewFile + "<enter>", "b", based},
		{"x :name <space> C <enter> h x" + toNewFile, "C", based},
		{":name <space> C <enter> x" + toNewFile, "C", somebody},
	} {
		e := editFile(t, file).keys(c.keys).shows("Saved")
		saved := must(patterns.Open(t.Context(), e.frame().File.Path, patterns.Options{}))
		if !slices.Equal(saved.Comments, []string{"Name: " + c.name, c.credit, " Two cells."}) {
			t.Errorf("after %s, the comments are %q", c.keys, saved.Comments)
		}
	}
}

func TestASecondStampOutgrowsTheNameThatTheFirstBrought(t *testing.T) {
	t.Chdir(t.TempDir())
	e := startEditor(t, Config{Pattern: "new.rle"}).keys(":part <space> block <enter> <enter> 9l <enter> <esc> s")
	e.shows("Name this pattern", "since it was Block").keys("<esc> u s").shows("Saved new.rle")
}

func TestALabelIsWrittenChangedAndRemoved(t *testing.T) {
	e := startEditor(t, Config{Pattern: "block"}).keys(`" in <enter>`).hasMarks(label(1, 1, "in")).shows("“in”")
	e.keys(`" put <enter> 9l :goto <space> PUT <enter>`).hasMarks(label(1, 1, "input")).shows("at 1,1")
	e.keys(`" <ctrl+u> <enter>`).hasMarks().keys("u").hasMarks(label(1, 1, "input"))
}

func TestABookmarkMovesWithACutAndNotWithACopy(t *testing.T) {
	e := startEditor(t, Config{Pattern: "block"}).keys(`ma " x <enter> a y 9l p <enter> <esc>`)
	e.hasMarks(bookmark(1, 1, "a"), label(1, 1, "x"), label(11, 2, "x"))
	e.keys("u a d 9j p <enter> <esc>").hasMarks(bookmark(2, 11, "a"), label(2, 11, "x"))
	e.keys("'a ma").shows("removed").hasMarks(label(2, 11, "x")).keys("'a").shows("no bookmark a")
}

func TestNamesLabelsAndBookmarksSurviveASave(t *testing.T) {
	for _, file := range []string{"a.txt", "a.rle", "a.mc"} {
		t.Chdir(t.TempDir())
		e := startEditor(t, Config{}).keys(`7h <enter> 9l 3j <enter> " the <space> end <enter> 120l 43k mZ`)
		e.keys(":name <space> Two <enter> :author <space> Me <enter> :w <space> " + file + " <enter>").shows("Saved")
		e = startEditor(t, Config{Pattern: file}).hasComments("Name: Two", "Author: Me")
		at := e.grid().Bounds().Min
		e.hasMarks(label(at.X+9, at.Y+3, "the end"), bookmark(at.X+129, at.Y-40, "Z"))
	}
}

func TestCopiedRLECanCarryTheComments(t *testing.T) {
	e := editFile(t, "!Name: Pair\n! Two cells.\n! mark: a 5,3\noo\n")
	e.press(tea.KeyMsg{Type: tea.KeyCtrlY})
	var copied string
	for copied == "" {
		mail, _ := e.jobs.Collect(t.Context())
		for _, item := range mail {
			item.Deliver()
		}
		for _, request := range e.desk.TakeRequests() {
			copied = request.(ui.Copy).Text
		}
	}
	if !strings.Contains(copied, "#N Pair\n#C Two cells.\n") {
		t.Errorf("it copied %q", copied)
	}
	e.keys("<ctrl+t> p <enter>").hasComments("Name: Pair", " Two cells.").hasMarks(bookmark(5, 3, "a"))
}
