// Package load holds the ways in which a pattern reaches the editor.
package load

import (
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

// Named loads what patterns.Open does.
func Named(name string) Loader {
	return func(ctx context.Context, options patterns.Options) (Loaded, error) {
		path := ExpandHome(name)
		// A change while the file is read must count as one since.
		onDisk := document.DiskStateOf(path)
		p, err := patterns.Open(ctx, path, options)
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

// Entry loads a pattern of the library, whatever files exist.
func Entry(entry library.Entry) Loader {
	return func(ctx context.Context, _ patterns.Options) (Loaded, error) {
		p, err := patterns.OpenEntry(ctx, entry)
		return Loaded{Pattern: p, File: document.File{Title: entry.Name, Format: p.Format}}, err
	}
}

// Blank loads an empty plane.
func Blank(rule engine.Rule) Loader {
	return func(ctx context.Context, options patterns.Options) (Loaded, error) {
		options.Rule = &rule
		return Named("")(ctx, options)
	}
}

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
