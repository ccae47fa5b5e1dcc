package model

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"cellwire/model/internal/recovery"
	"cellwire/model/internal/runner"
)

// warningMsg says that edits cannot be kept for recovery.
type warningMsg struct{ err error }

// searchRecovery finds the edits that an earlier run left for the document just opened, and gives the reply that offers them.
func (m *model) searchRecovery(t *runner.Task, anyUntitled bool) runner.Reply {
	file := t.File()
	finds, err := m.state.Search(t.Context, file.Path, m.config.Open.Memory)
	finds = slices.DeleteFunc(finds, func(find recovery.Find) bool {
		other := file.Path == "" && !anyUntitled && (file.Title == "" || find.File.Title != file.Title)
		if other {
			find.Leave()
		}
		return other
	})
	var waiting []string
	if anyUntitled {
		waiting = m.state.Waiting()
	}
	return func() {
		if len(waiting) > 0 {
			m.warn("Unsaved edits are waiting. To get them back, open %s", strings.Join(waiting[:min(len(waiting), 3)], " or "))
		}
		if m.offer(finds); err != nil && (file.Path != "" || anyUntitled) {
			m.fail(err)
		}
	}
}

func (m *model) offer(finds []recovery.Find) {
	if len(finds) == 0 {
		return
	}
	find, rest := finds[0], finds[1:]
	then := func(act func(*runner.Task) error, next func()) func() {
		return func() { m.do(func(t *runner.Task) runner.Reply { return m.outcome(act(t), next) }) }
	}
	restore := func(t *runner.Task) error {
		for _, other := range rest {
			other.Leave()
		}
		t.Play(false)
		t.Restore(find.Snapshot)
		m.autosaver.Adopt(find, t.Snapshot())
		return nil
	}
	name := m.name()
	if find.File.Path == "" {
		name = cmp.Or(find.File.Title, "an untitled board")
	}
	m.ask("Restore unsaved edits?", fmt.Sprintf("Edits to %s were left unsaved on %s.", name, find.Written.Local().Format(time.DateOnly+" at 15:04")),
		answer{"y", "restore them", then(restore, func() {
			m.newSurface()
			m.say("Restored; s saves")
		})},
		answer{"D", "discard them", then(func(*runner.Task) error { return find.Discard() }, func() { m.offer(rest) })},
		answer{"n", "leave them for later", then(func(*runner.Task) error { find.Leave(); return nil }, func() { m.offer(rest) })})
}
