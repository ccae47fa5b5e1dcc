package dialog

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sahilm/fuzzy"

	"cellwire/model/internal/job"
	"cellwire/model/internal/load"
	"cellwire/model/internal/recent"
	"cellwire/model/internal/ui"
	"cellwire/patterns"
)

// BrowseFiles looks through folders, starting in the working one, below the recent files.
func BrowseFiles(host ui.Host, picker Picker, files *recent.List) {
	browse(host, picker, &folderCatalogue{list: files}, "type a name or a path")
}

const parentFolder = ".." + separator

// folderCatalogue holds the folder that the typed path names, and searches it for the name that ends the path.
type folderCatalogue struct {
	folder string
	// names is nil until the folder has been read.
	names []string
	err   error
	list  *recent.List
	// recent holds the files of that list, while no folder is typed.
	recent []string
}

func (*folderCatalogue) title() string { return "Open" }

func (c *folderCatalogue) search(b *browser) {
	folder, word := filepath.Split(b.field.text())
	switch {
	case c.names == nil || folder != c.folder:
		c.read(b, folder)
	case c.err != nil:
		b.fill(nil, b.host.Explain(c.err))
	case word == "":
		b.fill(append(c.recentItems(""), c.items(b.host.Keys(), c.likely())...), "")
	default:
		items := append(c.items(b.host.Keys(), c.matching(word)), c.recentItems(word)...)
		b.fill(items, fmt.Sprintf("No file here matches %q.", word))
	}
}

func (c *folderCatalogue) read(b *browser, folder string) {
	b.host.Do(job.Job{}, func(*job.Run) job.Reply {
		names, err := listFolder(folder)
		var files []string
		if folder == "" {
			files = c.list.Files()
		}
		return func() {
			c.folder, c.names, c.err, c.recent = folder, append(names, parentFolder), err, files
			c.search(b)
		}
	})
}

func isFolder(name string) bool { return strings.HasSuffix(name, separator) }

func (c *folderCatalogue) items(keys ui.Keymap, names []string) []item {
	items := make([]item, len(names))
	for i, name := range names {
		items[i].label, items[i].path = name, c.folder+name
		if isFolder(name) {
			items[i].caption = "A folder: " + keys.Key(accept) + " opens it."
		} else {
			items[i].loader = load.Named(c.folder + name)
		}
	}
	return items
}

// recentItems gives the latest few whose names hold a word.
func (c *folderCatalogue) recentItems(word string) (items []item) {
	const mostShown = 5
	for _, path := range c.recent {
		name := filepath.Base(path)
		if len(items) == mostShown || !strings.Contains(strings.ToLower(name), strings.ToLower(word)) {
			continue
		}
		isNamesake := func(other string) bool { return other != path && filepath.Base(other) == name }
		if slices.ContainsFunc(c.recent, isNamesake) {
			name = filepath.Join(filepath.Base(filepath.Dir(path)), name)
		}
		items = append(items, item{label: name, detail: "recent", caption: path, path: path, loader: load.Named(path)})
	}
	return items
}

// likely lists the files that may be patterns, then the pictures, and then the folders.
func (c *folderCatalogue) likely() []string {
	var files, pictures, folders []string
	for _, name := range c.names {
		format, ending := patterns.FormatOf(name), strings.ToLower(filepath.Ext(name))
		switch {
		case isHidden(name) && name != parentFolder:
		case isFolder(name):
			folders = append(folders, name)
		case format.IsPicture():
			pictures = append(pictures, name)
		case ending == "", ending == ".zip", format != "", slices.Contains(circuitEndings, ending):
			files = append(files, name)
		}
	}
	return slices.Concat(files, pictures, folders)
}

// circuitEndings are those that WireWorld programs give their home-made grids.
var circuitEndings = []string{".wi", ".ww", ".wws", ".wire"}

// matching lists whatever a word fits: that very name, those that start with it, those that hold it, and the rest.
func (c *folderCatalogue) matching(word string) (names []string) {
	for _, match := range fuzzy.Find(word, c.names) {
		names = append(names, match.Str)
	}
	slices.SortStableFunc(names, func(a, b string) int { return misfit(a, word) - misfit(b, word) })
	return names
}

// misfit is 0 for the best way in which a word may fit a name.
func misfit(name, word string) int {
	lowerName, lowerWord := strings.ToLower(name), strings.ToLower(word)
	return slices.Index([]bool{
		name == word,
		strings.TrimSuffix(lowerName, filepath.Ext(lowerName)) == lowerWord,
		strings.HasPrefix(lowerName, lowerWord),
		strings.Contains(lowerName, lowerWord),
		true,
	}, true)
}

func (c *folderCatalogue) choose(b *browser) load.Loader {
	switch {
	case len(b.items) == 0 && b.field.text() != "":
		return load.Typed(b.field.text())
	case isFolder(b.current().label):
		c.enter(b, b.current())
		return nil
	}
	return b.current().loader
}

func (*folderCatalogue) completeHint() string { return "complete" }

func (c *folderCatalogue) complete(b *browser, _ bool) {
	if len(b.items) > 0 {
		c.enter(b, b.current())
	}
}

func (c *folderCatalogue) enter(b *browser, it item) {
	path := it.path
	if it.label == parentFolder && !strings.HasPrefix(path, "~") {
		path = strings.TrimSuffix(filepath.Clean(path), separator) + separator
		path = strings.TrimPrefix(path, "."+separator)
	}
	b.field.set(path)
	c.search(b)
}
