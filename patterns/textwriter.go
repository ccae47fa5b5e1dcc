package patterns

import (
	"bytes"
	"context"
	"errors"
	"image"

	"cellwire/engine"
)

const maxGridCells = 100_000_000

// gridStyle is the look of a text grid. A file that is saved over keeps its own.
type gridStyle struct {
	symbols                           [4]string
	separator, lineEnd, byteOrderMark string
	unterminated                      bool
	// topology is what the symbols imply without a directive.
	topology  engine.Topology
	wireWorld bool
}

func (g *textGrid) style(d dialect) *gridStyle {
	style := &gridStyle{
		separator: g.separator, lineEnd: g.lineEnd, byteOrderMark: g.byteOrderMark,
		unterminated: g.end == len(g.text), topology: d.topology, wireWorld: d.rule.IsWireWorld(),
	}
	for state, symbols := range d.symbols {
		style.symbols[state] = string([]rune(symbols + ".o.."[state:])[0])
	}
	if g.separator == "[" {
		style.separator = " "
	}
	return style
}

func plainStyle(grid engine.Grid) gridStyle {
	style := gridStyle{symbols: [4]string{".", "o"}, lineEnd: "\n", topology: engine.Bounded}
	if style.wireWorld = grid.Rule().IsWireWorld(); style.wireWorld {
		style.symbols = [4]string{".", "h", "t", "*"}
	}
	return style
}

func textHolds(p Pattern) error {
	area := box(p.Board.(engine.Grid))
	if float64(area.Dx())*float64(area.Dy()) > maxGridCells {
		return errors.New("the pattern is past the limit of 100 million cells for text, which RLE and macrocell do not have")
	}
	return nil
}

func cellsHolds(p Pattern) error {
	if p.Board.Rule().IsWireWorld() {
		return errors.New("a .cells file cannot hold WireWorld")
	}
	return textHolds(p)
}

func writeText(out *output, p Pattern) { plainStyle(p.Board.(engine.Grid)).write(out, p, false) }

func writeCells(out *output, p Pattern) {
	style := gridStyle{symbols: [4]string{".", "O"}, lineEnd: "\n", topology: engine.Infinite}
	// Without its extension, only a comment and a capital O mark the format.
	style.write(out, p, len(p.Comments) == 0 || p.Board.(engine.Grid).IsEmpty())
}

func (style gridStyle) write(out *output, p Pattern, stateBoard bool) {
	grid := p.Board.(engine.Grid)
	lines := gridComments(p)
	if rule := grid.Rule(); rule != engine.Life && (rule != engine.WireWorld || grid.IsEmpty()) {
		lines = append(lines, "! rule: "+rule.String())
	}
	if stateBoard || grid.Topology() != style.topology {
		lines = append(lines, "! board: "+grid.Topology().String())
	}
	out.put([]byte(style.byteOrderMark))
	for _, line := range lines {
		out.put([]byte(line + style.lineEnd))
	}
	area := box(grid)
	if area.Empty() {
		area = image.Rect(0, 0, 1, 1)
	}
	style.writeRows(out, grid, area)
}

func (style gridStyle) writeRows(out *output, grid engine.Grid, area image.Rectangle) {
	width := area.Dx()
	band := make([]engine.State, width*min(area.Dy(), max(1, 1<<20/width), 64))
	var row []byte
	for top := area.Min.Y; top < area.Max.Y && !out.failed(); top += len(band) / width {
		height := min(len(band)/width, area.Max.Y-top)
		grid.Raster(band, image.Rect(0, 0, width, height), image.Pt(area.Min.X, top), 0)
		for y := range height {
			row = row[:0]
			for _, state := range band[y*width:][:width] {
				row = append(append(row, style.symbols[state]...), style.separator...)
			}
			row = bytes.TrimRight(row[:len(row)-len(style.separator)], " ")
			if !style.unterminated || top+y < area.Max.Y-1 {
				row = append(row, style.lineEnd...)
			}
			out.put(row)
		}
	}
}

// inOwnStyle gives the pattern as the text grid that it was read from would
// spell it, or nil where that would not read back as the same board.
func (p Pattern) inOwnStyle(ctx context.Context, path string, f Format) []byte {
	grid, isGrid := p.Board.(engine.Grid)
	if !isGrid || p.style == nil || f != p.Format || p.style.wireWorld != grid.Rule().IsWireWorld() {
		return nil
	}
	var styled bytes.Buffer
	if err := writeWith(ctx, &styled, func(out *output) { p.style.write(out, p, false) }); err != nil {
		return nil
	}
	again, err := Read(ctx, path, bytes.NewReader(styled.Bytes()), Options{})
	back, isGrid := again.Board.(engine.Grid)
	if err != nil || !isGrid || back.Rule() != grid.Rule() || back.Topology() != grid.Topology() || box(back).Size() != box(grid).Size() {
		return nil
	}
	if moved, err := back.Translate(box(grid).Min.Sub(box(back).Min)); err != nil || !moved.SameCells(grid) {
		return nil
	}
	return styled.Bytes()
}
