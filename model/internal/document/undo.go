package document

import "slices"

// Gesture joins the edits of one stroke, or one stretch of play, into one undo step.
// Strokes count up from 1 and stretches of play down from -1. Zero joins nothing.
type Gesture int

func (g Gesture) isStroke() bool { return g > 0 }
func (g Gesture) isPlay() bool   { return g < 0 }

// beginStep comes before any change, and makes the present a state to come back to unless the gesture goes on.
func (d *Document) beginStep(label string, gesture Gesture) {
	h := &d.history
	switch {
	case gesture != 0 && gesture == h.gesture:
	case gesture.isStroke() && gesture == h.stroke:
		// The play between two cells of a stroke is part of the stroke.
		h.undo = h.undo[:h.strokeEnd]
		d.label = label
	default:
		d.settle()
		h.push(d.state)
		d.label = label
		if !gesture.isPlay() {
			h.stroke = gesture
			h.strokeEnd = len(h.undo)
		}
	}
	h.gesture = gesture
	d.switchedFrom = nil
}

// Undo takes back one step and names it. It is false if there is none.
func (d *Document) Undo() (label string, ok bool) {
	label = d.label
	ok = d.travel(&d.history.undo, &d.history.redo)
	return label, ok
}

// Redo takes one undone step again and names it. It is false if there is none.
func (d *Document) Redo() (label string, ok bool) {
	ok = d.travel(&d.history.redo, &d.history.undo)
	return d.label, ok
}

// Reset goes back to the last edit of cells. It takes the run out of the undo steps, so that the next undo takes back
// an edit, and leaves it to redo.
func (d *Document) Reset() {
	d.settle()
	later := d.state
	h := &d.history
	first := len(h.undo)
	for first > 0 && h.undo[first-1].run == later.run {
		first--
	}
	// Notes that were written on the way stay, each as a step of its own.
	steps := append(slices.Clone(h.undo[first:]), later)
	steps = slices.CompactFunc(steps, func(a, b state) bool { return a.revision == b.revision })
	for i := range steps {
		steps[i].pattern.Board = steps[i].origin
	}
	h.undo = append(slices.Clip(h.undo[:first]), steps...)
	d.state = h.undo.pop()
	d.simulation = nil
	h.redo = stack{later}
	h.gesture, h.stroke = 0, 0
}

// travel makes the top of one stack the present, and puts the present on the other.
func (d *Document) travel(from, to *stack) bool {
	if len(*from) == 0 {
		return false
	}
	d.settle()
	*to = append(*to, d.state)
	run := d.run
	d.state = from.pop()
	if d.run != run && d.chart.tracing() {
		d.chart.samples = nil
	}
	d.simulation = nil
	d.history.gesture = 0
	d.history.stroke = 0
	return true
}

// A stack ends with the state that is nearest to the present.
type stack []state

func (s *stack) pop() state {
	last := len(*s) - 1
	top := (*s)[last]
	(*s)[last] = state{} // The spare capacity must keep no board alive.
	*s = (*s)[:last]
	return top
}
