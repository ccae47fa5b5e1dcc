package library

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/sahilm/fuzzy"
)

var punctuation = strings.NewReplacer("-", "", "_", "", " ", "", "'", "")

// fold leaves out what people vary in a name: letter case, spaces and dashes.
func fold(name string) string { return punctuation.Replace(strings.ToLower(name)) }

// Shelf is any list of entries.
type Shelf []Entry

// Find looks up a name, whatever its letter case and dashes.
func Find(name string) (Entry, bool) { return Shelf(entries()).Find(name) }

// Find is the package's Find, among these.
func (s Shelf) Find(name string) (Entry, bool) {
	for _, entry := range s {
		if fold(entry.Name) == fold(name) {
			return entry, true
		}
	}
	return Entry{}, false
}

// Search lists the entries that a word fits: by name first, and then by
// category, description or discoverer. If there is none, it tries the word as
// an abbreviation of a name, and then as a mistyped one.
func Search(word string) []Entry { return Shelf(entries()).Search(word) }

// Search is the package's Search, among these.
func (s Shelf) Search(word string) (found []Entry) {
	word = fold(word)
	if word == "" {
		return slices.Clone(s)
	}
	found = slices.DeleteFunc(slices.Clone(s), func(e Entry) bool { return e.fit(word) == noFit })
	slices.SortStableFunc(found, func(a, b Entry) int { return int(a.fit(word) - b.fit(word)) })
	if len(found) == 0 {
		found = append(found, s.abbreviated(word)...)
	}
	if len(found) > 0 {
		return found
	}
	if entry, ok := s.Find(Nearest(word)); ok {
		return []Entry{entry}
	}
	return found
}

// fit is how well a word fits an entry, from best to worst.
type fit int

const (
	wholeName fit = iota
	startOfName
	inName
	inCategory
	inCaption
	noFit
)

// fit takes a folded word.
func (e Entry) fit(word string) fit {
	name := fold(e.Name)
	switch {
	case name == word:
		return wholeName
	case strings.HasPrefix(name, word):
		return startOfName
	case strings.Contains(name, word):
		return inName
	case strings.Contains(fold(e.Category), word):
		return inCategory
	case strings.Contains(fold(e.Description+"."+e.Discoverer), word):
		return inCaption
	}
	return noFit
}

// abbreviated lists the entries whose names have a word's letters in their order.
func (s Shelf) abbreviated(word string) (found []Entry) {
	var names []string
	for _, entry := range s {
		names = append(names, entry.Name)
	}
	for _, match := range fuzzy.Find(word, names) {
		found = append(found, s[match.Index])
	}
	return found
}

// Nearest is the library name that a mistyped one most likely means, or "".
func Nearest(name string) (nearest string) {
	const mostSlips, lettersPerSlip = 3, 3
	// A part of a name counts as one slip, if it is this long.
	const shortestPart = 4
	typed := fold(strings.TrimSuffix(filepath.Base(name), filepath.Ext(name)))
	allowed := min(mostSlips, len(typed)/lettersPerSlip)
	for _, entry := range entries() {
		known := fold(entry.Name)
		slips := editDistance(typed, known)
		if len(typed) >= shortestPart && strings.Contains(known, typed) {
			slips = min(slips, 1)
		}
		if slips <= allowed {
			nearest = entry.Name
			allowed = slips - 1 // A later name has to be nearer.
		}
	}
	return nearest
}

// editDistance counts the letters to add, drop, change or swap.
func editDistance(a, b string) int {
	// A row holds the distances from a prefix of a to each prefix of b.
	var row, above, twoAbove []int
	for i := range len(a) + 1 {
		twoAbove, above = above, row
		row = make([]int, len(b)+1)
		for j := range row {
			switch {
			case i == 0 || j == 0:
				row[j] = i + j
			case a[i-1] == b[j-1]:
				row[j] = above[j-1]
			case i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1]:
				row[j] = 1 + min(twoAbove[j-2], above[j], row[j-1])
			default:
				row[j] = 1 + min(above[j-1], above[j], row[j-1])
			}
		}
	}
	return row[len(b)]
}
