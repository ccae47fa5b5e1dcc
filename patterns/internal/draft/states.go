package draft

import (
	"bytes"
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"cellwire/engine"
	"cellwire/engine/graph"
	"cellwire/patterns/internal/codec"
)

// stateAttr is an attribute that may hold the nodes' states.
type stateAttr struct {
	key   string
	parse func(string) (state engine.State, ok bool)
}

var truthAttr = stateAttr{key: aliveKey, parse: parseTruth}

func numberAttr(key string, highest int) stateAttr {
	return stateAttr{key: key, parse: func(text string) (engine.State, bool) { return parseNumber(text, highest) }}
}

func parseTruth(text string) (engine.State, bool) {
	switch strings.ToLower(strings.TrimSpace(text)) {
	case "true", "yes", "1", "1.0":
		return engine.Alive, true
	case "false", "no", "0", "0.0", "":
		return engine.Empty, true
	}
	return engine.Empty, false
}

func parseNumber(text string, highest int) (engine.State, bool) {
	if text == "" {
		return engine.Empty, true
	}
	number, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	if err != nil || number != math.Trunc(number) || number < 0 || number > float64(highest) {
		return engine.Empty, false
	}
	return engine.State(number), true
}

// take moves an attribute into the states. If some node has a value that is no state, it returns that node instead.
func (d *Draft) take(attr stateAttr, states []engine.State) (taken bool, odd *graph.Node) {
	used := false
	for _, node := range d.EachNode() {
		value, found := Value(node.Attrs, attr.key)
		if !found {
			continue
		}
		if _, ok := attr.parse(value); !ok {
			return false, node
		}
		used = true
	}
	if !used {
		return false, nil
	}
	for i, node := range d.EachNode() {
		if value, _ := Value(node.Attrs, attr.key); value != "" {
			states[i], _ = attr.parse(value)
		}
		d.remove(i, attr.key)
	}
	return true, nil
}

// takeStates also tells whether the states were given as numbers, which any rule may have.
func (d *Draft) takeStates() (states []engine.State, numbered bool, err error) {
	states = make([]engine.State, len(d.Nodes))
	_, odd := d.take(truthAttr, states)
	if odd != nil {
		d.Notice("the attribute alive of node %.40q is neither true nor false, so it is not read as the state",
			odd.Name)
	}
	highest := d.highestState()
	numbered, odd = d.take(numberAttr(OwnStateKey, highest), states)
	if odd != nil {
		return nil, false, d.ErrorAt(d.offsetOf(OwnStateKey),
			"the %s of node %.40q is not a number from 0 to %d", OwnStateKey, odd.Name, highest)
	}
	if numbered {
		return states, true, nil
	}
	numbered, odd = d.take(numberAttr(StateKey, highest), states)
	if odd != nil {
		d.Notice("the attribute state of node %.40q is not from 0 to %d, so it is left alone; cells are kept in %s",
			odd.Name, highest, OwnStateKey)
	}
	return states, numbered, nil
}

// highestState is WireWorld's, unless the graph's rule has more.
func (d *Draft) highestState() int {
	stated, _ := Value(With(d.Root.Attrs, d.Root.LateAttrs), RuleKey)
	rule, _ := engine.ParseRule(stated) // A fault is reported once the rule is taken.
	if stated == "" && d.Options.Rule != nil {
		rule = *d.Options.Rule
	}
	return max(int(engine.Wire), rule.States()-1)
}

func (d *Draft) takeRule(states []engine.State, numbered bool) (engine.Rule, error) {
	stated, _ := Value(With(d.Root.Attrs, d.Root.LateAttrs), RuleKey)
	d.Root.Attrs = Without(d.Root.Attrs, RuleKey)
	d.Root.LateAttrs = Without(d.Root.LateAttrs, RuleKey)
	asked := d.Options.Rule
	switch {
	case stated != "":
		return d.statedRule(stated, states)
	case numbered && asked != nil && !codec.TwoStates(*asked):
		return *asked, nil
	case firstBeyond(engine.Life, states) >= 0:
		d.Notice("no rule is stated, and the states go above 1, so this is read as WireWorld")
		return engine.WireWorld, nil
	}
	return engine.Life, nil
}

func (d *Draft) statedRule(text string, states []engine.State) (engine.Rule, error) {
	rule, err := engine.ParseRule(text)
	if err := cmp.Or(err, rule.CheckForGraph()); err != nil {
		return rule, d.Place(d.offsetOf(text), err)
	}
	if node := firstBeyond(rule, states); node >= 0 {
		return rule, d.ErrorAt(d.offsetOf(text),
			"node %.40q has state %d, which the rule %v does not have", d.Nodes[node].Name, states[node], rule)
	}
	return rule, nil
}

// firstBeyond is the first node whose state a rule lacks, or -1.
func firstBeyond(rule engine.Rule, states []engine.State) int {
	count := rule.States()
	return slices.IndexFunc(states, func(state engine.State) bool { return int(state) >= count })
}

// offsetOf is where a text first stands in the file. Attributes do not remember their places.
func (d *Draft) offsetOf(text string) int { return max(0, bytes.Index(d.Text, []byte(text))) }
