package patterns_test

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"cellwire/patterns"
)

func ExampleSymbolsError() {
	ctx := context.Background()
	_, err := patterns.Read(ctx, "wire.txt", strings.NewReader("QE###\n....#\n"), patterns.Options{})
	fmt.Println(err)

	unclear, _ := errors.AsType[*patterns.SymbolsError](err)
	legend, _ := patterns.ParseLegend(patterns.RemedyFor(err).Value)
	p, _ := patterns.Read(ctx, "wire.txt", unclear.Input(), patterns.Options{Symbols: legend})
	fmt.Println(legend, p.Board.Rule(), p.Symbols())
	// Output:
	// wire.txt: nothing tells the states of '#' (4), '.' (4), 'E' (1) and 'Q' (1)
	// .EQ# WireWorld [{# 4 3} {. 4 0} {E 1 1} {Q 1 2}]
}

func ExamplePattern_Caveats() {
	const far = "#CXRLE Pos=3000000000,0\nx = 1, y = 1\no!"
	p, _ := patterns.Read(context.Background(), "far.rle", strings.NewReader(far), patterns.Options{})
	fmt.Println(p.Caveats(patterns.RLE)[0].Text)
	fmt.Println(len(p.Caveats(patterns.Macrocell)))
	// Output:
	// Golly would misplace these cells, which lie beyond ±2^31; it reads them right as macrocell (.mc)
	// 0
}
