package graph

import (
	"context"
	"errors"
	"image"
	"reflect"
	"runtime"
	"slices"
	"testing"

	"cellwire/engine"
)

type work func(context.Context, Budget) error

func generating(recipe string) work {
	return func(ctx context.Context, b Budget) error { return errorOf(b.Generate(ctx, recipe)) }
}

func errorOf[Result Graph | []Point](_ Result, err error) error { return err }

func withoutPlaces(g Graph) Graph {
	s := *g.Structure()
	s.Nodes = make([]Node, g.Len())
	return must(New(&s, nil, engine.Life))
}

// largeWorks each need more than the least memory.
func largeWorks() map[string]work {
	board := must(must(engine.NewGrid(engine.Life)).WithTopology(engine.Torus, image.Rect(0, 0, 500, 480)))
	g := must(FromGrid(board))
	loose, positions := withoutPlaces(g), make([]Point, g.Len())
	return map[string]work{
		"grid":     generating("grid:300x300"),
		"hex":      generating("hex:220x220"),
		"triangle": generating("triangle:200x200"),
		"penrose":  generating("penrose:10"),
		"FromGrid": func(ctx context.Context, b Budget) error { return errorOf(b.FromGrid(ctx, board)) },
		"Connect":  func(ctx context.Context, b Budget) error { return errorOf(b.Connect(ctx, g, 0, 9)) },
		"Cut":      func(ctx context.Context, b Budget) error { return errorOf(b.Disconnect(ctx, g, 0, 1)) },
		"Add":      func(ctx context.Context, b Budget) error { return errorOf(b.Add(ctx, g, Node{})) },
		"Delete":   func(ctx context.Context, b Budget) error { return errorOf(b.Delete(ctx, g, 7)) },
		"Placed":   func(ctx context.Context, b Budget) error { return errorOf(b.Placed(ctx, loose, positions)) },
	}
}

func allocatedBy(do func()) int64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	do()
	runtime.ReadMemStats(&after)
	return int64(after.TotalAlloc - before.TotalAlloc)
}

func TestWorkKeepsToItsBudget(t *testing.T) {
	for name, do := range largeWorks() {
		t.Run(name, func(t *testing.T) {
			var err error
			spent := allocatedBy(func() { err = do(t.Context(), Budget{Memory: leastMemory}) })
			if !errors.Is(err, engine.ErrMemory) || spent > 1<<16 {
				t.Errorf("with too little memory: %v after %d bytes", err, spent)
			}
			needed := allocatedBy(func() { reportsSteadily(t, do) })
			if err := do(t.Context(), Budget{Memory: needed * 2 / 3}); !errors.Is(err, engine.ErrMemory) {
				t.Errorf("it allocates %d bytes, but two thirds of that give %v", needed, err)
			}
			stopsAtOnce(t, do, Budget{Memory: needed * 5 / 4}, 0)
			stopsAtOnce(t, do, Budget{}, 0.8)
		})
	}
}

func reportsSteadily(t *testing.T, do work) {
	t.Helper()
	reached := 0.0
	progress := func(part float64) {
		if part < reached || part > min(1, reached+0.55) {
			t.Errorf("progress went from %v to %v", reached, part)
		}
		reached = part
	}
	if err := do(t.Context(), Budget{Progress: progress}); err != nil || reached < 0.9 {
		t.Errorf("it ended at %v with %v", reached, err)
	}
}

// stopsAtOnce cancels work when it has got so far. The work reports whenever it looks at its context.
func stopsAtOnce(t *testing.T, do work, b Budget, at float64) {
	t.Helper()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	later := 0
	b.Progress = func(part float64) {
		if ctx.Err() != nil {
			later++
		}
		if part >= at {
			cancel()
		}
	}
	if err := do(ctx, b); !errors.Is(err, context.Canceled) || later > 0 {
		t.Errorf("cancelled at %v, it gave %v after %d more reports", at, err, later)
	}
}

func TestLayoutReportsAndStops(t *testing.T) {
	g := withoutPlaces(must(Generate("grid:30x30")))
	layOut := func(ctx context.Context, b Budget) error { return errorOf(b.Layout(ctx, g)) }
	reportsSteadily(t, layOut)
	for _, at := range []float64{0, 0.6, 0.9} {
		stopsAtOnce(t, layOut, Budget{}, at)
	}
}

func TestSmallGraphsFitAnyLimit(t *testing.T) {
	b := Budget{Memory: 1 << 20}
	g := must(b.Generate(t.Context(), "grid:200x200"))
	if g = must(b.Delete(t.Context(), g, 0)); g.Len() != 200*200-1 {
		t.Errorf("%d nodes", g.Len())
	}
}

func TestTilingsFitTheirPlans(t *testing.T) {
	for subdivisions := range 10 {
		s, plan := must(unlimited.start(t.Context()).penrose(subdivisions)), penrosePlan(subdivisions)
		if len(s.Nodes) > plan.tiles || len(s.Edges) > plan.edges {
			t.Errorf("penrose:%d has %d tiles and %d edges, past %+v", subdivisions, len(s.Nodes), len(s.Edges), plan)
		}
	}
}

func TestACancelledEditLeavesTheGraph(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	g := must(Generate("grid:3x3"))
	edges := slices.Clone(g.Structure().Edges)
	after, err := Budget{}.Delete(ctx, g, 4)
	if !errors.Is(err, context.Canceled) || !after.SameCells(g) || !reflect.DeepEqual(g.Structure().Edges, edges) {
		t.Errorf("got %d nodes and %v", after.Len(), err)
	}
}
