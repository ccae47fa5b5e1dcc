package legend

import (
	"bytes"
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"cellwire/engine"
	"cellwire/engine/analysis"
	"cellwire/patterns/internal/source"
	"cellwire/patterns/internal/symbols"
)

// The ways in which people type WireWorld.
var (
	starDialect = dialect{
		alphabet: []string{engine.Empty: ". ", engine.Head: "h", engine.Tail: "t", engine.Wire: "*"},
		other:    engine.Tail,
		rule:     engine.WireWorld,
		topology: engine.Bounded,
	}
	rosettaDialect = dialect{
		alphabet: []string{engine.Empty: " ", engine.Head: "H", engine.Tail: "t", engine.Wire: "."},
		rule:     engine.WireWorld,
		topology: engine.Infinite,
	}
	markDialect = dialect{
		alphabet: []string{engine.Empty: " ", engine.Head: "@", engine.Tail: "~", engine.Wire: "#"},
		rule:     engine.WireWorld,
		topology: engine.Infinite,
	}
)

const starSymbols = ".*ht "

// circuitDialect is for a file that states WireWorld or no rule.
func (s *Sheet) circuitDialect(found survey) (d dialect, isCircuit bool) {
	switch {
	case s.isInMarks(found):
		d = markDialect
		if found.only("# ") {
			d.remark = func() { s.offerLife("# under a size is WireWorld wire") }
		}
		return d, true
	case s.isRosetta(found):
		d = rosettaDialect
		if !found.has(" ") {
			d.remark = func() {
				s.Notice("read as Rosetta Code's WireWorld, in which . is wire; " +
					"if . is empty, write heads as a small h")
			}
		}
		return d, true
	case isInDigits(found):
		d = s.dialectOf(engine.WireWorld, "0 ", "1", "2", "3")
		d.remark = func() { s.Advise(changing, "the digits are read in Golly's order: 1 head, 2 tail, 3 wire") }
		return d, true
	}
	if d, isLettered := s.letteredDialect(found); isLettered {
		return d, true
	}
	d = starDialect
	d.remark = func() { s.noteStars(found) }
	return d, s.isInStars(found)
}

// isInDigits wants 3 to be the commonest after 0, as wire is. Programs number the states in many ways.
func isInDigits(found survey) bool {
	return found.only("0123 ") && found.count("3") > max(found.count("1"), found.count("2"))
}

// letteredDialect is H and t with any two others, of which the background is empty.
func (s *Sheet) letteredDialect(found survey) (d dialect, isLettered bool) {
	others := found.others("ht")
	kinds := utf8.RuneCountInString(others)
	if !found.has("h") || !found.has("t") || kinds > 2 || found.only(starSymbols) {
		return dialect{}, false
	}
	empty := " "
	if kinds == 2 || strings.ContainsAny(others, symbols.Dead) {
		empty = s.background(found, others, "ht")
	}
	wire := strings.Replace(others, empty, "", 1)
	isWord := strings.ContainsFunc(others, unicode.IsLetter) && (kinds == 1 || found.size.Y == 1)
	// Among stars, a rare symbol is one more way to write a tail.
	isTail := strings.Contains(others, "*") && !strings.ContainsAny(others, symbols.Dead) &&
		found.count(strings.ToLower(others)) < 2*found.count("*")
	if isWord || isTail || strings.Contains(others, "\t") {
		return dialect{}, false
	}
	return s.dialectOf(engine.WireWorld, empty, found.commonest("h"), found.commonest("t"), wire), true
}

// background is the one of some symbols that stands for an empty cell. Where their looks do not tell,
// it is the one that lies around the electrons most, since wire only leads to and from them.
func (s *Sheet) background(found survey, candidates, electrons string) string {
	if strings.Contains(candidates, " ") {
		return " "
	}
	blank := strings.Map(func(symbol rune) rune {
		if strings.ContainsRune(symbols.Dead, symbol) {
			return symbol
		}
		return -1
	}, candidates)
	choices := []rune(cmp.Or(blank, candidates))
	if len(choices) == 1 {
		return string(choices)
	}
	around := countAround(s.Rows, electrons+strings.ToUpper(electrons))
	return string(slices.MaxFunc(choices, func(a, b rune) int {
		return cmp.Or(around[a]-around[b], found.counts[a]-found.counts[b])
	}))
}

