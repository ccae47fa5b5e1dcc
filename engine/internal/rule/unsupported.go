package rule

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
)

// foreignNotations are those of other programs, in lower case. They only word the refusal of what no family took.
var foreignNotations = []struct{ name, pattern string }{
	{name: "Generations", pattern: `^[bs]?\d*/[bs]?\d*/[cg]?\d+$`},
	{name: "hexagonal", pattern: `^[bs\d/_]+h$`},
	{name: "von Neumann", pattern: `^[bs\d/_]+v$`},
	{name: "Larger than Life", pattern: `^r\d+,c\d+,`},
	{name: "non-totalistic", pattern: `^b(\d[-a-z]*)+[/_]?s(\d[-a-z]*)*$`},
}

var errBoardSuffix = errors.New(
	"leave out the colon and what follows it, and set the board's kind and size apart from the rule")

func whyUnsupported(text string) error {
	if strings.Contains(text, ":") {
		return errBoardSuffix
	}
	lower := strings.ToLower(text)
	for _, foreign := range foreignNotations {
		if regexp.MustCompile(foreign.pattern).MatchString(lower) {
			return fmt.Errorf("it is a %s rule, and cellwire runs %s", foreign.name, familyTitles())
		}
	}
	return showExamples()
}
