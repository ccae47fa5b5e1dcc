package patterns

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"io"
	"math"
	"math/big"
	"strconv"
	"strings"

	"cellwire/engine"
)

// Options change how a pattern is opened. The zero value changes nothing.
type Options struct {
	// Rule replaces the pattern's own, converting its cells between the families.
	Rule *engine.Rule
	// Topology and Size replace its board. A Size alone means a bounded one.
	Topology *engine.Topology
	Size     image.Point
	// From replaces detection.
	From Format
	// Density, if set, fills a graph or an unnamed pattern's Size at random from Seed.
	Density *float64
	Seed    uint64
	// Memory is the limit in bytes; zero means engine.DefaultMemory.
	Memory int64
	// Stdin is what the name "-" reads.
	Stdin io.Reader
	// Progress hears now and then what part of the input has been read, from 0 to 1.
	Progress func(float64)
}

func (o Options) memory() int64 { return cmp.Or(o.Memory, engine.DefaultMemory()) }

// defaultSize is that of a finite board that nothing else gives one.
var defaultSize = image.Pt(36, 18)

func (o Options) apply(p Pattern) (Pattern, error) {
	var err error
	if o.Rule != nil {
		if p.Board, err = engine.WithRule(p.Board, *o.Rule); err != nil {
			return p, err
		}
	}
	if o.Topology != nil || o.Size != (image.Point{}) {
		if !p.isGrid() {
			return p, errors.New("a board and a size are for grids, and this is a graph")
		}
		return o.replaceBoard(p, p.Board.(engine.Grid))
	}
	return p, nil
}

// replaceBoard keeps the cells where they are on a finite board, if they fit there, and else centres them.
func (o Options) replaceBoard(p Pattern, grid engine.Grid) (Pattern, error) {
	topology, size, bounds := engine.Bounded, o.Size, grid.Bounds()
	if o.Topology != nil {
		topology = *o.Topology
	}
	if size == (image.Point{}) {
		if size = box(grid).Size(); size == (image.Point{}) {
			size = defaultSize
		}
		if grid.Topology() == engine.Infinite && topology != engine.Infinite {
			p.addNotice(Notice{fmt.Sprintf("the board is %d×%d", size.X, size.Y), Remedy{SizeOption, "WxH", "gives it another size"}})
		}
	}
	area := image.Rectangle{Max: size}
	var err error
	if topology != engine.Infinite && (grid.Topology() == engine.Infinite || !bounds.In(area)) {
		if bounds.Dx() > size.X || bounds.Dy() > size.Y {
			return p, Remedy{SizeOption, "WxH", "gives it a larger one"}.mends(fmt.Errorf("the pattern is %d×%d and does not fit on a board of %d×%d", bounds.Dx(), bounds.Dy(), size.X, size.Y))
		}
		by := size.Div(2).Sub(bounds.Size().Div(2)).Sub(bounds.Min)
		if grid, err = grid.Translate(by); err != nil {
			return p, err
		}
		for i := range p.Signals {
			p.Signals[i].At = p.Signals[i].At.Add(by)
		}
	}
	p.Board, err = grid.WithTopology(topology, area)
	return p, err
}

var (
	groupedDigits = lazyRegexp(`^(\d+|\d{1,3}([,_ ]\d{3})+)$`)
	powerOfTen    = lazyRegexp(`^\d+(\.\d+)?e\+?\d{1,3}$`)
	power         = lazyRegexp(`^(\d{1,19})\^(\d{1,3})$`)
)

// ParseCount reads a number of generations, written as 1000, 1,000, 1e9 or 2^40.
func ParseCount(text string) (int64, error) {
	text = strings.ToLower(strings.TrimSpace(text))
	n := new(big.Rat)
	if parts := power().FindStringSubmatch(text); parts != nil {
		base, _ := new(big.Int).SetString(parts[1], 10)
		exponent, _ := new(big.Int).SetString(parts[2], 10)
		n.SetInt(base.Exp(base, exponent, nil))
	} else if groupedDigits().MatchString(text) || powerOfTen().MatchString(text) {
		n.SetString(strings.NewReplacer(",", "", "_", "", " ", "").Replace(text))
	} else {
		n = nil
	}
	if n == nil || !n.IsInt() {
		return 0, fmt.Errorf("%.40q is not a whole number from 0 up; write it as 1000, 1,000, 1e9 or 2^40", text)
	}
	if n.Num().Cmp(big.NewInt(engine.Limit)) > 0 {
		return 0, fmt.Errorf("%.40s is %w", text, engine.ErrRange)
	}
	return n.Num().Int64(), nil
}

var memorySize = lazyRegexp(`^(\d+(?:\.\d+)?) ?([kmgt]?)(?:i?b)?$`)

// ParseMemory reads a number of bytes, written as 512M or 2G. The units are powers of 1,024.
func ParseMemory(text string) (int64, error) {
	parts := memorySize().FindStringSubmatch(strings.ToLower(strings.TrimSpace(text)))
	if parts == nil {
		return 0, fmt.Errorf("%.40q is not an amount of memory; write it as 512M or 2G", text)
	}
	number, _ := strconv.ParseFloat(parts[1], 64) // It has matched.
	bytes := min(math.Ldexp(number, 10*strings.Index(" kmgt", cmp.Or(parts[2], " "))), 1<<50)
	if bytes < 1<<20 {
		return 0, fmt.Errorf("%.40s is below the least limit of 1M; give a unit, as in 512M or 2G", text)
	}
	return int64(bytes), nil
}

// ErrTooLarge marks a size that is well written, but past a limit.
var ErrTooLarge = errors.New("past the limit")

// ParseSize reads a finite board's size, written as 80x40.
func ParseSize(text string) (image.Point, error) {
	width, height, _ := strings.Cut(strings.NewReplacer("×", "x", "X", "x", " ", "").Replace(text), "x")
	w, err1 := strconv.Atoi(width)
	h, err2 := strconv.Atoi(height)
	switch {
	case max(w, h) > engine.MaxSide:
		return image.Point{}, fmt.Errorf("the size %.40s is %w of 65,536 cells a side", text, ErrTooLarge)
	case err1 != nil || err2 != nil || min(w, h) < 1:
		return image.Point{}, fmt.Errorf("%.40q is not a size; write it as 80x40", text)
	}
	return image.Pt(w, h), nil
}
