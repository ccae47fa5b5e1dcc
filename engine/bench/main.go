// Command bench compares cellwire with Golly's bgolly, as whole processes, in turn.
//
//	go run ./engine/bench [-runs N] [-engines] [WORD]
//
// WORD picks the rows whose name has it. Run nothing else meanwhile.
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strings"

	"cellwire/engine/internal/kernel"
)

var (
	runs    = flag.Int("runs", 5, "how often to time each side; the median counts")
	engines = flag.Bool("engines", false, "compare the automatic choice with each forced engine, and measure scaling")
	golly   = flag.String("golly", "/usr/share/golly", "the folder of Golly's Patterns and Rules")
)

func main() {
	log.SetFlags(0)
	flag.Parse()
	if err := run(flag.Arg(0)); err != nil {
		log.Fatal("bench: ", err)
	}
}

func run(word string) error {
	if *runs < 1 {
		return errors.New("-runs must be at least 1")
	}
	folder, err := os.MkdirTemp("", "cellwire-bench")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(folder) }()
	b := bench{
		folder:   folder,
		cellwire: filepath.Join(folder, "cellwire"),
		golly:    *golly,
		runs:     *runs,
		measure:  measureProcess,
	}
	if _, err := b.measure(command{"go", "build", "-o", b.cellwire, "cellwire"}, unlimited); err != nil {
		return err
	}
	fmt.Printf("Kernels: %s\n\n", kernel.Name())
	if !*engines {
		if err := b.printTable(gollyHeading, b.againstGolly, word); err != nil || !strings.Contains("search", word) {
			return err
		}
		return b.printSearch()
	}
	if err := b.printTable(enginesHeading, b.againstForced, word); err != nil {
		return err
	}
	if strings.Contains("scaling", word) {
		return b.printScaling()
	}
	return nil
}

func (b bench) printTable(heading string, row func(w workload, input string) (string, error), word string) error {
	fmt.Println(heading)
	for _, w := range workloads {
		if !w.matches(word) {
			continue
		}
		input, err := b.input(w)
		if err != nil {
			return fmt.Errorf("%s: %w", w.name, err)
		}
		line, err := row(w, input)
		if err != nil {
			return fmt.Errorf("%s: %w", w.name, err)
		}
		fmt.Println(line)
	}
	return nil
}
