package foresight

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"slices"
	"sync"
	"sync/atomic"

	"cellwire/engine"
	"cellwire/engine/analysis"
	"cellwire/model/internal/document"
)

// A sweep reaches so many cells from the paste to each side.
const (
	DefaultRadius = 6
	MaxRadius     = 50
)

const (
	// maxPhases is the most that are tried of a long period.
	maxPhases = 128
	// maxFindings and maxKept bound the outcomes that are listed, and the placements of each.
	maxFindings, maxKept = 5000, 100
)

// Sweep tries a paste in each position, phase and orientation near its own.
type Sweep struct {
	grid engine.Grid
	from Placement
	// forms holds the piece in each distinct orientation and phase, and offsets its moves. The slightest come first.
	forms   []document.Piece
	offsets []image.Point
	limit   int64

	claimed atomic.Int64

	mutex    sync.Mutex
	tried    int
	findings map[string]*Finding
}

// Finding is one outcome, and the placements that lead to it.
type Finding struct {
	Outcome
	// Key tells it from the others, in all the words that it may be searched for by. Count is its placements.
	Key   string
	Count int
	// first holds the numbers of those that are nearest to the paste, in order.
	first []int
}

// Kept is how many of its placements a sweep can give.
func (f Finding) Kept() int { return len(f.first) }

// NewSweep prepares one, which Work then does.
func NewSweep(ctx context.Context, grid engine.Grid, from Placement, radius int, memory int64) (*Sweep, error) {
	a, err := from.addition(grid)
	if err != nil {
		return nil, err
	}
	s := &Sweep{grid: grid, from: from, offsets: offsetsWithin(radius), findings: map[string]*Finding{}}
	s.limit = limitFor(a.Result.Bounds().Inset(-radius))
	s.forms, err = formsOf(ctx, from.Piece, a.Result.Rule(), memory)
	return s, err
}

func offsetsWithin(radius int) (offsets []image.Point) {
	for y := -radius; y <= radius; y++ {
		for x := -radius; x <= radius; x++ {
			offsets = append(offsets, image.Pt(x, y))
		}
	}
	slices.SortStableFunc(offsets, func(a, b image.Point) int { return a.X*a.X + a.Y*a.Y - b.X*b.X - b.Y*b.Y })
	return offsets
}

func formsOf(ctx context.Context, piece document.Piece, rule engine.Rule, memory int64) ([]document.Piece, error) {
	const orientations, turnsBeforeFlip = 8, 4
	var forms []document.Piece
	seen := map[string]bool{}
	for i := range orientations {
		phases, err := phasesOf(ctx, piece, rule, memory)
		if err != nil {
			return nil, err
		}
		for _, phase := range phases {
			if key := keyOf(phase.Cells); !seen[key] {
				seen[key] = true
				forms = append(forms, phase)
			}
		}
		turn := document.Clockwise
		if i+1 == turnsBeforeFlip {
			turn = document.FlipX
		}
		if piece, err = piece.Turned(turn, 1); err != nil {
			return nil, err
		}
	}
	return forms, nil
}

func keyOf(grid engine.Grid) string {
	var key []byte
	for at, state := range grid.Cells() {
		key = fmt.Appendln(key, at.X, at.Y, state)
	}
	return string(key)
}

// phasesOf fits each closely, so that two of the same shape have the same cells.
func phasesOf(ctx context.Context, piece document.Piece, rule engine.Rule, memory int64) ([]document.Piece, error) {
	motion, err := MotionOf(ctx, piece, rule, memory)
	if err != nil {
		return nil, err
	}
	phases := make([]document.Piece, max(1, min(motion.Period, maxPhases)))
	keep := engine.NewStore().Keeper()
	for n := range phases {
		phases[n], err = piece.Advanced(ctx, int64(n), rule, engine.Options{Threads: 1, Memory: memory})
		if err != nil {
			return nil, err
		}
		phases[n].Cells = keep(phases[n].Cells)
	}
	return phases, nil
}

