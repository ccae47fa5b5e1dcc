package analysis

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"
)

// text shows the bits around the first wrong one, where not all fit.
func (s Stream) text(width int) string {
	const ellipsis = "..."
	wrong := 0
	for wrong < len(s.Want) && s.Want[wrong] == s.Got[wrong] {
		wrong++
	}
	say := func(got, want string) string {
		if s.OK {
			return fmt.Sprintf("holds: %s = %s from %d", s.Probe, want, s.From)
		}
		return fmt.Sprintf("FAILS at bit %d: %s = %s (want %s) from %d", wrong, s.Probe, got, want, s.From)
	}
	whole := say(s.Got, s.Want)
	if utf8.RuneCountInString(whole) <= width {
		return whole
	}
	const fewestBits = 4
	room := max(fewestBits, (width-utf8.RuneCountInString(say("", "")))/2-2*len(ellipsis))
	start := max(0, wrong%len(s.Want)-room/2)
	excerpt := func(bits string) string {
		shown := bits[start:min(len(bits), start+room)]
		if start > 0 {
			shown = ellipsis + shown
		}
		if start+room < len(bits) {
			shown += ellipsis
		}
		return shown
	}
	return say(excerpt(s.Got), excerpt(s.Want))
}

func (t TruthTable) verdicts(width int) (lines []Line) {
	for _, text := range slices.Concat(t.notes(), t.formulaVerdicts(), t.foundFormulas()) {
		lines = append(lines, wrapped(text, width)...)
	}
	return lines
}

func (t TruthTable) formulaVerdicts() []string {
	if len(t.circuit.Expectations) == 0 {
		return []string{"nothing is expected of it"}
	}
	var texts []string
	for _, e := range t.circuit.formulas() {
		verdict := "holds: "
		if slices.ContainsFunc(t.Rows, func(r Row) bool { return slices.Contains(r.Failed, e.text) }) {
			verdict = "fails: "
		}
		texts = append(texts, verdict+e.text)
	}
	if failures := t.failingRows(); failures > 0 {
		texts = append(texts, fmt.Sprintf("%d of %d rows fail", failures, len(t.Rows)))
	}
	return texts
}

func (t TruthTable) notes() (texts []string) {
	for _, s := range t.Streams {
		if !s.OK {
			texts = append(texts, s.note())
		}
	}
	if t.failingRows() > 0 {
		texts = append(texts, t.skewNotes()...)
	}
	if t.failingRows() > 0 && t.limit > 0 {
		texts = append(texts, fmt.Sprintf("each row ran for at most %d generations", t.limit))
	}
	if t.Sampled {
		inputs := len(withRole(t.circuit.Signals, Input))
		texts = append(texts, fmt.Sprintf("%d inputs are too many to try all: these are 4,096 seeded rows", inputs))
	}
	if t.Strays != nil {
		texts = append(texts, t.strayNote())
	}
	switch {
	case t.FastestClock == nil:
	case *t.FastestClock == 0:
		texts = append(texts, "the streams hold at no clock that was tried")
	default:
		texts = append(texts, fmt.Sprintf("the fastest clock at which the streams hold is %d", *t.FastestClock))
	}
	return texts
}

// skewNotes points out a probe that two inputs reach at different times, since that is why most circuits fail.
func (t TruthTable) skewNotes() []string {
	for _, probe := range withRole(t.circuit.Signals, Probe) {
		var firstInput string
		var firstTime int64
		for _, row := range t.Rows {
			input, time := row.onlyInput(), row.Probes[probe.Name]
			switch {
			case input == "" || time == nil || probe.Windowed:
			case firstInput == "":
				firstInput, firstTime = input, *time
			case *time != firstTime:
				const text = "%s gets %s at %d and %s at %d; do they reach a gate at different times?"
				return []string{fmt.Sprintf(text, probe.Name, input, *time, firstInput, firstTime)}
			}
		}
	}
	return nil
}

// onlyInput is "" unless exactly one is 1.
func (r Row) onlyInput() (only string) {
	for name, value := range r.Inputs {
		switch {
		case value == 0:
		case only != "":
			return ""
		default:
			only = name
		}
	}
	return only
}

func (s Stream) note() string {
	if s.firstHead == never {
		return "no electron reaches " + s.Probe + " before its stream ends"
	}
	return fmt.Sprintf("the first electron reaches %s at generation %d", s.Probe, s.firstHead)
}

func (t TruthTable) strayNote() string {
	count, first := t.Strays.String()+" electrons stand", ", the first at "
	if t.Strays.BitLen() == 1 {
		count, first = "1 electron stands", ", at "
	}
	if t.firstStray == "" {
		first = ""
	}
	return count + " on no input" + first + t.firstStray + "; only a clock needs that"
}

// wrapped breaks a text between words, and indents all lines but the first.
func wrapped(text string, width int) (lines []Line) {
	line := ""
	for word := range strings.SplitSeq(text, " ") {
		switch {
		case line == "":
			line = word
		case utf8.RuneCountInString(line+" "+word) <= width:
			line += " " + word
		default:
			lines = append(lines, Line{Text: line})
			line = "  " + word
		}
	}
	return append(lines, Line{Text: line})
}
