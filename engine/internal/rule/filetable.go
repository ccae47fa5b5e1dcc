package rule

import (
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// tableReader reads a @TABLE.
type tableReader struct {
	settings  map[string]line
	variables map[string][]uint8
	// matcher is nil until the settings are over.
	matcher *matcher
	memory  int64
}

var (
	settingPattern      = regexp.MustCompile(`(?i)^(n_states|neighbou?rhood|symmetries)\s*[:=]\s*([^\s#]*)`)
	variablePattern     = regexp.MustCompile(`(?i)^var\s`)
	variablePunctuation = strings.NewReplacer("=", " ", "{", " ", "}", " ")
)

func parseTable(body section, memory int64) (*matcher, error) {
	r := tableReader{settings: map[string]line{}, variables: map[string][]uint8{}, memory: memory}
	var rows []row
	for _, l := range body[1:] {
		if parts := settingPattern.FindStringSubmatch(l.text); parts != nil {
			name := strings.Replace(strings.ToLower(parts[1]), "neighbour", "neighbor", 1)
			if err := r.set(name, line{number: l.number, text: parts[2]}); err != nil {
				return nil, err
			}
			continue
		}
		if err := r.begin(l); err != nil {
			return nil, err
		}
		if variablePattern.MatchString(l.text) {
			if err := r.define(l); err != nil {
				return nil, err
			}
			continue
		}
		next, err := r.row(l)
		if err != nil {
			return nil, err
		}
		rows = append(rows, next)
	}
	if err := r.begin(body[len(body)-1]); err != nil {
		return nil, err
	}
	return r.matcher, r.matcher.fill(rows, memory)
}

// set takes a setting. Only the symmetries may change between transitions.
func (r *tableReader) set(name string, value line) error {
	if r.matcher != nil && name != "symmetries" && r.settings[name].text != value.text {
		return value.errorf("%s cannot change after the first variable or transition", name)
	}
	r.settings[name] = value
	if r.matcher == nil {
		return nil
	}
	return r.matcher.ring.check(r.settings["symmetries"])
}

// begin ends the settings at a line, unless they have ended.
func (r *tableReader) begin(l line) error {
	if r.matcher != nil {
		return nil
	}
	for _, name := range []string{"n_states", "neighborhood", "symmetries"} {
		if r.settings[name].number == 0 {
			return l.errorf("a line such as %s must come first", settingExamples[name])
		}
	}
	count, neighbourhood := r.settings["n_states"], r.settings["neighborhood"]
	states, err := strconv.Atoi(count.text)
	if err != nil || states < 2 || states > MaxStates {
		return count.errorf("n_states must be from 2 to %d", MaxStates)
	}
	ring, isKnown := rings[strings.ToLower(neighbourhood.text)]
	if !isKnown {
		const format = "the neighborhood %.30q is not Moore, vonNeumann, hexagonal or oneDimensional"
		return neighbourhood.errorf(format, neighbourhood.text)
	}
	r.matcher = &matcher{states: states, ring: ring}
	return ring.check(r.settings["symmetries"])
}

var settingExamples = map[string]string{
	"n_states": "n_states:4", "neighborhood": "neighborhood:Moore", "symmetries": "symmetries:none",
}

func (r *tableReader) define(l line) error {
	items := itemsOf(variablePunctuation.Replace(l.text))
	if len(items) < 3 {
		return l.errorf("write a variable as var a={0,1}")
	}
	var values []uint8
	for _, item := range items[2:] {
		more, err := r.values(l, item)
		if err != nil {
			return err
		}
		for _, value := range more {
			if !slices.Contains(values, value) {
				values = append(values, value)
			}
		}
	}
	r.variables[items[1]] = values
	return nil
}

// values gives those of a variable, or the one of a number.
func (r *tableReader) values(l line, item string) ([]uint8, error) {
	if values, isVariable := r.variables[item]; isVariable {
		return values, nil
	}
	state, err := strconv.Atoi(item)
	if err != nil {
		return nil, l.errorf("%.30q is neither a state nor a variable that has been defined", item)
	}
	if state < 0 || state >= r.matcher.states {
		return nil, l.errorf("there is no state %d among %d", state, r.matcher.states)
	}
	return []uint8{uint8(state)}, nil
}

// A row is a transition as it is written.
type row struct {
	line line
	// items holds the centre, the neighbours and the new state.
	items []item
	// bound holds the values of each variable that occurs more than once, the one that changes fastest first.
	bound    [][]uint8
	symmetry string
}

// An item takes any of its values, or else that of a bound variable.
type item struct {
	values  []uint8
	isBound bool
	bound   int
}

func (r *tableReader) row(l line) (row, error) {
	const mostForDigits = 10
	count := len(r.matcher.ring.offsets) + 2
	names := itemsOf(l.text)
	code, _, _ := strings.Cut(l.text, "#")
	if r.matcher.states <= mostForDigits && len(r.variables) == 0 && !strings.Contains(code, ",") {
		names = strings.Split(strings.Join(names, ""), "")
	}
	if len(names) < count {
		const format = "a transition is the centre, %d neighbours and the new state, but this has only %d items"
		return row{}, l.errorf(format, count-2, len(names))
	}
	names = names[:count]
	bound := r.repeatedVariables(names)
	made := row{line: l, symmetry: strings.ToLower(r.settings["symmetries"].text)}
	for _, name := range bound {
		made.bound = append(made.bound, r.variables[name])
	}
	for _, name := range names {
		values, err := r.values(l, name)
		if err != nil {
			return row{}, err
		}
		index := slices.Index(bound, name)
		made.items = append(made.items, item{values: values, isBound: index >= 0, bound: index})
	}
	if result := made.items[count-1]; !result.isBound && len(result.values) > 1 {
		return row{}, l.errorf("the new state %.30q must also stand among the cells, to have one value", names[count-1])
	}
	return made, nil
}

func (r *tableReader) repeatedVariables(names []string) []string {
	repeated := map[string]bool{}
	for i, name := range names {
		if r.variables[name] != nil && slices.Contains(names[:i], name) {
			repeated[name] = true
		}
	}
	return slices.Sorted(maps.Keys(repeated))
}
