package source

import (
	"bytes"
	"fmt"
	"slices"
	"unicode/utf8"
)

// Error is a fault at a place in the text. Line and Column count from 1.
type Error struct {
	Line, Column int
	Cause        error
}

func (e *Error) Error() string { return fmt.Sprintf("%d:%d: %v", e.Line, e.Column, e.Cause) }

func (e *Error) Unwrap() error { return e.Cause }

// Position gives the line and the column of an offset, counted from 1.
func (s *Source) Position(offset int) (line, column int) {
	line = 1 + bytes.Count(s.Text[:offset], []byte("\n"))
	column = 1 + utf8.RuneCount(s.Text[s.StartOfLine(offset):offset])
	return line, column
}

// Place gives a fault its place in the text. It returns nil for nil.
func (s *Source) Place(offset int, cause error) error {
	if cause == nil {
		return nil
	}
	line, column := s.Position(offset)
	return &Error{Line: line, Column: column, Cause: cause}
}

// ErrorAt words a fault, and places it.
func (s *Source) ErrorAt(offset int, format string, args ...any) error {
	return s.Place(offset, fmt.Errorf(format, args...))
}

// Option names an option as package patterns does.
type Option string

// The options that a remedy may name.
const (
	RuleOption    Option = "rule"
	BoardOption   Option = "board"
	SizeOption    Option = "size"
	ScaleOption   Option = "scale"
	FromOption    Option = "from"
	SymbolsOption Option = "symbols"
)

// Remedy is a setting that the user might have meant. The zero value is none.
type Remedy struct {
	Option        Option
	Value, Effect string
}

// RemedyError is a fault that a setting would mend.
type RemedyError struct {
	Cause  error
	Remedy Remedy
}

func (e *RemedyError) Error() string { return e.Cause.Error() }

func (e *RemedyError) Unwrap() error { return e.Cause }

// Errorf words a fault that carries the remedy.
func (r Remedy) Errorf(format string, args ...any) error {
	return &RemedyError{Cause: fmt.Errorf(format, args...), Remedy: r}
}

// Notice says how an ambiguous input was read.
type Notice struct {
	Text   string
	Remedy Remedy
	// Lossy marks something that the input holds and the pattern does not.
	Lossy bool
}

// MaxNotices is how many notices an input may cause.
const MaxNotices = 20

// Notice tells the user something about the input, once.
func (s *Source) Notice(format string, args ...any) { s.Advise(Remedy{}, format, args...) }

// Advise is Notice with a remedy.
func (s *Source) Advise(remedy Remedy, format string, args ...any) {
	if len(s.Notices) < MaxNotices {
		s.tell(Notice{Text: fmt.Sprintf(format, args...), Remedy: remedy})
	}
}

// LeaveOut is Notice for something that a save over the input would destroy. Other notices hide none of those.
func (s *Source) LeaveOut(format string, args ...any) { s.LeaveOutUnless(Remedy{}, format, args...) }

// LeaveOutUnless is LeaveOut with a remedy.
func (s *Source) LeaveOutUnless(remedy Remedy, format string, args ...any) {
	if len(s.Notices) < 2*MaxNotices {
		s.tell(Notice{Text: fmt.Sprintf(format, args...), Remedy: remedy, Lossy: true})
	}
}

func (s *Source) tell(notice Notice) {
	notice.Text = Printable(notice.Text)
	if !slices.Contains(s.Notices, notice) {
		s.Notices = append(s.Notices, notice)
	}
}
