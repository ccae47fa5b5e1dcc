package engine_test

import (
	"errors"
	"fmt"
	"image"

	"cellwire/engine"
)

func ExampleGrid_Convert() {
	onlyHeads := [4]engine.State{engine.Head: engine.Alive}
	board := must(draw(engine.WireWorld, "h*th").Convert(engine.Life, onlyHeads))
	show(board.(engine.Grid))
	// Output:
	// (0,0)-(4,1)
	// 1..1
}

func ExampleGrid_Census() {
	wire := draw(engine.WireWorld, "th**th*")
	fmt.Printf("%+v\n", wire.Census())
	fmt.Printf("%+v\n", wire.CensusIn(image.Rect(1, 0, 4, 1)))
	fmt.Printf("%+v\n", newGlider().Census())
	// Output:
	// {Population:+7 Heads:+2 Tails:+2}
	// {Population:+3 Heads:+1 Tails:+0}
	// {Population:+5 Heads:+0 Tails:+0}
}

func ExampleGrid_Crop() {
	show(newGlider().Crop(image.Rect(1, 1, 9, 9)))
	// Output:
	// (1,1)-(3,3)
	// .1
	// 11
}

func ExampleGrid_Overlay() {
	under := draw(engine.WireWorld, "****")
	top := draw(engine.WireWorld, ".h..t")
	show(under.Overlay(top))
	show(under.Xor(top))
	// Output:
	// (0,0)-(5,1)
	// 31332
	// (0,0)-(5,1)
	// 3.332
}

func ExampleGrid_Translate() {
	fmt.Println(must(newGlider().Translate(image.Pt(-10, 5))).Bounds())
	_, err := newGlider().Translate(image.Pt(engine.Limit, 0))
	fmt.Println(err)
	// Output:
	// (-10,5)-(-7,8)
	// past the limit of ±2^60 for coordinates and generations
}

func ExampleGrid_Rotate() {
	hook := draw(engine.Life, "ooo", "o..")
	show(hook.Rotate())
	show(hook.FlipX())
	show(hook.FlipY())
	fmt.Println(hook.Rotate().Rotate().SameCells(hook.FlipX().FlipY()))
	// Output:
	// (-1,0)-(1,3)
	// 11
	// .1
	// .1
	// (-2,0)-(1,2)
	// 111
	// ..1
	// (0,-1)-(3,1)
	// 1..
	// 111
	// true
}

func ExampleGrid_WithTopology() {
	topology := must(engine.ParseTopology("Torus"))
	torus := must(newGlider().WithTopology(topology, image.Rect(0, 0, 8, 2)))
	fmt.Println(torus.Topology(), torus.Area(), torus.Census().Population)
	_, err := torus.WithTopology(engine.Bounded, image.Rect(0, 0, engine.MaxSide+1, 1))
	fmt.Println(err)
	// Output:
	// torus (0,0)-(8,2) 2
	// a board of 65537×1 is past the limit of 65,536 cells a side; use an infinite board
}

func ExampleGrid_WithGeneration() {
	fmt.Println(must(newGlider().WithGeneration(-7)).Generation())
	// Output: -7
}

func ExampleGrid_Randomise() {
	plane := must(engine.NewGrid(engine.Life))
	show(must(plane.Randomise(image.Rect(0, 0, 12, 2), 0.5, 1, 0)))
	_, err := plane.Randomise(image.Rect(0, 0, 9000, 9000), 0.5, 1, 1<<20)
	fmt.Println(errors.Is(err, engine.ErrMemory))
	// Output:
	// (0,0)-(12,2)
	// 11......1..1
	// .11.1.1.11..
	// true
}

func ExampleGrid_Cells() {
	for at, state := range draw(engine.WireWorld, ".h", "t*").Cells() {
		fmt.Println(at, state)
	}
	// Output:
	// (1,0) 1
	// (0,1) 2
	// (1,1) 3
}

func ExampleGrid_Strips() {
	for strip := range draw(engine.WireWorld, "ht*").Strips() {
		for i := range 64 {
			if state := strip.State(i); state != engine.Empty {
				fmt.Println(strip.At.X+i, state)
			}
		}
	}
	// Output:
	// 0 1
	// 1 2
	// 2 3
}

func ExampleGrid_Raster() {
	wire := draw(engine.WireWorld, "***t*h..", "........")
	dots := make([]engine.State, 4)
	wire.Raster(dots, image.Rect(0, 0, 4, 1), image.Pt(0, 0), 1)
	fmt.Printf("%d %v\n", dots, wire.Snap(image.Pt(5, 1), 1))
	// Output: [3 2 1 0] (4,0)
}

func ExampleGrid_IsRepetitive() {
	field := newGlider().Fill(image.Rect(0, 0, 4096, 4096), engine.Alive)
	fmt.Println(newGlider().IsRepetitive(), field.IsRepetitive())
	// Output: false true
}

func ExampleBuilder() {
	var builder engine.Builder
	builder.Run(image.Pt(0, 0), 4, engine.Wire)
	builder.Add(engine.Strip{At: image.Pt(1, 1), Low: 0b01, High: 0b10})
	show(must(builder.Grid(engine.WireWorld)))

	builder.Run(image.Pt(engine.Limit, 0), 2, engine.Wire)
	fmt.Println(errors.Is(builder.Err(), engine.ErrRange))
	// Output:
	// (0,0)-(4,2)
	// 3333
	// .12.
	// true
}

func ExampleAssembler() {
	var assembler engine.Assembler
	square := must(assembler.Patch(engine.Patch{Low: 1}))
	for range 20 {
		square = must(assembler.Join([4]engine.Square{square, square, square, square}))
	}
	grid := must(assembler.Grid(square, image.Pt(0, 0), engine.Life))
	fmt.Println(grid.Census().Population, grid.Bounds().Min)
	// Output: 1099511627776 (-4194304,-4194304)
}

func ExampleGrid_Squares() {
	var assembler engine.Assembler
	squares := []engine.Square{{}}
	number := func(square engine.Square, err error) int {
		squares = append(squares, must(square, err))
		return len(squares) - 1
	}
	patch := func(p engine.Patch) int { return number(assembler.Patch(p)) }
	join := func(_ int, q [4]int) int {
		return number(assembler.Join([4]engine.Square{squares[q[0]], squares[q[1]], squares[q[2]], squares[q[3]]}))
	}
	centre := image.Pt(2, 1)
	newGlider().Squares(centre, patch, join)
	rebuilt := must(assembler.Grid(squares[len(squares)-1], centre, engine.Life))
	fmt.Println(rebuilt.SameCells(newGlider()))
	// Output: true
}

func ExampleStore() {
	store := engine.NewStore()
	keep := store.Keeper()
	kept := keep(newGlider())
	fmt.Println(kept.SameCells(newGlider()), store.Bytes() > 0)
	// Output: true true
}
