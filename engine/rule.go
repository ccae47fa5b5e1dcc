package engine

import (
	"fmt"
	"image"
	"image/color"
	"slices"
	"strings"

	"cellwire/engine/internal/rule"
	"cellwire/engine/internal/shape"
)

// Rule is a rule of any family. Rules compare with ==, and the zero value is B/S.
//
// Wherever a rule is given a state that it does not have, that state counts as its Ink.
type Rule struct{ inner rule.Rule }

// The two rules that the editor switches between.
var (
	Life      = Rule{inner: rule.Life}
	WireWorld = Rule{inner: rule.WireWorld}
)

// NamedRule is a well-known rule.
type NamedRule struct {
	Name string
	Rule Rule
	// Remark says in a few words what is special about it.
	Remark string
}

// NamedRules lists the rules that ParseRule knows by name, the best known first.
func NamedRules() []NamedRule {
	all := make([]NamedRule, len(rule.Names))
	for i, named := range rule.Names {
		all[i] = NamedRule{Name: named.Name, Rule: Rule{inner: named.Rule()}, Remark: named.Remark}
	}
	return all
}

// ParseRule reads a rule in any letter case: WireWorld, Life, a name such as HighLife, B3/S23, b3s23,
// S23/B3, or 23/3 with survival first. For graphs, a half may be a list with
// counts above 8, as in B3,10-12/S2-3; twelve alone is "12,". It also reads the other notations of Golly,
// such as B2-a/S12, B2/S34H, W30, 345/2/4, LifeHistory and R5,C0,M1,S34..58,B34..45,NM, but no board after them.
func ParseRule(text string) (Rule, error) {
	inner, err := rule.Parse(text)
	if err != nil {
		return Rule{}, fmt.Errorf("the rule %.80q is not supported: %w", strings.TrimSpace(text), err)
	}
	return Rule{inner: inner}, nil
}

// String gives the rule as Golly spells it.
func (r Rule) String() string { return r.inner.Definition().String() }

// IsWireWorld tells whether the circuit tools apply. For all else, ask the rule what it is like.
func (r Rule) IsWireWorld() bool { return r.inner == rule.WireWorld }

func (r Rule) states() *rule.States { return r.inner.Definition().States() }

// States is the number of states. They are numbered from Empty.
func (r Rule) States() int { return len(r.states().Looks) }

// Ink is the state that a drawing is made of: Alive, or Wire.
func (r Rule) Ink() State { return State(r.states().Ink) }

// admit turns a state that the rule does not have into its Ink.
func (r Rule) admit(state State) uint8 { return r.states().Admit(uint8(state)) }

// StateName is a state in one word, such as "alive" or "head".
func (r Rule) StateName(state State) string { return r.states().Looks[r.admit(state)].Name }

// Colour is a state's colour, as pictures show it. That of Empty is the background.
func (r Rule) Colour(state State) color.RGBA { return r.states().Looks[r.admit(state)].Colour }

// SharesStates reports whether each state means the same under both rules, so that cells need no conversion.
func (r Rule) SharesStates(other Rule) bool { return r.states() == other.states() }

// Neighbourhood lists the offsets of a cell's neighbours on a grid, in reading order.
func (r Rule) Neighbourhood() []image.Point {
	return slices.Clone(r.inner.Definition().Neighbourhood())
}

// Next is the state that follows, for a cell with so many live neighbours or neighbouring heads.
// Where their places matter, they are the first of the Neighbourhood and the rest are empty.
func (r Rule) Next(state State, neighbours int) State {
	const onAGrid = 8
	return r.NextAmong(state, neighbours, onAGrid)
}

// NextAmong is Next for a node that has so many neighbours in all, which matters to a rule in percent.
func (r Rule) NextAmong(state State, live, neighbours int) State {
	return State(r.inner.Definition().Next(r.admit(state), live, neighbours))
}

