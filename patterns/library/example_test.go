package library_test

import (
	"fmt"

	"cellwire/patterns/library"
)

func ExampleEntries() {
	var categories []string
	for _, entry := range library.Entries() {
		if len(categories) == 0 || categories[len(categories)-1] != entry.Category {
			categories = append(categories, entry.Category)
		}
	}
	fmt.Println(categories[:6])
	fmt.Println(categories[6:])
	// Output:
	// [spaceship oscillator gun methuselah puffer still-life]
	// [reflector conduit other-rule wireworld graph collision]
}

func ExampleFind() {
	entry, found := library.Find("Gosper Glider Gun")
	fmt.Println(entry.Name, entry.Category, entry.Discoverer, found)
	// Output: gosper-glider-gun gun Bill Gosper true
}

func ExampleSearch() {
	for _, word := range []string{"bouncer", "hlfadd"} {
		for _, entry := range library.Search(word) {
			fmt.Println(word, "finds", entry.Name)
		}
	}
	// Output:
	// bouncer finds p15-bouncer
	// bouncer finds p8-bouncer
	// hlfadd finds half-adder
}

func ExampleNearest() {
	fmt.Printf("%q %q\n", library.Nearest("gilder.rle"), library.Nearest("notes.txt"))
	// Output: "glider" ""
}

func ExampleEntry_Caption() {
	entry := library.Entry{Description: "A small ship.", Discoverer: "Ann"}
	fmt.Println(entry.Caption())
	// Output: A small ship. Found by Ann.
}
