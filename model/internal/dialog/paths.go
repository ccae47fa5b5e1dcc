package dialog

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"cellwire/model/internal/job"
	"cellwire/model/internal/load"
	"cellwire/model/internal/ui"
)

const separator = string(filepath.Separator)

// listFolder gives the names in a folder as it was typed, those of folders ending in a separator.
func listFolder(folder string) ([]string, error) {
	folder = load.ExpandHome(folder) + "."
	entries, err := os.ReadDir(folder)
	var names []string
	for _, entry := range entries {
		kind := entry.Type()
		if kind == fs.ModeSymlink {
			if info, err := os.Stat(filepath.Join(folder, entry.Name())); err == nil {
				kind = info.Mode().Type()
			}
		}
		// Pipes and devices are left out, since previewing one would wait on it.
		if kind.IsDir() {
			names = append(names, entry.Name()+separator)
		} else if kind.IsRegular() {
			names = append(names, entry.Name())
		}
	}
	return names, err
}

func isHidden(name string) bool { return strings.HasPrefix(name, ".") }

// completePath extends a path as far as it is certain, and lists the ways on if there are several.
func completePath(host ui.Host, typed string, done func(completed string, choices []string)) {
	const mostChoices = 50
	host.Do(job.Job{}, func(*job.Run) job.Reply {
		folder, start := filepath.Split(typed)
		names, _ := listFolder(folder) // A folder that cannot be read has no completions.
		var choices []string
		for _, name := range names {
			if strings.HasPrefix(name, start) && (start != "" || !isHidden(name)) {
				choices = append(choices, name)
			}
		}
		if len(choices) > 0 {
			typed = folder + commonPrefix(choices)
		}
		if len(choices) == 1 {
			choices = nil
		}
		return func() { done(typed, choices[:min(len(choices), mostChoices)]) }
	})
}

func commonPrefix(texts []string) string {
	prefix := texts[0]
	for _, text := range texts {
		for !strings.HasPrefix(text, prefix) {
			_, size := utf8.DecodeLastRuneInString(prefix)
			prefix = prefix[:len(prefix)-size]
		}
	}
	return prefix
}
