package model

import (
	"fmt"
	"strings"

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

func showHelp(host ui.Host) {
	keys := host.Keys()
	groups := []dialog.HelpGroup{moveHelp(keys)}
	for _, a := range defaultActions() {
		if a.group == moveGroup {
			continue
		}
		if a.group != groups[len(groups)-1].Title {
			groups = append(groups, dialog.HelpGroup{Title: a.group})
		}
		group := &groups[len(groups)-1]
		entry := dialog.HelpEntry{Keys: keysOrCommand(keys, a.name), Help: keys.Expand(a.help)}
		group.Entries = append(group.Entries, entry)
	}
	footnote := fmt.Sprintf("Digits before a key repeat it: 30%s steps 30 times, 12%s moves 12 cells.",
		keys.Key("step"), lastKey(keys, "right"))
	dialog.Help(host, append(groups, mouseHelp), footnote)
}

func keysOrCommand(keys ui.Keymap, action string) string {
	if all := keys.All(action); len(all) > 0 {
		return strings.Join(all, " ")
	}
	return keys.Command(action)
}

func lastKey(keys ui.Keymap, action string) string {
	if all := keys.All(action); len(all) > 0 {
		return all[len(all)-1]
	}
	return keys.Command(action)
}

// moveHelp has the four directions share a line.
func moveHelp(keys ui.Keymap) dialog.HelpGroup {
	near := strings.Fields(ui.Moves)
	far := []string{"far-left", "far-down", "far-up", "far-right"}
	farHelp := "by 8"
	if others := keys.Cluster(1, far...); others != "" {
		farHelp += "; or " + strings.Replace(others, "←↓↑→", "arrows", 1)
	}
	return dialog.HelpGroup{Title: moveGroup, Entries: []dialog.HelpEntry{
		{Keys: keys.Cluster(0, near...) + " " + keys.Cluster(1, near...), Help: "move the cursor"},
		{Keys: keys.Cluster(0, far...), Help: farHelp},
	}}
}
