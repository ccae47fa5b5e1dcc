// Package dialog holds what opens over the board: prompts, questions, pagers, the command menu and the browsers.
package dialog

import (
	"slices"
	"strings"

	"cellwire/model/internal/ui"
)

// The answers that questions offer, as actions of the keymap.
const (
	Yes = "answer.yes"
	// No is always offered and destroys nothing, since its key also steps.
	No         = "answer.no"
	Discard    = "answer.discard"
	BeforeRun  = "answer.before-run"
	AsEdited   = "answer.as-edited"
	Rename     = "answer.rename"
	Breakpoint = "answer.breakpoint"
)

const (
	accept       = "dialog.accept"
	dismiss      = "dialog.close"
	complete     = "dialog.complete"
	completeBack = "dialog.complete-back"
	clearField   = "dialog.clear"
	joinLines    = "dialog.join-lines"
	takeEnding   = "dialog.take-ending"

	next         = "list.next"
	previous     = "list.previous"
	nextPage     = "list.next-page"
	previousPage = "list.previous-page"
	takePart     = "list.take-part"

	nextState     = "symbols.next-state"
	previousState = "symbols.previous-state"
	swapElectrons = "symbols.swap"
	otherRule     = "symbols.other-rule"

	scrollDown = "pager.down"
	scrollUp   = "pager.up"
	pageDown   = "pager.next-page"
	pageUp     = "pager.previous-page"
	toTop      = "pager.top"
	toBottom   = "pager.bottom"
	closePager = "pager.close"

	nextFailure = "table.next-failure"

	previousObject = "identity.previous-object"
	togglePeriods  = "identity.map"

	showWhere    = "search.where"
	nextSoup     = "search.next-soup"
	previousSoup = "search.previous-soup"
	stopSearch   = "search.stop"
	newSearch    = "search.new"

	nextPlacement     = "sweep.next-placement"
	previousPlacement = "sweep.previous-placement"

	earlier       = "waves.earlier"
	later         = "waves.later"
	farEarlier    = "waves.far-earlier"
	farLater      = "waves.far-later"
	nextPulse     = "waves.next-pulse"
	previousPulse = "waves.previous-pulse"
	zoomWavesOut  = "waves.zoom-out"
	zoomWavesIn   = "waves.zoom-in"
	zoomToClock   = "waves.zoom-to-clock"
)

// kinds holds what each kind of dialog listens for: actions, and the prefixes of whole families of them.
var kinds = [][]string{
	withField,
	{"answer."},
	{accept, dismiss, scrollDown, scrollUp, "list.", "symbols."},
	{accept, dismiss, "list.", "sweep."},
	{accept, dismiss, "pager."},
	{accept, "pager.", "table."},
	{accept, "pager.", "identity."},
	{accept, "pager.", "search."},
	{accept, closePager, scrollDown, scrollUp, toTop, toBottom, "waves."},
}

// withField is the kind that the user types in.
var withField = []string{"dialog.", "list."}

func listensFor(kind []string, action string) bool {
	family, _, _ := strings.Cut(action, ".")
	return HasAction(action) && (slices.Contains(kind, action) || slices.Contains(kind, family+"."))
}

// HasAction tells the actions of dialogs from those of the board.
func HasAction(action string) bool { return strings.Contains(action, ".") }

// HasBoth reports whether some dialog listens for two actions at once.
func HasBoth(one, other string) bool {
	hasBoth := func(kind []string) bool { return listensFor(kind, one) && listensFor(kind, other) }
	return slices.ContainsFunc(kinds, hasBoth)
}

// IsBesideTyping reports whether a dialog listens for an action while the user types in it.
func IsBesideTyping(action string) bool { return listensFor(withField, action) }

// Bindings gives the default keys of all dialogs.
func Bindings() []ui.Binding {
	return []ui.Binding{
		{Action: Yes, Keys: "y"},
		{Action: No, Keys: "n esc ctrl+c"},
		{Action: Discard, Keys: "D"},
		{Action: BeforeRun, Keys: "b"},
		{Action: AsEdited, Keys: "e"},
		{Action: Rename, Keys: "r"},
		{Action: Breakpoint, Keys: "b"},

		{Action: accept, Keys: "enter"},
		{Action: dismiss, Keys: "esc ctrl+c"},
		{Action: complete, Keys: "tab"},
		{Action: completeBack, Keys: "shift+tab"},
		{Action: clearField, Keys: "ctrl+u"},
		{Action: joinLines, Keys: "backspace"},
		{Action: takeEnding, Keys: "right"},

		{Action: next, Keys: "down"},
		{Action: previous, Keys: "up"},
		{Action: nextPage, Keys: "pgdown"},
		{Action: previousPage, Keys: "pgup"},
		{Action: takePart, Keys: "ctrl+p"},

		{Action: nextState, Keys: "right space l"},
		{Action: previousState, Keys: "left h"},
		{Action: swapElectrons, Keys: "x"},
		{Action: otherRule, Keys: "tab"},

		{Action: scrollDown, Keys: "down j"},
		{Action: scrollUp, Keys: "up k"},
		{Action: pageDown, Keys: "space pgdown right"},
		{Action: pageUp, Keys: "pgup b left"},
		{Action: toTop, Keys: "home"},
		{Action: toBottom, Keys: "end"},
		{Action: closePager, Keys: "esc q ? enter ctrl+c"},

		{Action: nextFailure, Keys: "n tab"},

		{Action: previousObject, Keys: "backspace"},
		{Action: togglePeriods, Keys: "m"},

		{Action: showWhere, Keys: "w"},
		{Action: nextSoup, Keys: "right l"},
		{Action: previousSoup, Keys: "left h"},
		{Action: stopSearch, Keys: "s ctrl+c"},
		{Action: newSearch, Keys: "N"},

		{Action: nextPlacement, Keys: "right tab"},
		{Action: previousPlacement, Keys: "left shift+tab"},

		{Action: earlier, Keys: "left h"},
		{Action: later, Keys: "right l"},
		{Action: farEarlier, Keys: "H shift+left pgup"},
		{Action: farLater, Keys: "L shift+right pgdown"},
		{Action: nextPulse, Keys: "n tab"},
		{Action: previousPulse, Keys: "b shift+tab"},
		{Action: zoomWavesOut, Keys: "["},
		{Action: zoomWavesIn, Keys: "]"},
		{Action: zoomToClock, Keys: "c"},
	}
}
