package model

import (
	"strings"

	"cellwire/model/internal/canvas"
	"cellwire/patterns"
)

// showText pages through lines of plain text, wrapping those that are too long.
func (m *model) showText(title string, text []string) {
	var laidOut []string
	laidOutFor := -1
	m.dialog = &pager{m: m, title: title, lines: func(width int) []string {
		if width != laidOutFor {
			laidOut, laidOutFor = nil, width
			for _, line := range text {
				laidOut = append(laidOut, wrap(line, width)...)
			}
		}
		return laidOut
	}}
}

// showComments shows what the file says about itself.
func (m *model) showComments() {
	const most = 5000
	comments := m.frame.Comments
	if len(comments) == 0 {
		m.say("This pattern has no comments")
		return
	}
	var text []string
	for _, comment := range comments[:min(len(comments), most)] {
		text = append(text, patterns.Printable(strings.TrimPrefix(comment[:min(len(comment), most)], " ")))
	}
	if len(comments) > most {
		text = append(text, m.styled(canvas.Muted, grouped(len(comments)-most)+" more lines are in the file."))
	}
	m.showText(m.name(), text)
}
