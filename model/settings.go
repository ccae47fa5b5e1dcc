package model

import (
	"context"
	"fmt"
	"path/filepath"

	"cellwire/model/internal/dialog"
	"cellwire/model/internal/settings"
	"cellwire/model/internal/ui"
	"cellwire/patterns"
	"cellwire/patterns/palette"
)

// Settings is what the user's settings file says. Its fields are for the caller to put in a Config, and zero where
// the file leaves them out. The keys, and the user's own themes, take effect through Config.Settings.
type Settings struct {
	// Path is where the file is, or would be.
	Path     string
	Theme    *palette.Theme
	Graphics string
	Speed    int64
	Memory   int64
	Folders  patterns.Folders
	// Mistakes gives the line and the cause of each. All else in the file holds.
	Mistakes []*patterns.Error

	file settings.Settings
}

// ReadSettings reads the file in the user's config folder, if there is one.
func ReadSettings() *Settings { return readSettings(settings.DefaultPath()) }

func readSettings(path string) *Settings {
	file := settings.Read(path, bindingsOf(bindableActions()))
	return &Settings{
		Path:     file.Path,
		Theme:    file.Theme,
		Graphics: string(file.Graphics),
		Speed:    int64(file.Speed),
		Memory:   file.Memory,
		Folders:  file.Folders,
		Mistakes: file.Mistakes,
		file:     file,
	}
}

// NamedTheme finds a built-in theme or one of the user's own. For "auto" it is nil.
func (s *Settings) NamedTheme(name string) (*palette.Theme, error) {
	return settings.ParseTheme(name, s.file.OwnThemes)
}

// ExampleSettings is the text of a file that shows every setting in comments, and changes none.
func ExampleSettings() string {
	actions := bindableActions()
	keys, bindings := defaultKeys(actions), bindingsOf(actions)
	listed := make([]settings.Action, len(actions))
	for i, a := range actions {
		listed[i] = settings.Action{Binding: bindings[i], Group: a.group, Help: keys.Expand(a.help)}
	}
	return settings.Example(listed)
}

// EditSettings opens the settings file in the user's text editor, and starts it as the example if it is new.
func EditSettings(ctx context.Context) error {
	return settings.Edit(ctx, settings.DefaultPath(), ExampleSettings())
}

// tellMistakes waits until the first boards are open and their questions answered, so that its message stays.
func (m *model) tellMistakes() {
	if !m.owesMistakes || m.jobs.Busy() || m.desk.Dialog() != nil || m.home != nil {
		return
	}
	m.owesMistakes = false
	mistakes := m.settings.Mistakes
	text := fmt.Sprintf("%s, %s.", filepath.Base(m.settings.Path), mistakeText(mistakes[0]))
	if len(mistakes) > 1 {
		text += m.desk.Keys().Sprintf(" {settings} lists %d more.", len(mistakes)-1)
	}
	if said := m.desk.Message(); said.Ink == ui.Warning || said.Ink == ui.Danger {
		text = said.Text + " " + text
	}
	m.desk.Say(ui.Message{Text: text, Ink: ui.Warning})
}

func mistakeText(mistake *patterns.Error) string {
	if mistake.Line == 0 {
		return fmt.Sprintf("not read: %v", mistake.Cause)
	}
	return fmt.Sprintf("line %d: %v", mistake.Line, mistake.Cause)
}

func (m *model) showSettings() {
	if m.settings.Path == "" {
		m.session.Inform("This editor was started without settings")
		return
	}
	lines := []dialog.Line{
		{Text: "Keys, colours, speed, memory and folders are read at the start from"},
		{Text: m.settings.Path, Ink: ui.Accent},
		{},
		{Text: "In a shell, `cellwire settings edit` opens it, or starts it as an example."},
	}
	for _, mistake := range m.settings.Mistakes {
		lines = append(lines, dialog.Line{}, dialog.Line{Text: ui.Capitalise(mistakeText(mistake)), Ink: ui.Warning})
	}
	dialog.Show(m.session, "Settings", lines)
}
