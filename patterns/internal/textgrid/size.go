package textgrid

import (
	"bytes"
	"image"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"cellwire/patterns/internal/source"
	"cellwire/patterns/internal/symbols"
)

// sizeLines is the size above a grid, with any numbers beside it, such as how long to run.
type sizeLines struct {
	// text has a line break after each line. It is empty for a grid without a size.
	text string
	// roles holds one for each number of the text.
	roles []role
	// found is the size of the grid below.
	found image.Point
	// isRow is set for a circuit of @ ~ #, whose size is its row 0 and may have cells beside it.
	isRow bool
}

// role is what a number above a grid stands for.
type role int

const (
	isOther role = iota
	isWidth
	isHeight
	// isSide is for a square grid, which does not show which is which.
	isSide
)

const mostSizeLines = 3

var (
	wholeNumber = source.Regexp(`[0-9]+`)
	markedSize  = source.Regexp(`^\d+ +\d+`)
)

// takeSize leaves the grid's size out of its rows.
func (f *gridFile) takeSize() {
	if f.takeSizeOfMarks() {
		return
	}
	lines := f.numberLines()
	for count := len(lines); count > 0; count-- {
		below := f.below(lines[count-1].End())
		size := sizeLines{found: below.measure()}
		for _, l := range lines[:count] {
			size.text += string(l.Text) + "\n"
		}
		size.assignRoles()
		if below.start < below.end && below.isHeadedBy(size) {
			*f = below
			f.size = size
			f.noteWrongSize()
			return
		}
	}
}

// takeSizeOfMarks is true if the rows are of @ ~ # on spaces, but for a few, and start with a size.
func (f *gridFile) takeSizeOfMarks() bool {
	const longestSize = 40
	opening := markedSize().Find(source.Head(f.Text[f.start+f.indent:f.end], longestSize))
	if opening == nil || !f.uses(symbols.Marks) {
		return false
	}
	marks, others := 0, -len(bytes.ReplaceAll(opening, []byte(" "), nil))
	for l := range f.rows() {
		others += len(l.Text) - bytes.Count(l.Text, []byte(" "))
		for _, mark := range []byte(symbols.Marks) {
			marks += bytes.Count(l.Text, []byte{mark})
		}
	}
	others -= marks
	if 4*others > marks {
		return false
	}
	f.size = sizeLines{text: string(opening) + "\n", roles: []role{isWidth, isHeight}, isRow: true}
	return true
}

// numberLines gives those at the start of the rows that could be a size.
func (f *gridFile) numberLines() (lines []source.Line) {
	for l := range f.rows() {
		l = l.Trimmed()
		if len(lines) == mostSizeLines || !symbols.MayBeSize(l.Text) {
			break
		}
		lines = append(lines, l)
	}
	return lines
}

// below is the same file, with its rows starting at the first line after an offset that is not blank.
func (f *gridFile) below(offset int) gridFile {
	below := *f
	below.start = f.end
	for l := range f.LinesIn(f.EndOfLine(offset), f.end) {
		if words := l.Trimmed(); len(words.Text) > 0 && !words.StartsWith("!") {
			below.start = l.Offset
			break
		}
	}
	below.findIndent()
	below.separator = below.findSeparator()
	return below
}

// measure gives the size of the rows in cells.
func (f *gridFile) measure() (size image.Point) {
	for l := range f.rows() {
		size = image.Pt(max(size.X, f.width(l)), size.Y+1)
	}
	return size
}

func (f *gridFile) width(row source.Line) (cells int) {
	if f.separator == "" {
		return utf8.RuneCount(row.Text)
	}
	for range symbols.Fields(row, f.separator) {
		cells++
	}
	return cells
}

func (s *sizeLines) numbers() (numbers []int) {
	for _, digits := range wholeNumber().FindAllString(s.text, -1) {
		number, _ := strconv.Atoi(digits) // MayBeSize allows only a few digits.
		numbers = append(numbers, number)
	}
	return numbers
}

func (s *sizeLines) assignRoles() {
	for _, number := range s.numbers() {
		next := isOther
		switch isSquare := s.found.X == s.found.Y; {
		case isSquare && number == s.found.X && len(s.roles) < 2:
			next = isSide
		case isSquare:
		case number == s.found.X && !slices.Contains(s.roles, isWidth):
			next = isWidth
		case number == s.found.Y && !slices.Contains(s.roles, isHeight):
			next = isHeight
		}
		s.roles = append(s.roles, next)
	}
}

// matches reports whether the numbers give both sides of the grid, or are one that gives a side.
func (s *sizeLines) matches() bool {
	sides := len(slices.DeleteFunc(slices.Clone(s.roles), func(r role) bool { return r == isOther }))
	return sides >= min(2, len(s.roles)) || s.roles[0] == isSide
}

// isHeadedBy tells a size from a first row, which in a grid of digits may look the same.
func (f *gridFile) isHeadedBy(size sizeLines) bool {
	for text := range strings.Lines(size.text) {
		line := source.Line{Text: []byte(strings.TrimSuffix(text, "\n"))}
		isAsWide := f.width(line) == size.found.X
		fits := size.matches() && size.found.Y > 1 && !isAsWide && f.uses("0")
		if !fits && f.mayBeRow(line, isAsWide) {
			return false
		}
	}
	return true
}

// mayBeRow reports whether a line of numbers is written as the rows below it are.
func (f *gridFile) mayBeRow(line source.Line, isAsWide bool) bool {
	if !f.uses("0123456789") {
		return false
	}
	if f.separator != "" {
		for field := range symbols.Fields(line, f.separator) {
			if _, isCell := symbols.OfField(field.Text); !isCell {
				return false
			}
		}
		return isAsWide || source.Only(line.Text, "01"+f.separator)
	}
	// Spaces are cells only in a grid that has no 0.
	if !source.Only(line.Text, "0123456789 ") || bytes.Contains(line.Text, []byte(" ")) && f.uses("0") {
		return false
	}
	if isAsWide || source.Only(line.Text, "01 ") {
		return true
	}
	return !bytes.ContainsFunc(line.Text, func(r rune) bool { return r != ' ' && !f.uses(string(r)) })
}

// noteWrongSize lets a grid on spaces be smaller than its size, since editors trim those.
func (f *gridFile) noteWrongSize() {
	size, found := f.size, f.size.found
	isTrimmed := f.separator == "" && f.uses(" ") && slices.Max(size.numbers()) >= max(found.X, found.Y)
	if !size.matches() && !isTrimmed {
		f.Notice("%q above the grid is no row, nor its size, which is %d×%d",
			strings.Join(strings.Fields(size.text), " "), found.X, found.Y)
	}
}

// rewritten gives the lines for a grid of some size. It is false if they cannot state that.
func (s *sizeLines) rewritten(size image.Point) (text string, ok bool) {
	switch {
	case s.isRow:
		size.Y++
	case s.text == "" || size == s.found:
		return s.text, true
	case !s.matches():
		return s.text, size.X <= s.found.X && size.Y <= s.found.Y
	case slices.Contains(s.roles, isSide) && size.X != size.Y:
		return "", false
	}
	numbers, i := s.numbers(), -1
	return wholeNumber().ReplaceAllStringFunc(s.text, func(string) string {
		i++
		number := [...]int{isOther: numbers[i], isWidth: size.X, isHeight: size.Y, isSide: size.X}[s.roles[i]]
		if s.isRow { // Such a size is the room that the circuit has, and need not be filled.
			number = max(number, numbers[i])
		}
		return strconv.Itoa(number)
	}), true
}