// isInMarks wants more than one kind of mark, or another sign, since # and @ make Life grids too.
func (s *Sheet) isInMarks(found survey) bool {
	kinds := 0
	for _, mark := range symbols.Marks {
		if found.counts[mark] > 0 {
			kinds++
		}
	}
	return found.only(symbols.Marks+" ") && (kinds > 1 || kinds == 1 && (s.Sized || s.Rule != nil))
}

func (s *Sheet) isRosetta(found survey) bool {
	if !found.only("ht. ") || !found.has(".") {
		return false
	}
	onSpaces := found.has(" ") && (found.has("ht") || s.Rule != nil)
	onlyHeadsCapital := found.counts['H'] > 0 && found.counts['T'] == 0
	return onSpaces || onlyHeadsCapital
}

func isBareWire(found survey) bool { return found.only(".* ") && found.has("*") }

func (s *Sheet) isInStars(found survey) bool {
	spaced := found.has(" ")
	switch {
	case s.Rule != nil:
		return found.has("*ht") || found.only(". ")
	case isBareWire(found):
		starsOnSpaces := spaced && !found.has(".")
		return !starsOnSpaces && (s.Options.Rule == nil || s.Options.Rule.SharesStates(engine.WireWorld))
	case found.only(starSymbols):
		return found.has("ht") && (found.has("*") || !spaced)
	}
	// Any other symbol is a tail, so long as there are few.
	strays := found.total() - found.count(starSymbols)
	fewStrays := 2*strays < found.total() && strays <= found.count("*ht")
	return found.has("*") && fewStrays && !spaced && s.Kind != Plaintext && !s.hasWord()
}

// noteStars says what was a guess in reading a circuit of stars.
func (s *Sheet) noteStars(found survey) {
	if isBareWire(found) {
		s.offerLife("only * and . are used, so this is WireWorld wire")
	}
	if strays := found.others(starSymbols); strays != "" {
		place, first := s.locate(strays)
		s.LeaveOutUnless(changing, "%s: %q is read as a tail, like every symbol but . * and h",
			place, first)
	}
	if found.has(" ") {
		s.Notice("the spaces in this circuit are read as empty cells")
	}
}

// offerLife is for a circuit without electrons, unless something else shows its rule.
func (s *Sheet) offerLife(why string) {
	if s.Rule == nil && s.Options.Rule == nil && !s.hasProbe() {
		s.Advise(source.Remedy{Option: source.RuleOption, Value: "life", Effect: "reads it as Life"}, "%s", why)
	}
}

func (s *Sheet) hasProbe() bool {
	return slices.ContainsFunc(s.Comments, func(comment string) bool {
		return source.DirectiveKey(comment) == string(analysis.Probe)
	})
}

// hasWord keeps prose that has stars in it from being read as a circuit.
func (s *Sheet) hasWord() bool {
	for row := range s.Rows {
		for letters := range bytes.FieldsFuncSeq(row, func(r rune) bool { return !unicode.IsLetter(r) }) {
			if isWord(letters) {
				return true
			}
		}
	}
	return false
}

// isWord wants three letters, and two different ones besides h and t.
func isWord(letters []byte) bool {
	const shortest = 3
	if utf8.RuneCount(letters) < shortest {
		return false
	}
	var first rune
	return bytes.ContainsFunc(letters, func(letter rune) bool {
		letter = unicode.ToLower(letter)
		if letter == 'h' || letter == 't' {
			return false
		}
		first = cmp.Or(first, letter)
		return letter != first
	})
}
