package rule

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"regexp"
	"strconv"
	"strings"

	"cellwire/engine/internal/ranged"
)

// longRange is Larger than Life, or its wider form of higher range.
type longRange struct {
	reach           reach
	states          int
	birth, survival counts
	countsCentre    bool
	// hasLists is set for the notation of higher range.
	hasLists bool
}

var longRangeStates = newAgeing(yellow, red)

var (
	// evansPattern is Kellie Evans's own: range, birth and survival.
	evansPattern  = regexp.MustCompile(`^(\d+),(\d+),(\d+),(\d+),(\d+)$`)
	largerPattern = regexp.MustCompile(`^R(\d+),C(\d+),M([01]),S(\d+\.\.\d+),B(\d+\.\.\d+),N(.+)$`)
	higherPattern = regexp.MustCompile(`^R(\d+),C(\d+),()S([-,\d]*),B([-,\d]*?)(?:,N(.+))?$`)
	rangedStart   = regexp.MustCompile(`^R\d+,`)
)

func parseRanged(text string) (Definition, error) {
	text = evansPattern.ReplaceAllString(strings.ToUpper(text), "R$1,C0,M1,S$4..$5,B$2..$3,NM")
	if !rangedStart.MatchString(text) {
		return nil, errForeign
	}
	parts := largerPattern.FindStringSubmatch(text)
	if parts == nil {
		parts = higherPattern.FindStringSubmatch(text)
	}
	if parts == nil {
		return nil, errors.New("write a rule with a range as R5,C0,M1,S34..58,B34..45,NM or R2,C0,S6-9,B7-8,NN")
	}
	l := longRange{countsCentre: parts[3] == "1", hasLists: parts[3] == ""}
	// A number that overflows comes out as the largest, which is refused.
	radius, _ := strconv.Atoi(parts[1])
	states, _ := strconv.Atoi(parts[2])
	if states > MaxStates {
		return nil, fmt.Errorf("a rule has at most %d states", MaxStates)
	}
	l.states = max(2, states)
	var err error
	if l.reach, err = parseReach(cmp.Or(parts[6], "M"), radius, l.states); err != nil {
		return nil, err
	}
	if l.survival, err = parseRangedCounts(parts[4]); err != nil {
		return nil, err
	}
	if l.birth, err = parseRangedCounts(parts[5]); err != nil {
		return nil, err
	}
	return l, l.check()
}

func parseRangedCounts(text string) (counts, error) {
	items := strings.FieldsFunc(strings.ReplaceAll(text, "..", "-"), func(r rune) bool { return r == ',' })
	set, err := countsOf(items, maxWeightedCount)
	if errors.Is(err, errMalformed) {
		return "", fmt.Errorf("the counts %.40s must each run from the lower to the higher", text)
	}
	return set, err
}

func (l longRange) check() error {
	if l.states > 2 && l.birth.has(l.uniformCount(dead)) {
		return errors.New("only a rule of two states may give birth in empty space")
	}
	if l.reach.letter == weighted {
		return nil
	}
	if most := l.uniformCount(alive); max(l.birth.largest(), l.survival.largest()) > most+1 {
		return fmt.Errorf("the neighbourhood counts to %d", most)
	}
	return nil
}

func (l longRange) weight(offset image.Point) int {
	if offset == (image.Point{}) && l.countsCentre && l.reach.letter != weighted {
		return l.reach.weight(offset) + 1
	}
	return l.reach.weight(offset)
}

// value is what a state counts for.
func (l longRange) value(state uint8) int {
	switch {
	case l.reach.stateWeights != "":
		return hexadecimal(l.reach.stateWeights[state:][:1])
	case state == alive:
		return 1
	}
	return 0
}

// uniformCount is the count where all cells are in one state.
func (l longRange) uniformCount(state uint8) int {
	if l.value(state) == 0 {
		return 0
	}
	geometry := ranged.Rule{Reach: l.reach.extent(), Weight: l.weight}
	return l.value(state) * geometry.TotalWeight()
}

