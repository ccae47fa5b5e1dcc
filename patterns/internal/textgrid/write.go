package textgrid

import (
	"bytes"
	"cmp"
	"image"
	"unicode/utf8"

	"cellwire/engine"
	"cellwire/patterns/internal/codec"
	"cellwire/patterns/internal/source"
)

// style is the look of a text grid. A file that is saved over keeps its own.
type style struct {
	// symbols holds one for each state.
	symbols                           alphabet
	separator, lineEnd, byteOrderMark string
	// unterminated is set if the last row has no line end.
	unterminated bool
	// rule and topology are what the symbols imply without a directive.
	rule     engine.Rule
	topology engine.Topology
	// statesBoard asks for the directive even where the symbols imply the board.
	statesBoard bool
}

var lifeDialect = dialect{alphabet: alphabet{".", "o"}, rule: engine.Life, topology: engine.Bounded}

// plainStyle writes each state's usual symbol. A dialect found in a file may lack one for dead or for alive.
func plainStyle(d dialect) style {
	s := style{lineEnd: "\n", rule: d.rule, topology: d.topology}
	for state := range d.rule.States() {
		spellings := cmp.Or(d.alphabet[state], lifeDialect.alphabet[state])
		usual, _ := utf8.DecodeRuneInString(spellings)
		s.symbols[state] = string(usual)
	}
	return s
}

func (f *gridFile) style(d dialect) style {
	s := plainStyle(d)
	s.separator = f.separator
	s.lineEnd = f.LineEnd
	s.byteOrderMark = f.ByteOrderMark
	s.unterminated = f.end == len(f.Text)
	return s
}

func writeText(out *codec.Output, content codec.Content) error {
	d := lifeDialect
	if content.Board.Rule().SharesStates(starDialect.rule) {
		d = starDialect
	}
	return plainStyle(d).Write(out, content)
}

func writeCells(out *codec.Output, content codec.Content) error {
	s := plainStyle(cellsDialect)
	// Without its ending, only a comment and a capital O mark the format.
	remarks := len(content.Comments) - content.Signals
	s.statesBoard = remarks == 0 || content.Grid().IsEmpty()
	return s.Write(out, content)
}

// Holds reports whether the style has symbols for a board.
func (s style) Holds(board engine.Board) bool {
	grid, isGrid := board.(engine.Grid)
	return isGrid && checkWorld(grid) == nil && s.rule.SharesStates(board.Rule())
}

// Write writes a grid.
func (s style) Write(out *codec.Output, content codec.Content) error {
	grid := content.Grid()
	out.Put([]byte(s.byteOrderMark))
	for _, comment := range content.Comments {
		out.Printf("!%s%s", asRemark(comment), s.lineEnd)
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
	return s.writeRows(out, grid, area)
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
