package patterns_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"image/gif"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"cellwire/engine"
	"cellwire/engine/analysis"
	"cellwire/patterns"
)

// builtIn opens a pattern of the library.
func builtIn(name string) patterns.Pattern {
	p, err := patterns.Open(context.Background(), name, patterns.Options{})
	if err != nil {
		log.Fatal(err)
	}
	return p
}

func ExampleWrite() {
	p := patterns.Pattern{Board: builtIn("glider").Board, Comments: []string{"Name: Glider"}}
	formats := []patterns.Format{patterns.Text, patterns.Cells, patterns.RLE, patterns.Macrocell, patterns.Life106}
	for _, format := range formats {
		if err := patterns.Write(context.Background(), os.Stdout, p, format); err != nil {
			log.Fatal(err)
		}
	}
	// Output:
	// !Name: Glider
	// ! board: infinite
	// .o.
	// ..o
	// ooo
	// !Name: Glider
	// .O.
	// ..O
	// OOO
	// #N Glider
	// x = 3, y = 3, rule = B3/S23
	// bo$2bo$3o!
	// [M2] (cellwire)
	// #R B3/S23
	// #C Name: Glider
	// $$$$$$$.*$
	// 4 0 0 1 0
	// 5 0 0 2 0
	// 6 0 0 3 0
	// ..*$***$
	// 4 5 0 0 0
	// 5 6 0 0 0
	// 6 7 0 0 0
	// 7 0 4 0 8
	// #Life 1.06
	// #D Name: Glider
	// 1 0
	// 2 1
	// 0 2
	// 1 2
	// 2 2
}

func ExampleWrite_graph() {
	p, err := patterns.Read(context.Background(), "path", strings.NewReader("1 2\n2 3\n"), patterns.Options{})
	if err != nil {
		log.Fatal(err)
	}
	if err := patterns.Write(context.Background(), os.Stdout, p, patterns.DOT); err != nil {
		log.Fatal(err)
	}
	// Output:
	// graph {
	//   rule="B3/S23";
	//   1;
	//   2;
	//   3;
	//   1 -- 2;
	//   2 -- 3;
	// }
}

func ExampleSave() {
	folder, err := os.MkdirTemp("", "example")
	if err != nil {
		log.Fatal(err)
	}
	defer func() { _ = os.RemoveAll(folder) }()

	path := filepath.Join(folder, "glider.rle.gz")
	glider := builtIn("glider")
	if err := patterns.Save(context.Background(), path, glider, glider.FormatFor(path)); err != nil {
		log.Fatal(err)
	}
	saved, err := patterns.Open(context.Background(), path, patterns.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(saved.Format, filepath.Base(saved.Path), saved.Board.Census().Population)
	// Output: rle glider.rle.gz 5
}

func ExampleParseFormat() {
	fmt.Println(patterns.ParseFormat("LIF", true))
	fmt.Println(patterns.ParseFormat("graphml", false))
	_, err := patterns.ParseFormat("graphml", true)
	fmt.Println("written:", err == nil)
	// Output:
	// life106 <nil>
	// graphml <nil>
	// written: false
}

func ExampleFormats() {
	fmt.Println(slices.Contains(patterns.Formats(true), patterns.PNG))
	fmt.Println(slices.Contains(patterns.Formats(false), "graphml"))
	// Output:
	// true
	// true
}

func ExampleFormatOf() {
	fmt.Printf("%q %q\n", patterns.FormatOf("primes.MC.gz"), patterns.FormatOf("notes.doc"))
	// Output: "mc" ""
}

func ExampleFormat_Extension() {
	fmt.Println(patterns.Life106.Extension())
	// Output: .lif
}

func ExampleFormat_IsPicture() {
	fmt.Println(patterns.PNG.IsPicture(), patterns.GIF.IsPicture(), patterns.RLE.IsPicture())
	// Output: true true false
}

func ExamplePattern_FormatFor() {
	fmt.Println(builtIn("glider").FormatFor("a.rle"), builtIn("glider").FormatFor("a"))
	fmt.Println(builtIn("hex-soup").FormatFor("a.txt"))
	// Output:
	// rle text
	// dot
}

func ExamplePattern_Check() {
	err := builtIn("or-gate").Check(patterns.Cells)
	if unfit, ok := errors.AsType[*patterns.FormatError](err); ok {
		fmt.Println(unfit.Instead)
		fmt.Println(unfit.Unwrap())
	}
	fmt.Println(err)
	// Output:
	// rle
	// a .cells file cannot hold WireWorld
	// a .cells file cannot hold WireWorld; save it as rle (.rle) instead
}

func ExamplePattern_Filmed() {
	film, err := builtIn("glider").Filmed(context.Background(), 4, engine.Options{})
	if err != nil {
		log.Fatal(err)
	}
	var file bytes.Buffer
	if err := patterns.Write(context.Background(), &file, film, patterns.GIF); err != nil {
		log.Fatal(err)
	}
	animation, err := gif.DecodeAll(&file)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(len(animation.Image), "frames")
	// Output: 5 frames
}

func ExampleParseSignal() {
	signal, err := patterns.ParseSignal(analysis.Probe, "out 29,2 at 27-31", image.Pt(100, 0))
	fmt.Println(signal.Name, signal.At, signal.First, signal.Last, err)
	// Output: out (129,2) 27 31 <nil>
}

// truthTable checks a circuit against its expectations.
func truthTable(p patterns.Pattern) analysis.TruthTable {
	circuit, err := p.Circuit()
	if err != nil {
		log.Fatal(err)
	}
	table, err := analysis.Check(context.Background(), circuit, analysis.Options{Waveforms: true})
	if err != nil {
		log.Fatal(err)
	}
	return table
}

func ExamplePattern_Circuit() {
	circuit, err := builtIn("or-gate").Circuit()
	if err != nil {
		log.Fatal(err)
	}
	for _, signal := range circuit.Signals {
		fmt.Println(signal.Role, signal.Name)
	}
	fmt.Println(len(circuit.Expectations), "expectation")
	// Output:
	// input A
	// input B
	// probe out
	// 1 expectation
}

func ExamplePattern_Expecting() {
	gate := builtIn("or-gate")
	fmt.Println(truthTable(gate).OK, truthTable(gate.Expecting("out", "out = A & B")).OK)
	// Output: true false
}

func ExampleSaveWaveforms() {
	folder, err := os.MkdirTemp("", "example")
	if err != nil {
		log.Fatal(err)
	}
	defer func() { _ = os.RemoveAll(folder) }()

	path := filepath.Join(folder, "gate.vcd")
	if err := patterns.SaveWaveforms(path, truthTable(builtIn("or-gate"))); err != nil {
		log.Fatal(err)
	}
	waveforms, err := os.ReadFile(path)
	fmt.Println(bytes.Contains(waveforms, []byte("$enddefinitions")), err)
	// Output: true <nil>
}
