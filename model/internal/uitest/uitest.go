// Package uitest drives the editor's parts in tests, without a terminal or the root.
package uitest

import (
	"context"
	"image"
	"io"
	"strings"
	"testing"
	"time"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/lipgloss"
	"github.com/charmbracelet/x/ansi"
	"github.com/muesli/termenv"

	"cellwire/model/internal/job"
	"cellwire/model/internal/ui"
)

// patience is how long a test waits for a condition before it fails.
const patience = 30 * time.Second

// Theme is the default one, in true colour.
func Theme(ascii bool) *ui.Theme {
	renderer := lipgloss.NewRenderer(io.Discard)
	renderer.SetColorProfile(termenv.TrueColor)
	return ui.NewTheme(renderer, ascii)
}

// Plain joins lines, without their colours.
func Plain(lines []string) string { return ansi.Strip(strings.Join(lines, "\n")) }

// Keys gives a message for each word: the key that it names in angle brackets, or else its letters, typed at once.
func Keys(words string) (keys []tea.KeyMsg) {
	for word := range strings.FieldsSeq(words) {
		key, named := namedKeys[word]
		if !named {
			key = tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune(word)}
		}
		keys = append(keys, key)
	}
	return keys
}

var namedKeys = func() map[string]tea.KeyMsg {
	keys := map[string]tea.KeyMsg{"<space>": {Type: tea.KeySpace, Runes: []rune{' '}}}
	for key := tea.KeyF20; key <= tea.KeyBackspace; key++ {
		if key != tea.KeyRunes && key.String() != "" {
			keys["<"+key.String()+">"] = tea.KeyMsg{Type: key}
		}
	}
	return keys
}()

// Stage is a desk with its jobs, whose mail the test delivers.
type Stage struct {
	*ui.Desk
	Jobs *job.Pool
	t    testing.TB
}

// NewStage returns one of 80×21 that ends with the test.
func NewStage(t testing.TB, keys ui.Keymap) Stage {
	const memory = 256 << 20
	jobs := job.NewPool(t.Context(), job.Memory{Total: memory, Reading: memory})
	t.Cleanup(func() { jobs.Wait(context.Background(), patience) })
	layout := ui.Layout{Theme: Theme(false), Size: image.Pt(80, 21)}
	return Stage{Desk: ui.NewDesk(jobs, keys, layout, nil), Jobs: jobs, t: t}
}

// Until delivers mail until a condition holds.
func (s Stage) Until(holds func() bool) {
	s.t.Helper()
	ctx, cancel := context.WithTimeout(s.Jobs.Context, patience)
	defer cancel()
	for !holds() {
		mail, ok := s.Jobs.Collect(ctx)
		if !ok {
			s.t.Fatalf("waited in vain: %v", context.Cause(ctx))
		}
		for _, item := range mail {
			item.Deliver()
		}
	}
}

// Settle waits for the jobs that keys would wait for.
func (s Stage) Settle() {
	s.t.Helper()
	s.Until(func() bool { return !s.Jobs.Busy() })
}

// Type hands the open dialog keys, as Keys reads them.
func (s Stage) Type(words string) {
	s.t.Helper()
	s.Settle()
	for _, key := range Keys(words) {
		s.Tell(key)
		s.Settle()
	}
}

// Text is the open dialog, if there is one, above the message.
func (s Stage) Text() string {
	var lines []string
	if s.Dialog() != nil {
		lines = s.Dialog().View().Lines
	}
	return Plain(append(lines, s.Message().Text))
}

// Shows fails the test unless Text has each of some texts, once the jobs have settled.
func (s Stage) Shows(texts ...string) {
	s.t.Helper()
	s.Settle()
	for _, text := range texts {
		if !strings.Contains(s.Text(), text) {
			s.t.Fatalf("no %q in\n%s", text, s.Text())
		}
	}
}
