package waves

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"cellwire/engine/analysis"
	"cellwire/model/internal/document"
)

// Row is one signal, or several that are read as a number.
type Row struct {
	Name string
	Role analysis.Role
	// Shift is how much earlier than they came its pulses are shown, and due when its first bit is looked for.
	Shift, due int64
	// bits has the highest first.
	bits []bit
}

type bit struct {
	signal int
	// lateness is how long after the number's earliest bit this one is due.
	lateness int64
}

// IsNumber tells a group from a single signal.
func (r Row) IsNumber() bool { return len(r.bits) > 1 }

// HasOneDigit holds if no value is above 9, so that those need no space between them.
func (r Row) HasOneDigit() bool { return len(r.bits) <= 3 }

// numberRow is false if one of the names is not among the signals.
func numberRow(names []string, signals []analysis.Signal, tests document.Tests) (Row, bool) {
	const longestList = 12
	row := Row{Name: strings.Join(names, ",")}
	if len(row.Name) > longestList {
		row.Name = names[0] + ".." + names[len(names)-1]
	}
	var dues []int64
	for _, name := range names {
		i := analysis.FindSignal(signals, name)
		if i < 0 {
			return row, false
		}
		row.Role = signals[i].Role
		row.bits = append(row.bits, bit{signal: i})
		if due, isKnown := dueAt(signals[i], tests); isKnown {
			dues = append(dues, due)
		}
	}
	for i := 0; i < len(names) && len(dues) == len(names); i++ {
		row.due = slices.Min(dues)
		row.bits[i].lateness = dues[i] - row.due
	}
	return row, true
}

// dueAt is when a probe's first bit is looked for.
func dueAt(probe analysis.Signal, tests document.Tests) (generation int64, isKnown bool) {
	for _, e := range tests.Expectations {
		if e.IsStream() && e.Probes()[0] == probe.Name {
			return e.From(), true
		}
	}
	return probe.First, probe.Windowed
}

func expectedNumbers(tests document.Tests) (numbers [][]string) {
	for _, e := range tests.Expectations {
		if probes := e.Probes(); len(probes) > 1 {
			numbers = append(numbers, probes)
		}
	}
	return numbers
}

// namedNumbers finds the signals whose names are a stem and 0, 1, 2 and so on.
func namedNumbers(signals []analysis.Signal) (numbers [][]string) {
	for _, s := range signals {
		stem, isLowest := strings.CutSuffix(s.Name, "0")
		if !isLowest || strings.TrimRight(stem, "0123456789") != stem {
			continue
		}
		var names []string
		for name := s.Name; analysis.FindSignal(signals, name) >= 0; name = stem + strconv.Itoa(len(names)) {
			names = slices.Insert(names, 0, name)
		}
		if len(names) > 1 {
			numbers = append(numbers, names)
		}
	}
	return numbers
}

// Shown gives the rows for so many lines. Where not all fit, numbers and probes come first, unless the view is browsed.
func (v View) Shown(c Chart, lines int) []int {
	order := make([]int, len(c.Rows))
	for i := range order {
		order[i] = i
	}
	lines = max(0, min(lines, len(order)))
	if v.Browsing {
		top := max(0, v.Row-lines+1)
		return order[top:][:lines]
	}
	rank := func(i int) int {
		switch {
		case c.Rows[i].IsNumber():
			return 0
		case c.Rows[i].Role == analysis.Probe:
			return 1
		}
		return 2
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(rank(a), rank(b)) })
	return slices.Sorted(slices.Values(order[:lines]))
}
