package analysis

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"
)

// Line is one line of a TruthTable as text.
type Line struct {
	// Text lacks the line break at its end.
	Text string
	// Failed marks a row in which an expectation does not hold.
	Failed bool
}

// Lines is the table as text: a heading, the rows, and what holds.
func (t TruthTable) Lines() []Line {
	lines := []Line{{Text: t.columns(func(s Signal) string { return s.Name })}}
	for _, row := range t.Rows {
		line := Line{Text: t.columns(row.cell), Failed: row.Failed != nil}
		if line.Failed {
			line.Text += "FAILS " + strings.Join(row.Failed, "; ")
		}
		lines = append(lines, line)
	}
	align(lines)
	return append(lines, t.verdicts()...)
}

func (t TruthTable) String() string {
	var text strings.Builder
	for _, line := range t.Lines() {
		text.WriteString(line.Text + "\n")
	}
	return text.String()
}

// columns gives the inputs' cells, a bar and the probes' cells, with a tab after each cell.
func (t TruthTable) columns(cell func(Signal) string) string {
	var inputs, probes string
	for _, s := range t.circuit.Signals {
		if s.Role == Input {
			inputs += cell(s) + "\t"
		} else {
			probes += cell(s) + "\t"
		}
	}
	return inputs + "| " + probes
}

func (r Row) cell(s Signal) string {
	if first := r.Probes[s.Name]; first != nil {
		return "1 at " + strconv.FormatInt(*first, 10)
	}
	return strconv.Itoa(r.Inputs[s.Name])
}

// align replaces the tabs of some lines with as many spaces as make columns.
func align(lines []Line) {
	const gap = 2
	var aligned strings.Builder
	writer := tabwriter.NewWriter(&aligned, 0, 0, gap, ' ', 0)
	for _, line := range lines {
		_, _ = fmt.Fprintln(writer, line.Text) // A builder takes all.
	}
	_ = writer.Flush()
	rest := aligned.String()
	for i := range lines {
		// An expectation may itself hold line breaks.
		breaks := 1 + strings.Count(lines[i].Text, "\n")
		parts := strings.SplitN(rest, "\n", breaks+1)
		lines[i].Text = strings.TrimRight(strings.Join(parts[:breaks], "\n"), " ")
		rest = parts[breaks]
	}
}

func (t TruthTable) verdicts() []Line {
	if len(t.circuit.Expectations) == 0 {
		return []Line{{Text: "nothing is expected of it"}}
	}
	var lines []Line
	for _, e := range t.circuit.Expectations {
		if !slices.ContainsFunc(t.Rows, func(r Row) bool { return slices.Contains(r.Failed, e.text) }) {
			lines = append(lines, Line{Text: "holds: " + e.text})
		}
	}
	failures := 0
	for _, row := range t.Rows {
		if row.Failed != nil {
			failures++
		}
	}
	if failures > 0 {
		lines = append(lines, Line{Text: fmt.Sprintf("%d of %d rows fail", failures, len(t.Rows))})
	}
	return lines
}
