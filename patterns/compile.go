package patterns

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"

	"cellwire/engine/compile"
	"cellwire/patterns/internal/source"
)

const (
	// maxSourceBytes is far more than the most gates need.
	maxSourceBytes = 4 << 20
	// largestText is the area past which a text grid is no longer worth reading.
	largestText = 1_000_000
)

// Compile makes a WireWorld circuit of formulas or BLIF, and says in a line what it has made.
// The name is a path, "-" for standard input or, if it holds "=", the text itself. An existing file wins.
// Of the options, only Stdin, Memory and Progress count.
func Compile(ctx context.Context, name string, options Options) (p Pattern, summary string, err error) {
	name, input, err := openSource(name, options.Stdin)
	if err != nil {
		return p, "", &Error{Name: name, Cause: withoutPath(err)}
	}
	defer func() { _ = input.Close() }()
	result, err := compileFrom(ctx, input, options)
	if fault, hasLine := errors.AsType[*compile.SourceError](err); hasLine {
		return p, "", &Error{Name: name, Line: fault.Line, Cause: fault.Cause}
	}
	switch {
	case ctx.Err() != nil:
		return p, "", ctx.Err()
	case err != nil:
		return p, "", &Error{Name: name, Cause: withoutPath(err)}
	}
	return compiled(result), summaryOf(result), nil
}

// openSource also gives the name for messages.
func openSource(name string, stdin io.Reader) (string, io.ReadCloser, error) {
	if name == "-" && stdin != nil {
		return "standard input", io.NopCloser(stdin), nil
	}
	file, err := os.Open(name)
	switch {
	case err == nil:
		return name, file, nil
	case strings.Contains(name, "="):
		return "formulas", io.NopCloser(strings.NewReader(name)), nil
	case errors.Is(err, fs.ErrNotExist):
		return name, nil, errors.New("no such file; a formula needs an =, as in S = A ^ B")
	}
	return name, nil, err
}

func compileFrom(ctx context.Context, input io.Reader, options Options) (compile.Result, error) {
	s, err := source.Load(ctx, "", input, source.Options{Memory: options.Memory})
	switch {
	case err != nil:
		return compile.Result{}, err
	case s.Picture != nil || s.Archive != nil:
		return compile.Result{}, errors.New("it is no text")
	case len(s.Text) > maxSourceBytes:
		return compile.Result{}, errors.New("it is past the limit of 4 MB, and surely that of 5,000 gates")
	}
	return compile.Compile(ctx, string(s.Text), compile.Options{Memory: options.Memory, Progress: options.Progress})
}

func compiled(r compile.Result) Pattern {
	p := Pattern{Board: r.Grid, Signals: r.Signals, Format: Text}.Clocked(r.Clock)
	if size := r.Grid.Bounds().Size(); size.X*size.Y > largestText {
		p.Format = RLE
	}
	for _, line := range r.Expectations {
		p = p.withTest(expectKey, line)
	}
	for _, label := range r.Labels {
		p.Marks = append(p.Marks, Mark{Kind: Label, At: label.At, Text: label.Text})
	}
	for _, text := range r.Notices {
		p.addNotice(Notice{Text: text})
	}
	return p
}

func summaryOf(r compile.Result) string {
	parts := counted(r.Gates, "gate")
	if r.Registers > 0 {
		parts += ", " + counted(r.Registers, "register")
	}
	if r.Crossings > 0 {
		parts += ", " + counted(r.Crossings, "crossing")
	}
	size := r.Grid.Bounds().Size()
	const text = "%d×%d cells, latency %d, clock %d; %s; proved on %s"
	return fmt.Sprintf(text, size.X, size.Y, r.Latency, r.Clock, parts, r.Proof)
}

func counted(count int, noun string) string {
	if count != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", count, noun)
}
