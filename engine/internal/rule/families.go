package rule

import (
	"errors"
	"fmt"
	"strings"
)

// family is a kind of rule with a notation of its own.
type family struct {
	// parse gets text without spaces, in its own letter case. It returns errForeign for another family's notation.
	parse func(text string) (Definition, error)
	// examples stand for the family in errors and tests.
	examples []string
}

// families is the one table of families. Parse asks them in this order.
var families = []family{
	{
		parse:    func(text string) (Definition, error) { return parseTwoState(text) },
		examples: []string{"B3/S23", "B2-a/S12", "B2/S34H"},
	},
	{parse: parseGenerations, examples: []string{"345/2/4"}},
	{parse: parseRanged, examples: []string{"R2,C0,S6-9,B7-8"}},
	{parse: parseMarked, examples: []string{"LifeHistory"}},
	{parse: parseWireWorld, examples: []string{"WireWorld"}},
}

var (
	errForeign = errors.New("the notation is not this family's")
	// errMalformed is for a slip in a family's own notation, which examples explain best.
	errMalformed = errors.New("the notation is malformed")

	// ErrUnknown is for text that is no notation at all, and so may name a rule file.
	ErrUnknown = errors.New("it is no name or notation that cellwire knows")

	errBoardSuffix = errors.New(
		"leave out the colon and what follows it, and set the board's kind and size apart from the rule")
)

// Parse reads a rule's name or notation, and ignores spaces. The error does not repeat the text.
func Parse(text string) (Rule, error) {
	text = withoutSpaces(text)
	if strings.Contains(text, ":") {
		return Rule{}, errBoardSuffix
	}
	text = notationOf(text)
	var slip error
	for _, f := range families {
		definition, err := f.parse(text)
		if err == nil {
			return from(definition), nil
		}
		// One family's slip may be a later one's notation, as B3/S23History is.
		if !errors.Is(err, errForeign) {
			slip = err
		}
	}
	switch {
	case slip == nil:
		return Rule{}, fmt.Errorf("%w; %w", ErrUnknown, showExamples())
	case errors.Is(slip, errMalformed):
		return Rule{}, showExamples()
	}
	return Rule{}, slip
}

func withoutSpaces(text string) string { return strings.Join(strings.Fields(text), "") }

func showExamples() error {
	var examples []string
	for _, f := range families {
		examples = append(examples, f.examples...)
	}
	return fmt.Errorf("write a rule as %s", enumerate(examples, "or"))
}

// enumerate lists two or more items as "a, b or c".
func enumerate(items []string, conjunction string) string {
	last := len(items) - 1
	return strings.Join(items[:last], ", ") + " " + conjunction + " " + items[last]
}
