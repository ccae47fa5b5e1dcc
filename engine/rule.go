package engine

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"cellwire/engine/internal/kernel"
)

// Rule is WireWorld or a Life-like rule. Rules compare with ==.
type Rule struct {
	wireWorld       bool
	birth, survival counts
}

// The two rules that the editor switches between.
var (
	Life      = Rule{birth: "0001", survival: "0011"}
	WireWorld = Rule{wireWorld: true}
)

const (
	gridNeighbours = 8
	// maxCount is the largest count in a rule: no node has more neighbours.
	maxCount = 2_000_000
)

// counts is a set of neighbour counts: '1' at each member, and no '0' at the end.
type counts string

func (c counts) has(n int) bool { return n < len(c) && c[n] == '1' }

func (c counts) mask() (mask uint16) {
	for n := range gridNeighbours + 1 {
		if c.has(n) {
			mask |= 1 << n
		}
	}
	return mask
}

// String gives bare digits where it can, and else a list such as 3,10-12.
func (c counts) String() string {
	digits := len(c) <= 10
	var items []string
	for n := 0; n < len(c); n++ {
		if !c.has(n) {
			continue
		}
		item := strconv.Itoa(n)
		if !digits && c.has(n+1) {
			for c.has(n + 1) {
				n++
			}
			item += "-" + strconv.Itoa(n)
		}
		items = append(items, item)
	}
	if digits {
		return strings.Join(items, "")
	}
	list := strings.Join(items, ",")
	if !strings.ContainsAny(list, ",-") {
		list += ","
	}
	return list
}

var errNotation = errors.New("write a rule as B3/S23, Life or WireWorld")

func parseCounts(text string) (counts, error) {
	items := strings.Split(text, "")
	if strings.ContainsAny(text, ",-") {
		items = strings.Split(strings.TrimSuffix(text, ","), ",")
	}
	// Marking only the ends of each range keeps the cost apart from their lengths.
	var opens []int32
	for _, item := range items {
		from, to, isRange := strings.Cut(item, "-")
		if !isRange {
			to = from
		}
		first, err1 := strconv.Atoi(from)
		last, err2 := strconv.Atoi(to)
		if err1 != nil || err2 != nil || first > last {
			return "", errNotation
		}
		if last > maxCount {
			return "", fmt.Errorf("a count may be at most %d", maxCount)
		}
		opens = append(opens, make([]int32, max(0, last+2-len(opens)))...)
		opens[first]++
		opens[last+1]--
	}
	set, depth := make([]byte, max(0, len(opens)-1)), int32(0)
	for n := range set {
		depth += opens[n]
		set[n] = '0' + byte(min(depth, 1))
	}
	return counts(set), nil
}

// ParseRule reads a rule in any letter case: WireWorld, Life, a name such as HighLife, B3/S23, b3s23,
// S23/B3, or 23/3 with survival first. For graphs, a half may be a list with
// counts above 8, as in B3,10-12/S2-3; twelve alone is "12,".
func ParseRule(text string) (Rule, error) {
	rule, err := parseRule(strings.ToLower(strings.Join(strings.Fields(text), "")))
	if err != nil {
		return Rule{}, fmt.Errorf("the rule %.80q is not supported: %w", strings.TrimSpace(text), err)
	}
	return rule, nil
}

// NamedRule is a well-known rule.
type NamedRule struct {
	Name string
	Rule Rule
	// Remark says in a few words what is special about it.
	Remark string
}

var ruleNames = []struct {
	name, notation, remark string
	aliases                []string
}{
	{"Life", "b3/s23", "Conway's own", []string{"conway", "conway'slife"}},
	{"WireWorld", "wireworld", "circuits", nil},
	{"HighLife", "b36/s23", "has a replicator", nil},
	{"Day & Night", "b3678/s34678", "live and dead act alike", []string{"dayandnight"}},
	{"Seeds", "b2/s", "nothing survives", nil},
	{"Life without Death", "b3/s012345678", "only grows", nil},
	{"Replicator", "b1357/s1357", "copies any shape", nil},
	{"Maze", "b3/s12345", "grows corridors", nil},
	{"2x2", "b36/s125", "blocks act as cells", nil},
	{"Morley", "b368/s245", "slow spaceships", nil},
	{"Diamoeba", "b35678/s5678", "restless diamonds", nil},
	{"Coral", "b3/s45678", "grows slowly", nil},
	{"Anneal", "b4678/s35678", "smooths its edges", nil},
}

// NamedRules lists the rules that ParseRule knows by name, the best known first.
func NamedRules() []NamedRule {
	var all []NamedRule
	for _, named := range ruleNames {
		rule, _ := parseRule(named.notation)
		all = append(all, NamedRule{Name: named.name, Rule: rule, Remark: named.remark})
	}
	return all
}

func parseRule(text string) (rule Rule, err error) {
	for _, named := range ruleNames {
		if strings.EqualFold(strings.ReplaceAll(named.name, " ", ""), text) || slices.Contains(named.aliases, text) {
			text = named.notation
		}
	}
	if text == "wireworld" {
		return WireWorld, nil
	}
	birth, survival, ok := splitRule(text)
	if !ok || strings.Trim(birth+survival, "0123456789,-") != "" {
		return rule, whyNot(text)
	}
	if rule.birth, err = parseCounts(birth); err != nil {
		return rule, err
	}
	if rule.survival, err = parseCounts(survival); err != nil {
		return rule, err
	}
	if rule.birth.has(0) {
		return rule, errors.New("under B0 all empty space comes alive")
	}
	return rule, nil
}

