package engine

import (
	"fmt"
	"image"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"
)

// twinBoard is the plain twin of a Shape, with its top left at the origin. A side of 0 is endless.
type twinBoard struct {
	letter byte
	size   image.Point
	// shift is along the top and bottom, or else along the sides. On a Klein bottle those are the twisted ones.
	shift   int
	onSides bool
}

func (b twinBoard) String() string {
	marks := [2]string{}
	if b.letter == 'K' {
		marks[bit(b.onSides)] = "*"
	}
	if b.shift != 0 {
		marks[bit(b.onSides)] += fmt.Sprintf("%+d", b.shift)
	}
	return fmt.Sprintf(":%c%d%s,%d%s", b.letter, b.size.X, marks[0], b.size.Y, marks[1])
}

// beyond is -1 before a side, 1 after it, and else 0.
func beyond(coordinate, side int) int {
	return bit(side > 0) * (bit(coordinate >= side) - bit(coordinate < 0))
}

func (b twinBoard) holds(p image.Point) bool {
	return beyond(p.X, b.size.X) == 0 && beyond(p.Y, b.size.Y) == 0
}

// cellAt gives the cell that a neighbour stands for, which lies off the board if it is dead.
func (b twinBoard) cellAt(p image.Point) image.Point {
	w, h := b.size.X, b.size.Y
	across, down := beyond(p.X, w), beyond(p.Y, h)
	switch {
	case b.letter == 'P' || b.holds(p):
		return p
	case b.letter == 'S' && across != 0 && down != 0:
		return p.Sub(image.Pt(across, down))
	case b.letter == 'S' && down != 0:
		return image.Pt(bit(down > 0)*(w-1), p.X)
	case b.letter == 'S':
		return image.Pt(p.Y, bit(across > 0)*(w-1))
	}
	glue := func(coordinate, side, crossed int, marked bool) int {
		switch {
		case side == 0:
			return coordinate
		case crossed != 0 && (b.letter == 'C' || b.letter == 'K' && marked):
			coordinate = side - 1 - b.shift - coordinate
		case marked:
			coordinate += crossed * b.shift
		}
		return (coordinate%side + side) % side
	}
	return image.Pt(glue(p.X, w, down, !b.onSides), glue(p.Y, h, across, b.onSides))
}

// twinBoards draws one of each kind, with sides that are small or near that of a tile.
func twinBoards(random *rand.Rand) map[string]twinBoard {
	side := func() int { return oneOf(random, 8, 9+random.IntN(12), 62+random.IntN(5)) }
	size := func() image.Point { return image.Pt(side(), side()) }
	endless := func() image.Point { return oneOf(random, image.Pt(side(), 0), image.Pt(0, side())) }
	onSides := random.IntN(2) == 0
	return map[string]twinBoard{
		"infinite":      {letter: 'P'},
		"bounded":       {letter: 'P', size: size()},
		"strip":         {letter: 'P', size: endless()},
		"torus":         {letter: 'T', size: size()},
		"tube":          {letter: 'T', size: endless()},
		"shifted torus": {letter: 'T', size: size(), shift: oneOf(random, -5, -1, 1, 3), onSides: onSides},
		"Klein":         {letter: 'K', size: size(), onSides: onSides},
		"shifted Klein": {letter: 'K', size: size().Div(2).Mul(2), shift: 1, onSides: onSides},
		"cross-surface": {letter: 'C', size: size()},
		"sphere":        {letter: 'S', size: image.Pt(1, 1).Mul(side())},
	}
}

type twinCells = map[image.Point]State

// soup lies around the corners of the board, where its edges meet.
func (b twinBoard) soup(random *rand.Rand, states int) twinCells {
	cells := twinCells{}
	for range 200 {
		corner := image.Pt(random.IntN(2)*b.size.X, random.IntN(2)*b.size.Y)
		if p := corner.Add(image.Pt(random.IntN(12)-6, random.IntN(12)-6)); b.holds(p) {
			cells[p] = State(oneOf(random, 1, states-1, 1+random.IntN(states-1)))
		}
	}
	return cells
}

