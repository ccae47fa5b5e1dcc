// Package session is one open board: its runner, its recovery file, its editor, and what is done to it as a whole.
package session

import (
	"cmp"
	"context"
	"errors"
	"image"
	"path/filepath"
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"cellwire/engine"
	"cellwire/model/internal/canvas"
	"cellwire/model/internal/document"
	"cellwire/model/internal/edit"
	"cellwire/model/internal/graphedit"
	"cellwire/model/internal/gridedit"
	"cellwire/model/internal/job"
	"cellwire/model/internal/lesson"
	"cellwire/model/internal/recent"
	"cellwire/model/internal/recovery"
	"cellwire/model/internal/runner"
	"cellwire/model/internal/terminal"
	"cellwire/model/internal/ui"
	"cellwire/model/internal/waves"
	"cellwire/patterns"
	"cellwire/patterns/palette"
)

// editors holds one for each kind of board.
var editors = []func(*edit.Board) (edit.Editor, bool){gridedit.New, graphedit.New}

// Shared is what all sessions have in common.
type Shared struct {
	Host      ui.Host
	Jobs      *job.Pool
	Clipboard *edit.Clipboard
	Recovery  recovery.Folder
	Engine    engine.Options
	Tabs      Tabs
	Searcher  *Searcher
	Folders   patterns.Folders
	Recent    *recent.List
}

// Session is one open board.
type Session struct {
	*edit.Board
	runner    *runner.Runner
	recovery  recovery.Folder
	autosaver *recovery.Autosaver
	editor    edit.Editor
	// painters is nil until the board is drawn, and while it is hidden.
	painters *canvas.Painters
	// theme is the colours on screen.
	theme palette.Theme
	// size is the room for the board and its chart.
	size image.Point
	// covered is the rows at the bottom that a dialog has for itself.
	covered int
	waves   waves.View
	// numbers holds the groups of signals that the user reads as one, and lastSignal the one last gone to.
	numbers    [][]string
	lastSignal string
	// ruleFiles names those on disk, and usedRules holds those that the board has been under, by name.
	ruleFiles []string
	usedRules map[string]engine.Rule
	origin    origin
	// end is where play stops, if the user has asked for that.
	end      end
	searcher *Searcher
	tabs     Tabs
	folders  patterns.Folders
	recent   *recent.List
	// lesson is nil unless the tutorial runs on this board.
	lesson  *lesson.Lesson
	verdict verdict
	// stop ends its goroutines, after which isEnded is set.
	stop    context.CancelFunc
	isEnded bool
	// memory is the limit in force.
	memory int64
	// tooLarge and recoveryFailed hold while edits are in danger for that reason.
	tooLarge, recoveryFailed bool
}

// New returns a session with a blank board. Its goroutines end with the pool.
func New(shared Shared, seat recovery.Seat, size image.Point) *Session {
	jobs := shared.Jobs
	s := &Session{recovery: shared.Recovery, size: size, memory: cmp.Or(shared.Engine.Memory, engine.DefaultMemory())}
	s.searcher, s.tabs = shared.Searcher, shared.Tabs
	s.folders, s.recent = shared.Folders, shared.Recent
	s.usedRules = map[string]engine.Rule{}
	s.autosaver = recovery.NewAutosaver(shared.Recovery, s.memory, seat)
	s.runner = runner.New(document.New(shared.Engine), runner.Listeners{
		Note:     s.autosaver.Note,
		Announce: func() { jobs.Post(news{s}) },
	})
	s.Board = edit.NewBoard(shared.Host, jobs, s.runner, shared.Clipboard)
	s.newEditor()

	ctx, stop := context.WithCancel(jobs.Context)
	s.stop = stop
	jobs.Go(func() { s.runner.Run(ctx) })
	jobs.Go(func() {
		s.autosaver.Run(ctx, func(err error) { jobs.Post(autosaveNews{s, err}) })
	})
	return s
}

// Close keeps unsaved edits for recovery, and gives their file if there are any. With discard, it sets them aside.
func (s *Session) Close(discard bool) (kept string, err error) { return s.autosaver.Close(discard) }

// news says that a session's runner has a frame.
type news struct{ session *Session }

func (n news) Deliver() {
	if !n.session.isEnded {
		n.session.takeFrame()
	}
}