// Total is the number of placements.
func (s *Sweep) Total() int { return len(s.forms) * len(s.offsets) }

// placement keeps the middle of each form where that of the paste's cells is, but for its offset.
func (s *Sweep) placement(number int) Placement {
	form, offset := s.forms[number/len(s.offsets)], s.offsets[number%len(s.offsets)]
	cells := s.from.Piece.Cells.Bounds()
	corner := s.from.At.Add(cells.Min).Add(cells.Size().Sub(form.Size).Div(2))
	return Placement{Piece: form, At: corner.Add(offset), Mode: s.from.Mode}
}

// Placement is the nth of those that a finding has kept.
func (s *Sweep) Placement(f Finding, nth int) Placement { return s.placement(f.first[nth]) }

// Grid is the board that is swept.
func (s *Sweep) Grid() engine.Grid { return s.grid }

// Work tries placements until none is left. Several goroutines may do so at once.
func (s *Sweep) Work(ctx context.Context, memory int64) error {
	seer := Seer{forecaster: analysis.Forecaster{Untimed: true}}
	for ctx.Err() == nil {
		number := int(s.claimed.Add(1)) - 1
		if number >= s.Total() {
			break
		}
		// One that cannot be stamped is no placement either.
		a, err := s.placement(number).addition(s.grid)
		if err != nil || touches(a.Added, a.Board) {
			s.passOver()
			continue
		}
		outcome, err := seer.foresee(ctx, a, s.limit, memory)
		if err != nil {
			return err
		}
		s.enter(number, outcome)
	}
	return ctx.Err()
}

// touches reports whether cells would lie on or beside those of a board, as no construction could have put them.
func touches(cells, board engine.Grid) bool {
	around := append(slices.Clip(board.Rule().Neighbourhood()), image.Point{})
	for at := range cells.Cells() {
		for _, offset := range around {
			if board.At(at.Add(offset)) != engine.Empty {
				return true
			}
		}
	}
	return false
}

func (s *Sweep) passOver() {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.tried++
}

func (s *Sweep) enter(number int, outcome Outcome) {
	key := outcome.words()
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.tried++
	if s.findings[key] == nil {
		s.findings[key] = &Finding{Outcome: outcome, Key: key}
	}
	f := s.findings[key]
	f.Count++
	place, _ := slices.BinarySearch(f.first, number)
	f.first = slices.Insert(slices.Clip(f.first), place, number)
	f.first = f.first[:min(len(f.first), maxKept)]
	if len(s.findings) > 2*maxFindings {
		for _, messy := range s.sorted()[maxFindings:] {
			delete(s.findings, messy.Key)
		}
	}
}

// Findings gives those so far, the cleanest first, and the placements that have been tried.
func (s *Sweep) Findings() (findings []Finding, tried int) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	findings = s.sorted()
	return findings[:min(len(findings), maxFindings)], s.tried
}

func (s *Sweep) sorted() []Finding {
	findings := make([]Finding, 0, len(s.findings))
	for _, f := range s.findings {
		findings = append(findings, *f)
	}
	slices.SortFunc(findings, func(a, b Finding) int {
		return cmp.Or(a.rank()-b.rank(), a.objects()-b.objects(), a.first[0]-b.first[0])
	})
	return findings
}

func (o Outcome) objects() int { return countOf(o.Census) + countOf(o.Lost) }

// rank puts first what a builder looks for: reactions that spare a part, and then few objects.
func (o Outcome) rank() int {
	const fewObjects = 6
	isMess := o.objects() > fewObjects
	return slices.Index([]bool{
		!o.Misses && !isMess && (o.KeepsAdded || o.KeepsBoard),
		!o.Misses && !isMess && o.Kind != analysis.Unknown,
		o.Misses,
		o.Kind != analysis.Unknown,
		true,
	}, true)
}
