package headless

import (
	"fmt"
	"strings"

	"cellwire/patterns"
)

// CheckSet says what is wrong with the form of a RunOptions.Set, if anything is.
func CheckSet(text string) error {
	_, err := parseSet(text)
	return err
}

func parseSet(text string) (map[string]int, error) {
	values := map[string]int{}
	for setting := range strings.SplitSeq(text, ",") {
		name, digit, _ := strings.Cut(setting, "=")
		name, digit = strings.TrimSpace(name), strings.TrimSpace(digit)
		if name == "" || digit != "0" && digit != "1" {
			return nil, fmt.Errorf("%.40q sets no input; write it as A=1,B=0", setting)
		}
		if _, isSet := values[name]; isSet {
			return nil, fmt.Errorf("%.40q is set twice", name)
		}
		values[name] = int(digit[0] - '0')
	}
	return values, nil
}

// withInputs gives a circuit as a row of its truth table starts, and without the sends, which no row has.
func withInputs(p patterns.Pattern, set string) (patterns.Pattern, error) {
	values, err := parseSet(set)
	if err != nil {
		return p, err
	}
	p.Board, err = p.Playable().Set(values)
	return p.Untested(), err
}
