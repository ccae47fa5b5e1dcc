package headless_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"strings"

	"cellwire/model/headless"
	"cellwire/patterns"
)

func ExampleCommands_Run() {
	commands := headless.Commands{Output: os.Stdout}
	options := headless.RunOptions{Pattern: "-", Generations: 1000, Format: patterns.RLE}
	commands.Open.Stdin = strings.NewReader("bo$2bo$3o!")
	if err := commands.Run(context.Background(), options); err != nil {
		log.Fatal(err)
	}
	// Output:
	// #CXRLE Pos=250,250 Gen=1000
	// x = 3, y = 3, rule = B3/S23
	// bo$2bo$3o!
}

func ExampleCommands_Info() {
	commands := headless.Commands{Output: os.Stdout}
	options := headless.InfoOptions{Pattern: "xs1_1", Generations: 1, JSON: true}
	if err := commands.Info(context.Background(), options); err != nil {
		log.Fatal(err)
	}
	// Output:
	// {"format":"apgcode","rule":"B3/S23","board":"infinite","generation":1,"population":0,"bounds":null,"states":2}
}

func ExampleCommands_List() {
	var listing strings.Builder
	commands := headless.Commands{Output: &listing}
	if err := commands.List(context.Background(), headless.ListOptions{Word: "pulsar"}); err != nil {
		log.Fatal(err)
	}
	fmt.Println(strings.Fields(listing.String())[:2])
	// Output: [pulsar oscillator]
}

func ExampleCommands_Identify() {
	commands := headless.Commands{Output: os.Stdout}
	options := headless.IdentifyOptions{Pattern: "diehard", JSON: true}
	if err := commands.Identify(context.Background(), options); err != nil {
		log.Fatal(err)
	}
	// Output: {"kind":"dies","name":"diehard","lifespan":130,"population":0}
}

func ExampleCommands_Check() {
	const circuit = "! input: A 0,0\n! probe: out 2,0\n! expect: out = !A\n***\n"
	commands := headless.Commands{Output: os.Stdout}
	commands.Open.Stdin = strings.NewReader(circuit)
	err := commands.Check(context.Background(), headless.CheckOptions{Pattern: "-"})
	fmt.Println(errors.Is(err, headless.ErrCheckFailed))
	// Output:
	// A  | out
	// 0  | 0 (want 1)       FAILS out = !A
	// 1  | 1 at 2 (want 0)  FAILS out = !A
	// fails: out = !A
	// 2 of 2 rows fail
	// true
}

// A notice leaves it to the caller to say how an option is set.
func ExampleCommands_notices() {
	commands := headless.Commands{
		Output: os.Stdout,
		Notify: func(notice patterns.Notice) { fmt.Println("try", notice.Remedy.Option, notice.Remedy.Value) },
		Open:   patterns.Options{Stdin: strings.NewReader("**.\n.**\n")},
	}
	if err := commands.Run(context.Background(), headless.RunOptions{Pattern: "-"}); err != nil {
		log.Fatal(err)
	}
	// Output:
	// try rule life
	// **.
	// .**
}
