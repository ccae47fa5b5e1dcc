package engine

import (
	"fmt"

	"cellwire/engine/internal/rule"
)

var (
	// ErrUnknownRule means that a text is no notation at all. It may be the name of a rule file.
	ErrUnknownRule = rule.ErrUnknown
	// ErrNoTransitions means that a rule file gives at most colours and names.
	ErrNoTransitions = rule.ErrNoTransitions
)

// ParseRuleFile reads a rule in Golly's .rule format. Each of @TABLE or @TREE, @COLORS and @NAMES comes from the first
// of the texts that has it. A table that would not fit in so many bytes (zero means DefaultMemory) is refused.
// The error names the line.
func ParseRuleFile(name string, texts []string, memory int64) (Rule, error) {
	if !rule.IsFileName(name) {
		return Rule{}, fmt.Errorf("%.80q cannot name a rule file: it has a space, a colon or a comma", name)
	}
	inner, err := rule.ParseFile(name, texts, memoryLimit(memory))
	return Rule{inner: inner}, err
}

// Source is the text from which ParseRuleFile makes the same rule. It is empty unless that made this one.
func (r Rule) Source() string { return r.inner.Source() }