func splitRule(text string) (birth, survival string, ok bool) {
	switch {
	case strings.HasPrefix(text, "b"):
		birth, survival, ok = strings.Cut(text[1:], "s")
		// Old files leave out an empty survival half.
		ok = ok || birth != ""
		birth = strings.TrimRight(birth, "/_")
	case strings.HasPrefix(text, "s"):
		survival, birth, ok = strings.Cut(text[1:], "b")
		survival = strings.TrimRight(survival, "/_")
	default:
		survival, birth, ok = strings.Cut(text, "/")
	}
	return birth, survival, ok
}

type family struct {
	notation *regexp.Regexp
	name     string
}

var otherFamilies = sync.OnceValue(func() []family {
	return []family{
		{regexp.MustCompile(`^[bs]?\d*/[bs]?\d*/[cg]?\d+$`), "Generations"},
		{regexp.MustCompile(`^[bs\d/_]+h$`), "hexagonal"},
		{regexp.MustCompile(`^[bs\d/_]+v$`), "von Neumann"},
		{regexp.MustCompile(`^r\d+,c\d+,`), "Larger than Life"},
		{regexp.MustCompile(`^b(\d[-a-z]*)+[/_]?s(\d[-a-z]*)*$`), "non-totalistic"},
	}
})

func whyNot(text string) error {
	if strings.Contains(text, ":") {
		return errors.New("leave out the colon and what follows it, and set the board's kind and size apart from the rule")
	}
	for _, other := range otherFamilies() {
		if other.notation.MatchString(text) {
			return fmt.Errorf("it is a %s rule, and cellwire runs B/S rules and WireWorld", other.name)
		}
	}
	return errNotation
}

// String gives the rule as Golly spells it.
func (r Rule) String() string {
	if r.wireWorld {
		return "WireWorld"
	}
	return "B" + r.birth.String() + "/S" + r.survival.String()
}

// IsWireWorld tells the two families apart.
func (r Rule) IsWireWorld() bool { return r.wireWorld }

// Ink is the state that a drawing is made of: Alive, or Wire.
func (r Rule) Ink() State {
	if r.wireWorld {
		return Wire
	}
	return Alive
}

// Next is the state that follows, for a cell with so many live neighbours or neighbouring heads.
func (r Rule) Next(state State, neighbours int) State {
	if !r.wireWorld {
		if state == Empty && r.birth.has(neighbours) || state != Empty && r.survival.has(neighbours) {
			return Alive
		}
		return Empty
	}
	if state == Wire && (neighbours == 1 || neighbours == 2) {
		return Head
	}
	return [4]State{Empty, Tail, Wire, Wire}[state]
}

func (r Rule) checkForGrid() error {
	if max(len(r.birth), len(r.survival)) > gridNeighbours+1 {
		return fmt.Errorf("the rule %.80q is not supported on a grid, where a cell has 8 neighbours", r)
	}
	return nil
}

func (r Rule) kernel() *kernel.Kernel {
	return kernel.New(kernel.Rule{WireWorld: r.wireWorld, Birth: r.birth.mask(), Survival: r.survival.mask()})
}

type stateLook struct {
	name   string
	colour color.RGBA
}

var (
	background      = color.RGBA{R: 0x14, G: 0x16, B: 0x1b, A: 0xff}
	lifeStates      = []stateLook{{"dead", background}, {"alive", color.RGBA{R: 0x6e, G: 0xe7, B: 0xa0, A: 0xff}}}
	wireWorldStates = []stateLook{
		{"empty", background},
		{"head", color.RGBA{R: 0x4d, G: 0xa3, B: 0xff, A: 0xff}},
		{"tail", color.RGBA{R: 0xff, G: 0x5f, B: 0x5f, A: 0xff}},
		{"wire", color.RGBA{R: 0xf2, G: 0xc2, B: 0x30, A: 0xff}},
	}
)

func (r Rule) looks() []stateLook {
	if r.wireWorld {
		return wireWorldStates
	}
	return lifeStates
}

// States is the number of states. They are numbered from Empty.
func (r Rule) States() int { return len(r.looks()) }

// StateName is a state in one word, such as "alive" or "head".
func (r Rule) StateName(state State) string { return r.looks()[r.clamp(state)].name }

// Colour is a state's colour in pictures and on a dark terminal. That of Empty is the background.
func (r Rule) Colour(state State) color.RGBA { return r.looks()[r.clamp(state)].colour }

// Neighbourhood lists the offsets of a cell's neighbours on a grid, in reading order.
func (r Rule) Neighbourhood() []image.Point {
	return []image.Point{{-1, -1}, {0, -1}, {1, -1}, {-1, 0}, {1, 0}, {-1, 1}, {0, 1}, {1, 1}}
}

// SharesStates reports whether each state means the same under both rules, so that cells need no conversion.
func (r Rule) SharesStates(other Rule) bool { return r.wireWorld == other.wireWorld }
