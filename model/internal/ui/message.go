package ui

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"cellwire/engine/analysis"
	"cellwire/patterns"
)

// Message is a line for the user. It stays until the next key.
type Message struct {
	Text string
	Ink  Ink
	// Fleeting lets it go by itself after a few seconds.
	Fleeting bool
}

// Voice words messages for a host. Its formats name keys as Keymap.Sprintf takes them.
type Voice struct{ Host }

// Inform gives good news.
func (v Voice) Inform(format string, args ...any) {
	v.Say(Message{Text: v.Keys().Sprintf(format, args...), Ink: Accent, Fleeting: true})
}

// Warn says why something was not done, or what to mind.
func (v Voice) Warn(format string, args ...any) {
	v.Say(Message{Text: v.Keys().Sprintf(format, args...), Ink: Warning})
}

// Fail shows an error.
func (v Voice) Fail(err error) {
	if errors.Is(err, context.Canceled) {
		v.Inform("Cancelled")
		return
	}
	v.Say(Message{Text: v.Explain(err), Ink: Danger})
}

// Explain implements Host. It leaves a file's name as it is.
func (d *Desk) Explain(err error) string {
	text := err.Error()
	if placed, ok := errors.AsType[*patterns.Error](err); !ok || placed.Name == "" {
		text = Capitalise(text)
	}
	if advice := d.advice(err); advice != "" {
		text += "; " + advice
	}
	return text
}

func (d *Desk) advice(err error) string {
	if missing, ok := errors.AsType[*patterns.NotFoundError](err); ok && missing.Nearest == "" {
		return d.keys.Sprintf("{library} shows the library")
	}
	if errors.Is(err, analysis.ErrNoProbe) {
		return d.keys.Sprintf("{probe} puts one on a wire")
	}
	return d.startingWith(patterns.RemedyFor(err))
}

// startingWith is a remedy as the command line takes it, or "".
func (d *Desk) startingWith(remedy patterns.Remedy) string {
	if remedy.Option == "" || d.flag == nil {
		return ""
	}
	return "starting with " + d.flag(remedy) + " " + remedy.Effect
}

// Notify implements Host.
func (d *Desk) Notify(notices []patterns.Notice) {
	if len(notices) == 0 {
		return
	}
	sentences := make([]string, len(notices))
	for i, notice := range notices {
		sentences[i] = Capitalise(notice.Text)
		if remedy := d.afterOpening(notice.Remedy); remedy != "" {
			sentences[i] += "; " + remedy
		}
	}
	d.Say(Message{Text: strings.Join(sentences, ". ") + ".", Ink: Warning})
}

// afterOpening is a remedy for a pattern that is open, where a command can still apply most.
func (d *Desk) afterOpening(remedy patterns.Remedy) string {
	if remedy.Option == patterns.RuleOption && remedy.Value == "life" {
		return d.keys.Sprintf("{switch} makes it Life")
	}
	switch remedy.Option {
	case patterns.SymbolsOption:
		return d.keys.Command(string(remedy.Option)) + " changes that"
	case patterns.FromOption, patterns.RuleOption, patterns.BoardOption, patterns.SizeOption:
		return fmt.Sprintf("%s %s %s", d.keys.Command(string(remedy.Option)), remedy.Value, remedy.Effect)
	default:
		return d.startingWith(remedy)
	}
}

// Capitalise starts a text with a capital letter.
func Capitalise(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	if size == 0 {
		return ""
	}
	return string(unicode.ToUpper(first)) + text[size:]
}
