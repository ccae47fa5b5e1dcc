// Package load holds the ways in which a pattern reaches the editor.
package load

import (
	"cmp"
	"context"
	"errors"
	"os"
	"strings"

	"cellwire/engine"
	"cellwire/model/internal/document"
	"cellwire/model/internal/job"
	"cellwire/patterns"
	"cellwire/patterns/library"
)

// StandardInput is the name that stands for it.
const StandardInput = "-"

// Loaded is a pattern, and where it is saved.
type Loaded struct {
	patterns.Pattern
	File document.File
}

// A Loader reads a pattern.
type Loader func(context.Context, patterns.Options) (Loaded, error)

// In loads as part of a job, within its memory and with its progress.
func (load Loader) In(run *job.Run) (Loaded, error) {
	return load(run.Context, patterns.Options{Memory: run.Memory, Progress: run.Report, KeepHistory: true})
}

// With is the same loader, with states for the symbols of a home-made file.
func (load Loader) With(legend patterns.Legend) Loader {
	return func(ctx context.Context, options patterns.Options) (Loaded, error) {
		if options.Symbols == nil { // A later legend wins.
			options.Symbols = legend
		}
		return load(ctx, options)
	}
}

// As is the same loader, for a format in place of the one that would be detected.
func (load Loader) As(format patterns.Format) Loader {
	return func(ctx context.Context, options patterns.Options) (Loaded, error) {
		options.From = cmp.Or(options.From, format) // A later format wins.
		return load(ctx, options)
	}
}

// Among is the same loader, with more folders to look in.
func (load Loader) Among(folders patterns.Folders) Loader {
	return func(ctx context.Context, options patterns.Options) (Loaded, error) {
		options.Folders = folders
		return load(ctx, options)
	}
}

// Started is a loader with the options of the command line, as a job may then change them.
func (load Loader) Started(start patterns.Options) Loader {
	return func(ctx context.Context, options patterns.Options) (Loaded, error) {
		merged := start
		merged.Memory, merged.Progress, merged.KeepHistory = options.Memory, options.Progress, options.KeepHistory
		merged.From = cmp.Or(options.From, start.From)
		if options.Symbols != nil {
			merged.Symbols = options.Symbols
		}
		return load(ctx, merged)
	}
}

// Again loads what came through a pipe and was found to have unclear symbols.
func Again(unclear *patterns.SymbolsError) Loader {
	return func(ctx context.Context, options patterns.Options) (Loaded, error) {
		options.Stdin = unclear.Input()
		return Named(StandardInput)(ctx, options)
	}
}

// Named loads what patterns.Open does.
func Named(name string) Loader {
	return func(ctx context.Context, options patterns.Options) (Loaded, error) {
		path := ExpandHome(name)
		// A change while the file is read must count as one since.
		onDisk := document.DiskStateOf(path)
		p, err := patterns.Open(ctx, path, options)
		if p.Path != "" && p.Path != path {
			onDisk = document.DiskStateOf(p.Path) // The name was that of one of the user's own patterns.
		}
		file := document.File{Path: p.Path, Title: name, Format: p.Format, Exists: p.Path != "", OnDisk: onDisk}
		file.Unread = unread(p)
		if name == StandardInput {
			file.Title = "standard input"
		}
		return Loaded{Pattern: p, File: file}, err
	}
}

func unread(p patterns.Pattern) string {
	var lossy []string
	for _, notice := range p.Notes {
		if notice.Lossy {
			lossy = append(lossy, notice.Text)
		}
	}
	return strings.Join(lossy, "; ")
}

// IsStream reports whether a name stands for a pipe or a device, which might never answer.
func IsStream(name string) bool {
	info, err := os.Stat(ExpandHome(name))
	return err == nil && !info.Mode().IsRegular() && !info.IsDir()
}

var errStream = errors.New("it is a pipe or a device; name it on the command line")

// Typed is Named for a name that was typed in the editor, where streams are refused.
func Typed(name string) Loader {
	return func(ctx context.Context, options patterns.Options) (Loaded, error) {
		if IsStream(name) {
			return Loaded{}, &patterns.Error{Name: name, Cause: errStream}
		}
		return Named(name)(ctx, options)
	}
}

// Compiled is patterns.Compile for what was typed in the editor, as part of a job.
func Compiled(run *job.Run, source string) (_ patterns.Pattern, summary string, _ error) {
	if IsStream(source) {
		return patterns.Pattern{}, "", &patterns.Error{Name: source, Cause: errStream}
	}
	options := patterns.Options{Memory: run.Memory, Progress: run.Report}
	return patterns.Compile(run.Context, ExpandHome(unquoted(source)), options)
}

// unquoted takes off a pair of quotes, as a shell would. A single one may be a textbook's sign for not.
func unquoted(text string) string {
	last := len(text) - 1
	if last > 0 && text[0] == text[last] && strings.Contains(`'"`, text[:1]) {
		return text[1:last]
	}
	return text
}

// Entry loads a pattern of the library, whatever files exist.
func Entry(entry library.Entry) Loader {
	if entry.Path != "" {
		return Named(entry.Path)
	}
	return func(ctx context.Context, _ patterns.Options) (Loaded, error) {
		p, err := patterns.OpenEntry(ctx, entry)
		return Loaded{Pattern: p, File: document.File{Title: entry.Name, Format: p.Format}}, err
	}
}

// Under is Named, under another rule than the pattern's own.
func Under(rule engine.Rule, name string) Loader {
	return func(ctx context.Context, options patterns.Options) (Loaded, error) {
		options.Rule = &rule
		return Named(name)(ctx, options)
	}
}

// Blank loads an empty plane.
func Blank(rule engine.Rule) Loader { return Under(rule, "") }

// ExpandHome does what a shell would do with a leading ~.
func ExpandHome(path string) string {
	if path != "~" && !strings.HasPrefix(path, "~/") {
		return path
	}
	home, err := os.UserHomeDir()
	if err != nil {
		return path
	}
	return home + strings.TrimPrefix(path, "~")
}
