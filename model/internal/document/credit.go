package document

import (
	"errors"
	"slices"
	"strings"

	"cellwire/patterns"
)

// A credit tells whose a version's name is.
type credit int

const (
	// asFound is the name that the cells came with, as they still are.
	asFound credit = iota
	// outgrown is a name that came with other cells.
	outgrown
	// chosen is one that the user has given.
	chosen
)

// creditAfter is that of the version which an edit makes of the present one.
func (v version) creditAfter(next patterns.Pattern, sameCells bool) credit {
	isRenamed := next.Name() != v.pattern.Name()
	switch {
	case isRenamed && sameCells:
		return chosen
	case isRenamed:
		return asFound
	case v.credit == asFound && !sameCells:
		return outgrown
	}
	return v.credit
}

// ErrOutgrownName is a save's objection to a new file that would bear the name of other cells.
var ErrOutgrownName = errors.New("the pattern has changed since it got its name")

func (d *Document) hasOutgrownName() bool { return d.credit == outgrown && d.pattern.Name() != "" }

// The labels of the comments that a pattern has once.
const (
	NameLabel   = "Name:"
	AuthorLabel = "Author:"
)

// WithLabelled gives comments with another name or author. For "" it leaves that out.
func WithLabelled(comments []string, label, value string) []string {
	hasLabel := func(label string) func(string) bool {
		return func(comment string) bool { return subjectOf(comment) == label }
	}
	at := slices.IndexFunc(comments, hasLabel(label))
	if at < 0 {
		// The name comes first, and the author after it.
		at = slices.IndexFunc(comments, hasLabel(NameLabel)) + 1
	}
	comments = slices.DeleteFunc(slices.Clone(comments), hasLabel(label))
	if value == "" {
		return comments
	}
	return slices.Insert(comments, at, label+" "+patterns.Printable(value))
}

// Credit is a pattern's name with its author, as in "Snark, by Mike Playle".
func Credit(p patterns.Pattern) string {
	if author := p.Author(); author != "" {
		return p.Name() + ", by " + author
	}
	return p.Name()
}

// Rename gives the pattern a name. If that takes the place of one that it has outgrown, it keeps the credit for that.
func (d *Document) Rename(name string) error {
	isBased := d.hasOutgrownName() && name != d.pattern.Name()
	return d.Edit("naming", 0, func(p *patterns.Pattern) error {
		comments := p.Comments
		if isBased {
			based := " Based on " + strings.TrimSuffix(Credit(*p), ".") + "."
			comments = append([]string{based}, WithLabelled(WithLabelled(comments, AuthorLabel, ""), NameLabel, "")...)
		}
		p.Comments = WithLabelled(comments, NameLabel, name)
		return nil
	})
}
