package engine

import (
	"fmt"
	"image"
	"image/color"
	"slices"
	"strings"

	"cellwire/engine/internal/kernel"
	"cellwire/engine/internal/rule"
)

// Rule is WireWorld or a Life-like rule. Rules compare with ==, and the zero value is B/S.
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
// counts above 8, as in B3,10-12/S2-3; twelve alone is "12,".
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
func (r Rule) Next(state State, neighbours int) State {
	return State(r.inner.Definition().Next(r.admit(state), neighbours))
}

// conversionTo gives what each state becomes under another rule: itself if it means the same there, and else ink.
func (r Rule) conversionTo(other Rule) [4]State {
	if r.SharesStates(other) {
		return sameStates
	}
	ink := other.Ink()
	return [4]State{Empty, ink, ink, ink}
}

var sameStates = [4]State{0, 1, 2, 3}

func (r Rule) checkForGrid() error {
	if _, err := r.inner.Definition().Kernel(); err != nil {
		return fmt.Errorf("the rule %.80q is not supported on a grid, where %w", r, err)
	}
	return nil
}

// kernelRule is for the rule of a grid, which has passed checkForGrid.
func (r Rule) kernelRule() kernel.Rule {
	kernelRule, _ := r.inner.Definition().Kernel()
	return kernelRule
}
