package session

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"cellwire/model/internal/dialog"
	"cellwire/model/internal/document"
	"cellwire/model/internal/job"
	"cellwire/model/internal/recovery"
	"cellwire/model/internal/runner"
)

// autosaveFailure says that a session's edits cannot be kept for recovery.
type autosaveFailure struct {
	session *Session
	err     error
}

func (f autosaveFailure) Deliver() {
	f.session.Warn("Unsaved edits cannot be kept for recovery (%v). Save often.", f.err)
}

// searchRecovery finds the edits that an earlier run left for the document just opened. Its reply offers them.
// With anyUntitled, those of every untitled board count, and the files whose edits are waiting are named.
func (s *Session) searchRecovery(t *runner.Task, anyUntitled bool) job.Reply {
	const mostNamed = 3
	file := t.File()
	finds, err := s.recovery.Search(t.Context, file.Path, t.Memory)
	var waiting []string
	if anyUntitled {
		waiting = s.recovery.Waiting()
	} else if file.Path == "" {
		finds = withTitleOf(file, finds)
		err = nil // Nothing says that a file which cannot be read was this board's.
	}
	return func() {
		if len(waiting) > 0 {
			names := strings.Join(waiting[:min(len(waiting), mostNamed)], " or ")
			s.Warn("Unsaved edits are waiting. To get them back, open %s", names)
		}
		s.offer(finds)
		if err != nil {
			s.Fail(err)
		}
	}
}

// withTitleOf leaves the finds of other untitled boards for later.
func withTitleOf(file document.File, finds []recovery.Find) (own []recovery.Find) {
	for _, find := range finds {
		if file.Title != "" && find.File.Title == file.Title {
			own = append(own, find)
		} else {
			find.Leave()
		}
	}
	return own
}

// offer asks about each find in turn, until one is restored.
func (s *Session) offer(finds []recovery.Find) {
	if len(finds) == 0 {
		return
	}
	find, rest := finds[0], finds[1:]
	offerRest := func() { s.offer(rest) }
	discard := func() {
		s.Do(job.Job{}, func(*job.Run) job.Reply { return s.Outcome(find.Discard(), offerRest) })
	}
	leave := func() {
		s.Do(job.Job{}, func(*job.Run) job.Reply {
			find.Leave()
			return offerRest
		})
	}
	name := s.Name()
	if find.File.Path == "" {
		name = cmp.Or(find.File.Title, "an untitled board")
	}
	written := find.Written.Local().Format(time.DateOnly + " at 15:04")
	dialog.Ask(s, "Restore unsaved edits?", fmt.Sprintf("Edits to %s were left unsaved on %s.", name, written),
		dialog.Answer{Action: dialog.Yes, Label: "restore them", Then: func() { s.restore(find, rest) }},
		dialog.Answer{Action: dialog.Discard, Label: "discard them", Then: discard},
		dialog.Answer{Action: dialog.No, Label: "leave them for later", Then: leave})
}

func (s *Session) restore(find recovery.Find, others []recovery.Find) {
	s.Send(func(t *runner.Task) job.Reply {
		for _, other := range others {
			other.Leave()
		}
		t.Play(false)
		t.Restore(find.Snapshot)
		s.autosaver.Adopt(find, t.Snapshot())
		return func() {
			s.newEditor()
			s.Inform("Restored; {save} saves")
		}
	})
}
