package patterns

import (
	"bytes"
	"errors"
	"image"
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"cellwire/engine"
)

// textGrid is a text file taken apart into directives, comments and rows.
type textGrid struct {
	*source
	rule     *engine.Rule
	topology *engine.Topology
	// The rows lie between these offsets, perhaps with comments among them.
	start, end int
	indent     int
	commented  bool
	// sized is set where the first row starts with the grid's size.
	sized bool
	// separator is what parts the cells of a table, if the grid is one.
	separator string
	// blankIsDead is set for a table that leaves its dead cells blank, so that its empty rows and fields count.
	blankIsDead bool
}

func looksLikeCells(s *source) bool {
	if extension(s.name) == Cells.Extension() {
		return true
	}
	var commented, capital bool
	for l := range s.filledLines() {
		switch l = unquoted(l); {
		case l.startsWith("!"):
			commented = true
		case !capital && isTitle(l.text):
		case !commented || len(bytes.Trim(l.text, ".Oo*")) > 0:
			return false
		default:
			capital = capital || bytes.IndexByte(l.text, 'O') >= 0
		}
	}
	return capital
}

func readCells(s *source) error { return readGrid(s, true) }

func readText(s *source) error { return readGrid(s, false) }

func readGrid(s *source, cellsFile bool) error {
	g := &textGrid{source: s}
	if err := g.scan(); err != nil {
		return err
	}
	if g.start == g.end && g.rule == nil && g.topology == nil && (!cellsFile || !g.commented) {
		return s.errorAt(s.firstLine().offset, "not a pattern: there is text, but no row of cells")
	}
	rows, err := g.cellRows()
	if err != nil {
		return err
	}
	found := surveyRows(rows)
	d, err := g.chooseDialect(found, cellsFile)
	if err != nil {
		return err
	}
	if cellsFile && !d.cells {
		s.pattern.Format = Text
	}
	return g.build(rows, found.size, d)
}

// cellLetters may stand in a row, so a run of them is no word.
const cellLetters = "oxhtOXHT"

// isTitle reports whether a line is words, and not a row that has a typo.
func isTitle(text []byte) bool {
	words := bytes.Fields(text[:min(len(text), 1000)])
	if len(words) < 2 && !bytes.HasPrefix(text, []byte("#")) {
		return false
	}
	if first := words[0]; len(first) > 2 && bytes.ContainsAny(first, cellLetters) && len(bytes.Trim(first, ".*"+cellLetters)) == 0 && bytes.ContainsAny(first, ".*") {
		return false
	}
	if slices.ContainsFunc(separators, func(separator string) bool { return mostlyCells(text[:min(len(text), 1000)], separator) }) {
		return false
	}
	strange, hasWord := 0, false
	for _, word := range bytes.FieldsFunc(bytes.Join(words, []byte(" ")), func(r rune) bool { return !unicode.IsLetter(r) }) {
		letters := 0
		for _, r := range string(word) {
			if !strings.ContainsRune(cellLetters, r) {
				letters++
			}
		}
		strange += letters
		hasWord = hasWord || letters > 0 && utf8.RuneCount(word) >= 3
	}
	return hasWord && strange >= 2
}

// unquoted strips what a spreadsheet puts around a lone cell.
func unquoted(l line) line {
	text := bytes.TrimRight(l.text, " \t")
	bare := bytes.TrimRight(text, ",;\t")
	if comment := bytes.HasPrefix(bytes.TrimLeft(bare, " \t"), []byte("!")); comment && len(text)-len(bare) > 1 || !comment && len(bare) != 1 && !containsAny(bare, ",;\t") {
		text = bare
	}
	if len(text) >= 2 && text[0] == '"' && bytes.IndexByte(text[1:], '"') == len(text)-2 {
		return line{bytes.TrimRight(text[1:len(text)-1], " "), l.offset + 1}
	}
	return line{text, l.offset}
}

// containsAny is bytes.ContainsAny for a few symbols, and many times faster on a long line.
func containsAny(text []byte, symbols string) bool {
	return strings.ContainsFunc(symbols, func(symbol rune) bool { return bytes.ContainsRune(text, symbol) })
}

func (g *textGrid) unquoted(l line) line {
	if text := bytes.TrimRight(l.text, " \t"); g.blankIsDead && len(bytes.Trim(text, " \t,;")) == 0 {
		return line{text, l.offset}
	}
	return unquoted(l)
}

