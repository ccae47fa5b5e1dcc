package model

import (
	"cmp"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"cellwire/model/internal/dialog"
	"cellwire/model/internal/ui"
)

var mouseHelp = dialog.HelpGroup{Title: "Mouse", Entries: []dialog.HelpEntry{
	{Keys: "click", Help: "toggle"},
	{Keys: "drag", Help: "draw"},
	{Keys: "right", Help: "erase"},
	{Keys: "ctrl+drag", Help: "select; a drag moves it"},
	{Keys: "middle", Help: "pan"},
	{Keys: "wheel", Help: "zoom"},
}}

// sharedLines holds the actions that are told in one breath, as long as each has a key.
var sharedLines = []struct{ actions, help string }{
	{"faster slower", "faster, slower"},
	{"wire head tail", "wire, head, tail"},
	{"previous-state next-state", "choose a state to draw"},
	{"zoom-out zoom-in", "zoom out, in"},
	{"rotate rotate-back", "rotate right, left"},
	{"flip-x flip-y", "flip sideways, over"},
	{"page-up page-down", "up, down a screen"},
	{"page-left page-right", "left, right a screen"},
	{"previous-tab next-tab", "the one before, the next"},
	{"input probe", "mark an input, a probe"},
	{"add-node delete-node", "add, delete a node"},
}

// chiefCommands holds those that the help shows, by their groups. The menu has the rest.
var chiefCommands = map[string][]struct{ name, help string }{
	"Files":   {{"export", "a PNG, GIF or SVG"}},
	"Rule":    {{"rule", "any other rule"}, {"size", "resize the board"}},
	viewGroup: {{"theme", "choose the colours"}},
	"Select":  {{"part", "paste a file or pattern"}},
	"Look":    {{"search", "search random soups"}},
	"Go":      {{"goto", "a cell, label or signal"}},
	"Circuit": {{"compile", "a circuit from formulas"}},
}

// firstGroups are what a newcomer needs, and fill the first page of a small screen.
var firstGroups = []string{timeGroup, drawGroup, "Program"}

func showHelp(host ui.Host) {
	keys, actions := host.Keys(), defaultActions()
	titles := slices.Clone(firstGroups)
	for _, a := range actions {
		if a.group != moveGroup && !slices.Contains(titles, a.group) {
			titles = append(titles, a.group)
		}
	}
	groups := []dialog.HelpGroup{moveHelp(keys, actions)}
	for _, title := range titles {
		groups = append(groups, groupHelp(keys, title, actions))
	}
	footnote := keys.Sprintf("Digits before a key repeat it: 30{step} steps 30 times, 12%s moves 12 cells.",
		lastKey(keys, "right"))
	dialog.Help(host, append(groups, mouseHelp), footnote)
}

func groupHelp(keys ui.Keymap, title string, actions []action) dialog.HelpGroup {
	group := dialog.HelpGroup{Title: title}
	for _, a := range actions {
		if a.group == title {
			group.Entries = append(group.Entries, a.helpEntry(keys))
		}
	}
	group.Entries = slices.Compact(group.Entries)
	for _, c := range chiefCommands[title] {
		group.Entries = append(group.Entries, dialog.HelpEntry{Keys: keys.Key(c.name), Help: c.help})
	}
	return group
}

// helpEntry is the same for all actions that share a line.
func (a action) helpEntry(keys ui.Keymap) dialog.HelpEntry {
	for _, line := range sharedLines {
		if actions := strings.Fields(line.actions); slices.Contains(actions, a.name) {
			if shared := sharedKeys(keys, actions); shared != "" {
				return dialog.HelpEntry{Keys: shared, Help: line.help}
			}
		}
	}
	all := cmp.Or(strings.Join(keys.All(a.name), " "), keys.Command(a.name))
	return dialog.HelpEntry{Keys: all, Help: keys.Expand(a.help)}
}

// sharedKeys is the first key of each action, or "" if one has none or they do not fit.
func sharedKeys(keys ui.Keymap, actions []string) string {
	var firsts []string
	for _, action := range actions {
		firsts = append(firsts, keys.Key(action))
	}
	cluster := keys.Cluster(0, actions...)
	for _, text := range []string{strings.Join(firsts, " "), cluster} {
		if cluster != "" && ansi.StringWidth(text) < dialog.HelpKeysWidth {
			return text
		}
	}
	return ""
}

func lastKey(keys ui.Keymap, action string) string {
	if all := keys.All(action); len(all) > 0 {
		return all[len(all)-1]
	}
	return keys.Command(action)
}

// moveHelp has the four directions share a line, as long as their keys come in whole sets.
func moveHelp(keys ui.Keymap, actions []action) dialog.HelpGroup {
	near := strings.Fields(ui.Moves)
	far := []string{"far-left", "far-down", "far-up", "far-right"}
	hasOtherKeys := func(action string) bool { return len(keys.All(action)) != 2 }
	if slices.ContainsFunc(slices.Concat(near, far), hasOtherKeys) {
		return groupHelp(keys, moveGroup, actions)
	}
	otherFar := strings.Replace(keys.Cluster(1, far...), "←↓↑→", "arrows", 1)
	return dialog.HelpGroup{Title: moveGroup, Entries: []dialog.HelpEntry{
		{Keys: keys.Cluster(0, near...) + " " + keys.Cluster(1, near...), Help: "move the cursor"},
		{Keys: keys.Cluster(0, far...), Help: "by 8; or " + otherFar},
	}}
}
