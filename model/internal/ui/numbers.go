package ui

import (
	"strconv"
	"strings"
)

// Grouped writes an integer with commas.
func Grouped[N ~int | ~int64](n N) string { return WithCommas(strconv.FormatInt(int64(n), 10)) }

// WithCommas parts digits into threes.
func WithCommas(digits string) string {
	for i := len(digits) - 3; i > 0 && digits[i-1] != '-'; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	return digits
}

// Rounded writes a large figure in three digits, as 1.23e45.
func Rounded(digits string) string {
	const longestExact = 7
	if len(digits) <= longestExact {
		return WithCommas(digits)
	}
	value, _ := strconv.ParseFloat(digits, 64) // They are digits.
	return strings.NewReplacer("e+0", "e", "e+", "e").Replace(strconv.FormatFloat(value, 'e', 2, 64))
}

// Whole writes a measure as Rounded does, without its fraction.
func Whole(value float64) string { return Rounded(strconv.FormatFloat(value, 'f', 0, 64)) }

// Counted writes a number of things.
func Counted(n int, thing string) string {
	if n == 1 {
		return "1 " + thing
	}
	return Grouped(n) + " " + thing + "s"
}
