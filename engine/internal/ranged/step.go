package ranged

import (
	"image"
	"iter"
	"sync"

	"cellwire/engine/internal/tiles"
)

// Work is counted in cells that are summed, and in groups of four taps that are read.
const (
	// workPerStep is about what one tile of Life takes.
	workPerStep = 32
	// mostWorkPerJob keeps a job to some milliseconds, unless one row takes longer.
	mostWorkPerJob = 1 << 23
	// leastSharedWork is the least for which another thread pays.
	leastSharedWork = 1 << 16
)

// A job is the next generation of an area within one chunk.
type job struct {
	chunk *chunk
	area  image.Rectangle
	// occupied is what the job has found not to be empty.
	occupied image.Rectangle
}

func (f *Field) workPerCell() int { return 1 + (len(f.Program.taps[0])+len(f.Program.taps[1]))/4 }

func (f *Field) work(j job) int {
	size := j.area.Size()
	window := size.Add(f.Program.reach.Mul(2))
	return window.X*window.Y + size.X*size.Y*f.workPerCell()
}

// Advance runs up to n generations, and stops early after about budget steps, each as long as that of a tile of Life.
// A generation that it leaves unfinished carries on at the next call.
func (f *Field) Advance(n int64, budget int) (generations int64, stepped int, err error) {
	for generations < n && stepped < budget {
		if len(f.chunks) == 0 {
			f.now ^= int((n - generations) & 1)
			return n, stepped, nil
		}
		if len(f.jobs) == 0 {
			if err := f.plan(); err != nil {
				return generations, stepped, err
			}
		}
		stepped += f.runSome((budget-stepped)*workPerStep)/workPerStep + 1
		if len(f.jobs) == 0 {
			f.finishGeneration()
			generations++
		}
	}
	return generations, stepped, nil
}

// squaresOver yields the squares of a level that an area touches.
func squaresOver(area image.Rectangle, level int) iter.Seq[image.Point] {
	return func(yield func(image.Point) bool) {
		if area.Empty() {
			return
		}
		for y := area.Min.Y >> level; y <= (area.Max.Y-1)>>level; y++ {
			for x := area.Min.X >> level; x <= (area.Max.X-1)>>level; x++ {
				if !yield(image.Pt(x, y)) {
					return
				}
			}
		}
	}
}

// laps lists the ways by which an area near the board may be moved onto it.
func (f *Field) laps() []image.Point {
	laps := []image.Point{{}}
	if f.Shape.IsGlued() && !f.Shape.EndlessX() {
		laps = append(laps, image.Pt(f.area.Dx(), 0), image.Pt(-f.area.Dx(), 0))
	}
	if f.Shape.IsGlued() && !f.Shape.EndlessY() {
		for _, lap := range laps {
			laps = append(laps, image.Pt(lap.X, f.area.Dy()), image.Pt(lap.X, -f.area.Dy()))
		}
	}
	return laps
}

// plan makes a job of every area that a cell can reach.
func (f *Field) plan() error {
	reached := map[image.Point]image.Rectangle{}
	laps := f.laps()
	for _, c := range f.chunks {
		occupied := c.occupied[f.now]
		if occupied.Empty() {
			continue
		}
		grown := image.Rectangle{Min: occupied.Min.Sub(f.Program.reach), Max: occupied.Max.Add(f.Program.reach)}
		for _, lap := range laps {
			area := grown.Add(lap).Intersect(f.area)
			for at := range squaresOver(area, f.shift) {
				reached[at] = reached[at].Union(area.Intersect(f.square(at)))
			}
		}
	}
	if !f.fits(float64(len(reached))) {
		return tiles.ErrFull
	}
	for at := range f.chunks {
		if reached[at].Empty() {
			delete(f.chunks, at)
		}
	}
	for at, area := range reached {
		f.addJobs(f.chunkAt(at), area)
	}
	return nil
}

func (f *Field) addJobs(c *chunk, area image.Rectangle) {
	old := c.occupied[f.now^1]
	if !old.In(area) {
		for y := old.Min.Y; y < old.Max.Y; y++ {
			clear(c.states[f.now^1][f.index(old.Min.X, y):][:old.Dx()])
		}
	}
	c.occupied[f.now^1] = image.Rectangle{}
	rows := max(1, mostWorkPerJob/(area.Dx()*f.workPerCell()))
	for y := area.Min.Y; y < area.Max.Y; y += rows {
		band := image.Rect(area.Min.X, y, area.Max.X, min(y+rows, area.Max.Y))
		f.jobs = append(f.jobs, job{chunk: c, area: band})
	}
}

// runSome does about so much of the work that is left, and tells how much it did.
func (f *Field) runSome(budget int) (work int) {
	count := 0
	for count < len(f.jobs) && (work < budget || count < f.Threads) {
		work += f.work(f.jobs[count])
		count++
	}
	jobs := f.jobs[:count]
	threads := max(1, min(f.Threads, count, work/leastSharedWork))
	for len(f.workers) < threads {
		f.workers = append(f.workers, &worker{field: f})
	}
	var others sync.WaitGroup
	share := func(thread int) {
		for i := thread; i < len(jobs); i += threads {
			f.workers[thread].run(&jobs[i])
		}
	}
	for thread := 1; thread < threads; thread++ {
		others.Go(func() { share(thread) })
	}
	share(0)
	others.Wait()
	for _, j := range jobs {
		j.chunk.occupied[f.now^1] = j.chunk.occupied[f.now^1].Union(j.occupied)
	}
	f.jobs = f.jobs[count:]
	return work
}

func (f *Field) finishGeneration() {
	f.now ^= 1
	f.published = nil
}
