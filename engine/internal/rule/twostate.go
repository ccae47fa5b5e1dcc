package rule

import (
	"errors"
	"regexp"
	"strings"
	"unicode"
)

// twoState is a rule of two states on the 3×3 cells around, which other families build on.
type twoState interface {
	Definition
	table() table
	// neighbours are those that the table looks at.
	neighbours() places
	spelling() spelling
}

// spelling is a rule's halves and the letter of its neighbourhood, or else its whole notation.
type spelling struct{ birth, survival, suffix, whole string }

func (s spelling) String() string {
	if s.whole != "" {
		return s.whole
	}
	return "B" + s.birth + "/S" + s.survival + s.suffix
}

const (
	dead uint8 = iota
	alive
)

var lifeLikeStates = &States{
	Looks: []Look{
		dead:  {Name: "dead", Colour: background},
		alive: {Name: "alive", Colour: rgb(0x6ee7a0)},
	},
	Ink:       alive,
	numbering: TwoStateFamily,
}

var (
	errNeedsPlaces = errors.New("it needs to know where each neighbour lies")
	errB0OnGraph   = errors.New("under B0 it keeps its cells inverted against an endless background")
)

var halfPattern = regexp.MustCompile(`^([\d,-]*%?|(\d-?[a-z]*)+)$`)

func parseTwoState(text string) (twoState, error) {
	lower := strings.ToLower(text)
	if strings.HasPrefix(lower, "map") {
		return parseMap(text[len("map"):])
	}
	if wolframPattern.MatchString(lower) {
		return parseWolfram(lower[1:])
	}
	lower, suffix := cutNeighbourhood(lower)
	birth, survival, ok := splitHalves(lower)
	if !ok || !halfPattern.MatchString(birth) || !halfPattern.MatchString(survival) {
		return nil, errForeign
	}
	switch {
	case suffix != "":
		return parseFewerNeighbours(birth, survival, suffix)
	case strings.Contains(lower, "%"):
		return parseFraction(birth, survival)
	case strings.ContainsFunc(birth+survival, unicode.IsLetter):
		return parseIsotropic(birth, survival)
	}
	return parseLifeLike(birth, survival)
}

func cutNeighbourhood(lower string) (rest, suffix string) {
	if strings.HasSuffix(lower, "h") || strings.HasSuffix(lower, "v") {
		return lower[:len(lower)-1], strings.ToUpper(lower[len(lower)-1:])
	}
	return lower, ""
}

// splitHalves takes b3/s23, s23/b3 or 23/3. Between lettered halves, any separator will do, or none.
// As in Golly, one letter settles both halves, and a lone half leaves the other empty.
func splitHalves(text string) (birth, survival string, ok bool) {
	const separators = "/_"
	if rest, found := strings.CutPrefix(text, "b"); found {
		if birth, survival, ok = strings.Cut(rest, "s"); !ok {
			birth, survival, _ = strings.Cut(rest, "/")
		}
		return strings.TrimRight(birth, separators), survival, ok || birth != ""
	}
	if rest, found := strings.CutPrefix(text, "s"); found {
		if survival, birth, ok = strings.Cut(rest, "b"); !ok {
			survival, birth, _ = strings.Cut(rest, "/")
		}
		return birth, strings.TrimRight(survival, separators), ok || survival != ""
	}
	first, second, ok := strings.Cut(text, "/")
	if rest, found := strings.CutPrefix(second, "s"); found {
		return first, rest, ok
	}
	return strings.TrimPrefix(second, "b"), first, ok
}
