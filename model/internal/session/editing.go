package session

import (
	"image"

	"cellwire/engine"
	"cellwire/engine/graph"
	"cellwire/model/internal/document"
	"cellwire/model/internal/edit"
	"cellwire/model/internal/graphedit"
	"cellwire/model/internal/gridedit"
	"cellwire/model/internal/job"
	"cellwire/model/internal/runner"
	"cellwire/patterns"
)

// Move moves the cursor, and the view with it.
func (s *Session) Move(direction image.Point, count int) {
	s.Following = false
	s.editor.Move(direction, count)
}

// Zoom zooms about the cursor.
func (s *Session) Zoom(levelsOut int) {
	s.Following = false
	s.editor.Zoom(levelsOut)
}

// Fit shows the whole pattern and, of a grid, its main body in turn.
func (s *Session) Fit() {
	if editor, isGrid := s.editor.(*gridedit.Editor); isGrid {
		editor.FitInTurn()
	} else {
		s.editor.Fit()
	}
}

// ToggleFollowing keeps the view fitted as the pattern plays, or ends that.
func (s *Session) ToggleFollowing() {
	s.Following = !s.Following
	if s.Following {
		s.editor.Fit()
		s.Inform("The view follows the pattern")
	}
}

// StopFollowing holds the view still.
func (s *Session) StopFollowing() { s.Following = false }

// Toggle takes the cell under the cursor to its next state.
func (s *Session) Toggle() { s.editor.Paint("toggle", s.Toggler()) }

// Erase empties the cell under the cursor.
func (s *Session) Erase() { s.editor.Paint("erase", edit.Always(engine.Empty)) }

// PutPenDown starts a stroke.
func (s *Session) PutPenDown() { s.editor.PutPenDown() }

// PaintCircuit draws one of WireWorld's states, which the pen then draws too.
func (s *Session) PaintCircuit(state engine.State) {
	s.OnCircuit(func() {
		s.ChooseInk(state)
		s.editor.Paint("drawing", edit.Always(state))
	})
}

// Discharge turns all electrons to wire.
func (s *Session) Discharge() {
	toWire := func(board engine.Board) (engine.Board, error) {
		return board.Convert(engine.WireWorld, [4]engine.State{engine.Empty, engine.Wire, engine.Wire, engine.Wire})
	}
	s.OnCircuit(func() {
		done := func() { s.Inform("All electrons are wire again") }
		s.Edit(edit.Change{Label: "discharge", Apply: edit.OfBoard(toWire), ReachesElectrons: true, Then: done})
	})
}

// Undirect makes each edge of a graph count both ways.
func (s *Session) Undirect() {
	s.OnGraph(func(*graphedit.Editor) {
		done := func() { s.Inform("Each edge counts both ways") }
		s.Edit(edit.Change{Label: "change to undirected", Apply: edit.OfBoard(graph.Graph.Undirected), Then: done})
	})
}

// ToGraph makes a graph of a finite grid.
func (s *Session) ToGraph() {
	convert := func(w document.Work, p *patterns.Pattern) (err error) {
		grid := p.Board.(engine.Grid)
		p.Signals, p.Marks = document.OnNodes(p.Signals, grid.Area().Min), nil
		p.Board, err = w.Budget().FromGrid(w.Context, grid)
		return err
	}
	s.OnGrid(func(e *gridedit.Editor) {
		place := e.Place()
		s.Edit(edit.Change{Label: "conversion to a graph", Doing: "Making a graph", Apply: convert, Then: func() {
			_ = s.editor.GoTo(place) // A cursor outside the board has no node to go to.
			s.Inform("{connect} cuts or adds an edge")
		}})
	})
}

// Undo takes back so many steps.
func (s *Session) Undo(times int) { s.retrace("undo", "Undid", times, (*document.Document).Undo) }

// Redo takes them again.
func (s *Session) Redo(times int) { s.retrace("redo", "Redid", times, (*document.Document).Redo) }

func (s *Session) retrace(verb, did string, times int, step func(*document.Document) (string, bool)) {
	s.Work(job.Job{Doing: "Retracing the steps"}, func(t *runner.Task) job.Reply {
		t.Play(false)
		if err := t.Settle(t.Context); err != nil {
			return s.Outcome(err, nil)
		}
		last := ""
		for range times {
			label, ok := step(t.Document)
			if !ok {
				break
			}
			last = label
		}
		if last == "" {
			return func() { s.Inform("Nothing to %s", verb) }
		}
		return func() { s.Inform("%s %s", did, last) }
	})
}
