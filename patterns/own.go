package patterns

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/adrg/xdg"

	"cellwire/patterns/internal/source"
	"cellwire/patterns/library"
)

// ownCategory holds the user's own patterns.
const ownCategory = "mine"

// OwnFolder is where the user keeps patterns for the library. It need not exist.
func OwnFolder() string { return filepath.Join(xdg.ConfigHome, "cellwire", "patterns") }

// Folders holds more places to look in, beside those that every command knows.
type Folders struct {
	// Patterns join the library, and Rules hold rule files.
	Patterns, Rules []string
}

func (f Folders) rulePlaces() (places []source.Place) {
	for _, folder := range f.Rules {
		places = append(places, source.Folder(folder))
	}
	return places
}

// Library lists the patterns in OwnFolder and some more folders, without reading them, and then the built-in ones.
func Library(more Folders) library.Shelf { return append(ownEntries(more), library.Entries()...) }

// ownEntries are named by their paths in their folders, without the ending unless that tells two apart.
// Failing that, an entry is named by its whole path.
func ownEntries(more Folders) (entries library.Shelf) {
	taken := map[string]bool{}
	for _, folder := range append([]string{OwnFolder()}, more.Patterns...) {
		for _, file := range patternFiles(os.DirFS(folder)) {
			entry := ownEntry(folder, file)
			for _, longer := range []string{file, entry.Path} {
				if taken[entry.Name] {
					entry.Name = Printable(longer)
				}
			}
			taken[entry.Name] = true
			entries = append(entries, entry)
		}
	}
	return entries
}

// patternFiles looks below a folder too. What cannot be listed is left out.
func patternFiles(folder fs.FS) (files []string) {
	const mostSeen = 20_000
	seen := 0
	_ = fs.WalkDir(folder, ".", func(file string, found fs.DirEntry, err error) error {
		seen++
		switch {
		case err != nil || seen > mostSeen:
			return fs.SkipDir
		case file != "." && strings.HasPrefix(found.Name(), ".") && found.IsDir():
			return fs.SkipDir
		case isPatternFile(folder, file):
			files = append(files, file)
		}
		return nil
	})
	return files
}

// isPatternFile follows a link, and is false for a pipe, which a preview would wait on.
func isPatternFile(folder fs.FS, file string) bool {
	format := FormatOf(file)
	if format == "" || format.IsPicture() || strings.HasPrefix(path.Base(file), ".") {
		return false
	}
	info, err := fs.Stat(folder, file)
	return err == nil && info.Mode().IsRegular()
}

func ownEntry(folder, file string) library.Entry {
	name := strings.TrimSuffix(file, ".gz")
	return library.Entry{
		Name:        Printable(strings.TrimSuffix(name, path.Ext(name))),
		Category:    ownCategory,
		Description: "Your file " + Printable(file) + ".",
		Path:        filepath.Join(folder, filepath.FromSlash(file)),
	}
}
