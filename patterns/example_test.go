package patterns_test

import (
	"context"
	"errors"
	"fmt"
	"image"
	"log"
	"strings"

	"cellwire/engine"
	"cellwire/patterns"
	"cellwire/patterns/library"
)

func ExampleOpen() {
	options := patterns.Options{Topology: new(engine.Torus), Size: image.Pt(5, 5)}
	p, err := patterns.Open(context.Background(), "glider", options)
	if err != nil {
		log.Fatal(err)
	}
	grid := p.Board.(engine.Grid)
	fmt.Println(grid.Topology(), grid.Area(), grid.Bounds())
	// Output: torus (0,0)-(5,5) (1,1)-(4,4)
}

func ExampleOpen_standardInput() {
	options := patterns.Options{Stdin: strings.NewReader("3o!"), Rule: &engine.WireWorld}
	p, err := patterns.Open(context.Background(), "-", options)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(p.Format, p.Board.Rule(), p.Board.Census().Population)
	// Output: rle WireWorld 3
}

func ExampleOpen_random() {
	options := patterns.Options{Density: new(1.0), Seed: 7}
	p, err := patterns.Open(context.Background(), "hex:4x3", options)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(p.Format, p.Board.Census().Population)

	_, err = patterns.Open(context.Background(), "glider", options)
	fmt.Println(errors.Is(err, patterns.ErrNothingToFill))
	// Output:
	// dot 12
	// true
}

func ExampleNotFoundError() {
	_, err := patterns.Open(context.Background(), "gilder", patterns.Options{})
	if missing, ok := errors.AsType[*patterns.NotFoundError](err); ok {
		fmt.Println(missing.Nearest)
	}
	fmt.Println(err)
	// Output:
	// glider
	// gilder: no such file or library pattern; did you mean glider?
}

func ExampleOpenEntry() {
	entry, _ := library.Find("block")
	p, err := patterns.OpenEntry(context.Background(), entry)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(p.Board.Census().Population)
	// Output: 4
}

func ExampleKnown() {
	for _, known := range patterns.Known(context.Background()) {
		if known.Name == "glider" {
			fmt.Println(known.Grid.Bounds().Size())
		}
	}
	// Output: (3,3)
}

func ExampleRead() {
	const file = "#N Blinker\nx = 3, y = 1, rule = B3/S23\n3o!\n"
	p, err := patterns.Read(context.Background(), "blinker", strings.NewReader(file), patterns.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(p.Format, p.Comments, p.Board.Census().Population)
	// Output: rle [Name: Blinker] 3
}

func ExampleRead_from() {
	options := patterns.Options{From: "adjlist"}
	p, err := patterns.Read(context.Background(), "star", strings.NewReader("hub a b c\n"), options)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(p.Format, len(p.Notices))
	// Output: adjlist 0
}

func ExampleError() {
	_, err := patterns.Read(context.Background(), "typo.txt", strings.NewReader(".o.\n.q.\n.o.\n"), patterns.Options{})
	if fault, ok := errors.AsType[*patterns.Error](err); ok {
		fmt.Println(fault.Name, fault.Line, fault.Column)
		fmt.Println(fault.Unwrap())
	}
	// Output:
	// typo.txt 2 2
	// 'q' is no cell in a grid of '.' (6), 'o' (2) and 'q' (1)
}

func ExamplePrintable() {
	fmt.Println(patterns.Printable("\x1b[2Jcafé\xff"))
	// Output: \x1b[2Jcafé\xff
}

func ExampleParseCount() {
	for _, text := range []string{"1,000", "1e9", "2^40"} {
		fmt.Println(patterns.ParseCount(text))
	}
	// Output:
	// 1000 <nil>
	// 1000000000 <nil>
	// 1099511627776 <nil>
}

func ExampleParseMemory() {
	fmt.Println(patterns.ParseMemory("512M"))
	// Output: 536870912 <nil>
}

func ExampleParseSize() {
	fmt.Println(patterns.ParseSize("80x40"))
	_, err := patterns.ParseSize("70000x1")
	fmt.Println(errors.Is(err, patterns.ErrTooLarge))
	// Output:
	// (80,40) <nil>
	// true
}
