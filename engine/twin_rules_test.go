package engine

import (
	"encoding/base64"
	"fmt"
	"image"
	"math/rand/v2"
	"slices"
	"strings"
)

// These are the plain twins of the families: each draws a rule at random, spells it, and steps one cell at a time.

// view gives the state at an offset from a cell.
type view func(x, y int) int

// twinRule is a rule as its notation or its file, and as a function.
type twinRule struct {
	text          string
	states, reach int
	// next takes the cell's own place, from the board's top left.
	next func(at view, place image.Point, generation int) int
}

func (r twinRule) rule() Rule {
	if strings.HasPrefix(r.text, "@") {
		return must(ParseRuleFile("Twin", []string{r.text}, 0))
	}
	return must(ParseRule(r.text))
}

var (
	mooreOffsets = []image.Point{{0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}}
	hexOffsets   = []image.Point{{0, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 0}, {-1, -1}}
	crossOffsets = []image.Point{{0, -1}, {1, 0}, {0, 1}, {-1, 0}}
)

// twinBase is a rule of two states.
type twinBase struct {
	birth, survival, suffix, whole string
	offsets                        []image.Point
	lives                          func(alive func(x, y int) bool) bool
}

func (b twinBase) String() string {
	if b.whole != "" {
		return b.whole
	}
	return "B" + b.birth + "/S" + b.survival + b.suffix
}

func someDigits(random *rand.Rand, from, to int) (digits string) {
	for n := from; n <= to; n++ {
		if random.IntN(5) < 2 {
			digits += fmt.Sprint(n)
		}
	}
	return digits
}

func countingBase(random *rand.Rand, suffix string, birth string) twinBase {
	offsets := map[string][]image.Point{"": mooreOffsets, "H": hexOffsets, "V": crossOffsets}[suffix]
	b := twinBase{suffix: suffix, offsets: offsets}
	b.birth, b.survival = birth+someDigits(random, 1, len(offsets)), someDigits(random, 0, len(offsets))
	b.lives = func(alive func(x, y int) bool) bool {
		count := 0
		for _, offset := range offsets {
			if alive(offset.X, offset.Y) {
				count++
			}
		}
		if alive(0, 0) {
			return strings.Contains(b.survival, fmt.Sprint(count))
		}
		return strings.Contains(b.birth, fmt.Sprint(count))
	}
	return b
}

func mapBase(random *rand.Rand) twinBase {
	table := make([]byte, 64)
	for i := range table {
		table[i] = byte(random.Uint32() & random.Uint32())
	}
	table[0] &= 0x7f
	lives := func(alive func(x, y int) bool) bool {
		index := 0
		for i := range 9 {
			index *= 2
			if alive(i%3-1, i/3-1) {
				index++
			}
		}
		return table[index/8]>>(7-index%8)&1 == 1
	}
	return twinBase{whole: "MAP" + base64.StdEncoding.EncodeToString(table), offsets: mooreOffsets, lives: lives}
}

// justFriends is B2-a/S12: a cell is born of two neighbours that do not follow each other round it.
func justFriends() twinBase {
	lives := func(alive func(x, y int) bool) bool {
		var live []int
		for i, offset := range mooreOffsets {
			if alive(offset.X, offset.Y) {
				live = append(live, i)
			}
		}
		if alive(0, 0) {
			return len(live) == 1 || len(live) == 2
		}
		return len(live) == 2 && live[1]-live[0] != 1 && live[1]-live[0] != 7
	}
	return twinBase{birth: "2-a", survival: "12", offsets: mooreOffsets, lives: lives}
}

func wolframBase(random *rand.Rand) twinBase {
	number := 2 * random.IntN(128)
	lives := func(alive func(x, y int) bool) bool {
		return alive(0, 0) || number>>(4*bit(alive(-1, -1))+2*bit(alive(0, -1))+bit(alive(1, -1)))&1 == 1
	}
	return twinBase{whole: fmt.Sprint("W", number), lives: lives}
}

