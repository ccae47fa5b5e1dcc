package cli

import (
	"cmp"
	"embed"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"cellwire/engine"
	"cellwire/engine/search"
	"cellwire/model/headless"
	"cellwire/patterns"
)

type completionCommand struct {
	Shell string `arg:"" enum:"bash,zsh,fish" help:"bash, zsh or fish."`
}

// Each script hands the words so far back to the program, as `completion SHELL -- WORDS`.
//
//go:embed completion
var scripts embed.FS

func (c completionCommand) Run(do headless.Commands) error {
	script, err := scripts.ReadFile("completion/cellwire." + c.Shell)
	if err == nil {
		_, err = do.Output.Write(script)
	}
	return err
}

// anyFile stands among the candidates for the files, which a shell lists and quotes better than we could.
const anyFile = ":files"

// candidatesFor gives what may be typed for a flag or an argument of the grammar.
func candidatesFor(value *kong.Value, word string) (words []string) {
	switch value.Name {
	case "pattern", "more", "circuit":
		for _, entry := range patterns.Library(patterns.Folders{}) {
			words = append(words, entry.Name)
		}
		return append(words, anyFile)
	case "rule":
		return ruleCandidates(word)
	case "source", "output", "vcd":
		return []string{anyFile}
	case "from", "to":
		return names(patterns.Formats(value.Name == "to"))
	case "board":
		return names([]engine.Topology{engine.Infinite, engine.Bounded, engine.Torus, engine.Klein,
			engine.CrossSurface, engine.Sphere, engine.ShiftedTorus, engine.Tube, engine.Ribbon})
	case "engine":
		return []string{"auto", "tiles", "hashlife"}
	case "symmetry":
		return names(search.Symmetries())
	case "theme":
		return themeNames()
	case "speed":
		return []string{"max"}
	case "graphics":
		return []string{"auto", "kitty", "sixel", "off"}
	case "task", "shell":
		return value.EnumSlice()
	}
	return nil
}

// ruleCandidates turns to files once the word is a path.
func ruleCandidates(word string) (words []string) {
	if strings.ContainsAny(word, "/~") {
		return []string{anyFile}
	}
	asWord := strings.NewReplacer(" & ", "-and-", " ", "-", "'", "")
	for _, named := range engine.NamedRules() {
		words = append(words, asWord.Replace(strings.ToLower(named.Name)))
	}
	for _, name := range patterns.RuleFiles("", patterns.Folders{}) {
		if _, err := engine.ParseRule(name); err != nil {
			words = append(words, name)
		}
	}
	return words
}

// candidates gives all of the kind that a word is of, after some others.
func candidates(typed []string, word string) (words []string) {
	parser := new(commandLine).parser()
	line, _ := kong.Trace(parser, typed) // A line that is not finished is traced as far as it goes.
	command := cmp.Or(line.Selected(), parser.Model.DefaultCmd)
	hideIdleFlags(command)
	for _, flag := range slices.Concat(command.AllFlags(true)...) {
		isLast := func(spelling string) bool { return len(typed) > 0 && typed[len(typed)-1] == spelling }
		if !flag.IsBool() && (isLast("--"+flag.Name) || isLast("-"+string(flag.Short))) {
			return candidatesFor(flag.Value, word)
		}
		words = append(words, "--"+flag.Name)
	}
	if strings.HasPrefix(word, "-") {
		return words
	}
	words = nil
	hasArgument := slices.ContainsFunc(line.Path, func(step *kong.Path) bool { return step.Positional != nil })
	if !hasArgument && !slices.Contains(typed, command.Name) {
		for _, other := range parser.Model.Children {
			words = append(words, other.Name)
		}
	}
	for _, argument := range command.Positional {
		isGiven := slices.ContainsFunc(line.Path, func(step *kong.Path) bool { return step.Positional == argument })
		if !isGiven || argument.IsCumulative() {
			return append(words, candidatesFor(argument, word)...)
		}
	}
	return words
}

// complete answers a shell's script, which hands over the words so far and the one to complete.
func complete(stdout io.Writer, typed []string, word string) {
	before := ""
	if flag, value, isJoined := strings.Cut(word, "="); isJoined && strings.HasPrefix(flag, "--") {
		typed, before, word = append(slices.Clip(typed), flag), flag+"=", value
	}
	for _, candidate := range candidates(typed, word) {
		if candidate == anyFile {
			_, _ = fmt.Fprintln(stdout, anyFile)
		} else if strings.HasPrefix(strings.ToLower(candidate), strings.ToLower(word)) {
			_, _ = fmt.Fprintln(stdout, before+patterns.Printable(candidate))
		}
	}
}
