package document

import (
	"image"
	"testing"

	"pgregory.net/rapid"

	"cellwire/engine"
	"cellwire/patterns"
)

func TestEachCellOfAStampLandsWhereItWouldOnATorus(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		point := func(name string, least, most int) image.Point {
			number := rapid.IntRange(least, most)
			return image.Pt(number.Draw(t, name+" x"), number.Draw(t, name+" y"))
		}
		size, at := point("torus", 1, 9), point("at", -20, 20)
		torus := blank(engine.Torus, size.X, size.Y)
		piece := Piece{Cells: blank(engine.Infinite, 0, 0), Size: image.Pt(50, 50)}
		want := torus
		for range 5 {
			cell := point("cell", 0, 49)
			piece.Cells = piece.Cells.Set(cell, engine.Alive)
			want = want.Set(cell.Add(at).Mod(torus.Area()), engine.Alive)
		}
		onto := patterns.Pattern{Board: torus}
		check(piece.Stamp(&onto, at, rapid.SampledFrom([]PasteMode{Or, Copy, Xor}).Draw(t, "mode")))
		shown := torus
		for _, landing := range piece.Landings(torus, at, 51*51) {
			shown = shown.Overlay(must(piece.Cells.Translate(landing)))
		}
		if !gridOf(onto).SameCells(want) || !shown.SameCells(want) {
			area := torus.Area()
			t.Fatalf("stamped %s, shown %s, want %s", cells(onto), picture(shown, area), picture(want, area))
		}
	})
}

func TestAVastStampWrapsRoundASmallTorus(t *testing.T) {
	const far = 1_000_000_000_000
	vast := blank(engine.Infinite, 0, 0).Set(image.Point{}, engine.Alive).Set(image.Pt(far, far+1), engine.Alive)
	onto := read("! board: torus\n.o.\n...\n...\n")
	check(must(Part(patterns.Pattern{Board: vast})).Stamp(&onto, image.Point{}, Copy))
	equal(t, "cells", cells(onto), "o../.../.o.")
}
