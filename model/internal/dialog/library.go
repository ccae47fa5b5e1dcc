package dialog

import (
	"cmp"
	"slices"

	"cellwire/model/internal/load"
	"cellwire/model/internal/ui"
	"cellwire/patterns/library"
)

// BrowseLibrary looks through the built-in patterns.
func BrowseLibrary(host ui.Host, picker Picker) {
	browse(host, picker, &libraryCatalogue{}, "type to search")
}

// libraryCatalogue holds all of the library, or one category.
type libraryCatalogue struct{ category string }

func (c *libraryCatalogue) title() string { return "Patterns: " + cmp.Or(c.category, "all") }

func (c *libraryCatalogue) search(b *browser) {
	var items []item
	lastCategory := c.category
	for _, entry := range library.Search(b.field.text()) {
		if c.category != "" && entry.Category != c.category {
			continue
		}
		it := item{label: entry.Name, caption: entry.Caption(), loader: load.Entry(entry)}
		if entry.Category != lastCategory {
			it.detail = entry.Category
		}
		lastCategory = entry.Category
		items = append(items, it)
	}
	b.fill(items, "Nothing matches.")
}

func (*libraryCatalogue) choose(b *browser) load.Loader { return b.current().loader }

func (*libraryCatalogue) completeHint() string { return "category" }

func (c *libraryCatalogue) complete(b *browser, backward bool) {
	categories := []string{""}
	for _, entry := range library.Entries() {
		categories = append(categories, entry.Category)
	}
	categories = slices.Compact(categories)
	if backward {
		slices.Reverse(categories)
	}
	following := slices.Index(categories, c.category) + 1
	c.category = categories[following%len(categories)]
	c.search(b)
}
