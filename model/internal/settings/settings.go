// Package settings reads the editor's settings file. docs/settings.md states its format.
package settings

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/adrg/xdg"

	"cellwire/model/internal/load"
	"cellwire/model/internal/runner"
	"cellwire/model/internal/terminal"
	"cellwire/model/internal/ui"
	"cellwire/patterns"
	"cellwire/patterns/palette"
)

// Settings is what a file says. Whatever it leaves out, or gets wrong, is zero or the default.
type Settings struct {
	// Path is where the file is, or would be.
	Path string
	Keys ui.Keymap
	// Theme is nil for the colours that suit the terminal.
	Theme     *palette.Theme
	OwnThemes []palette.Theme
	Graphics  terminal.Protocol
	Speed     runner.Speed
	Memory    int64
	Folders   patterns.Folders
	// Mistakes are in the order of their lines.
	Mistakes []*patterns.Error
}

// DefaultPath is in the user's config folder.
func DefaultPath() string { return filepath.Join(xdg.ConfigHome, "cellwire", "settings.toml") }

// Read takes the default bindings of the board. The file need not exist.
func Read(path string, board []ui.Binding) Settings {
	r := reader{Settings: Settings{Path: path}, keys: newBinder(board)}
	text, err := readText(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		r.blame(0, err)
	}
	entries, fault := parse(text)
	if fault != nil {
		r.blame(fault.Line, fault.Cause)
	}
	r.takeAll(entries)
	r.Keys = r.keys.keymap(r.blame)
	slices.SortStableFunc(r.Mistakes, func(a, b *patterns.Error) int { return a.Line - b.Line })
	return r.Settings
}

type reader struct {
	Settings
	keys *binder
}

func (r *reader) blame(line int, cause error) {
	r.Mistakes = append(r.Mistakes, &patterns.Error{Name: r.Path, Line: line, Cause: cause})
}

// The tables of the file.
const (
	keysTable   = "keys"
	themesTable = "themes"
)

func (r *reader) takeAll(entries []entry) {
	// A theme may be chosen above its own table.
	slices.SortStableFunc(entries, func(a, b entry) int { return a.turn() - b.turn() })
	lines := map[string]int{}
	for _, e := range entries {
		name := strings.Join(e.path, ".")
		if first, isSet := lines[name]; isSet {
			r.blame(e.line, fmt.Errorf("%.60s is set on line %d already", name, first))
			continue
		}
		lines[name] = e.line
		if err := r.take(e); err != nil {
			r.blame(e.line, err)
		}
	}
}

// turn puts the bases of themes first, and then their colours.
func (e entry) turn() int {
	switch {
	case e.path[0] != themesTable:
		return 2
	case e.name() != baseOfTheme:
		return 1
	}
	return 0
}

// plainSettings are those above the first table.
var plainSettings = []string{"theme", "graphics", "speed", "memory", "pattern-folders", "rule-folders"}

func (r *reader) take(e entry) error {
	isPlain := slices.Contains(plainSettings, e.name())
	switch table := e.path[0]; {
	case len(e.path) == 1 && isPlain:
		if err := r.takePlain(e); err != nil {
			return fmt.Errorf("%s: %w", e.name(), err)
		}
		return nil
	case isPlain && (table != keysTable || !r.keys.knows(e.name()) || !areKeys(e.values)):
		return fmt.Errorf("%s belongs above the first [table]", e.name())
	case table != themesTable && isOfTheme(e.name()) && !r.keys.knows(e.name()):
		return fmt.Errorf("%s belongs under [%s.NAME]", e.name(), themesTable)
	case table == keysTable && len(e.path) > 1:
		return r.keys.take(e)
	case table == themesTable && len(e.path) == 3:
		return r.takeColour(e)
	case r.keys.knows(e.name()):
		return fmt.Errorf("%s belongs under [%s]", e.name(), keysTable)
	}
	return fmt.Errorf("there is no setting %.60q; there are %s, [%s] and [%s.NAME]",
		strings.Join(e.path, "."), strings.Join(plainSettings, ", "), keysTable, themesTable)
}

func (r *reader) takePlain(e entry) (err error) {
	switch e.name() {
	case "pattern-folders":
		r.Folders.Patterns, err = r.folders(e.values)
		return err
	case "rule-folders":
		r.Folders.Rules, err = r.folders(e.values)
		return err
	}
	text, err := e.single()
	if err != nil {
		return err
	}
	switch e.name() {
	case "theme":
		r.Theme, err = ParseTheme(text, r.OwnThemes)
	case "graphics":
		r.Graphics, err = terminal.ParseProtocol(text)
	case "speed":
		r.Speed, err = runner.ParseSpeed(text)
	case "memory":
		r.Memory, err = patterns.ParseMemory(text)
	}
	return err
}

// folders gives those that exist. A relative one starts at the file's own.
func (r *reader) folders(names []string) (folders []string, err error) {
	var missing []string
	for _, name := range names {
		folder := load.ExpandHome(name)
		if !filepath.IsAbs(folder) {
			folder = filepath.Join(filepath.Dir(r.Path), folder)
		}
		if info, statErr := os.Stat(folder); name == "" || statErr != nil || !info.IsDir() {
			missing = append(missing, strconv.Quote(name))
			continue
		}
		folders = append(folders, folder)
	}
	if missing != nil {
		err = fmt.Errorf("there is no folder %.200s", strings.Join(missing, " or "))
	}
	return folders, err
}
