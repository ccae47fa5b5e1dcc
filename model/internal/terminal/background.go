package terminal

import (
	"image/color"
	"os"
	"strconv"
	"strings"

	"github.com/charmbracelet/x/ansi"
)

// BackgroundMsg is the terminal's answer to AskBackground.
type BackgroundMsg struct{ Dark bool }

// AskBackground asks for the background colour. The answer, if any, comes as a message.
func (t *Terminal) AskBackground() {
	// The Linux console prints the question instead.
	if name := os.Getenv("TERM"); hearsAnswers && !strings.HasPrefix(name, "linux") {
		t.screen.post([]byte(ansi.RequestBackgroundColor))
	}
}

func isDark(colour color.Color) bool {
	const midGrey = 0x8000
	return color.Gray16Model.Convert(colour).(color.Gray16).Y < midGrey
}

// BackgroundFromEnvironment reads COLORFGBG, which some terminals set. Its last field is one of the 16 colours.
func BackgroundFromEnvironment() (background BackgroundMsg, known bool) {
	fields := strings.Split(os.Getenv("COLORFGBG"), ";")
	number, err := strconv.Atoi(fields[len(fields)-1])
	if err != nil || number < 0 || number > int(ansi.BrightWhite) {
		return BackgroundMsg{}, false
	}
	colour := ansi.BasicColor(number)
	return BackgroundMsg{Dark: colour < ansi.White || colour == ansi.BrightBlack}, true
}
