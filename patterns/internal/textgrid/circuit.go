package textgrid

import (
	"bytes"
	"cmp"
	"slices"
	"unicode"
	"unicode/utf8"

	"cellwire/engine"
	"cellwire/engine/analysis"
	"cellwire/patterns/internal/source"
)

// The ways in which people type WireWorld.
var (
	starDialect = dialect{
		alphabet: alphabet{engine.Empty: ". ", engine.Head: "h", engine.Tail: "t", engine.Wire: "*"},
		other:    engine.Tail,
		rule:     engine.WireWorld,
		topology: engine.Bounded,
	}
	rosettaDialect = dialect{
		alphabet: alphabet{engine.Empty: " ", engine.Head: "H", engine.Tail: "t", engine.Wire: "."},
		rule:     engine.WireWorld,
		topology: engine.Infinite,
	}
	markDialect = dialect{
		alphabet: alphabet{engine.Empty: " ", engine.Head: "@", engine.Tail: "~", engine.Wire: "#"},
		rule:     engine.WireWorld,
		topology: engine.Infinite,
	}
)

const (
	starSymbols = ".*ht "
	markSymbols = "@~#"
)

// circuitDialect is for a file that states WireWorld or no rule.
func (f *gridFile) circuitDialect(found survey) (d dialect, isCircuit bool) {
	switch {
	case f.isInMarks(found):
		return markDialect, true
	case f.isRosetta(found):
		if !found.has(" ") {
			f.Notice("read as Rosetta Code's WireWorld, in which . is wire; if . is empty, write heads as a small h")
		}
		return rosettaDialect, true
	case f.isInStars(found):
		f.noteStars(found)
		return starDialect, true
	}
	return dialect{}, false
}

// isInMarks wants more than one kind of mark, or another sign, since # and @ make Life grids too.
func (f *gridFile) isInMarks(found survey) bool {
	kinds := 0
	for _, mark := range markSymbols {
		if found.counts[mark] > 0 {
			kinds++
		}
	}
	return found.only(markSymbols+" ") && (kinds > 1 || kinds == 1 && (f.sized || f.rule != nil))
}

func (f *gridFile) isRosetta(found survey) bool {
	if !found.only("ht. ") || !found.has(".") {
		return false
	}
	onSpaces := found.has(" ") && (found.has("ht") || f.rule != nil)
	onlyHeadsCapital := found.counts['H'] > 0 && found.counts['T'] == 0
	return onSpaces || onlyHeadsCapital
}

func isBareWire(found survey) bool { return found.only(".* ") && found.has("*") }

func (f *gridFile) isInStars(found survey) bool {
	spaced := found.has(" ")
	switch {
	case f.rule != nil:
		return true
	case isBareWire(found):
		starsOnSpaces := spaced && !found.has(".")
		return !starsOnSpaces && (f.Options.Rule == nil || fits(f.Options.Rule, engine.WireWorld))
	case found.only(starSymbols):
		return found.has("ht") && (found.has("*") || !spaced)
	}
	// Any other symbol is a tail, so long as there are few.
	strays := found.total() - found.count(starSymbols)
	fewStrays := 2*strays < found.total() && strays <= found.count("*ht")
	return found.has("*") && fewStrays && !spaced && !f.asCells && !f.hasWord()
}

// noteStars says what was a guess in reading a circuit of stars.
func (f *gridFile) noteStars(found survey) {
	if isBareWire(found) && f.rule == nil && f.Options.Rule == nil && !f.hasProbe() {
		remedy := source.Remedy{Option: source.RuleOption, Value: "life", Effect: "reads it as Life"}
		f.Advise(remedy, "only * and . are used, so this is WireWorld wire")
	}
	if strays := found.others(starSymbols); strays != "" {
		at := f.firstUse(strays)
		line, column := f.Position(at)
		f.LeaveOut("line %d, column %d: %q is read as a tail, like every symbol but . * and h",
			line, column, f.SymbolAt(at))
	}
	if found.has(" ") {
		f.Notice("the spaces in this circuit are read as empty cells")
	}
}

func (f *gridFile) hasProbe() bool {
	return slices.ContainsFunc(f.Comments, func(comment string) bool {
		return source.DirectiveKey(comment) == string(analysis.Probe)
	})
}

// hasWord keeps prose that has stars in it from being read as a circuit.
func (f *gridFile) hasWord() bool {
	for l := range f.rows() {
		for letters := range bytes.FieldsFuncSeq(l.Text, func(r rune) bool { return !unicode.IsLetter(r) }) {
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
