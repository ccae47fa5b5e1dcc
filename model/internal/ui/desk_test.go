package ui_test

import (
	"errors"
	"fmt"
	"testing"
	"testing/synctest"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"cellwire/engine"
	"cellwire/model/internal/ui"
	"cellwire/model/internal/uitest"
	"cellwire/patterns"
)

// scripted is a dialog that closes on any key, after doing something.
type scripted struct {
	ui.Dialog
	onKey  func()
	layout ui.Layout
	closed bool
}

func (s *scripted) Close() { s.closed = true }

func (s *scripted) Update(msg tea.Msg) ui.Dialog {
	if layout, ok := msg.(ui.Layout); ok {
		s.layout = layout
		return s
	}
	s.onKey()
	return nil
}

func TestADialogThatOpensAnotherDoesNotCloseIt(t *testing.T) {
	stage := uitest.NewStage(t, keys)
	second := &scripted{onKey: func() {}}
	first := &scripted{onKey: func() { stage.Open(second) }}
	stage.Open(first)
	stage.Type("x")
	if stage.Dialog() != second || !first.closed || second.layout != stage.Layout() {
		t.Fatalf("after one key: %+v, %+v", first, second)
	}
	stage.Type("x")
	if stage.Dialog() != nil || !second.closed {
		t.Error("the second dialog stayed")
	}
}

// tally is a dialog that is a value, and cannot be compared.
type tally struct {
	ui.Dialog
	heard []tea.Msg
}

func (d tally) Update(msg tea.Msg) ui.Dialog {
	d.heard = append(d.heard, msg)
	return d
}

func TestADialogMayBeAValue(t *testing.T) {
	stage := uitest.NewStage(t, keys)
	stage.Open(tally{})
	stage.Type("a b")
	if heard := stage.Dialog().(tally).heard; len(heard) != 3 {
		t.Errorf("it heard %v, and not its layout and two keys", heard)
	}
}

func TestGoodNewsGoesByItselfAndTakesNoLaterMessageAlong(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		stage := uitest.NewStage(t, keys)
		voice := ui.Voice{Host: stage.Desk}
		voice.Inform("Saved")
		stage.Until(func() bool { return stage.Message().Text == "" })

		voice.Inform("Saved")
		<-time.After(time.Minute)
		voice.Warn("Mind \x1b[2J")
		delivered := false
		stage.Jobs.After(time.Second, func() { delivered = true })
		stage.Until(func() bool { return delivered })
		stage.Shows(`Mind \x1b[2J`)
	})
}

func TestAnErrorGetsTheAdviceThatSuitsTheEditor(t *testing.T) {
	flag := func(r patterns.Remedy) string { return fmt.Sprintf("<%s %s>", r.Option, r.Value) }
	desk := ui.NewDesk(nil, keys, ui.Layout{}, flag)
	for want, err := range map[string]error{
		"No good": errors.New("no good"),
		"a.txt: no such file or library pattern; / shows the library": &patterns.Error{
			Name: "a.txt", Cause: &patterns.NotFoundError{},
		},
		"The pattern does not fit in the memory limit; starting with <memory SIZE> raises the limit": engine.ErrMemory,
	} {
		if got := desk.Explain(err); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}

	desk.Notify([]patterns.Notice{
		{Text: "it is wire", Remedy: patterns.Remedy{Option: patterns.RuleOption, Value: "wire", Effect: "fixes it"}},
		{Text: "it is a list", Remedy: patterns.Remedy{Option: patterns.FromOption, Value: "matrix", Effect: "helps"}},
		{Text: "all is well"},
	})
	want := "It is wire; :rule wire fixes it. It is a list; :from matrix helps. All is well."
	if got := desk.Message().Text; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
