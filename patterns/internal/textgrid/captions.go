package textgrid

import (
	"strings"

	"cellwire/patterns/internal/source"
	"cellwire/patterns/internal/symbols"
)

func isCaption(line []byte) bool { return symbols.IsTitle(line) && !symbols.MayBeSize(line) }

// findFooter is the offset of the words that follow the grid, or else that of the end.
func (f *gridFile) findFooter() int {
	footer := len(f.Text)
	for footer > 0 {
		l := f.RestOfLine(f.StartOfLine(footer - 1))
		if words := l.Trimmed().Text; len(words) > 0 && words[0] != '!' && !symbols.IsTitle(words) {
			break
		}
		footer = l.Offset
	}
	return footer
}

func (f *gridFile) keepCaption(words source.Line, isAbove bool) {
	// Any more are saved as comments, which keeps looking them up quick.
	const mostCaptions = 100
	count := len(f.Comments)
	f.Comment(" " + strings.TrimRight(string(words.Text), ",;"))
	if count >= mostCaptions {
		return
	}
	if isAbove {
		f.titles = append(f.titles, f.Comments[count:]...)
	} else {
		f.footers = append(f.footers, f.Comments[count:]...)
	}
}

// takeOneWordTitle tells a name such as Glider from a row by its letters, which the rows below do not have.
func (f *gridFile) takeOneWordTitle() {
	first := f.RestOfLine(f.start).Trimmed()
	letters, isName := symbols.LettersOfName(first.Text)
	if !isName || f.start == f.end {
		return
	}
	if below := f.below(first.End()); below.start < below.end && !below.uses(letters) {
		*f = below
		f.keepCaption(first, true)
	}
}
