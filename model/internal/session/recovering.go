package session

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"cellwire/model/internal/dialog"
	"cellwire/model/internal/document"
	"cellwire/model/internal/job"
	"cellwire/model/internal/load"
	"cellwire/model/internal/recovery"
	"cellwire/model/internal/runner"
	"cellwire/patterns"
)

var restoring = job.Job{Doing: "Restoring", Share: job.Reading}

// autosaveNews says that a session's edits cannot be kept for recovery or, without an error, that they can again.
type autosaveNews struct {
	session *Session
	err     error
}

func (n autosaveNews) Deliver() {
	n.session.recoveryFailed = n.err != nil
	if n.err != nil {
		n.session.Warn("Unsaved edits cannot be kept for recovery (%v). Save often.", n.err)
	}
}

// Danger says in brief why edits are not safe. It is empty while they are.
func (s *Session) Danger() string {
	switch {
	case s.tooLarge:
		return "too large to save"
	case s.recoveryFailed:
		return "recovery failed"
	}
	return ""
}

// searchRecovery finds the edits that an earlier run left for the document just opened. Its reply offers them.
// With anyUntitled, those of every untitled board count, and the files whose edits are waiting are named.
func (s *Session) searchRecovery(t *runner.Task, anyUntitled bool) job.Reply {
	finds, err := s.findsFor(t.Context, t.File(), anyUntitled)
	groups := s.recovery.Groups(t.Context, finds, anyUntitled)
	var waiting []string
	if anyUntitled {
		waiting = s.recovery.Waiting()
	}
	return func() {
		if len(waiting) > 0 {
			s.Warn("Unsaved edits are waiting. To get them back, open %s", firstOf(waiting))
		}
		offer{Session: s, groups: groups, declined: func() {}}.ask()
		if err != nil {
			s.Fail(err)
		}
	}
}

func firstOf(paths []string) string {
	const mostNamed = 3
	names := strings.Join(paths[:min(len(paths), mostNamed)], " or ")
	if rest := len(paths) - mostNamed; rest > 0 {
		return fmt.Sprintf("%s (and %d more after those)", names, rest)
	}
	return names
}

// rescue offers the edits to something that cannot be opened, since they do not need it. Unless the user takes
// them, it gives up.
func (s *Session) rescue(t *runner.Task, file document.File, unopened error, giveUp func()) job.Reply {
	finds, _ := s.findsFor(t.Context, file, false) // That it did not open is the failure to report.
	groups := s.recovery.Groups(t.Context, finds, false)
	return offer{Session: s, groups: groups, unopened: unopened, declined: giveUp}.ask
}

func (s *Session) findsFor(ctx context.Context, file document.File, anyUntitled bool) ([]recovery.Find, error) {
	if file.Path != "" {
		return s.recovery.Search(ctx, file.Path)
	}
	finds, err := s.recovery.Search(ctx, "")
	if anyUntitled {
		return finds, err
	}
	// Nothing says that an untitled file which cannot be read was this board's, so its error is dropped.
	finds = withTitleOf(file, finds)
	if file.Title == "" {
		return finds, nil
	}
	// The name may have been a file's that has gone since.
	ofFile, err := s.recovery.Search(ctx, load.ExpandHome(file.Title))
	return append(ofFile, finds...), err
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

// An offer asks about each group in turn, until one is restored.
type offer struct {
	*Session
	groups []recovery.Group
	// unopened is why the board that they belong to could not be opened, if it could not.
	unopened error
	// declined runs if none is wanted.
	declined func()
}

func (o offer) ask() {
	if len(o.groups) == 0 {
		o.declined()
		return
	}
	group, rest := o.groups[0], o
	rest.groups = o.groups[1:]
	discard := func() {
		o.Do(job.Job{}, func(*job.Run) job.Reply { return o.Outcome(group.Discard(), rest.ask) })
	}
	leave := func() {
		o.Do(job.Job{}, func(*job.Run) job.Reply {
			group.Leave()
			return rest.ask
		})
	}
	dialog.Ask(o, "Restore unsaved edits?", o.describe(group),
		dialog.Answer{Action: dialog.Yes, Label: "restore them", Then: o.restoreFirst},
		dialog.Answer{Action: dialog.Discard, Label: "discard them", Then: discard},
		dialog.Answer{Action: dialog.No, Label: "leave them for later", Then: leave})
}

func (o offer) describe(group recovery.Group) string {
	const mostNamed = 8
	var names []string
	for _, find := range group[:min(len(group), mostNamed)] {
		name := cmp.Or(find.File.Title, "an untitled board")
		if find.File.Path != "" {
			name = filepath.Base(find.File.Path)
		}
		names = append(names, name)
	}
	if len(group) > mostNamed {
		names = append(names, "…")
	}
	boards := strings.Join(names, ", ")
	if len(group) > 1 {
		boards = fmt.Sprintf("%d boards (%s)", len(group), boards)
	}
	written := group[0].Written.Local().Format(time.DateOnly + " at 15:04")
	text := fmt.Sprintf("Edits to %s were left unsaved on %s.", boards, written)
	if o.unopened != nil {
		text += fmt.Sprintf(" They are whole, though %s no longer opens (%v).", itOr(names), o.unopened)
	}
	return text
}

// itOr names the first of several.
func itOr(names []string) string {
	if len(names) == 1 {
		return "it"
	}
	return names[0]
}

// restoreFirst gives each board but the first a tab of its own.
func (o offer) restoreFirst() {
	group := o.groups[0]
	o.Do(job.Job{}, func(*job.Run) job.Reply {
		for _, other := range o.groups[1:] {
			other.Leave()
		}
		return nil
	})
	done := "Restored; {save} saves"
	if len(group) > 1 {
		done = fmt.Sprintf("Restored %d boards; {next-tab} shows the next", len(group))
	}
	o.restore(group[0], o.unopened == nil && o.Frame.File.Path != "", done)
	for _, find := range group[1:] {
		o.tabs.Queue(find.File.Path, func(s *Session) { s.restore(find, s.Frame.File.Path != "", "Restored") })
	}
}

// restore takes up some edits. A file that is open, or opens now, lends them its name and its style.
func (s *Session) restore(find recovery.Find, isOpen bool, done string) {
	s.Work(restoring, func(t *runner.Task) job.Reply {
		snapshot, err := find.Read(t.Context, s.memory, patterns.Options{Memory: t.Memory, Progress: t.Report})
		if err != nil {
			find.Leave()
			return s.Outcome(err, nil)
		}
		t.Play(false)
		if !isOpen {
			lender := s.lenderFor(t, snapshot)
			t.Replace(lender.Pattern, lender.File)
		}
		t.Restore(snapshot)
		s.autosaver.Adopt(find, t.Snapshot())
		return func() {
			s.tooLarge, s.origin.isWelcome = false, false
			s.newEditor()
			s.Inform(done)
		}
	})
}

// lenderFor is the file of some edits or, since they do not need that, the edits themselves.
func (s *Session) lenderFor(t *runner.Task, snapshot document.Snapshot) load.Loaded {
	if path := snapshot.File.Path; path != "" {
		if loaded, err := load.Typed(path).Among(s.folders).In(t.Run); err == nil && loaded.File.Path != "" {
			return loaded
		}
	}
	return load.Loaded{Pattern: snapshot.Present, File: snapshot.File}
}