func (b twinBoard) step(rule twinRule, cells twinCells, generation int) twinCells {
	next, visited := twinCells{}, map[image.Point]bool{}
	// Off a corner, two cells may see each other only one way; so the corners are always visited.
	last := b.size.Sub(image.Pt(1, 1))
	sources := append(slices.Collect(maps.Keys(cells)), image.Point{}, last, image.Pt(last.X, 0), image.Pt(0, last.Y))
	side := 2*rule.reach + 1
	for _, source := range sources {
		for i := range side * side {
			p := b.cellAt(source.Add(image.Pt(i%side-rule.reach, i/side-rule.reach)))
			if visited[p] || !b.holds(p) {
				continue
			}
			visited[p] = true
			at := func(x, y int) int { return int(cells[b.cellAt(p.Add(image.Pt(x, y)))]) }
			if state := rule.next(at, p, generation); state != 0 {
				next[p] = State(state)
			}
		}
	}
	return next
}

func (b twinBoard) grid(rule Rule, cells twinCells, generation int) (Grid, error) {
	var builder Builder
	for p, state := range cells {
		builder.Run(p, 1, state)
	}
	grid := must(must(builder.Grid(rule)).WithGeneration(int64(generation)))
	return grid.WithShape(must(ParseShape(b.String())).At(image.Point{}))
}

func TestEveryFamilyOnEveryBoardAgreesWithItsTwin(t *testing.T) {
	seeds := uint64(4)
	if testing.Short() {
		seeds = 1
	}
	for family, draw := range twinFamilies {
		t.Run(family, func(t *testing.T) {
			t.Parallel()
			for seed := range seeds {
				boards := twinBoards(rand.New(rand.NewPCG(seed, 1)))
				for i, kind := range slices.Sorted(maps.Keys(boards)) {
					random := rand.New(rand.NewPCG(seed, uint64(i)))
					checkAgainstTwin(t, random, draw(random), boards[kind], []int{1, 2, 5})
				}
			}
			// HashLife runs on the plane alone, where longer jumps take it through all its cases.
			for seed := range seeds {
				random := rand.New(rand.NewPCG(seed, 100))
				checkAgainstTwin(t, random, draw(random), twinBoard{letter: 'P'}, []int{1, 16, 3})
			}
		})
	}
}

func checkAgainstTwin(t *testing.T, random *rand.Rand, twin twinRule, board twinBoard, jumps []int) {
	generation := random.IntN(2)
	cells := board.soup(random, twin.states)
	grid, err := board.grid(twin.rule(), cells, generation)
	isPlain := board.shift == 0 && (board.letter == 'P' || board.letter == 'T')
	if refused := twin.rule().Family() == RangedFamily && !isPlain; refused != (err != nil) {
		t.Fatalf("%s%v: %v", twin.text, board, err)
	}
	if err != nil {
		return
	}
	simulations := map[Method]GridSimulation{}
	for _, method := range []Method{Tiles, HashLife} {
		simulations[method] = grid.Simulate(Options{Method: method})
	}
	for _, jump := range jumps {
		for range jump {
			cells = board.step(twin, cells, generation)
			generation++
		}
		for method, simulation := range simulations {
			err := simulation.Advance(t.Context(), int64(jump))
			if got := maps.Collect(simulation.Board().(Grid).Cells()); err != nil || !maps.Equal(got, cells) {
				t.Fatalf("%s%v by %s, generation %d: %d cells, want %d; %v",
					twin.text, board, methodNames[method], generation, len(got), len(cells), err)
			}
		}
	}
}

// Under some of these rules a lone cell rests for the first step, but not for the second.
func TestAStepThatChangesNothingDoesNotPutAnAlternatingRuleToSleep(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		twin := twoStateTwin(countingBase(random, "V", "0"))
		board, cells := twinBoard{letter: 'P'}, twinCells{{20, 20}: Alive}
		got := must(Advance(t.Context(), must(board.grid(twin.rule(), cells, 0)), 4, Options{Method: Tiles}))
		for generation := range 4 {
			cells = board.step(twin, cells, generation)
		}
		if !maps.Equal(maps.Collect(got.Cells()), cells) {
			t.Fatalf("%s differs", twin.text)
		}
	}
}
