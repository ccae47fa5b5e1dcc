package analysis

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"cellwire/engine/internal/formula"
)

const maxExpectationLength = 2000

// Expectation says what probes must be: in each row of a truth table, or bit after bit while the sends play.
type Expectation struct {
	text string
	// probes is the left side, the high bit first.
	probes []string
	// want is nil for a stream, which has bits from a generation on.
	want *formula.Node
	bits string
	from int64
}

// Probes names those on its left side, the high bit first.
func (e Expectation) Probes() []string { return slices.Clone(e.probes) }

// Names gives all the signals that it speaks of, perhaps with repeats.
func (e Expectation) Names() []string {
	if e.want == nil {
		return e.Probes()
	}
	return slices.Concat(e.probes, e.want.Names())
}

// IsStream tells "out = 1011 from 29" from a formula.
func (e Expectation) IsStream() bool { return e.bits != "" }

// From is the generation at which a stream's first bit begins.
func (e Expectation) From() int64 { return e.from }

// fits is false for an expectation that did not come from ParseExpectation, or came from other signals.
func (e Expectation) fits(signals []Signal) bool {
	isMissing := func(name string) bool { return FindSignal(signals, name) < 0 }
	return e.probes != nil && !slices.ContainsFunc(e.Names(), isMissing)
}

// RenameIn gives the text of an expectation or a send with another name for one of the signals.
func RenameIn(text string, signals []Signal, from, to string) string {
	return formula.Rename(text, from, to, isAmong(signals))
}

// ParseExpectation reads a line such as "out = A & !B", "Cout,S = A + B + Cin" or "out = 1011 from 29".
// The operators bind in the order ! * + - & ^ |, and commas before any but the first.
func ParseExpectation(text string, signals []Signal) (e Expectation, err error) {
	left, right, found := strings.Cut(text, "=")
	if !found || len(text) > maxExpectationLength {
		return Expectation{}, errors.New("write it as out = A & B, in at most 2,000 characters")
	}
	e.text = strings.TrimSpace(text)
	e.probes, err = parseProbes(left, signals)
	if err != nil {
		return Expectation{}, err
	}
	// Programmers write ==.
	right = strings.TrimSpace(strings.TrimPrefix(right, "="))
	if err := e.parseRight(right, signals); err != nil {
		return Expectation{}, err
	}
	return e, nil
}

func parseProbes(text string, signals []Signal) (names []string, err error) {
	for name := range strings.SplitSeq(strings.Trim(text, " \t()"), ",") {
		probe, err := findRole(signals, Probe, strings.TrimSpace(name))
		if err != nil {
			return nil, err
		}
		if slices.Contains(names, probe.Name) {
			return nil, fmt.Errorf("%s is twice on the left side", probe.Name)
		}
		names = append(names, probe.Name)
	}
	return names, nil
}

var (
	streamText  = regexp.MustCompile(`^(?i)(.*?)\s*\bfrom\b\s*(.*)$`)
	severalBits = regexp.MustCompile(`^[01][01\s_]+$`)
)

func (e *Expectation) parseRight(text string, signals []Signal) error {
	want, err := formula.Parse(text, isAmong(signals))
	overflows := err == nil && want.Op == formula.Constant && want.Width() > len(e.probes)
	stream := streamText.FindStringSubmatch(text)
	switch {
	case err == nil && !overflows:
		e.want = want
		return nil
	case stream != nil:
		return e.parseStream(stream[1], stream[2])
	case severalBits.MatchString(text):
		const advice = "a stream needs the generation of its first bit, as in `%s = %.20s from 29`"
		return fmt.Errorf(advice, e.probes[0], text)
	case overflows:
		return fmt.Errorf("%.20s does not fit in the bits of the left side", text)
	}
	return err
}

func (e *Expectation) parseStream(bits, from string) (err error) {
	if len(e.probes) > 1 {
		return errors.New("a stream is that of one probe")
	}
	e.bits, err = parseBits(bits)
	if err != nil {
		return err
	}
	e.from, err = strconv.ParseInt(from, 10, 64)
	if err != nil || e.from < 0 || e.from > longestRun {
		return fmt.Errorf("`from` takes a generation from 0 to 10,000,000, and not %.20q", from)
	}
	return nil
}
