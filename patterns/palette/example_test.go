package palette_test

import (
	"fmt"

	"cellwire/patterns/palette"
)

func Example() {
	fmt.Println(palette.Background, palette.Faint)
	fmt.Println(palette.Alive)
	fmt.Println(palette.Head, palette.Tail, palette.Wire)
	// Output:
	// #14161b #4b5263
	// #6ee7a0
	// #4da3ff #ff5f5f #f2c230
}
