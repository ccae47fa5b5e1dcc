// Package lesson is the tutorial: its steps, how it sees that one is done, and its panel.
package lesson

import (
	"cmp"
	"fmt"
	"image"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"cellwire/model/internal/runner"
	"cellwire/model/internal/ui"
)

// Sight is what the lesson sees of the user's board.
type Sight struct {
	Frame   *runner.Frame
	Verdict Verdict
	// HasTool is set while a pen or a route is in hand, and HasReport while one, such as a truth table, is open.
	HasTool, HasReport bool
}

// Verdict is what a check has made of the circuit as it is now.
type Verdict int

// A circuit is Unchecked again after each edit.
const (
	Unchecked Verdict = iota
	Fails
	Holds
)

// Setup is what the board needs as a step begins.
type Setup struct {
	// Circuit, unless empty, is a text grid that takes the board's place.
	Circuit string
	// Signal, unless empty, names where the cursor goes.
	Signal string
	// Follows keeps the pattern in view.
	Follows bool
}

// Lesson is how far the user has come. The zero value is at the first step.
type Lesson struct {
	at         int
	hasStrayed bool
}

// IsOver holds once only the parting words are left.
func (l *Lesson) IsOver() bool { return l.at == len(steps)-1 }

// Follow goes on by one step if the present one is done. A user who has strayed and come back starts it afresh.
func (l *Lesson) Follow(sight Sight) Setup {
	hadStrayed := l.hasStrayed
	l.hasStrayed = steps[l.at].troubleIn(sight) != ""
	switch {
	case l.hasStrayed || l.IsOver():
	case steps[l.at].isDone(sight):
		l.at++
		return steps[l.at].setup
	case hadStrayed && !sight.HasTool:
		return Setup{Signal: steps[l.at].setup.Signal}
	}
	return Setup{}
}

// Height is the rows of the panel, within some room. It is the same for each step, so the board holds still.
func Height(room image.Point) int {
	const longestText, leastTextRows = 230, 3
	textRows := max(leastTextRows, 1+longestText/max(1, room.X))
	return min(1+textRows, room.Y/3)
}

// Rows draws the panel.
func (l *Lesson) Rows(theme *ui.Theme, keys ui.Keymap, sight Sight, room image.Point) []string {
	const margin, widestText = " ", 76
	step := steps[l.at]
	text := cmp.Or(step.troubleIn(sight), step.text)
	picture := pictureOf(theme, step.picture)
	width := min(widestText, room.X-2*len(margin)-ansi.StringWidth(picture[0]))
	lines := ui.Wrap(keys.Highlight(theme, text), width)

	rows := make([]string, Height(room))
	for y := range rows {
		if y == 0 {
			rows[y] = l.titleRow(theme, keys, room.X)
			continue
		}
		rows[y] = ui.Fit(margin+lineOf(picture, y-1)+lineOf(lines, y-1), room.X)
	}
	return rows
}

func lineOf(lines []string, y int) string {
	if y < len(lines) {
		return lines[y]
	}
	return ""
}

func (l *Lesson) titleRow(theme *ui.Theme, keys ui.Keymap, width int) string {
	title := steps[l.at].title
	if !l.IsOver() {
		title = fmt.Sprintf("%d/%d %s", l.at+1, len(steps)-1, title)
	}
	return theme.Heading(title, ui.Accent, keys.Expand("{tutorial} closes this"), width)
}

// pictureOf gives at least one line. All are as wide, with their distance from the text.
func pictureOf(theme *ui.Theme, cells string) (lines []string) {
	if cells == "" {
		return []string{""}
	}
	alive, dead := "● ", "∙ "
	if theme.ASCII {
		alive, dead = "o ", ". "
	}
	glyphs := strings.NewReplacer("o", theme.Styled(ui.Alive, alive), ".", theme.Styled(ui.Faint, dead))
	for row := range strings.FieldsSeq(cells) {
		lines = append(lines, " "+glyphs.Replace(row)+"   ")
	}
	return lines
}
