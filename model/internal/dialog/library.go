package dialog

import (
	"cmp"
	"slices"

	"cellwire/model/internal/job"
	"cellwire/model/internal/load"
	"cellwire/model/internal/ui"
	"cellwire/patterns"
	"cellwire/patterns/library"
)

// BrowseLibrary looks through the user's own patterns and the built-in ones. For a circuit, it begins at the parts.
func BrowseLibrary(host ui.Host, picker Picker, forCircuit bool) {
	folders := picker.Folders()
	host.Do(job.Job{Doing: "Listing your patterns"}, func(*job.Run) job.Reply {
		all := &libraryCatalogue{shelf: patterns.Library(folders), forCircuit: forCircuit}
		return func() { browse(host, picker, all, "type to search") }
	})
}

const circuitCategory = "wireworld"

// libraryCatalogue holds all of the library, or one category.
type libraryCatalogue struct {
	shelf      library.Shelf
	category   string
	forCircuit bool
}

func (c *libraryCatalogue) title() string { return "Patterns: " + cmp.Or(c.category, "all") }

func (c *libraryCatalogue) search(b *browser) {
	var items []item
	lastCategory := c.category
	for _, entry := range c.shelf.Search(b.field.text()) {
		if c.category != "" && entry.Category != c.category {
			continue
		}
		it := item{label: entry.Name, caption: entry.Caption(), loader: load.Entry(entry)}
		if entry.Path != "" {
			it.caption = "" // Its own comments say more.
		}
		if entry.Category != lastCategory {
			it.detail = entry.Category
		}
		lastCategory = entry.Category
		items = append(items, it)
	}
	b.fill(items, "Nothing matches. Your own patterns show here too, if they are in "+patterns.OwnFolder())
	parts := slices.IndexFunc(items, func(it item) bool { return it.detail == circuitCategory })
	if c.forCircuit && b.field.text() == "" && parts > 0 {
		b.top = parts
		b.selectItem(parts)
	}
}

func (*libraryCatalogue) choose(b *browser) load.Loader { return b.current().loader }

func (*libraryCatalogue) completeHint() string { return "category" }

func (c *libraryCatalogue) complete(b *browser, backward bool) {
	categories := []string{""}
	for _, entry := range c.shelf {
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