func (l longRange) String() string {
	states := l.states
	if states == 2 {
		states = 0
	}
	if !l.hasLists {
		span := func(c counts) string { return fmt.Sprintf("%d..%d", strings.Index(string(c), "1"), c.largest()) }
		middle := 0
		if l.countsCentre {
			middle = 1
		}
		const format = "R%d,C%d,M%d,S%s,B%s,%s"
		return fmt.Sprintf(format, l.reach.radius, states, middle, span(l.survival), span(l.birth), l.reach)
	}
	text := fmt.Sprintf("R%d,C%d,S%s,B%s,%s", l.reach.radius, states, l.survival.runs(), l.birth.runs(), l.reach)
	return strings.TrimSuffix(text, ",NM")
}

func (l longRange) States() *States { return longRangeStates[l.states]() }

func (l longRange) Traits() Traits {
	return Traits{
		Family:     RangedFamily,
		Hexagonal:  l.reach.isHexagonal(),
		Reach:      l.reach.extent().X,
		Alternates: l.birth.has(l.uniformCount(dead)) && !l.survival.has(l.uniformCount(alive)),
		NotOnGraph: errNeedsPlaces,
	}
}

func (l longRange) Neighbourhood() (offsets []image.Point) {
	extent := l.reach.extent()
	for y := -extent.Y; y <= extent.Y; y++ {
		for x := -extent.X; x <= extent.X; x++ {
			counted := l.weight(image.Pt(x, y)) != 0 || l.reach.isTriangular() && l.weight(image.Pt(x, -y)) != 0
			if counted && (x != 0 || y != 0) {
				offsets = append(offsets, image.Pt(x, y))
			}
		}
	}
	return offsets
}

// Next takes each neighbour to weigh 1.
func (l longRange) Next(state uint8, live, _ int) uint8 {
	return aged(state, l.lives(state == alive, live+l.value(state)*l.weight(image.Point{})), l.states)
}

func (l longRange) lives(isAlive bool, count int) bool {
	if isAlive {
		return l.survival.has(count)
	}
	return l.birth.has(count)
}

func (l longRange) Keeps(s Symmetry) bool {
	if l.reach.isTriangular() {
		return s == identity
	}
	extent := l.reach.extent()
	within := image.Rectangle{Min: extent.Mul(-1), Max: extent.Add(image.Pt(1, 1))}
	for _, offset := range l.Neighbourhood() {
		if moved := s.Apply(offset); !moved.In(within) || l.weight(moved) != l.weight(offset) {
			return false
		}
	}
	return true
}

func (l longRange) compile() Program {
	rule := ranged.Rule{
		States:     l.states,
		Reach:      l.reach.extent(),
		Weight:     l.weight,
		Triangular: l.reach.isTriangular(),
		Lives:      func(_ int, isAlive bool, count int) bool { return l.lives(isAlive, count) },
		Least:      -1,
		Most:       max(l.birth.largest(), l.survival.largest()) + 1,
	}
	for state := range l.states {
		rule.Values[state] = l.value(uint8(state))
	}
	if l.birth.has(l.uniformCount(dead)) {
		l.keepBackgroundDead(&rule)
	}
	return Program{Ranged: ranged.Compile(rule)}
}

// keepBackgroundDead does for B0 what table.stored does.
func (l longRange) keepBackgroundDead(rule *ranged.Rule) {
	// A count and that of the inverted cells add up to both.
	both := l.uniformCount(dead) + l.uniformCount(alive)
	alternates := l.Traits().Alternates
	rule.Least, rule.Most = min(rule.Least, both-rule.Most), max(rule.Most, both-rule.Least)
	rule.Lives = func(parity int, isAlive bool, count int) bool {
		if alternates && parity == 0 {
			return !l.lives(isAlive, count)
		}
		return l.lives(!isAlive, both-count) == alternates
	}
}