func oneOf[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }

func anyBase(random *rand.Rand) twinBase {
	return oneOf(random, countingBase(random, oneOf(random, "", "", "H", "V"), ""), mapBase(random), justFriends())
}

func bit(set bool) int {
	if set {
		return 1
	}
	return 0
}

// withDeadBackground steps cells as they are stored, which under B0 is inverted always or every other time.
func withDeadBackground(lives func(alive func(x, y int) bool) bool, at view, generation int) int {
	all := func(alive bool) bool { return lives(func(_, _ int) bool { return alive }) }
	invertsCells := all(false) && (all(true) || generation%2 != 0)
	invertsResult := all(false) && (all(true) || generation%2 == 0)
	return bit(lives(func(x, y int) bool { return (at(x, y) == 1) != invertsCells }) != invertsResult)
}

func twoStateTwin(base twinBase) twinRule {
	next := func(at view, _ image.Point, generation int) int {
		return withDeadBackground(base.lives, at, generation)
	}
	return twinRule{text: base.String(), states: 2, reach: 1, next: next}
}

func age(state, states int, lives bool) int {
	if state == 0 || state == 1 && lives {
		return bit(lives)
	}
	return (state + 1) % states
}

func generationsTwin(random *rand.Rand) twinRule {
	base, states := anyBase(random), oneOf(random, 2, 3, 4, 5, 9, 200, 256)
	next := func(at view, _ image.Point, _ int) int {
		return age(at(0, 0), states, base.lives(func(x, y int) bool { return at(x, y) == 1 }))
	}
	text := fmt.Sprintf("%s/%s/%d%s", base.survival, base.birth, states, base.suffix)
	if base.whole != "" {
		text = fmt.Sprintf("%s/%d", base.whole, states)
	}
	return twinRule{text: text, states: states, reach: 1, next: next}
}

// seen lists the distinct states of some neighbours, in order.
func seen(at view, offsets []image.Point) (states []int) {
	for _, offset := range offsets {
		states = append(states, at(offset.X, offset.Y))
	}
	slices.Sort(states)
	return slices.Compact(states)
}

func among(states []int, wanted ...int) bool {
	return slices.ContainsFunc(states, func(state int) bool { return slices.Contains(wanted, state) })
}

func superTwin(base twinBase, suffix string, states int) twinRule {
	deaths := map[int]int{1: 2, 3: 4, 5: 4, 7: 8, 9: 10, 11: 12}
	next := func(at view, _ image.Point, _ int) int {
		state, near := at(0, 0), seen(at, base.offsets)
		live := slices.DeleteFunc(slices.Clone(near), func(state int) bool { return state%2 == 0 })
		lives := base.lives(func(x, y int) bool { return at(x, y)%2 == 1 })
		switch {
		case among(near, 6) && (state == 7 || state == 8 || state >= 13):
			return 0
		case state%2 == 1 && (among(near, 6) || !lives):
			return deaths[state]
		case state%2 == 1 || state == 6:
			return state
		case lives && (state == 4 || state == 8):
			return state - 1
		case lives:
			return heir(live)
		}
		return nextLabel(state, near, len(live) > 0)
	}
	return twinRule{text: base.String() + suffix, states: states, reach: 1, next: next}
}

func heir(live []int) int {
	switch {
	case len(live) == 1 && live[0] >= 9:
		return live[0]
	case len(live) == 2 && (live[0] == 3 && live[1] >= 13 || live[0] == 7 && live[1] < 13):
		return live[1]
	case len(live) > 0 && !among(live, 1, 3, 5, 9, 11):
		return 13
	}
	return 1
}

func nextLabel(state int, near []int, nearLife bool) int {
	switch cycled := map[int]int{18: 22, 20: 18, 22: 20}[state]; {
	case state == 14:
		return 0
	case state == 16 && (nearLife || among(near, 14)):
		return 14
	case state == 24 && (nearLife || among(near, 14, 18)):
		return 18
	case cycled != 0 && among(near, cycled):
		return cycled
	}
	return state
}

