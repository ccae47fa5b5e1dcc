package gridedit

import (
	"fmt"
	"image"
	"math/rand/v2"

	"cellwire/engine"
	"cellwire/model/internal/canvas"
	"cellwire/model/internal/document"
	"cellwire/model/internal/edit"
	"cellwire/model/internal/runner"
	"cellwire/model/internal/ui"
	"cellwire/patterns"
)

// selection is the rectangle between an anchor and the cursor.
type selection struct {
	bare
	anchor image.Point
	// turning lets one turn carry on from the last.
	turning *document.Turning
}

// Select starts a selection at the cursor.
func (e *Editor) Select() { e.selectFrom(e.cursor) }

func (e *Editor) selectFrom(anchor image.Point) { e.use(&selection{bare: bare{e}, anchor: anchor}) }

// SelectAll selects a finite board, or the cells of the plane.
func (e *Editor) SelectAll() {
	area := e.extent()
	if area.Empty() {
		e.board.Inform("There is nothing to select")
		return
	}
	e.cursor = canvas.LastCell(area)
	e.selectFrom(area.Min)
}

// StartLine starts the selection whose corners a line will join.
func (e *Editor) StartLine() {
	e.Select()
	e.board.Inform("Move to the other end and press {line}")
}

// Selected is empty unless the tool is a selection.
func (e *Editor) Selected() image.Rectangle {
	if s, ok := e.tool.(*selection); ok {
		return s.Held()
	}
	return image.Rectangle{}
}

// AskForSelection answers an action that only a selection has a use for.
func (e *Editor) AskForSelection() {
	e.board.Warn("Select first: {select} from here, {select-all} all")
}

// Scatter implements edit.Cursor. On a grid it is the selection's.
func (e *Editor) Scatter(float64) { e.AskForSelection() }

// countSelection has the runner count the selected cells in each frame.
func (e *Editor) countSelection() {
	if area := e.Selected(); area != e.counted {
		e.counted = area
		e.board.Set(func(t *runner.Task) { t.Count(area) })
	}
}

func (s *selection) Held() image.Rectangle { return canvas.Cell(s.anchor).Union(canvas.Cell(s.cursor)) }

// Suits is false once a torus has left the anchor outside its seams.
func (s *selection) Suits(engine.Grid) bool { return s.withinSeams(s.anchor) == s.anchor }

func (s *selection) Handle(in edit.Input) bool {
	if turn, times, ok := turnFor(in); ok {
		s.turn(turn, times)
		return true
	}
	switch in.Action {
	case "select":
		s.putToolAway()
	case "line":
		s.drawLine()
	case "random":
		s.fillAtRandom(in.Density())
	case "crop":
		s.crop()
	default:
		return s.handleRegion(in)
	}
	return true
}

// MoveTo stops at a torus's seam, past which the rectangle would turn inside out.
func (s *selection) MoveTo(cell image.Point) {
	s.bare.MoveTo(s.withinSeams(cell))
	s.countSelection()
}

func (s *selection) Click(cell image.Point) edit.Drag { return s.clickOnRegion(cell) }

// clickOnRegion takes hold of what is selected. Elsewhere, or on a single cell, the drag selects afresh.
func (e *Editor) clickOnRegion(cell image.Point) edit.Drag {
	if area := e.Region().Area; cell.In(area) && area != canvas.Cell(cell) {
		return e.dragRegion(cell)
	}
	e.cursor = cell
	e.Select()
	return func(_, to image.Point, _ bool) {
		e.cursor = e.cellUnder(to)
		e.countSelection()
	}
}

// turnFor is the rotation or the flip that an action stands for.
func turnFor(in edit.Input) (turn document.Turn, times int, ok bool) {
	switch in.Action {
	case "rotate":
		return document.Clockwise, in.Times() % 4, true
	case "rotate-back":
		return document.Clockwise, 3 * (in.Times() % 4), true
	case "flip-x":
		return document.FlipX, in.Times(), true
	case "flip-y":
		return document.FlipY, in.Times(), true
	}
	return turn, 0, false
}

func (s *selection) turn(turn document.Turn, times int) {
	area, turning := s.Held(), s.turning
	s.board.Edit(edit.Change{
		Label: "turn",
		Doing: "Turning",
		Apply: func(w document.Work, p *patterns.Pattern) (err error) {
			turning, err = turning.Turn(w, p, area, turn, times)
			return err
		},
		Then: func() {
			s.turning = turning
			s.anchor = turning.Area.Min
			s.MoveTo(canvas.LastCell(turning.Area))
		},
	})
}

func (s *selection) drawLine() {
	s.drawLineFrom("line", 0, s.anchor, s.cursor)
	s.putToolAway()
}

func (s *selection) fillAtRandom(density float64) {
	area := s.Held()
	scatter := func(w document.Work, p *patterns.Pattern) (err error) {
		p.Board, err = document.Scatter(w, p.Board.(engine.Grid), area, density, rand.Uint64())
		return err
	}
	s.fitted = false
	s.board.Edit(edit.Change{Label: "random fill", Doing: "Filling", Apply: scatter})
}

// crop keeps only the selection. A finite board shrinks to it.
func (s *selection) crop() {
	area := s.Held()
	s.edit("crop", 0, func(grid engine.Grid) (engine.Grid, error) {
		return grid.Crop(area).WithTopology(grid.Topology(), area)
	})
	s.putToolAway()
}

func (s *selection) Draw(scene *canvas.Scene) {
	s.bare.Draw(scene)
	scene.Selection = s.Held()
}

func (s *selection) Status() edit.ToolStatus {
	population := "…"
	if s.board.Frame.Counted == s.Held() {
		population = ui.Rounded(s.board.Frame.CountedPopulation.String())
	}
	brief := fmt.Sprintf("%s, pop %s", sizeText(s.Held()), population)
	return edit.ToolStatus{Text: "selected " + brief, Brief: brief, Ink: ui.Accent}
}

func (s *selection) Hints() []ui.Hint {
	return s.withUnmarkHint([]ui.Hint{
		ui.HintFor(ui.Moves, "extend", 4),
		ui.HintFor("copy", "copy", 0),
		ui.HintFor("cut", "cut", 0),
		ui.HintFor("erase", "erase", 1),
		ui.HintFor("rotate", "rotate", 1),
		ui.HintFor("flip-x flip-y", "flip", 2),
		ui.HintFor("identify", "identify", 2),
		ui.HintFor("line", "line", 3),
		ui.HintFor("random", "random", 3),
		ui.HintFor("commands", "crop, save", 5),
		ui.HintFor("cancel", "done", 0),
	})
}
