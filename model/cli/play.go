package cli

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"os"

	"cellwire/engine"
	"cellwire/model"
	"cellwire/model/headless"
	"cellwire/patterns"
)

type playCommand struct {
	Pattern  string        `arg:"" optional:"" help:"What to open; a new path starts a blank board."`
	More     []string      `arg:"" optional:"" help:"More to open, each on a board of its own."`
	Play     bool          `help:"Start playing."`
	Speed    speedValue    `placeholder:"N" help:"Generations a second, or max (default 10)."`
	ASCII    bool          `name:"ascii" help:"Draw with ASCII only."`
	Graphics graphicsValue `placeholder:"KIND" help:"Draw in pixels: auto (the default), kitty, sixel or off."`
	Theme    textValue     `placeholder:"NAME" help:"The colours: auto (the default), ${themes}, or your own."`

	settings *model.Settings
}

// settle reads the settings, which fill in for the flags that are not given. No other command sees them.
func (c *playCommand) settle(flags *patternFlags) (err error) {
	c.settings = model.ReadSettings()
	flags.Memory.bytes = cmp.Or(flags.Memory.bytes, c.settings.Memory)
	flags.folders = c.settings.Folders
	if c.Theme.text == "" {
		return nil
	}
	if c.settings.Theme, err = c.settings.NamedTheme(c.Theme.text); err != nil {
		return fmt.Errorf("--theme: %w", err)
	}
	return nil
}

func (c playCommand) Validate() error {
	if len(c.More) >= model.MaxBoards {
		return fmt.Errorf("at most %d boards can be open at once", model.MaxBoards)
	}
	return nil
}

func (c playCommand) Run(ctx context.Context, shared headless.Commands) error {
	// These stay on the screen behind the editor, for when the user goes to mend them.
	tellMistakes(shared, c.settings)
	blank := asksForBlankBoard(shared.Open)
	if c.Pattern == "" && !blank && isPiped(os.Stdin) {
		c.Pattern = "-"
	}
	return model.Run(ctx, model.Config{
		Pattern:  c.Pattern,
		More:     c.More,
		Welcome:  !blank,
		Open:     shared.Open,
		Engine:   shared.Engine,
		Play:     c.Play,
		Speed:    cmp.Or(c.Speed.speed, c.settings.Speed),
		ASCII:    c.ASCII,
		Graphics: cmp.Or(c.Graphics.name, c.settings.Graphics),
		Theme:    c.settings.Theme,
		Settings: c.settings,
		Flag:     spell,
	})
}

// asksForBlankBoard is true of options that do not suit the gun which otherwise welcomes the user.
func asksForBlankBoard(options patterns.Options) bool {
	otherStates := options.Rule != nil && !options.Rule.SharesStates(engine.Life)
	return otherStates || options.Size != image.Point{} || options.Shape != nil || options.Density != nil
}

func isPiped(file *os.File) bool {
	info, err := file.Stat()
	return err == nil && info.Mode()&os.ModeCharDevice == 0
}
