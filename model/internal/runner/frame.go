package runner

import (
	"image"
	"math/big"
	"time"

	"cellwire/engine"
	"cellwire/model/internal/document"
	"cellwire/patterns"
)

// Frame is all that the screen shows of the document at one moment.
type Frame struct {
	patterns.Pattern
	Census engine.Census
	// Bounds holds a grid's cells.
	Bounds image.Rectangle
	// CountedPopulation is that of the area Counted.
	Counted           image.Rectangle
	CountedPopulation *big.Int
	File              document.File
	Unsaved           bool

	// Origin is the board as last edited or opened.
	Origin engine.Board
	// DesignGeneration is that of the board from before the run.
	DesignGeneration int64
	// Samples is the chart, while that is on.
	Samples    []document.Sample
	Breakpoint string

	Playing bool
	Speed   Speed
	// Rate is the generations a second achieved, or 0 before that is known.
	Rate float64
	// Stopped is why play stopped by itself, and Stops counts such stops.
	Stopped error
	Stops   int

	// Done counts the commands that have finished.
	Done int
	// Doing names a command that is taking long, and Progress is its part done, or negative if that is not known.
	Doing    string
	Progress float64
}

const progressInterval = 100 * time.Millisecond

func (r *Runner) publish(reply Reply) {
	f := &r.last
	snapshot := r.document.Snapshot()
	r.note(snapshot)
	f.Pattern, f.File, f.Unsaved = snapshot.Present, snapshot.File, snapshot.Unsaved
	f.Census, f.Origin, f.Samples, f.Breakpoint = f.Board.Census(), snapshot.Origin, r.document.Samples(), r.document.Breakpoint()
	if grid, ok := f.Board.(engine.Grid); ok {
		f.Bounds, f.CountedPopulation = grid.Bounds(), grid.CensusIn(f.Counted).Population
	}
	f.DesignGeneration = snapshot.Design.Board.Generation()
	f.Playing, f.Speed, f.Rate = r.pace.playing, r.pace.speed, r.pace.rate
	r.send(*f, reply)
}

// Count has each frame count the cells of an area.
func (t *Task) Count(area image.Rectangle) { t.runner.last.Counted = area }

func (r *Runner) send(frame Frame, reply Reply) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.frame = frame; reply != nil {
		r.replies = append(r.replies, reply)
	}
	signal(r.published)
}

// Progress shows how far a command is, from 0 to 1, once it has taken long enough to notice.
func (t *Task) Progress(doing string, part float64) {
	r, now := t.runner, time.Now()
	if now.Sub(t.began) < progressInterval || now.Sub(r.shownAt) < progressInterval/2 {
		return
	}
	frame := r.last
	frame.Doing, frame.Progress, r.shownAt = doing, part, now
	r.send(frame, nil)
}

// Busy shows that a command whose progress is unknown is taking long. Call the result when it ends.
func (t *Task) Busy(doing string) (done func()) {
	frame := t.runner.last
	frame.Doing, frame.Progress = doing, -1
	shown := make(chan struct{})
	timer := time.AfterFunc(progressInterval, func() {
		t.runner.send(frame, nil)
		close(shown)
	})
	return func() {
		if !timer.Stop() {
			<-shown
		}
	}
}
