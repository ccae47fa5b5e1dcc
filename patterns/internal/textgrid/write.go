package textgrid

import (
	"bytes"
	"cmp"
	"errors"
	"image"
	"slices"
	"strings"

	"cellwire/engine"
	"cellwire/patterns/internal/codec"
	"cellwire/patterns/internal/legend"
	"cellwire/patterns/internal/source"
)

// style is the look of a text grid. A file that is saved over keeps its own.
type style struct {
	// symbols holds one for each state.
	symbols                           []string
	size                              sizeLines
	separator, lineEnd, byteOrderMark string
	// unterminated is set if the last row has no line end.
	unterminated bool
	// rule and topology are what the symbols imply without a directive.
	rule     engine.Rule
	topology engine.Topology
	// wireOnly is set for a circuit that has no electron.
	wireOnly bool
	// titles and footers hold the comments that go without a mark. isBare is set if none had one.
	titles, footers []string
	isBare          bool
	// statesBoard asks for the directive even where the symbols imply the board.
	statesBoard bool
}

var (
	lifeStyle    = style{symbols: []string{".", "o"}, lineEnd: "\n", rule: engine.Life, topology: engine.Bounded}
	cellsStyle   = style{symbols: []string{".", "O"}, lineEnd: "\n", rule: engine.Life, topology: engine.Infinite}
	circuitStyle = style{
		symbols:  []string{engine.Empty: ".", engine.Head: "h", engine.Tail: "t", engine.Wire: "*"},
		lineEnd:  "\n",
		rule:     engine.WireWorld,
		topology: engine.Bounded,
	}
)

func plainStyle(rule engine.Rule) style {
	if rule.SharesStates(engine.WireWorld) {
		return circuitStyle
	}
	return lifeStyle
}

// style borrows our own symbol for a state that the file has none for.
func (f *gridFile) style(key legend.Key) style {
	s := style{
		symbols:       key.Spellings(),
		size:          f.size,
		separator:     f.separator,
		lineEnd:       f.LineEnd,
		byteOrderMark: f.ByteOrderMark,
		unterminated:  f.end == len(f.Text),
		titles:        f.titles,
		footers:       f.footers,
		isBare:        !f.commented,
	}
	s.rule, s.topology = key.Implies()
	s.wireOnly = !slices.ContainsFunc(key.Uses(), func(use legend.Use) bool {
		return use.State == engine.Head || use.State == engine.Tail
	})
	for state, ours := range plainStyle(s.rule).symbols {
		s.symbols[state] = cmp.Or(s.symbols[state], ours)
	}
	if f.blankIsDead && f.separator != "" {
		s.symbols[engine.Empty] = ""
	}
	return s
}

func writeText(out *codec.Output, content codec.Content) error {
	return plainStyle(content.Board.Rule()).Write(out, content)
}

func writeCells(out *codec.Output, content codec.Content) error {
	s := cellsStyle
	// Without its ending, only a comment and a capital O mark the format.
	remarks := len(content.Comments) - content.Signals
	s.statesBoard = remarks == 0 || content.Grid().IsEmpty()
	return s.Write(out, content)
}

// Keeps reports whether the program that a file came from could still read it as written. That is nil
// where the style cannot write the board.
func (s style) Keeps(written []byte) bool {
	if written == nil {
		isOurs := slices.Equal(s.symbols, plainStyle(s.rule).symbols) || slices.Equal(s.symbols, cellsStyle.symbols)
		return isOurs && s.size.text == "" && s.separator == ""
	}
	gainsMarks := s.isBare && bytes.ContainsRune(written, '!') && !slices.Contains(s.symbols, "!")
	return s.size.text == "" || !gainsMarks
}

// under is the style for a rule. What was taken for wire may turn out to be Life.
func (s style) under(rule engine.Rule) style {
	if rule.SharesStates(engine.Life) && s.rule == engine.WireWorld && s.wireOnly {
		s.symbols = []string{s.symbols[engine.Empty], s.symbols[engine.Wire]}
	}
	return s
}

// Holds reports whether the style has symbols for a board.
func (s style) Holds(board engine.Board) bool {
	grid, isGrid := board.(engine.Grid)
	return isGrid && checkWorld(grid) == nil && len(s.under(grid.Rule()).symbols) == grid.Rule().States()
}

// Write writes a grid.
func (s style) Write(out *codec.Output, content codec.Content) error {
	grid := content.Grid()
	s = s.under(grid.Rule())
	out.Put([]byte(s.byteOrderMark))
	var footer string
	for _, comment := range content.Comments {
		switch {
		case slices.Contains(s.titles, comment):
			out.Printf("%s%s", comment[1:], s.lineEnd)
		case slices.Contains(s.footers, comment):
			footer += comment[1:] + s.lineEnd
		default:
			out.Printf("!%s%s", asRemark(comment), s.lineEnd)
		}
	}
	// Without a cell, nothing shows that the rule is not Life.
	if rule := grid.Rule(); rule != s.rule || rule != engine.Life && grid.IsEmpty() {
		out.Printf("! %s: %v%s", ruleKey, rule, s.lineEnd)
	}
	if s.statesBoard || grid.Topology() != s.topology {
		out.Printf("! %s: %v%s", boardKey, grid.Topology(), s.lineEnd)
	}
	area := codec.Box(grid)
	if area.Empty() {
		area = image.Rect(0, 0, 1, 1)
	}
	size, fits := s.size.rewritten(area.Size())
	if !fits {
		return errors.New("the file's size line cannot state the size of the board")
	}
	out.Put([]byte(strings.ReplaceAll(size, "\n", s.lineEnd)))
	if err := s.writeRows(out, grid, area); err != nil {
		return err
	}
	out.Put([]byte(footer))
	return nil
}

// asRemark keeps a comment from another format from turning into a directive.
func asRemark(comment string) string {
	comment = source.Printable(comment)
	if key := source.DirectiveKey(comment); key == ruleKey || key == boardKey {
		return "!" + comment
	}
	return comment
}

func (s style) writeRows(out *codec.Output, grid engine.Grid, area image.Rectangle) error {
	w := rowWriter{style: s, out: out, window: codec.NewWindow(grid, area)}
	for y := area.Min.Y; y < area.Max.Y && out.Err() == nil; y++ {
		out.Reached(codec.PartAbove(area, y))
		w.writeRow(image.Pt(area.Min.X, y), area.Dx())
		if last := y == area.Max.Y-1; !last || !s.unterminated {
			_, _ = out.WriteString(s.lineEnd) // The output keeps the error.
		}
	}
	return out.Err()
}

type rowWriter struct {
	style
	out    *codec.Output
	window *codec.Window
	text   []byte
}

// writeRow writes a row piece by piece, less the spaces at its end.
func (w *rowWriter) writeRow(at image.Point, width int) {
	heldSpaces := 0
	for width > 0 {
		states := w.window.From(at)
		at.X += len(states)
		width -= len(states)
		text := w.spell(states)
		if width == 0 {
			text = text[:len(text)-len(w.separator)]
		}
		filled := bytes.TrimRight(text, " ")
		if len(filled) > 0 {
			for ; heldSpaces > 0; heldSpaces-- {
				_ = w.out.WriteByte(' ') // The output keeps the error.
			}
			w.out.Put(filled)
		}
		heldSpaces += len(text) - len(filled)
	}
}

// spell is valid until the next call.
func (w *rowWriter) spell(states []engine.State) []byte {
	text := w.text[:0]
	for _, state := range states {
		text = append(text, w.symbols[state]...)
		text = append(text, w.separator...)
	}
	w.text = text
	return text
}
