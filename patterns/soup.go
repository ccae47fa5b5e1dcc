package patterns

import (
	"cellwire/engine"
	"cellwire/engine/search"
)

const soupPrefix = "soup:"

// SoupName is the name by which Open gives a soup, such as soup:ROOT123 or soup:D8_1:ROOT123.
func SoupName(soup search.Soup) string { return soupPrefix + soup.String() }

// openSoup takes what follows the prefix.
func openSoup(text string) (Pattern, error) {
	soup, err := search.ParseSoup(text)
	if err != nil {
		return Pattern{}, err
	}
	grid, err := soup.Grid(engine.Life)
	return Pattern{Board: grid, Format: Text, Comments: []string{"Name: " + Printable(SoupName(soup))}}, err
}
