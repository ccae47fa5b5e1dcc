package model

import (
	"strings"
	"testing"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"cellwire/model/internal/job"
	"cellwire/model/internal/terminal"
	"cellwire/model/internal/uitest"
)

// stall begins a job without a name, which lasts until the result is called.
func (e editor) stall() (release func()) {
	released := make(chan struct{})
	e.jobs.Start(job.Job{}, func(run *job.Run) job.Reply {
		select {
		case <-released:
		case <-run.Context.Done():
		}
		return nil
	})
	return func() { close(released) }
}

func (e editor) keptWaiting() bool {
	_, showing := e.progress()
	return showing
}

// inOneWrite types words with no pause between them, however slowly the test runs.
func (e editor) inOneWrite(words string) editor {
	for _, key := range keysOf(words) {
		e.typing.last = farFuture
		e.enqueue(key)
	}
	e.Update(mailMsg(nil))
	return e
}

// afterAPause has the next key come by itself.
func (e editor) afterAPause() editor {
	*e.typing = typing{}
	return e
}

func TestEscDropsTheKeysThatKeepTheUserWaiting(t *testing.T) {
	steps := strings.Repeat("n", 10_000)
	for name, press := range map[string]func(editor){
		"once the wait shows": func(e editor) {
			e.inOneWrite("v"+steps).until(e.keptWaiting).shows("Working", "esc cancel").afterAPause().send("<esc> j")
		},
		"before it shows": func(e editor) {
			e.inOneWrite("v" + steps).afterAPause().send("<esc>").awaits("Cancelled").send("j")
		},
		"at the end of the write": func(e editor) {
			e.inOneWrite("<enter> " + steps + " <esc>").awaits("Cancelled").send("j")
		},
		"within the write": func(e editor) { e.inOneWrite(steps + " <esc> j").awaits("Cancelled") },
	} {
		t.Run(name, func(t *testing.T) {
			e := startEditor(t, Config{})
			release := e.stall()
			press(e)
			release()
			e.settle().shows("gen 0 ", "pop 0 ", "at 0,1").lacks("selected")
		})
	}
}

func TestAScriptsEscKeepsItsPlaceHoweverLongItWaits(t *testing.T) {
	many := strings.Repeat("l", 2*flood)
	for script, want := range map[string]string{
		"v l l <esc> j":                 "at 2,1",
		"l l j v <esc>":                 "at 2,1",
		"l : foo <esc> l j":             "at 2,1",
		"l l j : foo <esc>":             "at 2,1",
		"<enter> l <enter> <esc> j":     "pop 2 ",
		"v " + many + " <esc> j":        "at 2000,1",
		many + " <enter> <esc> j":       "pop 1 ",
		"i " + many + " <esc> j <esc> ": "pop 2,001 ",
	} {
		for _, typedWhileWaiting := range []bool{false, true} {
			e := startEditor(t, Config{})
			release := e.stall()
			if typedWhileWaiting {
				e.inOneWrite("").until(e.keptWaiting)
			}
			e.inOneWrite(script).until(e.keptWaiting)
			release()
			e.settle().shows(want).lacks("selected").lacks("foo")
		}
	}
}

func TestEscIsNotSpentOnAWaitThatItCannotEnd(t *testing.T) {
	e := startEditor(t, Config{}).keys("v")
	release := e.stall()
	e.inOneWrite("").until(e.keptWaiting).afterAPause().send("<esc>")
	release()
	e.settle().lacks("selected")
}

func TestManyShortJobsShowHowFarTheyAre(t *testing.T) {
	e := startEditor(t, Config{})
	release := e.stall()
	e.inOneWrite("n n n n").until(e.keptWaiting)
	release()
	e.awaits("Catching up with the keys").shows("25%").settle().shows("gen 4 ")
}

func TestSlowKeysLeaveUpdateTimeToReadMore(t *testing.T) {
	e := startEditor(t, Config{})
	e.typing.turn = 2 * longestTurn
	e.inOneWrite("l l").shows("at 0,0").settle().shows("at 2,0")
}

func TestAFloodOfKeysIsNotDrawnKeyByKey(t *testing.T) {
	e := startEditor(t, Config{})
	s := &shell{model: e.model}
	s.draw()
	first := s.lastView
	e.inOneWrite("l").settle()
	*e.typing = typing{last: farFuture, hurried: true}
	s.drawnAt = farFuture
	s.draw()
	if s.lastView != first {
		t.Fatal("a frame was drawn within the flood")
	}
	e.until(func() bool { return s.redraw == nil }).afterAPause()
	s.draw()
	if s.lastView == first {
		t.Fatal("no frame was drawn after the flood")
	}
}

func TestWorkOfUnknownSizeCountsTheSeconds(t *testing.T) {
	e := startEditor(t, Config{})
	defer e.stall()()
	e.inOneWrite("")
	e.wait.began = e.wait.began.Add(-time.Hour)
	e.awaits("Working…  36").shows(" s")
}

var farFuture = time.Now().AddDate(1, 0, 0)

func keysOf(words string) (keys []tea.KeyMsg) {
	for _, typed := range uitest.Keys(words) {
		keys = append(keys, terminal.Keys(typed)...)
	}
	return keys
}
