// Package headless does the work of the commands that need no editor: it opens a pattern,
// advances or studies it, and prints or saves the result.
package headless

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"io"

	"cellwire/engine"
	"cellwire/patterns"
)

// The commands return these, perhaps wrapped, beside the errors of the packages that they call.
var (
	// ErrNoPattern means that there is neither a pattern's name nor a size for a blank board.
	ErrNoPattern = errors.New("no pattern is named, and no size is given")
	// ErrPictureOnTerminal means that Run would write a picture's bytes to a terminal.
	ErrPictureOnTerminal = errors.New("a picture does not belong on the terminal")
	// ErrNoMatch means that List has found nothing.
	ErrNoMatch = errors.New("nothing in the library matches")
	// ErrCheckFailed means that Check has printed a table in which an expectation does not hold.
	ErrCheckFailed = errors.New("the circuit does not do what is expected")
)

var errNegativeCount = errors.New("a number of generations cannot be negative")

// EngineOption is the option in the remedy of the notice that Engine.Method does not suit a board.
const EngineOption patterns.Option = "engine"

// standardStream is the name of standard input, and of Output.
const standardStream = "-"

// Commands holds what all the commands share. Only Output must be set.
//
// Each Pattern in their options is a name as patterns.Open takes it. It may be empty if Open has a Size.
type Commands struct {
	// Output takes the results.
	Output io.Writer
	// Progress shows a bar during long work, if it is a terminal.
	Progress io.Writer
	// Notify hears of whatever was read or done otherwise than the user may have meant.
	Notify func(patterns.Notice)
	// Open and Engine say how to open a pattern and how to run it. The bar takes the place of Open.Progress.
	Open   patterns.Options
	Engine engine.Options
}

func (c Commands) notify(notice patterns.Notice) {
	if c.Notify != nil {
		c.Notify(notice)
	}
}

func (c Commands) open(ctx context.Context, name string) (patterns.Pattern, error) {
	if name == "" && c.Open.Size == (image.Point{}) {
		return patterns.Pattern{}, ErrNoPattern
	}
	bar := newProgressBar(c.Progress, "Opening")
	options := c.Open
	options.Progress = bar.show
	p, err := patterns.Open(ctx, name, options)
	bar.clear()
	for _, notice := range p.Notes {
		notice.Text = noticePrefix(name) + notice.Text
		c.notify(notice)
	}
	if err != nil {
		return patterns.Pattern{}, err
	}
	return p, nil
}

func noticePrefix(name string) string {
	switch name {
	case "":
		return ""
	case standardStream:
		return "standard input: "
	}
	return name + ": "
}

func (c Commands) print(report fmt.Stringer, asJSON bool) error {
	if asJSON {
		encoder := json.NewEncoder(c.Output)
		encoder.SetEscapeHTML(false)
		return encoder.Encode(report)
	}
	_, err := io.WriteString(c.Output, report.String())
	return err
}
