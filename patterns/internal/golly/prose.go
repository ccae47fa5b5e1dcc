package golly

import "cellwire/patterns/internal/source"

// forumMarkup is a line that a forum or a chat puts around a pattern, and that its author did not write.
var forumMarkup = source.Regexp("^(?i)(?:\\[/?code\\]|```\\w*|code:( select all)?)$")

// keepProse keeps the text from an offset on as comments, and one blank line for each gap inside it.
func keepProse(s *source.Source, start int) {
	indent := indentAt(s, start)
	var begun, gap bool
	for l := range s.LinesIn(start, len(s.Text)) {
		if !isProse(l) {
			gap = begun
			continue
		}
		if startsPattern(l.Trimmed()) {
			s.Notice("another pattern follows the first one's !, and is only kept as comments")
		}
		if gap {
			s.Comment("")
		}
		begun, gap = true, false
		if l.Offset == start {
			l = l.Trimmed()
		}
		keepLine(s, l, indent)
	}
}

func startsPattern(l source.Line) bool {
	return l.StartsWith("x") && headerStart().Match(source.Head(l.Text, longestHeader))
}

// indentAt is that of the line around an offset.
func indentAt(s *source.Source, offset int) int {
	l := s.RestOfLine(s.StartOfLine(offset))
	return l.Trimmed().Offset - l.Offset
}

func isProse(l source.Line) bool {
	const longestMarkup = 20
	text := l.Trimmed().Text
	return len(text) > longestMarkup || len(text) > 0 && !forumMarkup().Match(text)
}

// keepLine keeps a line of prose or of a script, marked as a comment or not.
// An indent beyond the pattern's own stays, since the line may be part of a diagram.
func keepLine(s *source.Source, l source.Line, indent int) {
	words := l.Trimmed()
	if words.StartsWith("#") {
		keepComment(s, words)
		return
	}
	if err := s.NeedCopies(l.Text); err != nil {
		return
	}
	ownIndent := words.Offset - l.Offset
	s.Comment(" " + string(l.Text[min(indent, ownIndent):]))
}
