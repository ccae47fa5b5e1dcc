package model

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sahilm/fuzzy"

	"cellwire/model/internal/document"
	"cellwire/model/internal/runner"
	"cellwire/patterns"
	"cellwire/patterns/library"
)

// libraryShelf browses the built-in patterns, all or those of one category.
type libraryShelf struct{ category string }

func (m *model) browseLibrary() { m.browse(&libraryShelf{}, "", "type to search") }

func (s *libraryShelf) title() string { return "Patterns: " + cmp.Or(s.category, "all") }

func (*libraryShelf) tabHint() string { return "category" }

func (s *libraryShelf) search(b *browser) {
	var items []item
	previous := ""
	for _, entry := range library.Search(b.Value()) {
		if s.category != "" && entry.Category != s.category {
			continue
		}
		it := item{label: entry.Name, caption: entry.Caption(), source: fromLibrary(entry)}
		if entry.Category != previous && s.category == "" {
			it.detail, previous = entry.Category, entry.Category
		}
		items = append(items, it)
	}
	b.fill(items, "Nothing matches.")
}

func fromLibrary(entry library.Entry) loader {
	return func(ctx context.Context, _ patterns.Options) (patterns.Pattern, document.File, error) {
		p, err := patterns.OpenEntry(ctx, entry)
		return p, document.File{Title: entry.Name, Format: p.Format}, err
	}
}

func (s *libraryShelf) tab(b *browser, backward bool) {
	categories := []string{""}
	for _, entry := range library.Entries() {
		categories = append(categories, entry.Category)
	}
	if categories = slices.Compact(categories); backward {
		slices.Reverse(categories)
	}
	s.category = categories[(slices.Index(categories, s.category)+1)%len(categories)]
	s.search(b)
}

func (*libraryShelf) choose(b *browser, it *item) {
	if it != nil {
		b.close()
		b.m.open(it.source)
	}
}

// folderShelf browses the folder that the typed path names, for the name that ends it.
type folderShelf struct {
	folder string
	// names is nil until the folder has been read.
	names []string
	err   error
}

func (m *model) browseFiles() { m.browse(&folderShelf{}, "", "type a name or a path") }

func (*folderShelf) title() string { return "Open" }

func (*folderShelf) tabHint() string { return "complete" }

func isFolder(name string) bool { return strings.HasSuffix(name, string(filepath.Separator)) }

const parentFolder = ".." + string(filepath.Separator)

func (s *folderShelf) search(b *browser) {
	folder, word := filepath.Split(b.Value())
	if s.names == nil || folder != s.folder {
		b.m.do(func(*runner.Task) runner.Reply {
			names, err := listFolder(folder)
			return func() {
				s.folder, s.names, s.err = folder, append(names, parentFolder), err
				s.search(b)
			}
		})
		return
	}
	if s.err != nil {
		b.fill(nil, describe(s.err))
		return
	}
	var items []item
	for _, name := range s.matches(word) {
		it := item{label: name, caption: "A folder: enter opens it."}
		if !isFolder(name) {
			it.caption, it.source = "", fromName(folder+name)
		}
		items = append(items, it)
	}
	b.fill(items, fmt.Sprintf("No file here matches %q.", word))
}

// matches lists likely patterns and then folders or, for a word, whatever it fits.
func (s *folderShelf) matches(word string) (names []string) {
	if word != "" {
		for _, match := range fuzzy.Find(word, s.names) {
			if match.Str != word {
				names = append(names, match.Str)
			}
		}
		if slices.Contains(s.names, word) {
			names = slices.Insert(names, 0, word)
		}
		return names
	}
	var folders []string
	for _, name := range s.names {
		switch {
		case strings.HasPrefix(name, ".") && name != parentFolder:
		case isFolder(name):
			folders = append(folders, name)
		case filepath.Ext(name) == "" || patterns.FormatOf(name) != "" && !patterns.FormatOf(name).IsPicture():
			names = append(names, name)
		}
	}
	return append(names, folders...)
}

func (s *folderShelf) tab(b *browser, _ bool) {
	if it := b.current(); it != nil {
		s.enter(b, it.label)
	}
}

func (s *folderShelf) enter(b *browser, name string) {
	path := s.folder + name
	if name == parentFolder && !strings.HasPrefix(path, "~") {
		path = strings.TrimPrefix(filepath.Clean(path)+string(filepath.Separator), "."+string(filepath.Separator))
	}
	b.set(path)
	s.search(b)
}

func (s *folderShelf) choose(b *browser, it *item) {
	switch {
	case it != nil && it.source == nil:
		s.enter(b, it.label)
	case it != nil:
		b.close()
		b.m.open(it.source)
	case b.Value() != "":
		b.close()
		b.m.open(fromTyped(b.Value()))
	}
}
