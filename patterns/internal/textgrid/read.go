package textgrid

import (
	"image"

	"cellwire/patterns/internal/codec"
	"cellwire/patterns/internal/legend"
)

func read(f *gridFile) (codec.Reading, error) {
	if err := f.scan(); err != nil {
		return codec.Reading{}, err
	}
	// A board may be empty, if something else shows that the file is one.
	declared := f.rule != nil || f.topology != nil || f.asCells && f.commented
	if f.start == f.end && !declared {
		return codec.Reading{}, f.ErrorAt(f.FirstLine().Offset, "not a pattern: there is text, but no row of cells")
	}
	f.takeSize()
	sheet, err := f.sheet()
	if err != nil {
		return codec.Reading{}, err
	}
	key, err := sheet.Decide()
	if err != nil {
		return codec.Reading{}, err
	}
	grid, err := key.Board()
	if err == nil && !declared && !f.asCells && grid.Rule().States() == 2 {
		f.noticePrintout(sheet.Rows)
	}
	reading := codec.Reading{Board: grid, Origin: &image.Point{}, Style: f.style(key), Symbols: key.Uses()}
	if !key.IsPlaintext() {
		reading.Format = textName
	}
	return reading, err
}

func (f *gridFile) sheet() (*legend.Sheet, error) {
	rows, err := f.cellRows()
	sheet := &legend.Sheet{
		Source:   f.Source,
		Rows:     rows,
		Rule:     f.rule,
		Topology: f.topology,
		Find:     f.firstUse,
		Sized:    f.size.isRow,
	}
	switch {
	case f.asCells:
		sheet.Kind = legend.Plaintext
	case f.separator != "":
		sheet.Kind = legend.Table
	}
	return sheet, err
}