// IsInPercent reports whether the rule goes by the share of the neighbours that are alive, and not by their number.
func (r Rule) IsInPercent() bool { return r.traits().InPercent }

// Family is a kind of rule, by the name that its users know.
type Family string

// The families. TwoStateFamily is all that are a table of the 3×3 cells around, from Life to MAP.
const (
	TwoStateFamily     = Family(rule.TwoStateFamily)
	WireWorldFamily    = Family(rule.WireWorldFamily)
	GenerationsFamily  = Family(rule.GenerationsFamily)
	HistoryFamily      = Family(rule.HistoryFamily)
	SuperFamily        = Family(rule.SuperFamily)
	InvestigatorFamily = Family(rule.InvestigatorFamily)
	RangedFamily       = Family(rule.RangedFamily)
	FileFamily         = Family(rule.FileFamily)
)

func (r Rule) traits() rule.Traits { return r.inner.Definition().Traits() }

// Family is the kind of rule.
func (r Rule) Family() Family { return Family(r.traits().Family) }

// Base is the two-state rule under one of History, Super or Investigator. Any other rule is its own.
func (r Rule) Base() Rule { return Rule{inner: r.inner.Base()} }

// IsHexagonal reports whether the cells lie as on a honeycomb, each row half a cell to the left of the one above.
func (r Rule) IsHexagonal() bool { return r.traits().Hexagonal }

// Reach is the furthest that a neighbour lies along either axis.
func (r Rule) Reach() int { return r.traits().Reach }

// Alternates reports whether even and odd generations step differently, as under some rules with B0.
func (r Rule) Alternates() bool { return r.traits().Alternates }

// Symmetry is a turn or a reflection about the origin, as where it takes the cells (1, 0) and (0, 1).
type Symmetry struct{ X, Y image.Point }

// Apply moves a cell.
func (s Symmetry) Apply(p image.Point) image.Point { return rule.Symmetry(s).Apply(p) }

// Symmetries lists the turns and reflections under which a pattern runs as it did, the identity first.
// Of a rule file, they are those that it states.
func (r Rule) Symmetries() (kept []Symmetry) {
	all := rule.SquareSymmetries
	if r.IsHexagonal() {
		all = rule.HexagonalSymmetries
	}
	for _, s := range all {
		if r.inner.Definition().Keeps(s) {
			kept = append(kept, Symmetry(s))
		}
	}
	return kept
}

// Converted is what WithRule makes of a state under another rule.
func (r Rule) Converted(state State, other Rule) State {
	return State(r.states().Convert(r.admit(state), other.states()))
}

// conversionTo gives what the lowest states become under another rule.
func (r Rule) conversionTo(other Rule) (states [4]State) {
	for state := range states {
		states[state] = r.Converted(State(state), other)
	}
	return states
}

// CheckForGraph says why the rule cannot run on a graph, or is nil.
func (r Rule) CheckForGraph() error {
	if err := r.traits().NotOnGraph; err != nil {
		return fmt.Errorf("the rule %.80q is not supported on a graph, since %w", r, err)
	}
	return nil
}

func (r Rule) checkForGrid() error {
	if err := r.traits().NotOnGrid; err != nil {
		return fmt.Errorf("the rule %.80q is not supported on a grid, where %w", r, err)
	}
	return nil
}

// checkShape holds Larger than Life to the boards that Golly runs it on.
func (r Rule) checkShape(s shape.Shape) error {
	if r.Family() != RangedFamily || s.Kind == shape.Infinite {
		return nil
	}
	if !slices.Contains([]shape.Kind{shape.Bounded, shape.Torus, shape.Tube, shape.Ribbon}, s.Kind) {
		return fmt.Errorf("a rule of Larger than Life needs a plane or a plain torus, not a %v board", Topology(s.Kind))
	}
	if least := 2 * r.Reach(); min(s.Area.Dx(), s.Area.Dy()) < least {
		return fmt.Errorf("the rule %.80q needs a board of at least %d×%[2]d", r, least)
	}
	return nil
}
