package rule

import (
	"errors"
	"fmt"
	"strings"
)

// family is a kind of rule with a notation of its own.
type family struct {
	// parse gets text without spaces, in its own letter case. It returns errForeign for another family's notation.
	parse func(text string) (Rule, error)
	// title and examples stand for the family in errors.
	title    string
	examples []string
}

// families is the one table of families. Parse asks them in this order.
var families = []family{
	{parse: parseLifeLike, title: "B/S rules", examples: []string{"B3/S23", "Life"}},
	{parse: parseWireWorld, title: "WireWorld", examples: []string{"WireWorld"}},
}

var (
	errForeign = errors.New("the notation is not this family's")
	// errMalformed is for a slip in a family's own notation, which examples explain best.
	errMalformed = errors.New("the notation is malformed")
)

// Parse reads a rule's name or notation, and ignores spaces. The error does not repeat the text.
func Parse(text string) (Rule, error) {
	text = withoutSpaces(text)
	if named, found := findName(text); found {
		text = named.Notation
	}
	for _, f := range families {
		rule, err := f.parse(text)
		switch {
		case errors.Is(err, errForeign):
			continue
		case errors.Is(err, errMalformed):
			return Rule{}, showExamples()
		}
		return rule, err
	}
	return Rule{}, whyUnsupported(text)
}

func withoutSpaces(text string) string { return strings.Join(strings.Fields(text), "") }

func showExamples() error {
	var examples []string
	for _, f := range families {
		examples = append(examples, f.examples...)
	}
	return fmt.Errorf("write a rule as %s", enumerate(examples, "or"))
}

func familyTitles() string {
	var titles []string
	for _, f := range families {
		titles = append(titles, f.title)
	}
	return enumerate(titles, "and")
}

// enumerate lists two or more items as "a, b or c".
func enumerate(items []string, conjunction string) string {
	last := len(items) - 1
	return strings.Join(items[:last], ", ") + " " + conjunction + " " + items[last]
}
