package patterns

import (
	"image"
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"cellwire/engine"
	"cellwire/engine/analysis"
)

const (
	deadSymbols = ".-_∙·0"
	liveSymbols = "ox#█●■@+1"
)

// survey is what a grid's rows are made of.
type survey struct {
	size   image.Point
	counts map[rune]int
}

func surveyRows(rows iter.Seq[[]byte]) survey {
	found := survey{counts: map[rune]int{}}
	// Several tables keep a run of one symbol from waiting on one counter.
	var bytes [4][256]int
	for row := range rows {
		var seen byte
		for i, b := range row {
			bytes[i%len(bytes)][b]++
			seen |= b
		}
		width := len(row)
		if seen >= utf8.RuneSelf {
			width = 0
			for _, symbol := range string(row) {
				if width++; symbol >= utf8.RuneSelf {
					found.counts[symbol]++
				}
			}
		}
		found.size = image.Pt(max(found.size.X, width), found.size.Y+1)
	}
	for symbol := range utf8.RuneSelf {
		if count := bytes[0][symbol] + bytes[1][symbol] + bytes[2][symbol] + bytes[3][symbol]; count > 0 && symbol != emptyField {
			found.counts[rune(symbol)] = count
		}
	}
	return found
}

// count adds up the uses of some symbols, in either letter case.
func (s survey) count(symbols string) (total int) {
	for symbol, count := range s.counts {
		if strings.ContainsRune(symbols, unicode.ToLower(symbol)) {
			total += count
		}
	}
	return total
}

// others lists the symbols in use that are not among the given ones.
func (s survey) others(symbols string) (others []rune, total int) {
	for symbol, count := range s.counts {
		if !strings.ContainsRune(symbols, unicode.ToLower(symbol)) {
			others, total = append(others, symbol), total+count
		}
	}
	return others, total
}

func (s survey) only(symbols string) bool {
	_, total := s.others(symbols)
	return total == 0
}

// commonest is the most used of some symbols, as the file spells it, or "".
func (s survey) commonest(symbols string) (best string) {
	most := 0
	for _, symbol := range symbols + strings.ToUpper(symbols) {
		if s.counts[symbol] > most {
			best, most = string(symbol), s.counts[symbol]
		}
	}
	return best
}

// dialect gives a grid's symbols their meaning.
type dialect struct {
	// symbols holds, for each state, those that stand for it, the usual one first.
	symbols  [4]string
	other    engine.State
	rule     engine.Rule
	topology engine.Topology
	// cells is set for the .cells format.
	cells bool
}

func (d dialect) state(symbol rune) engine.State {
	if symbol == emptyField {
		return engine.Empty
	}
	for state, symbols := range d.symbols {
		if strings.ContainsRune(strings.ToLower(symbols), unicode.ToLower(symbol)) {
			return engine.State(state)
		}
	}
	return d.other
}

func (g *textGrid) chooseDialect(found survey, cellsFile bool) (dialect, error) {
	statedLife := g.rule != nil && !g.rule.IsWireWorld()
	statedWire := g.rule != nil && g.rule.IsWireWorld()
	if cellsFile && !statedWire && found.only(".o*") {
		return dialect{symbols: [4]string{".", "O*"}, rule: engine.Life, cells: true}, nil
	}
	if !statedLife {
		if d, ok := g.circuitDialect(found, statedWire, cellsFile); ok {
			return d, nil
		}
	}
	d, err := g.lifeDialect(found)
	if cellsFile {
		d.topology = engine.Infinite
	}
	return d, err
}

