package dialog

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sahilm/fuzzy"
)

// Command is something that the menu runs by its name.
type Command struct {
	Name, Help string
	// Argument describes what follows the name, in brackets if it may be left out. FILE in it completes paths.
	Argument string
	// Keys do the same without the menu.
	Keys        string
	Suggestions []Suggestion
	// Run gets an empty argument only if the command needs none.
	Run func(argument string) error
	// Preview, unless nil, shows what the selected suggestion would do. With "" it takes that back.
	Preview func(argument string)
}

// Suggestion is a likely argument.
type Suggestion struct{ Text, Remark string }

// Completes reports whether the menu would take a typed argument for a suggestion, one of whose words it starts.
func Completes(suggestions []Suggestion, typed string) bool {
	return slices.ContainsFunc(suggestions, func(s Suggestion) bool { return startsAWord(s.Text, typed) })
}

func startsAWord(text, start string) bool {
	return strings.Contains(" "+strings.ToLower(text), " "+strings.ToLower(start))
}

func startsWith(text, start string) bool {
	return strings.HasPrefix(strings.ToLower(text), strings.ToLower(start))
}

func (c Command) needsArgument() bool { return c.Argument != "" && !strings.HasPrefix(c.Argument, "[") }

func (c Command) takesPath() bool { return strings.Contains(c.Argument, "FILE") }

func (c Command) usage() string { return strings.TrimSpace(c.Name + " " + c.Argument) }

type commands []Command

func (all commands) named(name string) (Command, bool) {
	i := slices.IndexFunc(all, func(c Command) bool { return c.Name == name })
	if i < 0 {
		return Command{}, false
	}
	return all[i], true
}

// splitLine passes over a colon that was typed twice.
func splitLine(line string) (name, argument string, hasArgument bool) {
	return strings.Cut(strings.TrimLeft(line, " :"), " ")
}

func (all commands) run(line string) error {
	name, argument, _ := splitLine(line)
	argument = strings.TrimSpace(argument)
	command, known := all.named(name)
	switch {
	case !known:
		return fmt.Errorf("there is no command %.40q", strings.TrimSpace(line))
	case argument == "" && command.needsArgument():
		return fmt.Errorf("write it as %s", command.usage())
	}
	return command.Run(argument)
}

// choice is a way to complete the menu's text.
type choice struct {
	// text ends in a space if an argument must follow.
	text              string
	label, help, keys string
	isSuggestion      bool
}

// choicesFor offers names until one is typed in full, and then its arguments.
func (all commands) choicesFor(typed string) []choice {
	name, argument, hasArgument := splitLine(typed)
	if !hasArgument {
		return matching(name, all.choices())
	}
	command, known := all.named(name)
	if !known {
		return nil
	}
	if found := matching(strings.TrimSpace(argument), command.choices()); len(found) > 0 {
		return found
	}
	return []choice{{text: typed, label: command.usage(), help: command.Help}}
}

func (all commands) choices() []choice {
	choices := make([]choice, len(all))
	for i, c := range all {
		choices[i] = choice{text: c.Name, label: c.usage(), help: c.Help, keys: c.Keys}
		if c.needsArgument() {
			choices[i].text += " "
		}
	}
	return choices
}

func (c Command) choices() []choice {
	choices := make([]choice, len(c.Suggestions))
	for i, suggestion := range c.Suggestions {
		choices[i] = choice{text: c.Name + " " + suggestion.Text, label: suggestion.Text, help: suggestion.Remark}
		choices[i].isSuggestion = true
	}
	return choices
}

// matching puts an exact name first, then those that the word starts or abbreviates, then those whose help has it.
func matching(word string, all []choice) (found []choice) {
	add := func(c choice) {
		if !slices.Contains(found, c) {
			found = append(found, c)
		}
	}
	addThose := func(match func(choice) bool) {
		for _, c := range all {
			if match(c) {
				add(c)
			}
		}
	}
	labels := make([]string, len(all))
	for i, c := range all {
		labels[i] = c.label
	}

	addThose(func(c choice) bool { return strings.TrimSpace(c.text) == word || strings.EqualFold(c.label, word) })
	addThose(func(c choice) bool { return startsWith(c.label, word) })
	addThose(func(c choice) bool { return c.isSuggestion && startsAWord(c.label, word) })
	for _, match := range fuzzy.Find(word, labels) {
		add(all[match.Index])
	}
	addThose(func(c choice) bool { return strings.Contains(strings.ToLower(c.help), strings.ToLower(word)) })
	return found
}
