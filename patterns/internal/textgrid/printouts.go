package textgrid

import (
	"bytes"
	"cmp"
	"iter"
	"unicode/utf8"
)

// leastRows is enough to tell a habit from chance.
const leastRows = 3

// noticePrintout names the habits of printed output that make a valid grid, but of other cells than were meant.
func (f *gridFile) noticePrintout(rows iter.Seq[[]byte]) {
	if isDoubled(rows) {
		f.Notice("each symbol stands twice, and is read as two cells; " +
			"if a pair is one cell, remove every second column")
	}
	if count := framesIn(rows); count > 1 {
		f.Notice("blank lines part the grid into %d of one size, which are read as one board; "+
			"if they are generations, keep only one", count)
	}
}

// isDoubled is false for blocks and beacons, whose rows stand twice too.
func isDoubled(rows iter.Seq[[]byte]) bool {
	var above []byte
	filled, alike, hasLoneRow := 0, 0, false
	for row := range rows {
		if !isInPairs(row) {
			return false
		}
		if !bytes.Equal(row, above) {
			hasLoneRow = hasLoneRow || alike == 1 && isMixed(above)
			alike = 0
		}
		if len(row) > 0 {
			filled++
		}
		above, alike = row, alike+1
	}
	return filled >= leastRows && (hasLoneRow || alike == 1 && isMixed(above))
}

func isInPairs(row []byte) bool {
	for len(row) > 0 {
		_, size := utf8.DecodeRune(row)
		if !bytes.HasPrefix(row[size:], row[:size]) {
			return false
		}
		row = row[2*size:]
	}
	return true
}

func isMixed(row []byte) bool {
	_, size := utf8.DecodeRune(row)
	return len(bytes.TrimLeft(row, string(row[:size]))) > 0
}

// framesIn counts the rectangles between blank rows. It is 0 unless all are of one size.
func framesIn(rows iter.Seq[[]byte]) (count int) {
	width, height, soFar := 0, 0, 0
	for row := range rows {
		if len(row) == 0 {
			if soFar > 0 && soFar < height {
				return 0
			}
			height, soFar = cmp.Or(height, soFar), 0
			continue
		}
		if soFar == 0 {
			count++
		}
		soFar++
		width = cmp.Or(width, utf8.RuneCount(row))
		if utf8.RuneCount(row) != width || height > 0 && soFar > height {
			return 0
		}
	}
	if height < leastRows || soFar != height {
		return 0
	}
	return count
}
