package model

import (
	"image"

	"cellwire/engine"
	"cellwire/model/internal/canvas"
	"cellwire/model/internal/document"
	"cellwire/model/internal/runner"
	"cellwire/patterns"
)

// pen paints each cell that the cursor passes while it is down.
type pen struct {
	// stroke is zero while the pen is up.
	stroke document.Gesture
	// ink is the last of wire, head and tail that was drawn.
	ink engine.State
}

func (p pen) down() bool { return p.stroke != 0 }

func (p *pen) lift() { p.stroke = 0 }

func (m *model) wireWorld() bool { return m.frame.Board.Rule().IsWireWorld() }

func (m *model) ink() engine.State {
	if m.wireWorld() {
		return m.pen.ink
	}
	return engine.Alive
}

func always(state engine.State) func(engine.State) engine.State {
	return func(engine.State) engine.State { return state }
}

// edit sends an edit to the runner. Afterwards, if it worked, done runs; done may be nil.
func (m *model) edit(label string, gesture document.Gesture, change func(*patterns.Pattern) error, done func()) {
	m.do(func(t *runner.Task) runner.Reply { return m.outcome(t.Edit(label, gesture, change), done) })
}

// outcome is the reply that shows an error, or else runs done.
func (m *model) outcome(err error, done func()) runner.Reply {
	if err != nil {
		return func() { m.fail(err) }
	}
	return done
}

func (m *model) move(direction image.Point, count int) {
	m.keepFitting = false
	m.surface.move(direction, count)
}

func (m *model) zoom(levelsOut int) {
	m.keepFitting = false
	m.surface.zoom(levelsOut)
}

func (m *model) toggleFitting() {
	if m.keepFitting = !m.keepFitting; m.keepFitting {
		m.surface.fit()
		m.say("The view follows the pattern")
	}
}

// cycle is what enter makes of a state.
func (m *model) cycle() func(engine.State) engine.State {
	next := [4]engine.State{engine.Empty: engine.Alive}
	if m.wireWorld() {
		next = [4]engine.State{engine.Empty: engine.Wire, engine.Wire: engine.Head, engine.Head: engine.Tail}
	}
	return func(state engine.State) engine.State { return next[state] }
}

// needsWireWorld is false, and says so, under a Life-like rule.
func (m *model) needsWireWorld() bool {
	if !m.wireWorld() {
		m.warn("That key is for WireWorld: tab switches to it")
	}
	return m.wireWorld()
}

func (m *model) paintCircuit(state engine.State) {
	if m.needsWireWorld() {
		m.pen.ink = state
		m.surface.paint("drawing", m.pen.stroke, always(state))
	}
}

func (m *model) togglePen() {
	if m.pen.down() {
		m.pen.lift()
		return
	}
	m.surface.leaveMode()
	m.pen.stroke = m.newGesture()
	m.surface.paint("stroke", m.pen.stroke, always(m.ink()))
}

func (m *model) discharge() {
	if m.needsWireWorld() {
		m.edit("discharge", 0, func(p *patterns.Pattern) (err error) {
			p.Board, err = p.Board.Convert(engine.WireWorld, [4]engine.State{engine.Empty, engine.Wire, engine.Wire, engine.Wire})
			return err
		}, func() { m.say("All electrons are wire again") })
	}
}

// switchFamily pauses, since Life would tear a circuit apart before the user could switch back.
func (m *model) switchFamily() {
	m.do(func(t *runner.Task) runner.Reply {
		t.Play(false)
		return m.outcome(t.SwitchFamily(), nil)
	})
}

func (m *model) undo() { m.retrace("undo", "Undid", (*document.Document).Undo) }

func (m *model) redo() { m.retrace("redo", "Redid", (*document.Document).Redo) }

func (m *model) retrace(verb, did string, step func(*document.Document) (string, bool)) {
	m.pen.lift()
	times := m.times()
	m.do(func(t *runner.Task) runner.Reply {
		t.Play(false)
		last := ""
		for range times {
			label, ok := step(t.Document)
			if !ok {
				break
			}
			last = label
		}
		if last == "" {
			return func() { m.say("Nothing to %s", verb) }
		}
		return func() { m.say("%s %s", did, last) }
	})
}

func (m *model) cursorInk() canvas.Ink {
	if m.pen.down() {
		return canvas.Warning
	}
	return canvas.Accent
}