func investigatorTwin(random *rand.Rand) twinRule {
	base := anyBase(random)
	swaps := map[int]int{6: 7, 7: 6, 10: 11, 11: 10, 12: 13, 13: 12, 19: 20, 20: 19}
	next := func(at view, _ image.Point, _ int) int {
		state, near := at(0, 0), seen(at, base.offsets)
		switch {
		case swaps[state] != 0:
			return swaps[state]
		case state > 1:
			return state
		case state == 1 && among(near, 2, 3, 6, 7, 14, 16):
			return 0
		case state == 0 && among(near, 8, 9, 12, 13, 14):
			return 1
		case state == 0 && among(near, 15, 16) && !among(near, 1):
			return 0
		}
		live := []int{1, 2, 4, 6, 8, 10, 12, 15, 16, 17 + state, 19 + state}
		return bit(base.lives(func(x, y int) bool { return slices.Contains(live, at(x, y)) }))
	}
	return twinRule{text: base.String() + "Investigator", states: 21, reach: 1, next: next}
}

func abs(n int) int { return max(n, -n) }

// twinWeights draws a neighbourhood of a range: what follows its N, and the weight of each offset.
func twinWeights(random *rand.Rand, r int) (string, func(x, y int) int) {
	digits := make([]int, (2*r+1)*(2*r+1))
	text := "W"
	for i := range digits {
		digits[i] = oneOf(random, 0, 1, 1, 2, 3, 9)
		text += fmt.Sprint(digits[i])
	}
	weights := map[string]func(x, y int) int{
		"M": func(x, y int) int { return bit(x != 0 || y != 0) },
		"N": func(x, y int) int { return bit(abs(x)+abs(y) <= r && abs(x)+abs(y) > 0) },
		"B": func(x, y int) int { return abs(x+y) % 2 },
		"G": func(x, y int) int { return (r + 1 - abs(x)) * (r + 1 - abs(y)) },
		"L": func(x, y int) int { return bit((x != 0 || y != 0) && abs(x) <= 2*r-abs(y)+bit(y < 0)) },
		text: func(x, y int) int {
			digit := digits[(y+r)*(2*r+1)+x+r]
			return digit - 10*bit(digit == 9)
		},
	}
	letter := oneOf(random, "M", "N", "B", "G", "L", text)
	return letter, weights[letter]
}

func rangedTwin(random *rand.Rand) twinRule {
	r, states := 1+random.IntN(2), oneOf(random, 2, 2, 3, 20)
	letter, weight := twinWeights(random, r)
	wide := r * (1 + bit(letter == "L"))
	birth, survival := 1+random.IntN(3), random.IntN(3)
	if states == 2 && random.IntN(3) == 0 {
		birth = 0
	}
	next := func(at view, place image.Point, generation int) int {
		down := 1 - 2*bit(letter == "L" && (place.X+place.Y)%2 != 0)
		lives := func(alive func(x, y int) bool) bool {
			count := 0
			for y := -r; y <= r; y++ {
				for x := -wide; x <= wide; x++ {
					count += weight(x, y) * bit(alive(x, down*y))
				}
			}
			if alive(0, 0) {
				return count >= survival && count <= survival+2
			}
			return count >= birth && count <= birth+1
		}
		return age(at(0, 0), states, withDeadBackground(lives, at, generation) == 1)
	}
	text := fmt.Sprintf("R%d,C%d,S%d-%d,B%d-%d,N%s", r, states, survival, survival+2, birth, birth+1, letter)
	return twinRule{text: text, states: states, reach: wide, next: next}
}

