package patterns

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/adrg/xdg"

	"cellwire/patterns/library"
)

// ownCategory holds the user's own patterns.
const ownCategory = "mine"

// OwnFolder is where the user keeps patterns for the library. It need not exist.
func OwnFolder() string { return filepath.Join(xdg.ConfigHome, "cellwire", "patterns") }

// Library lists the patterns in OwnFolder and below it, without reading them, and then the built-in ones.
func Library() library.Shelf { return append(ownEntries(), library.Entries()...) }

// ownEntries are named by their paths in the folder, without the ending unless that tells two apart.
// What cannot be listed is left out.
func ownEntries() (entries library.Shelf) {
	const mostSeen = 20_000
	folder, seen := os.DirFS(OwnFolder()), 0
	taken := map[string]bool{}
	_ = fs.WalkDir(folder, ".", func(file string, found fs.DirEntry, err error) error {
		seen++
		switch {
		case err != nil || seen > mostSeen:
			return fs.SkipDir
		case file != "." && strings.HasPrefix(found.Name(), ".") && found.IsDir():
			return fs.SkipDir
		case isPatternFile(folder, file):
			entry := ownEntry(file)
			if taken[entry.Name] {
				entry.Name = Printable(file)
			}
			taken[entry.Name] = true
			entries = append(entries, entry)
		}
		return nil
	})
	return entries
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

func ownEntry(file string) library.Entry {
	name := strings.TrimSuffix(file, ".gz")
	return library.Entry{
		Name:        Printable(strings.TrimSuffix(name, path.Ext(name))),
		Category:    ownCategory,
		Description: "Your file " + Printable(file) + ".",
		Path:        filepath.Join(OwnFolder(), filepath.FromSlash(file)),
	}
}