func (g *textGrid) hasBlankCells() (found bool) {
	for l := range g.filledLines() {
		if l.text[0] != '!' && !isTitle(l.text) {
			if !containsAny(l.text, ",;") || containsAny(l.text, deadSymbols) || len(bytes.Trim(l.text, ",;")) > 1 && !containsAny(bytes.Trim(l.text, ",;"), ",;") {
				return false
			}
			found = true
		}
	}
	return found
}

// scan reads the comments, and finds the rows and their common indent.
func (g *textGrid) scan() error {
	var indent []byte
	g.blankIsDead = g.hasBlankCells()
	for raw := range g.lines() {
		l := g.unquoted(raw)
		words := l.trimmed()
		switch {
		case len(words.text) == 0 || words.startsWith("```"):
		case words.text[0] == '!':
			if err := g.readComment(words); err != nil {
				return err
			}
		case g.end == 0 && words.startsWith("sep="):
		case g.end == 0 && isTitle(words.text):
			g.comment(" " + strings.TrimRight(string(words.text), ",;"))
		default:
			if g.end == 0 {
				g.start, indent = raw.offset, l.text[:words.offset-l.offset]
			}
			for !bytes.HasPrefix(l.text, indent) {
				indent = indent[:len(indent)-1]
			}
			g.end = raw.offset + len(raw.text)
		}
	}
	g.indent = len(indent)
	return g.err
}

func (g *textGrid) readComment(l line) error {
	g.commented = true
	switch key, value := directive(string(l.text[1:])); key {
	case "rule":
		rule, err := engine.ParseRule(value)
		if err == nil {
			_, err = engine.NewGrid(rule)
		}
		return settle(g, l, &g.rule, rule, err)
	case "board":
		topology, err := engine.ParseTopology(value)
		return settle(g, l, &g.topology, topology, err)
	}
	g.comment(string(l.text[1:]))
	return nil
}

// settle records a directive's value, unless it is faulty or contradicts an earlier one.
func settle[T comparable](g *textGrid, l line, known **T, value T, err error) error {
	if err == nil && *known != nil && **known != value {
		err = errors.New("this directive contradicts an earlier one; keep one of them")
	}
	if err != nil {
		return g.errorAt(l.offset, "%w", err)
	}
	*known = &value
	return nil
}

// rows yields each row as the file has it, less the indent.
func (g *textGrid) rows() iter.Seq[line] {
	return func(yield func(line) bool) {
		for l := range g.linesIn(g.start, g.end) {
			if l = g.unquoted(l); !l.trimmed().startsWith("!") && !yield(l.from(min(g.indent, len(l.text)))) {
				return
			}
		}
	}
}

func (g *textGrid) build(rows iter.Seq[[]byte], size image.Point, d dialect) error {
	rule, topology := d.rule, d.topology
	if g.rule != nil {
		rule = *g.rule
	}
	if g.topology != nil {
		topology = *g.topology
	}
	empty, err := engine.Grid{}.WithTopology(topology, image.Rectangle{Max: size})
	if err != nil {
		return g.errorAt(g.start, "%w", err)
	}
	var ascii [utf8.RuneSelf]engine.State
	for symbol := range ascii {
		ascii[symbol] = d.state(rune(symbol))
	}
	builder, y, read := g.builder(), 0, 0
	for row := range rows {
		if read += len(row) + 1; !g.proceed(min(read, len(g.text))) || builder.Err() != nil {
			break
		}
		for x := 0; len(row) > 0; x += 64 {
			strip := engine.Strip{At: image.Pt(x, y)}
			for i := 0; i < 64 && len(row) > 0; i++ {
				state, width := ascii[row[0]%utf8.RuneSelf], 1
				if row[0] >= utf8.RuneSelf {
					var symbol rune
					symbol, width = utf8.DecodeRune(row)
					state = d.state(symbol)
				}
				strip.Low |= uint64(state&1) << i
				strip.High |= uint64(state>>1) << i
				row = row[width:]
			}
			builder.Add(strip)
		}
		y++
	}
	grid, err := builder.Grid(rule)
	if err = errors.Join(err, g.err); err != nil {
		return err
	}
	if g.topology == nil && topology == engine.Bounded && !rule.IsWireWorld() && !grid.Bounds().In(empty.Area().Inset(1)) &&
		g.options.Topology == nil && g.options.Size == (image.Point{}) {
		g.advise(Remedy{BoardOption, "infinite", "removes the edge"}, "live cells touch the edge of this bounded board")
	}
	g.pattern.style, g.origin = g.style(d), &image.Point{}
	g.pattern.Board, err = grid.WithTopology(topology, empty.Area())
	return err
}
