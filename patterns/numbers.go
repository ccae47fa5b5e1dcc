package patterns

import (
	"fmt"
	"image"
	"math/big"
	"strconv"
	"strings"

	"cellwire/engine"
	"cellwire/patterns/internal/source"
)

var (
	groupedDigits = source.Regexp(`^(\d+|\d{1,3}([,_ ]\d{3})+)$`)
	powerOfTen    = source.Regexp(`^\d+(\.\d+)?e\+?\d{1,3}$`)
	power         = source.Regexp(`^(\d{1,19})\^(\d{1,3})$`)
)

// ParseCount reads a number of generations, written as 1000, 1,000, 1e9 or 2^40.
func ParseCount(text string) (int64, error) {
	text = strings.ToLower(strings.TrimSpace(text))
	n := wholeNumber(text)
	if n == nil {
		return 0, fmt.Errorf("%.40q is not a whole number from 0 up; write it as 1000, 1,000, 1e9 or 2^40", text)
	}
	if n.Cmp(big.NewInt(engine.Limit)) > 0 {
		return 0, fmt.Errorf("%.40s is %w", text, engine.ErrRange)
	}
	return n.Int64(), nil
}

// wholeNumber is nil for a text that spells none.
func wholeNumber(text string) *big.Int {
	if parts := power().FindStringSubmatch(text); parts != nil {
		base, _ := new(big.Int).SetString(parts[1], 10)
		exponent, _ := new(big.Int).SetString(parts[2], 10)
		return base.Exp(base, exponent, nil)
	}
	if !groupedDigits().MatchString(text) && !powerOfTen().MatchString(text) {
		return nil
	}
	ungrouped := strings.NewReplacer(",", "", "_", "", " ", "").Replace(text)
	n, ok := new(big.Rat).SetString(ungrouped)
	if !ok || !n.IsInt() {
		return nil
	}
	return n.Num()
}

var memorySize = source.Regexp(`^(\d+(?:\.\d+)?) ?([kmgt]?)(?:i?b)?$`)

// ParseMemory reads a number of bytes, written as 512M or 2G. The units are powers of 1,024.
func ParseMemory(text string) (int64, error) {
	const least, most = 1 << 20, 1 << 50
	units := map[string]float64{"": 1, "k": 1 << 10, "m": 1 << 20, "g": 1 << 30, "t": 1 << 40}
	parts := memorySize().FindStringSubmatch(strings.ToLower(strings.TrimSpace(text)))
	if parts == nil {
		return 0, fmt.Errorf("%.40q is not an amount of memory; write it as 512M or 2G", text)
	}
	number, _ := strconv.ParseFloat(parts[1], 64) // It has matched.
	bytes := min(number*units[parts[2]], most)
	if bytes < least {
		return 0, fmt.Errorf("%.40s is below the least limit of 1M; give a unit, as in 512M or 2G", text)
	}
	return int64(bytes), nil
}

// ErrTooLarge marks a size that is well written, but past a limit.
var ErrTooLarge = source.ErrTooLarge

// ParseSize reads a finite board's size, written as 80x40.
func ParseSize(text string) (image.Point, error) { return source.ParseSize(text) }
