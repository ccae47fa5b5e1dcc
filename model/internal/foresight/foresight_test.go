package foresight

import (
	"errors"
	"image"
	"math"
	"runtime"
	"slices"
	"sync"
	"testing"

	"cellwire/engine"
	"cellwire/engine/analysis"
	"cellwire/model/internal/document"
	"cellwire/patterns"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func gridOf(t testing.TB, name string) engine.Grid {
	return must(patterns.Open(t.Context(), name, patterns.Options{})).Board.(engine.Grid)
}

func placed(t testing.TB, name string, x, y int) Placement {
	return Placement{Piece: must(document.Part(patterns.Pattern{Board: gridOf(t, name)})), At: image.Pt(x, y)}
}

func TestOutcomesInWords(t *testing.T) {
	eater := must(gridOf(t, "eater").Translate(image.Pt(10, 10)))
	farBlock := must(gridOf(t, "block").Translate(image.Pt(-300, 200)))
	torus := must(gridOf(t, "block").WithTopology(engine.Torus, image.Rect(-20, -20, 20, 20)))
	marked := must(engine.WithRule(eater, must(engine.ParseRule("LifeHistory"))))
	upward := placed(t, "glider", -6, 21)
	upward.Piece = must(upward.Piece.Turned(document.FlipY, 1))
	for _, c := range []struct {
		board engine.Grid
		paste Placement
		want  string
	}{
		{gridOf(t, ""), placed(t, "collision-pond-1", 0, 0), "pond, by 10"},
		{farBlock, placed(t, "collision-pi-1", 0, 0), "they miss: 6×block + 5×blinker + 2×pond, by 183"},
		{eater, placed(t, "glider", 0, 0), "vanishes, board unchanged, by 30"},
		{marked, placed(t, "glider", 0, 0), "vanishes, board unchanged, by 30"},
		{gridOf(t, "glider"), placed(t, "eater", 10, 10), "vanishes, paste unchanged, by 30"},
		{gridOf(t, "glider"), placed(t, "eater", 10, -10), "unchanged: they miss"},
		{gridOf(t, "block").Overlay(farBlock), placed(t, "glider", -6, -7), "vanishes, loses block, by 16"},
		{gridOf(t, "snark"), upward, "blinker, loses eater, by 34"},
		{gridOf(t, ""), placed(t, "p60-gun", 0, 0), "p60 gun"},
		{gridOf(t, ""), placed(t, "space-rake", 0, 0), "p20 rake"},
		{gridOf(t, ""), placed(t, "lidka", 0, 0), "not settled by 8,192"},
		{torus, placed(t, "blinker", 9, 9), "unchanged: they miss"},
		{torus, placed(t, "glider", 12, -10), "unchanged: they miss"},
	} {
		outcome := must(new(Seer).Foresee(t.Context(), c.board, c.paste, 0))
		if got := outcome.Timed(math.MaxInt); got != c.want {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}

func swept(t testing.TB, grid engine.Grid, from Placement, radius, threads int) (*Sweep, []Finding) {
	sweep := must(NewSweep(t.Context(), grid, from, radius, 0))
	var workers sync.WaitGroup
	for range threads {
		workers.Go(func() {
			if err := sweep.Work(t.Context(), 0); err != nil {
				t.Error(err)
			}
		})
	}
	workers.Wait()
	findings, tried := sweep.Findings()
	if tried != sweep.Total() {
		t.Errorf("%d of %d were tried", tried, sweep.Total())
	}
	return sweep, findings
}

func TestEachFindingIsWhatIdentifyMakesOfItsPlacements(t *testing.T) {
	grid := gridOf(t, "glider")
	sweep, findings := swept(t, grid, placed(t, "glider", 12, 4), 4, 3)
	if sweep.Total() != 16*9*9 || len(findings) < 15 {
		t.Fatalf("%d findings in %d placements", len(findings), sweep.Total())
	}
	for _, f := range findings {
		stamped := must(sweep.Placement(f, f.Kept()-1).On(grid))
		id := must(analysis.Identify(t.Context(), stamped, analysis.Options{Known: known()}))
		if id.Kind != f.Kind && !f.Misses || !f.KeepsBoard && !f.KeepsAdded && !slices.Equal(id.Census, f.Census) {
			t.Errorf("%s is\n%v", f.Key, id)
		}
	}
	_, alone := swept(t, grid, placed(t, "glider", 12, 4), 4, 1)
	same := func(a, b Finding) bool { return a.Key == b.Key && slices.Equal(a.first, b.first) }
	if !slices.EqualFunc(findings, alone, same) {
		t.Error("one thread finds something else")
	}
}

func TestASweepFindsWhereTheSnarkReflects(t *testing.T) {
	_, findings := swept(t, gridOf(t, "glider"), placed(t, "snark", 12, 12), DefaultRadius, 2)
	if !slices.ContainsFunc(findings[:3], func(f Finding) bool { return f.Text(9) == "glider, paste unchanged" }) {
		t.Errorf("the best is %s", findings[0].Text(9))
	}
}

func TestAGiantIsRefusedAtOnce(t *testing.T) {
	giant := gridOf(t, "").Fill(image.Rect(0, 0, 1<<30, 1<<30), engine.Alive)
	if _, err := NewSweep(t.Context(), giant, placed(t, "glider", 0, 0), 1, 0); !errors.Is(err, ErrTooLarge) {
		t.Errorf("got %v", err)
	}
}

// BenchmarkSweep reports the time for 1,000 placements.
func BenchmarkSweep(b *testing.B) {
	for _, c := range []struct {
		board string
		paste Placement
	}{
		{"glider", placed(b, "glider", 12, 8)},
		{"gosper-glider-gun", placed(b, "eater", 34, 20)},
	} {
		b.Run(c.board, func(b *testing.B) {
			placements := 0
			for b.Loop() {
				sweep, _ := swept(b, gridOf(b, c.board), c.paste, DefaultRadius, runtime.GOMAXPROCS(0))
				placements += sweep.Total()
			}
			b.ReportMetric(1000*b.Elapsed().Seconds()/float64(placements), "s/1000")
		})
	}
}

// BenchmarkFirstOutcome includes reading the library and naming its objects, as the first paste after a start does.
func BenchmarkFirstOutcome(b *testing.B) {
	blank, slowest := gridOf(b, ""), placed(b, "collision-mess", 0, 0)
	for b.Loop() {
		patterns.Known(b.Context())
		must(new(Seer).Foresee(b.Context(), blank, slowest, 0))
	}
}
