package analysis

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// Line is one line of a TruthTable as text.
type Line struct {
	// Text lacks the line break at its end.
	Text string
	// Failed marks a row in which an expectation does not hold, or a stream that is not as expected.
	Failed bool
}

// Sheet is a TruthTable as text, in its parts.
type Sheet struct {
	Heading []Line
	// Rows and Streams have a line for each of the table's own.
	Rows, Streams []Line
	// Verdicts say what holds, and what else the reader should know.
	Verdicts []Line
}

// Lines is the table as text for 80 columns: a heading, the rows, the streams, and what holds.
func (t TruthTable) Lines() []Line {
	const width = 80
	sheet := t.Sheet(width)
	return slices.Concat(sheet.Heading, sheet.Rows, sheet.Streams, sheet.Verdicts)
}

func (t TruthTable) String() string {
	var text strings.Builder
	for _, line := range t.Lines() {
		text.WriteString(line.Text + "\n")
	}
	return text.String()
}

// detail is how much a row tells.
type detail int

const (
	withFormulas detail = iota
	withTimes
	bitsOnly
)

// Sheet gives the table in the most detail that fits a width. Only a row with more bits than that is wider.
func (t TruthTable) Sheet(width int) Sheet {
	sheet := Sheet{Verdicts: t.verdicts(width)}
	for _, stream := range t.Streams {
		sheet.Streams = append(sheet.Streams, Line{Text: stream.text(width), Failed: !stream.OK})
	}
	if len(t.Rows) == 0 {
		return sheet
	}
	for _, d := range []detail{withFormulas, withTimes, bitsOnly} {
		lines := t.columns(d)
		if !slices.ContainsFunc(lines, func(l Line) bool { return utf8.RuneCountInString(l.Text) > width }) {
			sheet.Heading, sheet.Rows = lines[:1], lines[1:]
			return sheet
		}
	}
	sheet.Heading = wrapped(strings.Join(t.cells(func(s Signal) string { return s.Name }), " "), width)
	sheet.Rows = t.packedRows()
	return sheet
}

// cells gives the inputs' cells, and those of the probes with a bar before the first.
func (t TruthTable) cells(cell func(Signal) string) (cells []string) {
	for _, s := range withRole(t.circuit.Signals, Input) {
		cells = append(cells, cell(s))
	}
	bar := "| "
	for _, s := range withRole(t.circuit.Signals, Probe) {
		cells = append(cells, bar+cell(s))
		bar = ""
	}
	return cells
}

// columns gives the heading and the rows.
func (t TruthTable) columns(d detail) []Line {
	table := [][]string{t.cells(func(s Signal) string { return s.Name })}
	for _, row := range t.Rows {
		table = append(table, t.cells(func(s Signal) string { return row.cell(s, d) }))
	}
	gap := 2
	if d == bitsOnly {
		gap = 1
	}
	lines := align(table, gap)
	for i, row := range t.Rows {
		line := &lines[i+1]
		line.Failed = row.Failed != nil
		if line.Failed {
			line.Text += "FAILS"
		}
		if line.Failed && d == withFormulas {
			line.Text += " " + strings.Join(row.Failed, "; ")
		}
	}
	for i := range lines {
		lines[i].Text = strings.TrimRight(lines[i].Text, " ")
	}
	return lines
}

func (r Row) cell(s Signal, d detail) string {
	text := r.digit(s)
	if first := r.Probes[s.Name]; first != nil && d != bitsOnly {
		text += " at " + strconv.FormatInt(*first, 10)
	}
	if want, isWrong := r.Expected[s.Name]; isWrong {
		text += fmt.Sprintf(" (want %d)", want)
	}
	return text
}

func (r Row) digit(s Signal) string {
	if r.isSet(s.Name) {
		return "1"
	}
	return "0"
}

// align pads each cell to the width of its column and a gap.
func align(table [][]string, gap int) []Line {
	lines := make([]Line, len(table))
	for column := range table[0] {
		width := 0
		for _, cells := range table {
			width = max(width, utf8.RuneCountInString(cells[column]))
		}
		for i, cells := range table {
			lines[i].Text += fmt.Sprintf("%-*s", width+gap, cells[column])
		}
	}
	return lines
}

// packedRows has no room for columns, so it names the probes that are wrong.
func (t TruthTable) packedRows() (lines []Line) {
	for _, row := range t.Rows {
		text := strings.Replace(strings.Join(t.cells(row.digit), ""), "|", " |", 1)
		if row.Failed != nil {
			text += "  FAILS: " + t.firstWrong(row)
		}
		lines = append(lines, Line{Text: text, Failed: row.Failed != nil})
	}
	return lines
}

func (t TruthTable) firstWrong(row Row) string {
	first := slices.IndexFunc(t.circuit.Signals, func(s Signal) bool {
		_, isWrong := row.Expected[s.Name]
		return isWrong
	})
	name := t.circuit.Signals[first].Name
	text := fmt.Sprintf("want %s = %d", name, row.Expected[name])
	if others := len(row.Expected) - 1; others > 0 {
		text += fmt.Sprintf(", +%d", others)
	}
	return text
}