func (s *Session) takeFrame() {
	stops, wasPlaying := s.Frame.Stops, s.Frame.Playing
	var replies []job.Reply
	shown := s.Frame
	s.Frame, replies = s.runner.Take()
	s.extendPast(shown)
	s.rememberRule()
	if suits := s.editor.Show(); !suits {
		s.newEditor()
	}
	// The chart's height follows the signals.
	s.editor.Resize(s.boardSize())
	for _, reply := range replies {
		reply()
	}
	if s.Frame.Stops != stops {
		s.tellWhyPlayStopped()
	} else if wasPlaying {
		s.tellEnd()
	}
}

func (s *Session) tellWhyPlayStopped() {
	if fired, ok := errors.AsType[document.FiredError](s.Frame.Stopped); ok {
		s.Warn("Stopped: %v", fired)
	} else {
		s.Fail(s.Frame.Stopped)
	}
}

// newEditor starts afresh on the board in the frame, fitted and with the bare cursor.
func (s *Session) newEditor() {
	s.EndDrag()
	if s.editor != nil {
		s.editor.Close()
	}
	for _, newEditor := range editors {
		if editor, suits := newEditor(s.Board); suits {
			s.editor = editor
			break
		}
	}
	s.editor.Resize(s.boardSize())
}

// Editor is the one for the present kind of board.
func (s *Session) Editor() edit.Editor { return s.editor }

// OnGrid does something that needs rows and columns, or says that it does.
func (s *Session) OnGrid(do func(*gridedit.Editor)) {
	if editor, ok := s.editor.(*gridedit.Editor); ok {
		do(editor)
	} else {
		s.Warn("That needs a grid, and this board is a graph")
	}
}

// OnGraph does something that needs nodes and edges, or says that it does.
func (s *Session) OnGraph(do func(*graphedit.Editor)) {
	if editor, ok := s.editor.(*graphedit.Editor); ok {
		do(editor)
	} else {
		s.Warn("That key is for graphs: {graph} turns a finite board into one")
	}
}

// Name is what the document is called, safe for the screen.
func (s *Session) Name() string {
	if path := s.Frame.File.Path; path != "" {
		return patterns.Printable(filepath.Base(path))
	}
	return patterns.Printable(filepath.Base(cmp.Or(s.Frame.File.Title, "untitled")))
}

// Resize sets the room for the board and its chart.
func (s *Session) Resize(size image.Point) {
	s.size = size
	s.editor.Resize(s.boardSize())
}

// Lay takes the room, the size of its chars and its colours.
func (s *Session) Lay(layout ui.Layout) {
	if s.Char != layout.Char {
		s.EndDrag() // It counts in the old unit.
	}
	s.Char, s.theme = layout.Char, layout.Theme.Palette()
	s.Resize(layout.Size)
}

// makeRoom gives some rows at the bottom to a dialog.
func (s *Session) makeRoom(rows int) {
	s.covered = rows
	s.editor.Resize(s.boardSize())
}

func (s *Session) boardSize() image.Point {
	return s.size.Sub(image.Pt(0, s.panelsHeight()+s.coveredRows()))
}

func (s *Session) panelsHeight() int { return s.paletteHeight() + s.chartHeight() + s.lessonHeight() }

// coveredRows is as many of them as there are.
func (s *Session) coveredRows() int {
	return max(0, min(s.covered, s.size.Y-s.panelsHeight()))
}

// View gives a row for each of the session's, and the picture that lies over the first of them, if any.
func (s *Session) View(theme *ui.Theme) ([]string, *terminal.Picture) {
	if s.painters == nil {
		s.painters = new(canvas.Painters)
	}
	screen := canvas.NewScreen(theme, s.boardSize())
	screen.Keep(s.painters)
	s.editor.Draw(screen)
	panels := slices.Concat(s.paletteRows(theme), s.chartRows(theme), s.lessonRows(theme))
	return slices.Concat(screen.Rows(), panels, make([]string, s.coveredRows())), screen.Picture()
}

// Point takes the mouse.
func (s *Session) Point(p ui.Pointer) {
	board := image.Rectangle{Max: s.boardSize()}
	switch {
	case p.Action != tea.MouseActionPress:
		s.DragTo(canvas.Clamp(p.Pixel, canvas.PointerArea(board.Max, s.Char)), p.Action == tea.MouseActionRelease)
	case p.At.Y == board.Max.Y && s.paletteHeight() > 0 && p.Clicked():
		if state, found := s.palette().StateAt(p.At.X); found {
			s.ChooseInk(state)
		}
	case p.At.In(board):
		if p.Wheel() != 0 || p.Button == tea.MouseButtonMiddle {
			s.Following = false
		}
		s.StartDrag(s.editor.Press(p), p.Pixel)
	}
}
