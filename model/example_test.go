package model_test

import (
	"context"
	"errors"
	"fmt"
	"log"

	"cellwire/engine"
	"cellwire/model"
	"cellwire/patterns"
)

func ExampleParseSpeed() {
	for _, text := range []string{"30", "1,000", "1e6", "0"} {
		speed, err := model.ParseSpeed(text)
		if err != nil {
			fmt.Println(err)
			continue
		}
		fmt.Println(speed)
	}
	// Output:
	// 30
	// 1000
	// 1000000
	// "0" is not a speed; give the generations a second from 1 up, or max
}

// Run takes over the terminal until the user quits.
func ExampleRun() {
	err := model.Run(context.Background(), model.Config{Pattern: "glider"})
	if crash, ok := errors.AsType[*model.PanicError](err); ok {
		log.Print(crash.Trace)
	}
	if err != nil {
		log.Fatal(err)
	}
}

// This plays the acorn under HighLife, as fast as two threads allow.
func ExampleConfig() {
	rule, err := engine.ParseRule("highlife")
	if err != nil {
		log.Fatal(err)
	}
	speed, err := model.ParseSpeed("max")
	if err != nil {
		log.Fatal(err)
	}
	config := model.Config{
		Pattern: "acorn",
		Open:    patterns.Options{Rule: &rule},
		Engine:  engine.Options{Threads: 2},
		Play:    true,
		Speed:   speed,
		ASCII:   true,
	}
	if err := model.Run(context.Background(), config); err != nil {
		log.Fatal(err)
	}
}