func (g *textGrid) circuitDialect(found survey, stated, cellsFile bool) (d dialect, ok bool) {
	d.rule = engine.WireWorld
	stars, electrons, spaced := found.count("*"), found.count("ht"), found.count(" ") > 0
	marks := len(slices.DeleteFunc([]string{"@", "~", "#"}, func(mark string) bool { return found.count(mark) == 0 }))
	switch {
	case found.only("@~# ") && (marks > 1 || marks > 0 && (g.sized || stated)):
		d.symbols = [4]string{" ", "@", "~", "#"}
		return d, true
	case found.only("ht. ") && found.count(".") > 0 && (spaced && (electrons > 0 || stated) || found.counts['H'] > 0 && found.counts['T'] == 0):
		d.symbols = [4]string{" ", "H", "t", "."}
		if !spaced {
			g.notice("read as Rosetta Code's WireWorld, in which . is wire; if . is empty, write heads as a small h")
		}
		return d, true
	}

	d.symbols, d.other, d.topology = [4]string{". ", "h", "t", "*"}, engine.Tail, engine.Bounded
	others, strays := found.others(".*ht ")
	_, total := found.others("")
	switch {
	case stated:
	case strays == 0 && electrons == 0 && stars > 0:
		if hint := g.options.Rule; found.count(".") == 0 && spaced || hint != nil && !hint.IsWireWorld() {
			return d, false
		} else if hint == nil && !slices.ContainsFunc(g.pattern.Comments, func(comment string) bool { return keyOf(comment) == string(analysis.Probe) }) {
			g.advise(Remedy{RuleOption, "life", "reads it as Life"}, "only * and . are used, so this is WireWorld wire")
		}
	case strays == 0 && electrons > 0 && (stars > 0 || !spaced):
	case stars > 0 && !cellsFile && 2*strays < total && stars+electrons >= strays && !spaced && !g.hasWord():
	default:
		return d, false
	}
	if strays > 0 {
		stray := g.errorAt(g.first(others), "")
		g.notice("line %d, column %d: %q is read as a tail, like every symbol but . * and h", stray.Line, stray.Column, g.symbolAt(g.first(others)))
	}
	if spaced {
		g.notice("the spaces in this circuit are read as empty cells")
	}
	return d, true
}

var threeLetters = lazyRegexp(`\pL{3,}`)

// hasWord keeps prose that has stars in it from being read as a circuit.
func (g *textGrid) hasWord() bool {
	for l := range g.rows() {
		for _, letters := range threeLetters().FindAll(l.text, -1) {
			strange := []rune(strings.Trim(strings.ToLower(string(letters)), "ht"))
			if strange = slices.DeleteFunc(strange, func(r rune) bool { return r == 'h' || r == 't' }); len(slices.Compact(strange)) > 1 {
				return true
			}
		}
	}
	return false
}

// first is the offset of the first use of any of some symbols.
func (g *textGrid) first(symbols []rune) int {
	for l := range g.rows() {
		for i, symbol := range string(l.text) {
			if slices.Contains(symbols, symbol) {
				return l.offset + i
			}
		}
	}
	return g.start
}

func (g *textGrid) lifeDialect(found survey) (dialect, error) {
	d := dialect{rule: engine.Life, topology: engine.Bounded}
	dead, live := found.commonest(deadSymbols), found.commonest(liveSymbols+"*")
	if dead == "" && (found.count(" ") > 0 || g.separator == "" && !strings.ContainsAny(live, "oO1●")) {
		dead, d.topology = " ", engine.Infinite
	}
	d.symbols = [4]string{dead, live}
	others, _ := found.others(strings.ToLower(dead + live))
	if len(others) == 0 {
		return d, nil
	}
	at := g.first(others)
	switch symbol := g.symbolAt(at); {
	case symbol == '\t':
		return d, g.errorAt(at, "not a pattern: a tab may stand for any number of cells; replace the tabs with spaces")
	case dead != "" && live != "" && found.count(strings.ToLower(dead+live)) > 2*found.count(strings.ToLower(string(others))):
		return d, g.errorAt(at, "not a pattern: %q is no cell in a grid of %q and %q; replace it with one of them", symbol, dead, live)
	default:
		return d, g.errorAt(at, "not a pattern: %q is no cell; write Life with . and o, WireWorld with . * h t, or use RLE", symbol)
	}
}