// tableTwin draws transitions of the von Neumann neighbourhood that hold in any quarter turn.
func tableTwin(random *rand.Rand) twinRule {
	const anyState = -1
	states := oneOf(random, 2, 3, 6)
	text := fmt.Sprintf("@TABLE\nn_states:%d\nneighborhood:vonNeumann\nsymmetries:rotate4\n", states)
	for i := range 5 {
		text += fmt.Sprintf("var any%d={%s}\n", i, "0,1,2,3,4,5"[:2*states-1])
	}
	rows := make([][6]int, 12)
	for r := range rows {
		for i := range 5 {
			rows[r][i] = oneOf(random, anyState, anyState, 0, random.IntN(states))
			text += strings.Replace(fmt.Sprint(rows[r][i], ","), "-1", fmt.Sprint("any", i), 1)
		}
		rows[r][5] = random.IntN(states)
		text += fmt.Sprintln(rows[r][5])
	}
	next := func(at view, _ image.Point, _ int) int {
		for _, row := range rows {
			for turn := range 4 {
				matches := row[0] == anyState || row[0] == at(0, 0)
				for i, wanted := range row[1:5] {
					offset := crossOffsets[(i+turn)%4]
					matches = matches && (wanted == anyState || wanted == at(offset.X, offset.Y))
				}
				if matches {
					return row[5] * bit(!slices.Equal(seen(at, append(mooreOffsets, image.Point{})), []int{0}))
				}
			}
		}
		return at(0, 0)
	}
	return twinRule{text: text, states: states, reach: 1, next: next}
}

// treeTwin is a weighted sum of the nine cells, modulo the states. A node is a level and the sum so far.
func treeTwin(random *rand.Rand) twinRule {
	states := oneOf(random, 2, 5, 30)
	order := []image.Point{{-1, -1}, {1, -1}, {-1, 1}, {1, 1}, {0, -1}, {-1, 0}, {1, 0}, {0, 1}, {}}
	weights := random.Perm(len(order))
	text := fmt.Sprintf("@TREE\nnum_states=%d\nnum_neighbors=8\nnum_nodes=%d\n", states, 8*states+1)
	for node := range 8*states + 1 {
		level, sum := node/states+1, node%states
		text += fmt.Sprint(level)
		for state := range states {
			text += fmt.Sprint(" ", max(0, level-2)*states+(sum+state*weights[len(order)-level])%states)
		}
		text += "\n"
	}
	next := func(at view, _ image.Point, _ int) (sum int) {
		for i, offset := range order {
			sum += weights[i] * at(offset.X, offset.Y)
		}
		return sum % states
	}
	return twinRule{text: text, states: states, reach: 1, next: next}
}

func wireWorldTwin(*rand.Rand) twinRule {
	next := func(at view, _ image.Point, _ int) int {
		heads := 0
		for _, offset := range mooreOffsets {
			heads += bit(at(offset.X, offset.Y) == 1)
		}
		return int(world{wireWorld: true}.next(State(at(0, 0)), heads))
	}
	return twinRule{text: "WireWorld", states: 4, reach: 1, next: next}
}

var twinFamilies = map[string]func(*rand.Rand) twinRule{
	"two-state":    func(random *rand.Rand) twinRule { return twoStateTwin(anyBase(random)) },
	"Wolfram":      func(random *rand.Rand) twinRule { return twoStateTwin(wolframBase(random)) },
	"B0":           func(r *rand.Rand) twinRule { return twoStateTwin(countingBase(r, oneOf(r, "", "H", "V"), "0")) },
	"Generations":  generationsTwin,
	"History to 5": func(random *rand.Rand) twinRule { return superTwin(anyBase(random), "History", 6) },
	"History":      func(random *rand.Rand) twinRule { return superTwin(anyBase(random), "History", 7) },
	"Super":        func(random *rand.Rand) twinRule { return superTwin(anyBase(random), "Super", 26) },
	"Investigator": investigatorTwin,
	"ranged":       rangedTwin,
	"table":        tableTwin,
	"tree":         treeTwin,
	"WireWorld":    wireWorldTwin,
}
