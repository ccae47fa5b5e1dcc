package patterns

import (
	"bytes"
	"math"
	"slices"
	"strconv"
	"strings"

	"cellwire/engine"
	"cellwire/engine/graph"
)

// finish gives the attributes their meaning, and makes the source's board.
func (d *draft) finish() error {
	if err := d.check(); err != nil {
		return err
	}
	states, numbered, err := d.takeStates()
	if err != nil {
		return err
	}
	rule, err := d.takeRule(states, numbered)
	if err != nil {
		return err
	}
	d.takePlaces()
	structure := d.Structure // A copy, so that the graph does not keep the input alive.
	d.pattern.Board, err = graph.New(&structure, states, rule)
	return err
}

func parseTruth(text string) (engine.State, bool) {
	switch strings.ToLower(strings.TrimSpace(text)) {
	case "true", "yes", "1", "1.0":
		return engine.Alive, true
	case "false", "no", "0", "0.0", "":
		return engine.Empty, true
	}
	return 0, false
}

func parseState(text string) (engine.State, bool) {
	number, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	if err != nil || !slices.Contains([]float64{0, 1, 2, 3}, number) {
		return 0, text == ""
	}
	return engine.State(number), true
}

// usage tells whether any node has an attribute, and gives the first one whose value parse refuses.
func (d *draft) usage(key string, parse func(string) (engine.State, bool)) (used bool, odd *graph.Node) {
	for i := range d.Nodes {
		if value, found := findAttr(d.Nodes[i].Attrs, key); found {
			if _, ok := parse(value); !ok {
				return true, &d.Nodes[i]
			}
			used = true
		}
	}
	return used, nil
}

// takeStates moves the states out of the attributes. An attribute with other values than states stays where it is.
func (d *draft) takeStates() (states []engine.State, numbered bool, err error) {
	states = make([]engine.State, len(d.Nodes))
	take := func(key string, parse func(string) (engine.State, bool)) {
		for i := range d.Nodes {
			if value, found := findAttr(d.Nodes[i].Attrs, key); found && value != "" {
				states[i], _ = parse(value)
			}
			d.Nodes[i].Attrs = withoutAttr(d.Nodes[i].Attrs, key)
		}
	}
	if used, odd := d.usage(aliveAttr, parseTruth); odd != nil {
		d.notice("the attribute alive of node %.40q is neither true nor false, so it is not read as the state", odd.Name)
	} else if used {
		take(aliveAttr, parseTruth)
	}
	if used, odd := d.usage(ownStateAttr, parseState); odd != nil {
		return nil, false, d.errorNear(ownStateAttr, "the %s of node %.40q is not a number from 0 to 3", ownStateAttr, odd.Name)
	} else if used {
		take(ownStateAttr, parseState)
		return states, true, nil
	}
	used, odd := d.usage(stateAttr, parseState)
	if odd != nil {
		d.notice("the attribute state of node %.40q is not from 0 to 3, so it is left alone; cells are kept in %s", odd.Name, ownStateAttr)
	} else if used {
		take(stateAttr, parseState)
	}
	return states, used && odd == nil, nil
}

func (d *draft) takeRule(states []engine.State, numbered bool) (rule engine.Rule, err error) {
	text, stated := findAttr(withAttrs(d.Root.Attrs, d.Root.LateAttrs), ruleAttr)
	d.Root.Attrs, d.Root.LateAttrs = withoutAttr(d.Root.Attrs, ruleAttr), withoutAttr(d.Root.LateAttrs, ruleAttr)
	circuit := slices.IndexFunc(states, func(s engine.State) bool { return s > engine.Alive })
	switch hint := d.options.Rule; {
	case stated && text != "":
		if rule, err = engine.ParseRule(text); err != nil {
			return rule, d.errorNear(text, "%w", err)
		}
		if circuit >= 0 && !rule.IsWireWorld() {
			return rule, d.errorNear(text, "node %.40q has state %d, which the rule %v does not have", d.Nodes[circuit].Name, states[circuit], rule)
		}
		return rule, nil
	case numbered && hint != nil && hint.IsWireWorld():
		return engine.WireWorld, nil
	case circuit >= 0:
		d.notice("no rule is stated, and the states go above 1, so this is read as WireWorld")
		return engine.WireWorld, nil
	}
	return engine.Life, nil
}

// errorNear places a fault where a text first stands.
func (d *draft) errorNear(text, format string, args ...any) error {
	return d.errorAt(max(0, bytes.Index(d.text, []byte(text))), format, args...)
}

var numpyWrappers = strings.NewReplacer("np.float64", "", "np.float32", "", "array", "")

// parsePoints reads numbers in pairs, whatever brackets and separators stand around them.
func parsePoints(text string) (points []graph.Point, odd bool) {
	text = numpyWrappers.Replace(text)
	var numbers []float64
	for field := range strings.FieldsFuncSeq(text, func(r rune) bool { return strings.ContainsRune("()[], ;!\t", r) }) {
		number, err := strconv.ParseFloat(field, 64)
		if err != nil || !(math.Abs(number) < 1e100) {
			return nil, false
		}
		numbers = append(numbers, number)
	}
	for i := 1; i < len(numbers); i += 2 {
		points = append(points, graph.Point{X: numbers[i-1], Y: numbers[i]})
	}
	return points, len(numbers)%2 == 1
}

func formatPoint(p graph.Point) string {
	return strconv.FormatFloat(p.X, 'g', -1, 64) + "," + strconv.FormatFloat(p.Y, 'g', -1, 64)
}

var graphvizPosition = lazyRegexp(`^[-+.\deE]+(,[-+.\deE]+){1,2}!?$`)

// takePlaces reads pos, or else x and y. A pos that Graphviz would not read is rewritten.
func (d *draft) takePlaces() {
	placed := false
	for i := range d.Nodes {
		node := &d.Nodes[i]
		text, found := findAttr(node.Attrs, positionAttr)
		if !found {
			x, _ := findAttr(node.Attrs, "x")
			y, _ := findAttr(node.Attrs, "y")
			if text = x + "," + y; x == "" {
				continue
			}
		}
		points, _ := parsePoints(text)
		if len(points) != 1 {
			continue
		}
		if node.Place, placed = (&graph.Place{At: points[0]}), true; text == formatPoint(points[0]) || !graphvizPosition().MatchString(text) {
			node.Attrs = withoutAttr(node.Attrs, positionAttr)
		}
		if text, found = findAttr(node.Attrs, outlineAttr); found {
			if corners, odd := parsePoints(text); len(corners) >= 3 && !odd {
				node.Place.Outline, node.Attrs = corners, withoutAttr(node.Attrs, outlineAttr)
			}
		}
	}
	if !placed {
		d.placeByName()
	}
}

// placeByName draws a graph whose every name is a pair, such as (0, 1), as the lattice that it is.
func (d *draft) placeByName() {
	var places []graph.Place
	for _, node := range d.Nodes {
		points, odd := parsePoints(node.Name)
		if len(points) != 1 || odd || !strings.Contains(node.Name, ",") {
			return
		}
		places = append(places, graph.Place{At: graph.Point{X: points[0].X * graph.Unit, Y: 0 - points[0].Y*graph.Unit}})
	}
	for i := range places {
		d.Nodes[i].Place = &places[i]
	}
}
