package source

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"cellwire/engine"
)

// ParseCoordinate reads a coordinate or a generation, which may have commas between its thousands.
func ParseCoordinate(text string) (int, error) {
	if n, err := strconv.Atoi(text); err == nil && -engine.Limit <= n && n <= engine.Limit {
		return n, nil
	}
	const enoughDigits = 100 // They show that a number is out of range, and keep a huge one cheap.
	digits := strings.ReplaceAll(text[:min(len(text), enoughDigits)], ",", "")
	n, ok := new(big.Int).SetString(digits, 10)
	if !ok {
		return 0, fmt.Errorf("%.40q is not a whole number", text)
	}
	if n.CmpAbs(big.NewInt(engine.Limit)) > 0 {
		return 0, fmt.Errorf("%.40s is %w", text, engine.ErrRange)
	}
	return int(n.Int64()), nil
}

// ParsePoint reads two coordinates.
func ParsePoint(x, y string) (p image.Point, err error) {
	p.X, err = ParseCoordinate(x)
	if err != nil {
		return p, err
	}
	p.Y, err = ParseCoordinate(y)
	return p, err
}

// ErrTooLarge marks a size that is well written, but past a limit.
var ErrTooLarge = errors.New("past the limit")

// ParseSize reads a finite board's size, written as 80x40.
func ParseSize(text string) (image.Point, error) {
	plain := strings.NewReplacer("×", "x", "X", "x", " ", "").Replace(text)
	width, height, _ := strings.Cut(plain, "x")
	size := image.Pt(side(width), side(height))
	switch {
	case max(size.X, size.Y) > engine.MaxSide:
		return image.Point{}, fmt.Errorf("the size %.40s is %w of 65,536 cells a side", text, ErrTooLarge)
	case min(size.X, size.Y) < 1:
		return image.Point{}, fmt.Errorf("%.40q is not a size; write it as 80x40", text)
	}
	return size, nil
}

// side is 0 for what is no number, and the largest int for a larger one.
func side(text string) int {
	n, _ := strconv.Atoi(text)
	return n
}

// ParseDecimal reads a number that has a decimal point, a decimal comma or neither.
func ParseDecimal(field []byte) (number float64, ok bool) {
	number, err := strconv.ParseFloat(strings.Replace(string(field), ",", ".", 1), 64)
	// ParseFloat takes words such as NaN too.
	return number, err == nil && bytes.ContainsAny(field, "0123456789")
}

// IsNumber reports whether ParseDecimal reads a field.
func IsNumber(field []byte) bool {
	_, ok := ParseDecimal(field)
	return ok
}

// IsDigit is for ASCII only.
func IsDigit(b byte) bool { return '0' <= b && b <= '9' }

// IsInteger reports whether a field is digits, perhaps after a minus sign.
func IsInteger(field []byte) bool {
	digits := bytes.TrimPrefix(field, []byte("-"))
	return len(digits) > 0 && !slices.ContainsFunc(digits, func(b byte) bool { return !IsDigit(b) })
}

var spreadsheetError = Regexp(`^#(N/A|(REF|VALUE|DIV/0|NUM|NULL)!|NAME\?)([,;\t]|$)`)

// StartsWithSpreadsheetError tells a row whose first value failed from a comment.
func StartsWithSpreadsheetError(text []byte) bool {
	return len(text) > 0 && text[0] == '#' && spreadsheetError().Match(text)
}
