package patterns

import (
	"slices"
	"strconv"
	"strings"

	"cellwire/engine/analysis"
)

// withoutTests leaves out the directives of a key whose values a test picks.
func (p Pattern) withoutTests(key string, drop func(value string) bool) Pattern {
	p.Comments = slices.DeleteFunc(slices.Clone(p.Comments), func(comment string) bool {
		found, value := testIn(comment)
		return found == key && drop(value)
	})
	return p
}

func (p Pattern) withTest(key, value string) Pattern {
	p.Comments = append(slices.Clip(p.Comments), " "+key+": "+value)
	return p
}

func namesIn(list string) []string {
	return strings.FieldsFunc(list, func(r rune) bool { return strings.ContainsRune(" \t,()", r) })
}

// Expecting returns the pattern with a line such as "out = A & B" in place of what it expected of a probe, or of
// several joined by commas. A formula replaces formulas, and a stream streams. A line without = only removes both.
func (p Pattern) Expecting(probe, line string) Pattern {
	isStream := func(text string) bool {
		e, _ := analysis.ParseExpectation(text, p.Signals) // One that is faulty counts as a formula.
		return e.IsStream()
	}
	stated, probes := strings.Contains(line, "="), namesIn(probe)
	p = p.withoutTests(expectKey, func(old string) bool {
		left, _, _ := strings.Cut(old, "=")
		overlaps := slices.ContainsFunc(namesIn(left), func(name string) bool { return slices.Contains(probes, name) })
		return overlaps && (!stated || isStream(old) == isStream(line))
	})
	if stated {
		return p.withTest(expectKey, line)
	}
	return p
}

// Sending returns the pattern with other bits for an input to send, or with none.
func (p Pattern) Sending(input, bits string) Pattern {
	p = p.withoutTests(sendKey, func(old string) bool { return senderOf(old) == input })
	if bits != "" {
		return p.withTest(sendKey, input+" "+bits)
	}
	return p
}

func senderOf(send string) string {
	input, _, _ := strings.Cut(strings.Replace(send, "=", " ", 1), " ")
	return input
}

// Clocked returns the pattern with another clock, or for 0 with the default one.
func (p Pattern) Clocked(clock int64) Pattern {
	p = p.withoutTests(clockKey, func(string) bool { return true })
	if clock != 0 {
		return p.withTest(clockKey, strconv.FormatInt(clock, 10))
	}
	return p
}

// Untested returns the pattern without its clock, sends and expectations.
func (p Pattern) Untested() Pattern {
	p.Comments = slices.DeleteFunc(slices.Clone(p.Comments), isTest)
	return p
}

// WithoutSignals returns the pattern without the signals that drop picks,
// and without the sends and expectations that name one of them.
func (p Pattern) WithoutSignals(drop func(analysis.Signal) bool) Pattern {
	kept := slices.DeleteFunc(slices.Clone(p.Signals), drop)
	if len(kept) == len(p.Signals) {
		return p
	}
	isGone := func(name string) bool {
		return analysis.FindSignal(p.Signals, name) >= 0 && analysis.FindSignal(kept, name) < 0
	}
	trimmed := p.withoutTests(sendKey, func(send string) bool { return isGone(senderOf(send)) })
	trimmed = trimmed.withoutTests(expectKey, func(text string) bool {
		e, err := analysis.ParseExpectation(text, p.Signals)
		return err == nil && slices.ContainsFunc(e.Names(), isGone)
	})
	trimmed.Signals = kept
	return trimmed
}

// Renamed returns the pattern with another name for a signal, in its sends and expectations too.
func (p Pattern) Renamed(from, to string) Pattern {
	p.Comments = slices.Clone(p.Comments)
	for i, comment := range p.Comments {
		if key, _ := testIn(comment); key == expectKey || key == sendKey {
			label, text, _ := strings.Cut(comment, ":")
			p.Comments[i] = label + ":" + analysis.RenameIn(text, p.Signals, from, to)
		}
	}
	p.Signals = slices.Clone(p.Signals)
	if i := analysis.FindSignal(p.Signals, from); i >= 0 {
		p.Signals[i].Name = to
	}
	return p
}

// Tests gives the pattern's clock, sends and expectations, each as its line.
func (p Pattern) Tests() (lines []string) {
	for _, comment := range p.Comments {
		if isTest(comment) {
			lines = append(lines, strings.TrimSpace(comment))
		}
	}
	return lines
}
