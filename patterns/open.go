package patterns

import (
	"context"
	"errors"
	"fmt"
	"image"
	"io/fs"
	"os"
	"strings"

	"cellwire/engine"
	"cellwire/engine/graph"
	"cellwire/patterns/library"
)

// NotFoundError says that a name is neither a file nor anything built in.
type NotFoundError struct {
	// Nearest is a library name that is close, or "".
	Nearest string
}

func (e *NotFoundError) Error() string {
	if e.Nearest != "" {
		return fmt.Sprintf("no such file or library pattern; did you mean %s?", e.Nearest)
	}
	return "no such file or library pattern"
}

// Open opens a path, "-" for standard input, a library name, an apgcode or
// a graph's recipe, and applies the options. An existing file wins. The name "" gives a blank board.
func Open(ctx context.Context, name string, options Options) (Pattern, error) {
	p, err := resolve(ctx, name, options)
	if err == nil {
		p, err = options.apply(p)
	}
	if err == nil && options.Density != nil {
		p, err = options.fill(p, name)
	}
	if _, placed := errors.AsType[*Error](err); err != nil && !placed && ctx.Err() == nil {
		err = &Error{Name: name, Cause: withoutPath(err)}
	}
	return p, err
}

func resolve(ctx context.Context, name string, options Options) (Pattern, error) {
	switch name {
	case "":
		blank, err := engine.NewGrid(engine.Life)
		return Pattern{Board: blank, Format: Text}, err
	case "-":
		if options.Stdin == nil {
			return Pattern{}, errors.New("there is no standard input to read")
		}
		return Read(ctx, "standard input", options.Stdin, options)
	}
	info, err := os.Stat(name)
	if err == nil && !info.IsDir() {
		return openFile(ctx, name, info, options)
	}
	if entry, ok := library.Find(name); ok {
		return OpenEntry(ctx, entry)
	}
	switch {
	case graph.IsRecipe(name):
		g, err := graph.Generate(name)
		return Pattern{Board: g, Format: DOT}, err
	case isApgcode([]byte(name)):
		return Read(ctx, name, strings.NewReader(name), Options{Memory: options.Memory})
	case err == nil:
		return Pattern{}, errors.New("it is a folder; name a file in it")
	case errors.Is(err, fs.ErrNotExist):
		return Pattern{}, &NotFoundError{library.Nearest(name)}
	}
	return Pattern{}, err
}

// graphCategory holds the library entries that are recipes.
const graphCategory = "graph"

// OpenEntry opens a pattern of the library, whatever files exist.
func OpenEntry(ctx context.Context, entry library.Entry) (Pattern, error) {
	if entry.Category == graphCategory {
		return openRecipe(entry)
	}
	p, err := Read(ctx, entry.Name, strings.NewReader(entry.Text), Options{})
	p.Notes, p.Notices = nil, nil
	return p, err
}

// openRecipe makes a library graph from its lines "graph: RECIPE", "rule: RULE",
// "random: DENSITY SEED", and "alive: NODES" or "head: NODES".
func openRecipe(entry library.Entry) (p Pattern, err error) {
	var g graph.Graph
	for line := range strings.Lines(entry.Text) {
		switch key, value := directive(line); {
		case line[0] == '!':
			p.Comments = append(p.Comments, strings.TrimRight(line[1:], "\n"))
		case key == "graph":
			g, err = graph.Generate(value)
		case key == "rule":
			var rule engine.Rule
			if rule, err = engine.ParseRule(value); err == nil {
				g, err = engine.WithRule(g, rule)
			}
		case key == "random":
			var density float64
			var seed uint64
			_, err = fmt.Sscan(value, &density, &seed)
			g = g.Randomise(density, seed)
		default:
			for name := range strings.FieldsSeq(value) {
				g = g.Set(g.Structure().Find(name), engine.Alive)
			}
		}
		if err != nil {
			return p, err
		}
	}
	p.Board, p.Format = g, DOT
	return p, nil
}

func openFile(ctx context.Context, path string, info fs.FileInfo, options Options) (Pattern, error) {
	if info.Size() > maxInput {
		return Pattern{}, errInputTooLarge
	}
	file, err := os.Open(path)
	if err != nil {
		return Pattern{}, err
	}
	defer func() { _ = file.Close() }()
	p, err := Read(ctx, path, file, options)
	if info.Mode().IsRegular() {
		p.Path = path
	}
	return p, err
}

// ErrNothingToFill means that a density was given with no graph or area for it.
var ErrNothingToFill = errors.New("a random fill is for a graph, or for a given size when no pattern is named")

func (o Options) fill(p Pattern, name string) (Pattern, error) {
	if g, isGraph := p.Board.(graph.Graph); isGraph {
		p.Board = g.Randomise(*o.Density, o.Seed)
		return p, nil
	}
	if name != "" || o.Size == (image.Point{}) {
		return p, ErrNothingToFill
	}
	var err error
	p.Board, err = p.Board.(engine.Grid).Randomise(image.Rectangle{Max: o.Size}, *o.Density, o.Seed, o.Memory)
	return p, err
}
