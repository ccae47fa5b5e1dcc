package cli

import (
	"context"
	"errors"
	"fmt"

	"cellwire/model"
	"cellwire/model/headless"
	"cellwire/patterns"
)

type settingsCommand struct {
	Task string `arg:"" default:"example" enum:"example,edit,check,path" help:"example, edit, check or path."`
}

func (c settingsCommand) Run(ctx context.Context, do headless.Commands) (err error) {
	switch c.Task {
	case "example":
		_, err = fmt.Fprint(do.Output, model.ExampleSettings())
		return err
	case "path":
		_, err = fmt.Fprintln(do.Output, patterns.Printable(model.ReadSettings().Path))
		return err
	case "edit":
		if err := model.EditSettings(ctx); err != nil {
			return err
		}
	}
	settings := model.ReadSettings()
	if len(settings.Mistakes) > 0 {
		tellMistakes(do, settings)
		return errors.New("the settings have mistakes; `cellwire settings edit` opens them")
	}
	_, err = fmt.Fprintln(do.Output, "no mistakes in", patterns.Printable(settings.Path))
	return err
}

func tellMistakes(do headless.Commands, settings *model.Settings) {
	for _, mistake := range settings.Mistakes {
		do.Notify(patterns.Notice{Text: mistake.Error()})
	}
}
