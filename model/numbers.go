package model

import (
	"strconv"
	"strings"
)

// grouped writes an integer with commas.
func grouped[N ~int | ~int64](n N) string { return withCommas(strconv.FormatInt(int64(n), 10)) }

func withCommas(digits string) string {
	for i := len(digits) - 3; i > 0 && digits[i-1] != '-'; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	return digits
}

// rounded writes a large figure in three digits, as 1.23e45.
func rounded(digits string) string {
	if len(digits) <= 7 {
		return withCommas(digits)
	}
	value, _ := strconv.ParseFloat(digits, 64)
	return strings.NewReplacer("e+0", "e", "e+", "e").Replace(strconv.FormatFloat(value, 'e', 2, 64))
}

// counted writes a number of things.
func counted(n int, thing string) string {
	if n == 1 {
		return "1 " + thing
	}
	return grouped(n) + " " + thing + "s"
}
