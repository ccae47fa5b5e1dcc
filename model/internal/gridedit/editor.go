// Package gridedit is the editor of a grid, and its tools: cursor, pen, selection, paste, ruler and router.
package gridedit

import (
	"fmt"
	"image"
	"strconv"
	"strings"

	"cellwire/engine"
	"cellwire/engine/analysis"
	"cellwire/model/internal/canvas"
	"cellwire/model/internal/document"
	"cellwire/model/internal/edit"
	"cellwire/model/internal/ui"
	"cellwire/patterns"
)

// Editor is the cursor, the camera and the tool on a grid.
type Editor struct {
	board  *edit.Board
	grid   engine.Grid
	tool   tool
	cursor image.Point
	camera canvas.Camera
	// fitted is set until the user moves the view, so that a new size fits again.
	fitted bool
	// wantsAll is set once the user has asked to see all, if need be in braille.
	wantsAll bool
	// lastArea is that of the last finite board, to come back to from the plane.
	lastArea image.Rectangle
	// counted is the area whose cells the runner counts.
	counted image.Rectangle
	// trail holds the generations shown just before this one, the latest first.
	trail     []engine.Grid
	timing    timing
	touches   touches
	periods   canvas.PeriodMap
	prospects prospects
	// beforeJump is nil until the view has jumped, and cargo until a selection is dragged.
	beforeJump    *viewpoint
	cargo         *cargo
	showsOverview bool
}

// New returns the editor for a board, or false if that is no grid.
func New(board *edit.Board) (edit.Editor, bool) {
	e := &Editor{board: board, counted: board.Frame.Counted}
	e.tool = bare{e}
	if !e.Show() {
		return nil, false
	}
	e.cursor = canvas.Middle(e.subject())
	e.fitted = true
	e.countSelection()
	return e, true
}

// Handle implements edit.Editor.
func (e *Editor) Handle(in edit.Input) bool {
	if in.Action == "cancel" {
		e.touches.cells = nil
	}
	if _, isBare := e.tool.(bare); in.Action == "cancel" && !isBare {
		e.putToolAway()
		return true
	}
	return e.tool.Handle(in)
}

// Hints implements edit.Editor.
func (e *Editor) Hints() []ui.Hint { return e.tool.Hints() }

// Status implements edit.Editor.
func (e *Editor) Status() edit.Status {
	status := edit.Status{Kind: boardText(e.grid.Shape()), Place: e.Place(), Tool: e.tool.Status()}
	if scale := e.camera.Ratio(); scale != "" {
		status.Place += "   " + scale
	}
	status.Ahead = e.aheadText()
	if cells := e.shownTouches(); len(cells) > 0 {
		status.Tool.Brief = "touches a wire"
		status.Tool.Text = status.Tool.Brief + " at " + e.placeOf(cells[0])
		status.Tool.Ink = ui.Danger
	}
	return status
}

func sizeText(area image.Rectangle) string { return fmt.Sprintf("%d×%d", area.Dx(), area.Dy()) }

// origin is the cell that the user knows as 0,0. A finite board that has
// grown to the left keeps its cells in place and moves its origin instead.
func (e *Editor) origin() image.Point {
	origin := e.grid.Area().Min
	endlessX, endlessY := e.grid.Shape().Endless()
	if endlessX {
		origin.X = 0
	}
	if endlessY {
		origin.Y = 0
	}
	return origin
}

// Place is the cursor's cell, as GoTo takes it.
func (e *Editor) Place() string { return e.placeOf(e.cursor) }

func (e *Editor) placeOf(cell image.Point) string {
	at := cell.Sub(e.origin())
	return fmt.Sprintf("%d,%d", at.X, at.Y)
}

// Move implements edit.Cursor.
func (e *Editor) Move(direction image.Point, count int) {
	to := e.camera.Moved(e.cursor, direction.Mul(count))
	e.tool.Pass(canvas.Cell(e.cursor.Add(direction)).Union(canvas.Cell(to)))
	e.tool.MoveTo(to)
}

// GoTo implements edit.Cursor.
func (e *Editor) GoTo(place string) error {
	cell, err := e.cellNamed(place)
	if err == nil {
		e.GoToSpot(edit.Spot{At: cell})
	}
	return err
}

// cellNamed takes a place, or the name of a signal or a mark.
func (e *Editor) cellNamed(place string) (image.Point, error) {
	signals := e.board.Signals()
	if i := analysis.FindSignal(signals, place); i >= 0 {
		return signals[i].At, nil
	}
	cell, ok := parseCell(place)
	cell = cell.Add(e.origin())
	marked, isMarked := e.markNamed(place)
	switch {
	case ok && cell.In(engine.Grid{}.Area()):
		return cell, nil
	case isMarked:
		return marked, nil
	case len(e.board.Frame.Marks) > 0 && len(signals) == 0:
		return cell, fmt.Errorf("%.40q is no cell, such as 12,-3, and no label or bookmark", place)
	case len(signals) > 0:
		return cell, fmt.Errorf("%.40q is no cell, such as 12,-3, or signal, such as %s", place, signals[0].Name)
	}
	return cell, fmt.Errorf("%.40q is no cell; write it as 12,-3, each number within ±2^60. For a generation, press %s",
		place, e.board.Keys().Key("generation"))
}

// Spot implements edit.Cursor.
func (e *Editor) Spot() edit.Spot { return edit.Spot{At: e.cursor} }

// GoToSpot implements edit.Cursor.
func (e *Editor) GoToSpot(spot edit.Spot) {
	e.board.Following = false
	e.jump(func() {
		if !e.camera.Shows(e.grid, canvas.Cell(spot.At)) && !e.grid.Shape().IsGlued() {
			e.camera.Centre = spot.At
		}
		e.tool.MoveTo(spot.At)
	})
}

func parseCell(text string) (cell image.Point, ok bool) {
	parts := strings.Fields(strings.ReplaceAll(text, ",", " "))
	if len(parts) != 2 {
		return cell, false
	}
	x, errX := strconv.Atoi(parts[0])
	y, errY := strconv.Atoi(parts[1])
	return image.Pt(x, y), errX == nil && errY == nil
}

// Paint implements edit.Cursor.
func (e *Editor) Paint(label string, brush edit.Brush) { e.paint(label, e.tool.Stroke(), brush) }

func (e *Editor) paint(label string, stroke document.Gesture, brush edit.Brush) {
	cell, state := canvas.Cell(e.cursor), brush(e.grid.At(e.cursor))
	fill := func(grid engine.Grid) (engine.Grid, error) { return document.Fill(grid, cell, state) }
	e.draw(cell, edit.Change{Label: label, Gesture: stroke, Apply: edit.OfBoard(fill), ReachesElectrons: true})
}

func (e *Editor) drawLineFrom(label string, stroke document.Gesture, from, to image.Point) {
	ink := e.board.Ink()
	line := func(w document.Work, p *patterns.Pattern) (err error) {
		p.Board, err = document.Line(w, p.Board.(engine.Grid), from, to, ink)
		return err
	}
	e.draw(canvas.Cell(from).Union(canvas.Cell(to)), edit.Change{Label: label, Gesture: stroke, Apply: line})
}

// edit changes cells, and holds the view still from then on.
func (e *Editor) edit(label string, stroke document.Gesture, change func(engine.Grid) (engine.Grid, error)) {
	e.fitted = false
	e.board.Edit(edit.Change{Label: label, Gesture: stroke, Apply: edit.OfBoard(change)})
}

// HasTool reports whether anything but the bare cursor is in hand.
func (e *Editor) HasTool() bool {
	_, isBare := e.tool.(bare)
	return !isBare
}
