package terminal

import (
	"cmp"
	"fmt"
	"image/color"
	"os"
	"strconv"
	"strings"
	"sync"

	"github.com/charmbracelet/x/ansi"
)

// BackgroundMsg is the terminal's answer about its background.
type BackgroundMsg struct{ Colour color.RGBA }

// colours is the terminal's own background, and the colours that are set in place of its own.
type colours struct {
	sync.Mutex
	// own is nil until the terminal has told it, and background and text while they are left alone.
	own, background, text color.Color
}

func hexOf(c color.Color) string {
	r, g, b, _ := c.RGBA()
	return fmt.Sprintf("#%02x%02x%02x", r>>8, g>>8, b>>8)
}

func (c *colours) setting() string {
	c.Lock()
	defer c.Unlock()
	if c.background == nil {
		return ""
	}
	return ansi.SetForegroundColor(hexOf(c.text)) + ansi.SetBackgroundColor(hexOf(c.background))
}

// resetting names the old background too, since a reset gives that of the terminal's settings, and not of a script.
func (c *colours) resetting() (sequence string) {
	c.Lock()
	defer c.Unlock()
	if c.background != nil {
		sequence = ansi.ResetForegroundColor + ansi.ResetBackgroundColor
	}
	if c.background != nil && c.own != nil {
		sequence += ansi.SetBackgroundColor(hexOf(c.own))
	}
	return sequence
}

// Recolour gives the terminal a background and a colour of text while the editor has it, or with nil its own again.
func (t *Terminal) Recolour(background, text color.Color) {
	if t.screen == nil || strings.HasPrefix(os.Getenv("TERM"), "linux") {
		return
	}
	reset := t.colours.resetting()
	t.colours.Lock()
	t.colours.background, t.colours.text = background, text
	t.colours.Unlock()
	t.screen.post(write{data: []byte(cmp.Or(t.colours.setting(), reset))})
}

func (t *Terminal) hearBackground(answer string) {
	if colour := ansi.XParseColor(answer); colour != nil {
		t.colours.Lock()
		t.colours.own = colour
		t.colours.Unlock()
		r, g, b, _ := colour.RGBA()
		t.Send(BackgroundMsg{color.RGBA{R: uint8(r >> 8), G: uint8(g >> 8), B: uint8(b >> 8), A: 0xff}})
	}
}

// BackgroundFromEnvironment reads COLORFGBG, which some terminals set. Its last field is one of the 16 colours.
func BackgroundFromEnvironment() (isDark, known bool) {
	fields := strings.Split(os.Getenv("COLORFGBG"), ";")
	number, err := strconv.Atoi(fields[len(fields)-1])
	if err != nil || number < 0 || number > int(ansi.BrightWhite) {
		return false, false
	}
	colour := ansi.BasicColor(number)
	return colour < ansi.White || colour == ansi.BrightBlack, true
}
