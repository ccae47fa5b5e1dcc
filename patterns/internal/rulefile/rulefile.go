// Package rulefile finds rules by name, among the notations and in Golly's .rule files.
package rulefile

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"cellwire/engine"
	"cellwire/patterns/internal/source"
)

// Ending is that of a rule file.
const Ending = ".rule"

// Finder knows where to look for one pattern's rule, before the folders that hold rules for all.
type Finder struct {
	// Embedded is a rule file that came inside the pattern's own, or "".
	Embedded string
	// Near holds the places beside the pattern.
	Near   []source.Place
	Memory int64
}

// Find reads a rule's notation or name. A file wins over a nickname, since the pattern's author may have meant it.
func (f Finder) Find(ctx context.Context, name string) (engine.Rule, error) {
	name = strings.TrimSpace(name)
	rule, notationErr := engine.ParseRule(name)
	if notationErr == nil && isSettled(name, rule) {
		return rule, nil
	}
	if _, err := engine.ParseRuleFile(name, nil, 0); !errors.Is(err, engine.ErrNoTransitions) {
		return rule, notationErr
	}
	if embedded := NameIn(f.Embedded); embedded != "" && fileName(embedded) != fileName(name) {
		if notationErr == nil {
			return rule, nil
		}
		return rule, fmt.Errorf("the pattern's rule is %.80q, but the rule that comes with it is %.80q", name, embedded)
	}
	found, err := f.search(ctx, name)
	switch {
	case !errors.Is(err, engine.ErrNoTransitions):
		return found, err
	case errors.Is(notationErr, engine.ErrUnknownRule):
		return rule, f.missing(name, notationErr)
	}
	return rule, notationErr
}

// isSettled holds for what Golly too reads before it looks for a file.
func isSettled(name string, rule engine.Rule) bool {
	return strings.ContainsAny(name, "/,") || rule == engine.Life || rule == engine.WireWorld || rule.Base() != rule
}

// NameIn is the name on the @RULE line with which a text begins, or "".
func NameIn(text string) string {
	first, _, _ := strings.Cut(strings.TrimSpace(text), "\n")
	if words := strings.Fields(first); len(words) > 1 && words[0] == "@RULE" {
		return words[1]
	}
	return ""
}

func fileName(rule string) string {
	return strings.NewReplacer("/", "_", `\`, "_").Replace(rule) + Ending
}

func (f Finder) places() []source.Place { return slices.Concat(f.Near, sharedPlaces()) }

// search goes on past files that give only colours and names, and keeps those.
func (f Finder) search(ctx context.Context, name string) (engine.Rule, error) {
	shared, err := f.sharedText(ctx, name)
	if err != nil {
		return engine.Rule{}, err
	}
	texts := []string{f.Embedded}
	rule, err := f.parse(name, "the rule that comes with the pattern", texts, shared)
	for _, place := range f.places() {
		if !errors.Is(err, engine.ErrNoTransitions) {
			break
		}
		text, readErr := f.read(ctx, place, fileName(name))
		if readErr != nil {
			return rule, readErr
		}
		texts = append(texts, text)
		rule, err = f.parse(name, place.Path(fileName(name)), texts, shared)
	}
	return rule, err
}

func (f Finder) parse(name, title string, texts []string, shared string) (engine.Rule, error) {
	rule, err := engine.ParseRuleFile(name, append(slices.Clip(texts), shared), f.Memory)
	if err != nil {
		return rule, fmt.Errorf("%s, %w", title, err)
	}
	return rule, nil
}

// sharedText gives the colours and names that A-B-shared.rule has for A-B-C.
func (f Finder) sharedText(ctx context.Context, name string) (string, error) {
	dash := strings.LastIndex(name, "-")
	if dash < 0 {
		return "", nil
	}
	for _, place := range f.places() {
		text, err := f.read(ctx, place, fileName(name[:dash]+"-shared"))
		if text != "" || err != nil {
			// Transitions are never shared: headings that are not known are skipped.
			return strings.NewReplacer("@TABLE", "@UNSHARED", "@TREE", "@UNSHARED").Replace(text), err
		}
	}
	return "", nil
}

// read gives "" for a file that is not there.
func (f Finder) read(ctx context.Context, place source.Place, file string) (string, error) {
	// Opening a named pipe would wait for ever.
	if info, err := fs.Stat(place.Files, file); err != nil || !info.Mode().IsRegular() {
		return "", nil //nolint:nilerr // A folder that is absent or closed holds no rule for us.
	}
	opened, err := place.Files.Open(file)
	if err != nil {
		return "", err
	}
	defer func() { _ = opened.Close() }()
	s, err := source.Load(ctx, file, opened, source.Options{Memory: f.Memory})
	if err != nil {
		return "", fmt.Errorf("%s: %w", place.Path(file), err)
	}
	return string(s.Text), nil
}

// insideGolly lists the rules that are code there, and have no file.
var insideGolly = []string{"jvn29", "nobili32", "hutton32"}

// missingError says that a rule is no notation, and that no place has its file.
type missingError struct {
	text  string
	cause error
}

func (e *missingError) Error() string { return e.text }

func (e *missingError) Unwrap() error { return e.cause }

func (f Finder) missing(name string, cause error) error {
	if slices.Contains(insideGolly, strings.ToLower(name)) {
		const format = "the rule %.80q is not supported: it is code inside Golly; with a %s in %s it would run"
		return &missingError{text: fmt.Sprintf(format, name, fileName(name), OwnFolder()), cause: cause}
	}
	if embedded := NameIn(f.Embedded); embedded != "" {
		return fmt.Errorf("the rule that comes with the pattern is of no use: %w", engine.ErrNoTransitions)
	}
	var tried []string
	for _, place := range f.places() {
		if _, err := fs.Stat(place.Files, fileName(name)); err == nil {
			return fmt.Errorf("%s is of no use: %w", place.Path(fileName(name)), engine.ErrNoTransitions)
		}
		tried = append(tried, place.Title)
	}
	const format = "the rule %.80q is not supported: it is no notation such as B3/S23, and there is no %s in %s"
	text := fmt.Sprintf(format, name, fileName(name), strings.Join(tried, ", "))
	for _, other := range f.Names() {
		if strings.EqualFold(other, name) {
			text += "; did you mean " + other + "?"
		}
	}
	return &missingError{text: text, cause: cause}
}

// Names lists the rule files that Find would look among, without their ending.
func (f Finder) Names() (names []string) {
	for _, place := range f.places() {
		files, _ := fs.Glob(place.Files, "*"+Ending) // It fails only for a bad pattern.
		for _, file := range files {
			if name := strings.TrimSuffix(file, Ending); !strings.HasSuffix(name, "-shared") {
				names = append(names, name)
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}
