package document

import (
	"context"
	"flag"
	"image"
	"os"
	"strings"
	"testing"

	"cellwire/engine"
	"cellwire/patterns"
)

const (
	glider = "bo$2bo$3o!"
	// clock is a ring of six cells, whose electron passes the probe at generations 1, 7, 13 and so on.
	clock = "! probe: out 2,0\n.h*.\nt..*\n.**.\n"
)

// TestMain seeds the property tests. Pass -rapid.seed to try others.
func TestMain(m *testing.M) {
	check(flag.Set("rapid.seed", "1"))
	os.Exit(m.Run())
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func read(text string) patterns.Pattern {
	return must(patterns.Read(context.Background(), "", strings.NewReader(text), patterns.Options{}))
}

func open(text string) *Document {
	d := New(engine.Options{})
	d.Replace(read(text), File{})
	return d
}

func gridOf(p patterns.Pattern) engine.Grid { return p.Board.(engine.Grid) }

// picture shows an area with a slash between its rows.
func picture(grid engine.Grid, area image.Rectangle) string {
	symbols := map[engine.State]string{engine.Empty: ".", engine.Alive: "o"}
	if hasWire(grid.Rule()) {
		symbols = map[engine.State]string{engine.Empty: ".", engine.Head: "h", engine.Tail: "t", engine.Wire: "*"}
	}
	var rows []string
	for y := area.Min.Y; y < area.Max.Y; y++ {
		row := ""
		for x := area.Min.X; x < area.Max.X; x++ {
			row += symbols[grid.At(image.Pt(x, y))]
		}
		rows = append(rows, row)
	}
	return strings.Join(rows, "/")
}

// cells shows all of a finite board, or the cells of an infinite one.
func cells(p patterns.Pattern) string {
	grid := gridOf(p)
	if grid.Topology() == engine.Infinite {
		return picture(grid, grid.Bounds())
	}
	return picture(grid, grid.Area())
}

func population(d *Document) int64 { return d.Pattern().Board.Census().Population.Int64() }

func set(d *Document, at image.Point, state engine.State) {
	check(d.Edit("draw", 0, func(p *patterns.Pattern) error {
		p.Board = gridOf(*p).Set(at, state)
		return nil
	}))
}

// drawBlock adds four cells that never change, far from the others.
func drawBlock(d *Document, gesture Gesture, place int) {
	check(d.Edit("block", gesture, func(p *patterns.Pattern) error {
		p.Board = gridOf(*p).Fill(image.Rect(0, 0, 2, 2).Add(image.Pt(10*place, -100)), engine.Alive)
		return nil
	}))
}

func comment(d *Document, text string) {
	check(d.Edit("comment", 0, func(p *patterns.Pattern) error {
		p.Comments = []string{text}
		return nil
	}))
}

func play(d *Document, n int64, gesture Gesture) {
	check(d.Advance(context.Background(), n, gesture, false))
}

// undoAll names the steps that it takes back, the last first.
func undoAll(d *Document) string {
	var labels []string
	for {
		label, ok := d.Undo()
		if !ok {
			return strings.Join(labels, ", ")
		}
		labels = append(labels, label)
	}
}
