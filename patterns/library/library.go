// Package library holds the built-in patterns.
//
// Each is a text file in the folder of its category. Its first comment is its
// description, and an "!Author:" line names its discoverer where one is known.
package library

import (
	"embed"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/sahilm/fuzzy"
)

//go:embed */*.txt
var files embed.FS

// Entry is one built-in pattern.
type Entry struct {
	Name, Category, Description string
	// Discoverer is empty where none is known.
	Discoverer string
	// Text is the pattern's file.
	Text string
}

// Caption is the description, with the credit.
func (e Entry) Caption() string {
	if e.Discoverer == "" {
		return e.Description
	}
	return e.Description + " Found by " + e.Discoverer + "."
}

// categories is the order in which to browse the folders.
var categories = []string{"spaceship", "oscillator", "gun", "methuselah", "puffer", "still-life", "other-rule", "wireworld", "graph"}

var entries = sync.OnceValue(func() (entries []Entry) {
	for _, category := range categories {
		names, _ := fs.Glob(files, category+"/*.txt") // The pattern is well formed.
		// Without the ending, eater comes before eater-2.
		slices.SortFunc(names, func(a, b string) int {
			return strings.Compare(strings.TrimSuffix(a, ".txt"), strings.TrimSuffix(b, ".txt"))
		})
		for _, name := range names {
			text, _ := files.ReadFile(name) // It was just listed.
			entries = append(entries, parse(name, strings.ReplaceAll(string(text), "\r", "")))
		}
	}
	return entries
})

func parse(name, text string) Entry {
	entry := Entry{Name: strings.TrimSuffix(path.Base(name), ".txt"), Category: path.Dir(name), Text: text}
	for line := range strings.Lines(text) {
		if author, ok := strings.CutPrefix(line, "!Author:"); ok {
			entry.Discoverer = strings.TrimSpace(author)
		} else if remark, ok := strings.CutPrefix(line, "! "); ok && entry.Description == "" {
			entry.Description = strings.TrimSpace(remark)
		}
	}
	return entry
}

// Entries lists the library, category by category.
func Entries() []Entry { return slices.Clone(entries()) }

// fold leaves out what people vary in a name: letter case, spaces and dashes.
func fold(name string) string { return punctuation.Replace(strings.ToLower(name)) }

var punctuation = strings.NewReplacer("-", "", "_", "", " ", "", "'", "")

// Find looks up a name, whatever its letter case and dashes.
func Find(name string) (Entry, bool) {
	for _, entry := range entries() {
		if fold(entry.Name) == fold(name) {
			return entry, true
		}
	}
	return Entry{}, false
}

// Search lists the entries that a word fits: by name first, and then by
// category, description or discoverer. If there is none, it tries the word as
// an abbreviation of a name, and then as a mistyped one.
func Search(word string) (found []Entry) {
	word = fold(word)
	if word == "" {
		return Entries()
	}
	rank := func(e Entry) int {
		return slices.Index([]bool{
			fold(e.Name) == word, strings.HasPrefix(fold(e.Name), word), strings.Contains(fold(e.Name), word),
			strings.Contains(fold(e.Category), word), strings.Contains(fold(e.Description+"."+e.Discoverer), word),
		}, true)
	}
	found = slices.DeleteFunc(Entries(), func(e Entry) bool { return rank(e) < 0 })
	slices.SortStableFunc(found, func(a, b Entry) int { return rank(a) - rank(b) })
	if len(found) > 0 {
		return found
	}
	var names []string
	for _, entry := range entries() {
		names = append(names, entry.Name)
	}
	for _, match := range fuzzy.Find(word, names) {
		found = append(found, entries()[match.Index])
	}
	if entry, ok := Find(Nearest(word)); ok && len(found) == 0 {
		return []Entry{entry}
	}
	return found
}

// Nearest is the library name that a mistyped one most likely means, or "".
func Nearest(name string) (nearest string) {
	typed := fold(strings.TrimSuffix(filepath.Base(name), filepath.Ext(name)))
	best := 1 + min(3, len(typed)/3)
	for _, entry := range entries() {
		known := fold(entry.Name)
		distance := editDistance(typed, known)
		if len(typed) >= 4 && strings.Contains(known, typed) {
			distance = min(distance, 1)
		}
		if distance < best {
			nearest, best = entry.Name, distance
		}
	}
	return nearest
}

// editDistance counts the letters to add, drop, change or swap.
func editDistance(a, b string) int {
	var rows [3][]int
	for i := 0; i <= len(a); i++ {
		rows = [3][]int{make([]int, len(b)+1), rows[0], rows[1]}
		for j := range rows[0] {
			switch {
			case i == 0 || j == 0:
				rows[0][j] = i + j
			case a[i-1] == b[j-1]:
				rows[0][j] = rows[1][j-1]
			case i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1]:
				rows[0][j] = 1 + min(rows[2][j-2], rows[1][j], rows[0][j-1])
			default:
				rows[0][j] = 1 + min(rows[1][j-1], rows[1][j], rows[0][j-1])
			}
		}
	}
	return rows[0][len(b)]
}
