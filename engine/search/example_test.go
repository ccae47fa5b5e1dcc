package search_test

import (
	"context"
	"fmt"

	"cellwire/engine"
	"cellwire/engine/search"
)

func ExampleRun() {
	result, err := search.Run(context.Background(), search.Options{Rule: engine.Life, Root: "cellwire", Soups: 50})
	if err != nil {
		panic(err)
	}
	for _, entry := range result.Census {
		if entry.Apgcode == "xp2_7e" {
			fmt.Println("the first toad comes from", result.Soup(entry.Samples[0]))
		}
	}
	// Output: the first toad comes from cellwire40
}
