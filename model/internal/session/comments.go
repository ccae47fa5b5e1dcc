package session

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"cellwire/model/internal/dialog"
	"cellwire/model/internal/document"
	"cellwire/model/internal/edit"
	"cellwire/model/internal/runner"
	"cellwire/patterns"
)

// EditComments lets the user read and change the name, the author and the comments.
func (s *Session) EditComments() {
	dialog.Comments{
		Title:   s.Name(),
		Pattern: s.Frame.Pattern,
		Keep: func(comments []string) {
			s.changeComments("edit of the comments", "The comments are changed; {undo} takes that back",
				func([]string) []string { return comments })
		},
	}.Open(s)
}

func (s *Session) changeComments(label, done string, change func([]string) []string) {
	apply := func(_ document.Work, p *patterns.Pattern) error {
		p.Comments = change(p.Comments)
		return nil
	}
	s.Edit(edit.Change{Label: label, Apply: apply, Then: func() { s.Inform(done) }})
}

// SetName names the pattern. Without a text, it opens all the comments.
func (s *Session) SetName(name string) error {
	if name == "" {
		s.EditComments()
	} else {
		s.rename(name, func() { s.Inform("Named %s", name) })
	}
	return nil
}

func (s *Session) rename(name string, then func()) {
	s.Attempt("Naming", func(t *runner.Task, _ document.Work) error { return t.Rename(name) }, then)
}

// SetAuthor is SetName for the author.
func (s *Session) SetAuthor(author string) error {
	if author == "" {
		s.EditComments()
		return nil
	}
	s.changeComments("change of author", "The author is set; {comments} shows all", func(comments []string) []string {
		return document.WithLabelled(comments, document.AuthorLabel, author)
	})
	return nil
}

var errNoComment = errors.New("write the comment after the command")

// AddComment adds a line at the end.
func (s *Session) AddComment(text string) error {
	if text == "" {
		return errNoComment
	}
	s.changeComments("comment", "The comment is added; {comments} shows all", func(comments []string) []string {
		return append(slices.Clip(comments), " "+patterns.Printable(text))
	})
	return nil
}

func (s saving) askForName() {
	named := s
	named.wish.KeepsName = true
	const form = "It has changed since it was %.100s. Under a new name, a comment keeps that as what it is based on."
	old, suggestion := s.Frame.Name(), withoutExtension(filepath.Base(s.wish.Path))
	if strings.EqualFold(strings.ReplaceAll(suggestion, "-", " "), old) {
		suggestion = old + ", changed"
	}
	dialog.Prompt{
		Title:      "Name this pattern",
		Verb:       "save",
		Suggestion: suggestion,
		Old:        old,
		Note:       fmt.Sprintf(form, document.Credit(s.Frame.Pattern)),
		Accept: func(name string) error {
			s.rename(name, named.write)
			return nil
		},
	}.Open(s)
}
