package shape

import (
	"errors"
	"fmt"
	"image"
	"regexp"
	"strconv"
	"strings"

	"cellwire/engine/internal/tree"
)

// MaxSide is the longest side that has an end.
const MaxSide = 1 << 16

// side is one of the two in a notation, such as "10*+1".
type side struct {
	length, shift int
	twisted       bool
}

const sidePattern = `(\d+)(\*?)([-+]\d+)?`

var (
	notation = regexp.MustCompile(`^:?([PTKCS])` + sidePattern + `(?:,` + sidePattern + `)?$`)
	kinds    = map[string]Kind{"P": Bounded, "T": Torus, "K": Klein, "C": CrossSurface, "S": Sphere}
	letters  = map[Kind]string{
		Bounded: "P", Ribbon: "P", Torus: "T", ShiftedTorus: "T", Tube: "T", Klein: "K", CrossSurface: "C", Sphere: "S",
	}
)

// Parse reads what follows a rule in Golly, such as ":T40,30". The board lies about the origin, as it does there.
func Parse(text string) (Shape, error) {
	parts := notation.FindStringSubmatch(strings.ToUpper(strings.Join(strings.Fields(text), "")))
	if parts == nil {
		return Shape{}, errors.New("write a board as :P40,30, :T40,30, :T40+2,30, :K40*,30, :C40,30 or :S40")
	}
	width, err := parseSide(parts[2:5])
	if err != nil {
		return Shape{}, err
	}
	height := side{length: width.length}
	if parts[5] != "" {
		height, err = parseSide(parts[5:8])
		if err != nil {
			return Shape{}, err
		}
	}
	kind := kinds[parts[1]]
	if err := checkSides(kind, width, height); err != nil {
		return Shape{}, err
	}
	return assemble(kind, width, height), nil
}

func parseSide(parts []string) (side, error) {
	length, err := strconv.Atoi(parts[0])
	if err != nil || length > MaxSide {
		return side{}, fmt.Errorf("a side of %.20s is past the limit of 65,536 cells; use an infinite board", parts[0])
	}
	s := side{length: length, twisted: parts[1] != ""}
	if parts[2] != "" {
		s.shift, err = strconv.Atoi(parts[2])
		if err != nil {
			return side{}, fmt.Errorf("the shift %.20s is too long", parts[2])
		}
	}
	return s, nil
}

func checkSides(kind Kind, width, height side) error {
	shifted := width.shift != 0 || height.shift != 0
	endless := width.length == 0 || height.length == 0
	switch {
	case kind != Klein && (width.twisted || height.twisted):
		return errors.New("only a Klein bottle, :K, has a side with a *")
	case width.twisted && height.twisted:
		return errors.New("a Klein bottle has one twisted side; with two it is a cross-surface, :C")
	case width.shift != 0 && height.shift != 0:
		return errors.New("only one side may have a shift")
	case shifted && kind != Torus && kind != Klein:
		return errors.New("only a torus and a Klein bottle may have a shift")
	case kind == Klein && (width.twisted && height.shift != 0 || !width.twisted && width.shift != 0):
		return errors.New("the shift of a Klein bottle must be on the side with the *")
	case endless && (shifted || kind != Bounded && kind != Torus):
		return errors.New("only :P, and :T without a shift, may have an endless side of 0")
	case kind == Sphere && width.length != height.length:
		return errors.New("a sphere must be square")
	}
	return nil
}

func assemble(kind Kind, width, height side) Shape {
	if width.length == 0 && height.length == 0 {
		return Shape{}
	}
	s := Shape{Kind: kind, Area: tree.Everywhere, TwistsSides: kind == Klein && !width.twisted}
	if width.length > 0 {
		s.Area.Min.X = -(width.length / 2)
		s.Area.Max.X = s.Area.Min.X + width.length
		s.Shift.X = width.reducedShift(kind)
	}
	if height.length > 0 {
		s.Area.Min.Y = -(height.length / 2)
		s.Area.Max.Y = s.Area.Min.Y + height.length
		s.Shift.Y = height.reducedShift(kind)
	}
	switch {
	case kind == Torus && s.Shift != image.Point{}:
		s.Kind = ShiftedTorus
	case kind == Torus && !s.IsFinite():
		s.Kind = Tube
	case kind == Bounded && !s.IsFinite():
		s.Kind = Ribbon
	}
	return s
}

func (s side) reducedShift(kind Kind) int {
	shift := s.shift % s.length
	if kind != Klein || shift == 0 {
		return shift
	}
	// Under a twist, every shift is like one of 1 on an even side, and like none on an odd one.
	return 1 - s.length%2
}

// String is the notation with its colon. It is empty for the infinite plane.
func (s Shape) String() string {
	if s.Kind == Infinite {
		return ""
	}
	width := side{length: s.Area.Dx(), shift: s.Shift.X, twisted: s.Kind == Klein && !s.TwistsSides}
	height := side{length: s.Area.Dy(), shift: s.Shift.Y, twisted: s.TwistsSides}
	if s.EndlessX() {
		width.length = 0
	}
	if s.EndlessY() {
		height.length = 0
	}
	text := ":" + letters[s.Kind] + width.String()
	if s.Kind == Sphere {
		return text
	}
	return text + "," + height.String()
}

func (s side) String() string {
	text := strconv.Itoa(s.length)
	if s.twisted {
		text += "*"
	}
	if s.shift != 0 {
		text += fmt.Sprintf("%+d", s.shift)
	}
	return text
}
