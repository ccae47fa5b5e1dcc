package patterns

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"

	"cellwire/engine"
	"cellwire/engine/graph"
	"cellwire/patterns/internal/golly"
	"cellwire/patterns/internal/source"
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

// Open opens a path, "-" for standard input, a library name, an apgcode, a soup or
// a graph's recipe, and applies the options. An existing file wins. The name "" gives a blank board.
// For a zip file of several patterns, the error wraps a *ChoiceError; for a grid in unknown symbols, a *SymbolsError.
func Open(ctx context.Context, name string, options Options) (Pattern, error) {
	p, err := resolve(ctx, name, options)
	if err == nil {
		p, err = options.apply(p, name)
	}
	if _, named := errors.AsType[*Error](err); err == nil || named || ctx.Err() != nil {
		return p, err
	}
	return p, &Error{Name: name, Cause: withoutPath(err)}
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
		options.near = beside("")
		return Read(ctx, "standard input", options.Stdin, options)
	}
	info, err := os.Stat(name)
	if err == nil && !info.IsDir() {
		return openFile(ctx, name, info, options)
	}
	if archive, member, found := cutMember(name); found {
		options.member = member
		return resolve(ctx, archive, options)
	}
	if entry, ok := library.Find(name); ok {
		return OpenEntry(ctx, entry)
	}
	switch {
	case strings.HasPrefix(name, soupPrefix):
		return openSoup(strings.TrimPrefix(name, soupPrefix))
	case graph.IsRecipe(name):
		g, err := options.forGraphs().Generate(ctx, name)
		return Pattern{Board: g, Format: DOT}, err
	case golly.IsApgcode([]byte(name)):
		return Read(ctx, name, strings.NewReader(name), Options{Memory: options.Memory})
	case err == nil:
		return Pattern{}, errors.New("it is a folder; name a file in it")
	case errors.Is(err, fs.ErrNotExist):
		return openOwn(ctx, name, options)
	}
	return Pattern{}, err
}

func openOwn(ctx context.Context, name string, options Options) (Pattern, error) {
	entry, found := ownEntries(options.Folders).Find(name)
	if !found {
		return Pattern{}, &NotFoundError{Nearest: library.Nearest(name)}
	}
	info, err := os.Stat(entry.Path)
	if err != nil {
		return Pattern{}, err
	}
	return openFile(ctx, entry.Path, info, options)
}

func openFile(ctx context.Context, path string, info fs.FileInfo, options Options) (Pattern, error) {
	if info.Size() > source.MaxBytes {
		return Pattern{}, source.ErrInputTooLarge
	}
	file, err := os.Open(path)
	if err != nil {
		return Pattern{}, err
	}
	defer func() { _ = file.Close() }()
	options.near = beside(path)
	p, err := Read(ctx, path, file, options)
	if info.Mode().IsRegular() && !p.borrowed {
		p.Path = path
	}
	return p, err
}
