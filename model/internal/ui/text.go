package ui

import (
	"image"
	"strings"

	"github.com/charmbracelet/lipgloss"
	"github.com/charmbracelet/x/ansi"

	"cellwire/patterns"
)

// BoxPadding is the columns that a box adds to its lines.
const BoxPadding = 4

// Fit cuts or pads a line to exactly a width.
func Fit(line string, width int) string {
	used := ansi.StringWidth(line)
	if used > width {
		line = ansi.Truncate(line, max(0, width), "…")
		used = ansi.StringWidth(line)
	}
	return line + strings.Repeat(" ", max(0, width-used))
}

// Spread sets two texts at the two ends of a line, cutting the left one first.
func Spread(left, right string, width int) string {
	return Fit(Fit(left, width-ansi.StringWidth(right))+right, width)
}

// Wrap breaks text into lines of at most a width.
func Wrap(text string, width int) []string {
	return strings.Split(ansi.Wrap(text, max(1, width), ""), "\n")
}

// Paragraph wraps text from anywhere, safely, and writes it in an ink.
func (t *Theme) Paragraph(ink Ink, text string, width int) []string {
	lines := Wrap(patterns.Printable(text), width)
	for i, line := range lines {
		lines[i] = t.Styled(ink, line)
	}
	return lines
}

// Box frames lines, with a title in its top edge. The width includes the frame.
func (t *Theme) Box(title string, lines []string, width int, ink Ink) []string {
	border := lipgloss.RoundedBorder()
	across := func(n int) string { return strings.Repeat(border.Top, max(0, n)) }
	if title != "" {
		title = " " + ansi.Truncate(title, max(0, width-BoxPadding-2), "…") + " "
	}
	beforeTitle := border.TopLeft + across(1)
	afterTitle := across(width-ansi.StringWidth(beforeTitle+title)-1) + border.TopRight
	boxed := []string{t.Styled(ink, beforeTitle) + t.Bold(ink, title) + t.Styled(ink, afterTitle)}

	side := t.Styled(ink, border.Left)
	for _, line := range lines {
		boxed = append(boxed, side+" "+Fit(line, width-BoxPadding)+" "+side)
	}
	return append(boxed, t.Styled(ink, border.BottomLeft+across(width-2)+border.BottomRight))
}

// Heading is a line across a width, with a title near its start and perhaps a remark near its end.
func (t *Theme) Heading(title string, ink Ink, remark string, width int) string {
	left, right := t.Styled(Faint, "──")+t.Bold(ink, " "+title+" "), ""
	if remark != "" {
		right = t.Styled(Muted, " "+remark+" ") + t.Styled(Faint, "──")
	}
	between := strings.Repeat("─", max(0, width-ansi.StringWidth(left+right)))
	return ansi.Truncate(left+t.Styled(Faint, between)+right, width, "")
}

// Overlay lays lines over rows of a width, from a row down and centred from side to side.
// It gives what they cover.
func Overlay(rows []string, width int, lines []string, top int) (covered image.Rectangle) {
	for i, line := range lines {
		y := top + i
		if y < 0 || y >= len(rows) {
			continue
		}
		line = ansi.Truncate(line, width, "")
		left := (width - ansi.StringWidth(line)) / 2
		right := left + ansi.StringWidth(line)
		before := Fit(ansi.Truncate(rows[y], left, ""), left)
		after := ansi.Truncate(ansi.TruncateLeft(rows[y], right, ""), width-right, "")
		rows[y] = before + line + after
		covered = covered.Union(image.Rect(left, y, right, y+1))
	}
	return covered
}
