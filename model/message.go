package model

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	tea "github.com/charmbracelet/bubbletea"

	"cellwire/model/internal/canvas"
	"cellwire/patterns"
)

// message is a line for the user. It stays until the next key, and good news for a few seconds at most.
type message struct {
	text string
	ink  canvas.Ink
	id   int
}

type expiryMsg int

func (n *message) clear() { n.text = "" }

func (n *message) expire(id expiryMsg) {
	if n.id == int(id) {
		n.clear()
	}
}

func (m *model) tell(text string, ink canvas.Ink) {
	m.message = message{patterns.Printable(text), ink, m.message.id + 1}
}

func (m *model) say(format string, args ...any) {
	m.tell(fmt.Sprintf(format, args...), canvas.Accent)
	id := expiryMsg(m.message.id)
	m.later(tea.Tick(5*time.Second, func(time.Time) tea.Msg { return id }))
}

func (m *model) warn(format string, args ...any) {
	m.tell(fmt.Sprintf(format, args...), canvas.Warning)
}

func (m *model) notify(notices []string) {
	sentences := make([]string, len(notices))
	for i, notice := range notices {
		sentences[i] = capitalise(notice)
	}
	if len(notices) > 0 {
		m.warn("%s.", strings.Join(sentences, ". "))
	}
}

func (m *model) fail(err error) {
	if errors.Is(err, context.Canceled) {
		m.say("Cancelled")
	} else {
		m.tell(describe(err), canvas.Danger)
	}
}

// describe makes a sentence of an error, but leaves a file's name as it is.
func describe(err error) string {
	return strings.Replace(sentence(err), "`cellwire list` shows", "/ shows", 1)
}

func sentence(err error) string {
	if placed, ok := errors.AsType[*patterns.Error](err); ok && placed.Name != "" {
		return err.Error()
	}
	return capitalise(err.Error())
}

func capitalise(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	return string(unicode.ToUpper(first)) + text[size:]
}
