package golly

import "cellwire/patterns/internal/source"

// forumMarkup is a line that a forum or a chat puts around a pattern, and that its author did not write.
var forumMarkup = source.Regexp("^(?i)(?:\\[/?code\\]|```\\w*|code:( select all)?)$")

// keepProse keeps the text between two offsets as comments, and one blank line for each gap inside it.
func keepProse(s *source.Source, start, end int) {
	indent := indentAt(s, start)
	keep := keepLine
	if holdsPattern(s, start) {
		s.LeaveOut("another pattern follows the first one's !, and is only kept as comments")
		// Its #N and #O are not the first one's name and author.
		keep = keepVerbatim
	}
	var begun, gap bool
	for l := range s.LinesIn(start, end) {
		if !isProse(l) {
			gap = begun
			continue
		}
		if gap {
			s.Comment("")
		}
		begun, gap = true, false
		if l.Offset == start {
			l = l.Trimmed()
		}
		keep(s, l, indent)
	}
}

func holdsPattern(s *source.Source, start int) bool {
	for l := range s.LinesIn(start, len(s.Text)) {
		l = l.Trimmed()
		if l.StartsWith("x") && headerStart().Match(source.Head(l.Text, longestHeader)) {
			return true
		}
	}
	return false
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
func keepLine(s *source.Source, l source.Line, indent int) {
	if words := l.Trimmed(); words.StartsWith("#") {
		keepComment(s, words)
	} else {
		keepVerbatim(s, l, indent)
	}
}

// keepVerbatim keeps an indent beyond the pattern's own, since the line may be part of a diagram.
func keepVerbatim(s *source.Source, l source.Line, indent int) {
	if err := s.NeedCopies(l.Text); err != nil {
		return
	}
	ownIndent := l.Trimmed().Offset - l.Offset
	s.Comment(" " + string(l.Text[min(indent, ownIndent):]))
}
