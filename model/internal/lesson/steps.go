package lesson

type step struct {
	// text names keys as ui.Keymap.Highlight takes them.
	title, text string
	// picture is rows of cells, parted by spaces.
	picture string
	setup   Setup
	isDone  func(Sight) bool
	// troubles each give advice for a user who has strayed, or "". The first takes the place of the text.
	troubles []trouble
}

type trouble func(Sight) string

func (s step) troubleIn(sight Sight) string {
	for _, trouble := range s.troubles {
		if advice := trouble(sight); advice != "" {
			return advice
		}
	}
	return ""
}

const glider = ".o. ..o ooo"

// gate is an OR gate whose inputs are not wired yet.
const gate = `! input: A 0,1
! input: B 0,3
! probe: out 23,2
! expect: out = A | B
.............**.........
*......******..*........
..............**********
*......******..*........
.............**.........
`

var steps = []step{
	{
		title:    "Draw a glider",
		text:     "Draw these five cells. Move with {moves}, and set or clear a cell with {toggle} or a click.",
		picture:  glider,
		isDone:   hasGlider,
		troubles: []trouble{outOfLife},
	},
	{
		title: "Play it",
		text: "That is a glider. Press {play} to play, and watch it crawl; {faster} and {slower} change the speed. " +
			"Then press {play} again to pause.",
		setup:    Setup{Follows: true},
		isDone:   hasPlayed,
		troubles: []trouble{gliderIsGone},
	},
	{
		title: "Switch to WireWorld",
		text: "{step} and {back} step through time, and {reset} goes back to your drawing. " +
			"When you have seen enough, press {switch} for WireWorld, where electrons run along wires.",
		isDone: func(s Sight) bool { return s.Frame.Board.Rule().IsWireWorld() },
	},
	{
		title: "Draw a wire",
		text: "This OR gate lacks two wires. The cursor is on its input A. " +
			"Press {pen} to put the pen down, {right} until you reach the gate's wire, and {pen} to lift it.",
		setup:    Setup{Circuit: gate, Signal: "A"},
		isDone:   func(s Sight) bool { return isWired(s, "A") && !s.HasTool },
		troubles: []trouble{gateIsGone, gateIsChanged},
	},
	{
		title: "Route a wire",
		text: "A route finds its own way. The cursor is on input B. " +
			"Press {route}, then {right} until you reach the gate's wire, and {toggle} to lay it.",
		setup:    Setup{Signal: "B"},
		isDone:   func(s Sight) bool { return isWired(s, "B") && !s.HasTool },
		troubles: []trouble{gateIsGone, gateIsChanged, firstWireIsGone},
	},
	{
		title:    "Check it",
		text:     "The probe at the right should fire if A or B does. Press {check} to try all four cases.",
		isDone:   func(s Sight) bool { return s.Verdict == Holds },
		troubles: []trouble{gateIsGone, gateFails},
	},
	{
		title:  "Watch it work",
		text:   "Your gate works. Go down to the last row with {pager.down}, and press {dialog.accept} to watch it.",
		isDone: func(s Sight) bool { return !s.HasReport },
	},
	{
		title: "Save it",
		text: "When the electrons are through, {reset} puts them back. " +
			"Then press {save} to save the gate, and {dialog.accept} to take the name that is offered.",
		isDone: func(s Sight) bool { return s.Frame.File.Exists && !s.Frame.Unsaved },
	},
	{
		title: "That is all",
		text: "{library} opens the library of patterns and circuits, {help} lists every key, " +
			"and {commands} finds any action by a word. {undo} undoes, and unsaved edits survive a crash.",
	},
}
