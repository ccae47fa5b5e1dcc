package engine

import (
	"context"
	"errors"
	"image"
	"testing"

	"pgregory.net/rapid"
)

func TestPlayAgreesWithTheReference(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		w := drawWorld(t)
		player := w.grid().Start(Options{Method: Method(rapid.IntRange(0, 2).Draw(t, "method"))}).(Player)
		for range 4 {
			before := player.Board().Generation()
			bound := rapid.Int64Range(1, 34).Draw(t, "bound")
			if err := player.Play(t.Context(), bound); err != nil {
				t.Fatal(err)
			}
			played := player.Board().Generation() - before
			if played < 1 || played > bound {
				t.Fatalf("it played %d generations of at most %d", played, bound)
			}
			for range played {
				w = w.step()
			}
			w.check(t, player.Board().(Grid))
		}
	})
}

func TestPlayCarriesOnWhereItWasCutOff(t *testing.T) {
	const settled, population = 1103, 116
	player := rPentomino.Start(Options{Method: HashLife}).(Player)
	for player.Board().Generation() < settled {
		looks := 2
		err := player.Play(impatient{Context: t.Context(), looks: &looks}, 1<<20)
		if err != nil && !errors.Is(err, context.Canceled) {
			t.Fatal(err)
		}
	}
	if got := player.Board().Census().Population.Int64(); got != population {
		t.Errorf("the population is %d", got)
	}
}

func TestPlayRefusesABoundOutOfRange(t *testing.T) {
	for _, n := range []int64{-1, Limit + 1} {
		if err := glider.Start(Options{}).(Player).Play(t.Context(), n); !errors.Is(err, ErrRange) {
			t.Errorf("%d generations: %v", n, err)
		}
	}
}

func TestAPlayerNamesItsStepper(t *testing.T) {
	torus := must(glider.WithTopology(Torus, image.Rect(0, 0, 10, 10)))
	for want, simulation := range map[string]Simulation{
		"tiles":     glider.Start(Options{Method: Tiles}),
		"hashlife":  glider.Start(Options{Method: HashLife}),
		"repeating": torus.Start(Options{}),
	} {
		player := simulation.(Player)
		if err := player.Play(t.Context(), 1<<18); err != nil || player.Stepper() != want {
			t.Errorf("got %q (%v), want %q", player.Stepper(), err, want)
		}
	}
}
