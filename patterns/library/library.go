// Package library holds the built-in patterns.
//
// Each is a text grid or an RLE in the folder of its category. Its first comment is its
// description, and an "!Author:" or "#O" line names its discoverer where one is known.
package library

import (
	"embed"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"
)

//go:embed */*.txt
var files embed.FS

// Entry is one pattern of the library.
type Entry struct {
	Name, Category, Description string
	// Discoverer is empty where none is known.
	Discoverer string
	// Text is the pattern's file.
	Text string
	// Path is set in place of Text for one of the user's own, as patterns.Library gives them.
	Path string
}

// Caption is the description, with the credit.
func (e Entry) Caption() string {
	if e.Discoverer == "" {
		return e.Description
	}
	return e.Description + " Found by " + e.Discoverer + "."
}

// categories is the order in which to browse the folders.
var categories = []string{
	"spaceship", "oscillator", "gun", "methuselah", "puffer", "still-life", "reflector", "conduit",
	"other-rule", "wireworld", "graph", "collision",
}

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

var asTextComments = strings.NewReplacer("#O ", "!Author: ", "#C ", "! ")

func parse(name, text string) Entry {
	entry := Entry{Name: strings.TrimSuffix(path.Base(name), ".txt"), Category: path.Dir(name), Text: text}
	for line := range strings.Lines(asTextComments.Replace(text)) {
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
