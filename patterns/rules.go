package patterns

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"cellwire/engine"
	"cellwire/patterns/internal/rulefile"
	"cellwire/patterns/internal/source"
)

// FindRule reads a rule as engine.ParseRule does, or else finds its .rule file: by its path, or by its name beside the
// pattern at a path (which may be ""), in the current folder, in cellwire's own and in Golly's.
// The shape is nil unless a board follows the rule, as in B3/S23:T40,30.
// Of the options, it heeds Memory and Folders.
func FindRule(ctx context.Context, text, pattern string, options Options) (engine.Rule, *engine.Shape, error) {
	_, statErr := os.Stat(text)
	if isPath := statErr == nil || filepath.Base(text) != text; isPath && source.Ending(text) == rulefile.Ending {
		p, err := Open(ctx, text, Options{From: ruleFormat, Memory: options.Memory})
		if err != nil {
			return engine.Rule{}, nil, err
		}
		return p.Board.Rule(), nil, nil
	}
	name, board, hasBoard := strings.Cut(text, ":")
	rule, err := finderFor(pattern, options).Find(ctx, strings.TrimSuffix(name, rulefile.Ending))
	if err != nil || !hasBoard {
		return rule, nil, err
	}
	shape, err := engine.ParseShape(":" + board)
	return rule, &shape, err
}

// RuleFiles lists the names of those that FindRule would find for the pattern at a path.
func RuleFiles(pattern string, more Folders) []string {
	return finderFor(pattern, Options{Folders: more}).Names()
}

const ruleFormat Format = "rule"

func finderFor(pattern string, options Options) rulefile.Finder {
	finder := rulefile.Finder{Near: beside(pattern), Memory: options.Memory}
	if filepath.Dir(pattern) != "." {
		finder.Near = append(finder.Near, source.Folder("."))
	}
	finder.Near = append(finder.Near, options.Folders.rulePlaces()...)
	return finder
}

func beside(path string) []source.Place { return []source.Place{source.Folder(filepath.Dir(path))} }

// embeddedRule is a rule file as it came inside a pattern's own, prose and icons included.
type embeddedRule struct {
	rule engine.Rule
	text string
	// pinned is set if the rule's own file could not stand in for the text.
	pinned bool
}

// SelfContained returns the pattern so that RLE and macrocell hold the text of its rule file, if it has one.
// Otherwise they do only if it could not be found again from where it is saved, or came with prose or icons.
func (p Pattern) SelfContained() Pattern {
	if rule := p.Board.Rule(); rule != p.embedded.rule {
		p.embedded = embeddedRule{rule: rule, text: rule.Source()}
	}
	p.embedded.pinned = true
	return p
}

// keepingFormerRule makes comments of a rule that came in the pattern's file and is no longer in use,
// since that may be its only copy.
func (p Pattern) keepingFormerRule() Pattern {
	if p.embedded.text != "" && p.embedded.rule.String() != p.Board.Rule().String() {
		p.Comments = slices.Concat(p.Comments, strings.Split(p.embedded.text, "\n"))
	}
	return p
}

// ruleText is what a file must hold of its rule. A needless copy would hide later changes to the rule's own file.
func (p Pattern) ruleText(ctx context.Context) string {
	rule := p.Board.Rule()
	if rule.Source() == "" {
		return ""
	}
	if rule == p.embedded.rule && p.embedded.pinned {
		return p.embedded.text
	}
	found, err := rulefile.Finder{Near: p.destination, Memory: p.memory}.Find(ctx, rule.String())
	if err == nil && found == rule {
		return ""
	}
	return rule.Source()
}

// ParseBoard reads the name of a topology, or else a shape as Golly spells it. Without an error, just one is not nil.
func ParseBoard(text string) (*engine.Topology, *engine.Shape, error) {
	if strings.ContainsAny(text, "0123456789") {
		shape, err := engine.ParseShape(text)
		return nil, &shape, err
	}
	topology, err := engine.ParseTopology(text)
	return &topology, nil, err
}
