package settings

// presets gives the keys in which each differs from the default.
var presets = map[string]map[string]string{
	"default": {},
	"golly": {
		// These are Golly's own.
		"play":       "enter",
		"step":       "space tab",
		"slower":     "- _",
		"reset":      "ctrl+r",
		"undo":       "z ctrl+z",
		"redo":       "Z",
		"cut":        "ctrl+x",
		"copy":       "ctrl+c",
		"paste":      "v ctrl+v",
		"erase":      "delete backspace",
		"select-all": "a ctrl+a",
		"flip-x":     "x",
		"flip-y":     "y",
		"fit":        "f ctrl+f",
		"follow":     "t",
		"comments":   "i",
		"open":       "o ctrl+o",
		"save":       "ctrl+s",
		"help":       "? f1",
		"quit":       "q ctrl+q",
		"pen":        "p f2",
		"select":     "s f4",

		// These have had to make way.
		"toggle":     "d",
		"switch":     "shift+tab",
		"tail":       "r",
		"overview":   "u",
		"look-ahead": "U",
		"suspend":    "",
	},
}
