package rule

import (
	"errors"
	"fmt"
	"image"
	"strconv"
	"strings"
)

// reach is a neighbourhood of Larger than Life.
type reach struct {
	radius int
	// letter is what follows the N, in capitals.
	letter byte
	// digits are those of a custom or a weighted neighbourhood, and stateWeights those after its comma.
	digits, stateWeights string
	// lattice is the H or L that may follow them.
	lattice string
}

const (
	custom     = '@'
	weighted   = 'W'
	gaussian   = 'G'
	triangular = 'L'
	maxRadius  = 500
)

func abs(n int) int { return max(n, -n) }

// outlines tells, by a neighbourhood's letter, whether an offset within the radius belongs to it.
var outlines = map[byte]func(x, y, r int) bool{
	'M': func(_, _, _ int) bool { return true },
	'N': func(x, y, r int) bool { return abs(x)+abs(y) <= r },
	'C': func(x, y, r int) bool { return x*x+y*y <= r*r+r },
	'2': func(x, y, r int) bool { return x*x+y*y <= r*r },
	'B': func(x, y, _ int) bool { return (x+y)&1 != 0 },
	'D': func(x, y, _ int) bool { return (x+y)&1 == 0 },
	'+': func(x, y, _ int) bool { return x == 0 || y == 0 },
	'X': func(x, y, _ int) bool { return abs(x) == abs(y) },
	'*': func(x, y, _ int) bool { return x == 0 || y == 0 || abs(x) == abs(y) },
	'#': func(x, y, _ int) bool { return abs(x) == 1 || abs(y) == 1 },
	'H': func(x, y, r int) bool { return abs(x-y) <= r },
	'A': func(x, y, _ int) bool { return x == 0 || y == 0 || x == y },
	'3': func(x, y, _ int) bool { return x == 0 && y < 0 || y == 0 && x < 0 || x == y && x > 0 },
	triangular: func(x, y, r int) bool {
		if y >= 0 {
			return abs(x) <= 2*r-y
		}
		return abs(x) <= 2*r+1+y
	},
}

// parseReach takes what follows the N, in capitals.
func parseReach(text string, radius, states int) (reach, error) {
	r := reach{radius: radius, letter: text[0]}
	most := maxRadius
	switch r.letter {
	case triangular:
		most = maxRadius / 2
	case gaussian:
		most = maxRadius / 10
	}
	if radius < 1 || radius > most {
		return r, fmt.Errorf("the range must be from 1 to %d", most)
	}
	if r.letter == custom || r.letter == weighted {
		return r.withDigits(text[1:], states)
	}
	if len(text) > 1 || outlines[r.letter] == nil && r.letter != gaussian {
		return r, fmt.Errorf("N%.20s is no neighbourhood; after N comes one of M N C 2 B D + X * # H A 3 L G @ W", text)
	}
	return r, nil
}

func (r reach) withDigits(text string, states int) (reach, error) {
	digits, stateWeights, hasStateWeights := strings.Cut(text, ",")
	r.digits, r.stateWeights = strings.TrimRight(digits, "HL"), strings.TrimRight(stateWeights, "HL")
	r.lattice = digits[len(r.digits):] + stateWeights[len(r.stateWeights):]
	length := len(r.digits)
	switch {
	case len(r.lattice) > 1 || strings.Trim(r.digits+r.stateWeights, "0123456789ABCDEF") != "":
		return r, errors.New("the neighbourhood must be in hexadecimal digits, with at most an H or an L after them")
	case r.letter == custom && (length != r.cells()/4 || hasStateWeights):
		return r, fmt.Errorf("the neighbourhood N@ takes %d hexadecimal digits at this range", r.cells()/4)
	case r.letter == weighted && length != r.cells() && length != 2*r.cells():
		return r, fmt.Errorf("the neighbourhood NW takes %d or %d digits at this range", r.cells(), 2*r.cells())
	case hasStateWeights && len(r.stateWeights) != states:
		return r, fmt.Errorf("there must be a weight for each of the %d states", states)
	}
	return r, nil
}

func (r reach) cells() int { return (2*r.radius + 1) * (2*r.radius + 1) }

func (r reach) String() string {
	text := "N" + string(r.letter) + r.digits
	if r.stateWeights != "" {
		text += "," + r.stateWeights
	}
	return text + r.lattice
}

func (r reach) isTriangular() bool { return r.letter == triangular || r.lattice == "L" }

func (r reach) isHexagonal() bool { return strings.IndexByte("HA3", r.letter) >= 0 || r.lattice == "H" }

// extent is the furthest offset along each axis.
func (r reach) extent() image.Point {
	if r.letter == triangular {
		return image.Pt(2*r.radius, r.radius)
	}
	return image.Pt(r.radius, r.radius)
}

func hexadecimal(digits string) int {
	value, _ := strconv.ParseUint(digits, 16, 8)
	return int(value)
}

// weight is that of an offset within the extent. The centre has one only where the neighbourhood always counts it.
func (r reach) weight(offset image.Point) int {
	index := (offset.Y+r.radius)*(2*r.radius+1) + offset.X + r.radius
	switch {
	case r.letter == gaussian:
		return (r.radius + 1 - abs(offset.X)) * (r.radius + 1 - abs(offset.Y))
	case r.letter == weighted:
		return r.signedWeight(index)
	case offset == image.Point{}:
		return 0
	case r.letter == custom:
		if index > r.cells()/2 {
			index--
		}
		return hexadecimal(r.digits[index/4:][:1]) >> (3 - index%4) & 1
	case outlines[r.letter](offset.X, offset.Y, r.radius):
		return 1
	}
	return 0
}

func (r reach) signedWeight(index int) int {
	width := len(r.digits) / r.cells()
	value := hexadecimal(r.digits[index*width:][:width])
	sign := 1 << (4*width - 1)
	if value >= sign {
		return sign - value
	}
	return value
}
