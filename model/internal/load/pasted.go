package load

import (
	"context"
	"regexp"
	"slices"
	"strings"

	"cellwire/engine"
	"cellwire/patterns"
)

// Pasted loads text under its own rule, or under another where it leaves that open.
func Pasted(text string, fallback engine.Rule) Loader {
	return func(ctx context.Context, options patterns.Options) (Loaded, error) {
		const name = "Pasted text"
		p, err := patterns.Read(ctx, name, strings.NewReader(text), options)
		if wasGuessed(p, err) {
			options.Rule = &fallback
			p, err = patterns.Read(ctx, name, strings.NewReader(text), options)
		}
		if err != nil {
			return Loaded{}, err
		}
		// Readers take Life where two states are all that they know of the rule.
		if p.Board.Rule() == engine.Life && fallback.SharesStates(engine.Life) && !namesRule(text) {
			p.Board, err = engine.WithRule(p.Board, fallback)
		}
		return Loaded{Pattern: p}, err
	}
}

// wasGuessed reports whether a reader has asked for a rule.
func wasGuessed(p patterns.Pattern, err error) bool {
	if err != nil {
		return patterns.RemedyFor(err).Option == patterns.RuleOption
	}
	return slices.ContainsFunc(p.Notes, func(note patterns.Notice) bool {
		return note.Remedy.Option == patterns.RuleOption
	})
}

// ruleLine matches how each format names a rule.
var ruleLine = regexp.MustCompile(`(?i)\brule\s*[=:]|(^|[\r\n])#(R\s|RULE\s|Life\s)`)

func namesRule(text string) bool {
	const longestHead = 256 << 10
	return ruleLine.MatchString(text[:min(len(text), longestHead)])
}
