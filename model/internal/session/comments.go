package session

import (
	"strings"

	"cellwire/model/internal/dialog"
	"cellwire/model/internal/ui"
)

// ShowComments shows what the file says about itself.
func (s *Session) ShowComments() {
	const mostLines, longestLine = 5000, 5000
	comments := s.Frame.Comments
	if len(comments) == 0 {
		s.Inform("This pattern has no comments")
		return
	}
	var lines []dialog.Line
	for _, comment := range comments[:min(len(comments), mostLines)] {
		lines = append(lines, dialog.Line{Text: strings.TrimPrefix(comment[:min(len(comment), longestLine)], " ")})
	}
	if more := len(comments) - mostLines; more > 0 {
		lines = append(lines, dialog.Line{Text: ui.Grouped(more) + " more lines are in the file.", Ink: ui.Muted})
	}
	dialog.Show(s, s.Name(), lines)
}
