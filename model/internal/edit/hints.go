package edit

import (
	"cmp"
	"slices"
	"sync"

	"github.com/charmbracelet/x/ansi"

	"cellwire/engine"
	"cellwire/engine/analysis"
	"cellwire/model/internal/ui"
)

// CursorHints are those of the bare cursor on any board. An editor's own stand after the ways to move.
func (b *Board) CursorHints(own ...ui.Hint) []ui.Hint {
	play := "play"
	if b.Frame.Playing {
		play = "pause"
	}
	moving := []ui.Hint{
		ui.HintFor("play", play, 1),
		ui.HintFor("step", "step", 5),
		ui.HintFor("back", "back", 9),
		ui.HintFor("faster slower", "speed", 8),
		ui.HintFor(ui.Moves, "move", 7),
	}
	rest := []ui.Hint{
		ui.HintFor("undo", "undo", 6),
		ui.HintFor("zoom-out zoom-in", "zoom", 9),
		ui.HintFor("open", "open", 10),
		ui.HintFor("library", "patterns", 3),
		ui.HintFor("identify", "identify", 8),
		ui.HintFor("chart", "chart", 9),
		ui.HintFor("select", "select", 7),
		ui.HintFor("commands", "commands", 9),
		ui.HintFor("save", "save", 2),
		ui.HintFor("help", "help", 0),
		ui.HintFor("quit", "quit", 1),
	}
	return slices.Concat(moving, own, b.drawingHints(), rest)
}

var ruleNames = sync.OnceValue(func() map[engine.Rule]string {
	names := map[engine.Rule]string{}
	for _, named := range engine.NamedRules() {
		names[named.Rule] = named.Name
	}
	return names
})

// RuleName is the one that a rule is known by, or else its notation.
func RuleName(rule engine.Rule) string {
	if rule == engine.Life {
		return "Life" // The usual start need not wait for the table.
	}
	return cmp.Or(ruleNames()[rule], rule.String())
}

func (b *Board) drawingHints() []ui.Hint {
	const longestName = 14
	if !b.Rule().IsWireWorld() {
		return []ui.Hint{
			ui.HintFor("toggle", "draw", 1),
			ui.HintFor("pen", "pen", 7),
			ui.HintFor("switch", "WireWorld", 2),
		}
	}
	return []ui.Hint{
		ui.HintFor("wire", "wire", 1),
		ui.HintFor("head", "head", 2),
		ui.HintFor("tail", "tail", 4),
		ui.HintFor("erase", "erase", 6),
		ui.HintFor("pen", "pen", 6),
		ui.HintFor("switch", ansi.Truncate(RuleName(b.Frame.OtherRule), longestName, "…"), 2),
	}
}

// SignalHints puts what a circuit with signals needs before the cursor's other hints, at a spot.
func (b *Board) SignalHints(spot Spot, hints []ui.Hint) []ui.Hint {
	if len(b.Signals()) == 0 {
		return hints
	}
	// Whoever has signals has found how to draw.
	for i, hint := range hints {
		switch hint.Actions {
		case "chart":
			hints[i] = ui.HintFor("chart", "waves", 1)
		case "wire", "head", "switch":
			hints[i] = ui.HintFor(hint.Actions, hint.Label, 4)
		}
	}
	if b.Charting {
		chart := slices.IndexFunc(hints, func(hint ui.Hint) bool { return hint.Actions == "chart" })
		hints[chart] = ui.HintFor("waves", "look closer", 1)
	}
	own := []ui.Hint{ui.HintFor("next-signal", "signals", 1)}
	if _, isInput := b.signalAt(spot, analysis.Input); isInput {
		own = append(own, ui.HintFor("input", "rename", 2))
	}
	if _, isProbe := b.signalAt(spot, analysis.Probe); isProbe {
		own = append(own, ui.HintFor("probe", "rename", 2))
	}
	expectRank := 5
	if len(b.Frame.Tests.Expectations) == 0 {
		expectRank = 2
	}
	own = append(own, ui.HintFor("expect", "expect", expectRank), ui.HintFor("check", "check", 1))
	return b.WithPulseHint(spot, slices.Insert(hints, 1, own...))
}

// WithPulseHint adds one on an input.
func (b *Board) WithPulseHint(spot Spot, hints []ui.Hint) []ui.Hint {
	if _, isInput := b.signalAt(spot, analysis.Input); isInput {
		return slices.Insert(hints, 1, ui.HintFor("pulse", "pulse", 0))
	}
	return hints
}
