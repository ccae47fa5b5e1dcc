package terminal

import (
	"cmp"
	"fmt"
	"image"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/charmbracelet/x/ansi"

	"cellwire/model/internal/terminal/encoding"
)

// Protocol is a way to show pictures.
type Protocol string

// Auto is a choice only: whichever the terminal answers for.
const (
	Auto  Protocol = "auto"
	Kitty Protocol = "kitty"
	Sixel Protocol = "sixel"
	Off   Protocol = "off"
)

// ParseProtocol reads the name of one.
func ParseProtocol(name string) (Protocol, error) {
	if p := Protocol(strings.ToLower(name)); slices.Contains([]Protocol{Auto, Kitty, Sixel, Off}, p) {
		return p, nil
	}
	return "", fmt.Errorf("%.40q is not one of auto, kitty, sixel, off", name)
}

// Graphics is how the terminal shows pictures. It comes as a message whenever an answer changes it.
type Graphics struct {
	// Protocol is "" while there are none.
	Protocol Protocol
	// Char is the pixels of a column and row.
	Char image.Point
	// HasPixelMouse is set while the mouse reports pixels, from which MouseOrigin is the top left.
	HasPixelMouse bool
	MouseOrigin   image.Point
}

// The questions, and the modes.
const (
	askCharSize     = "\x1b[16t"
	askSixelColours = "\x1b[?1;1;0S"
	askSixelSize    = "\x1b[?2;4;0S"
	askPixelMouse   = "\x1b[?1016$p"
	setPixelMouse   = ansi.SetModeMouseExtSgrPixel
	resetPixelMouse = ansi.ResetModeMouseExtSgrPixel
)

// These hold for a terminal that does not tell: the char of a VT340, and the limits of xterm.
var (
	usualChar         = image.Pt(10, 20)
	usualLargestSixel = image.Pt(1000, 1000)
)

const usualSixelColours = 16

// abilities is what the user has chosen and the terminal has told. The screen, the input and the output all use it.
type abilities struct {
	sync.Mutex
	choice Protocol
	// hasAnswered is set once the terminal has told its attributes, which it will then do whenever asked.
	hasAnswered, hasKitty, hasSixel bool
	// windowChar comes from the system, and toldChar from the terminal.
	windowChar, toldChar image.Point
	largestSixel         image.Point
	sixelColours         int

	// unasked goes out before the next requests.
	unasked                                          string
	askedForProtocols, askedForLimits, askedForMouse bool
	// knowsPixelMouse is set if the terminal has that mode, wantsPixelMouse once it is sent,
	// and hasPixelMouse once it holds.
	knowsPixelMouse, wantsPixelMouse, hasPixelMouse bool
}

// IsMultiplexed is true inside tmux or screen, which pass no Kitty picture on, and may claim Sixel in vain.
func IsMultiplexed() bool {
	name := os.Getenv("TERM")
	return os.Getenv("TMUX") != "" || strings.HasPrefix(name, "tmux") || strings.HasPrefix(name, "screen")
}

func (a *abilities) protocol() Protocol {
	switch isAuto := a.choice == Auto && !IsMultiplexed(); {
	case a.choice == Kitty && !IsMultiplexed(), isAuto && a.hasKitty:
		return Kitty
	case a.choice == Sixel, isAuto && a.hasSixel:
		return Sixel
	}
	return ""
}

func (a *abilities) measuredChar() image.Point { return cmp.Or(a.windowChar, a.toldChar) }

func (a *abilities) graphics() Graphics {
	g := Graphics{Protocol: a.protocol(), Char: cmp.Or(a.measuredChar(), usualChar), HasPixelMouse: a.hasPixelMouse}
	// A picture of a guessed size would land in the wrong place.
	if a.choice == Auto && a.measuredChar() == (image.Point{}) {
		g.Protocol = ""
	}
	// Unlike xterm, kitty counts pixels from 0.
	if os.Getenv("TERM") == "xterm-kitty" {
		g.MouseOrigin = image.Pt(-1, -1)
	}
	return g
}

// nextRequests gives what is to be asked or set, now that this much is known.
func (a *abilities) nextRequests() (requests string) {
	protocol := a.graphics().Protocol
	requests, a.unasked = a.unasked, ""
	if !a.askedForProtocols && (a.choice == Auto && !IsMultiplexed() || protocol != "") {
		a.askedForProtocols = true
		if !IsMultiplexed() {
			requests += encoding.KittyQuery
		}
		return requests + askCharSize
	}
	// A terminal without Sixel may take these for an order to scroll.
	if protocol == Sixel && a.hasSixel && !a.askedForLimits {
		a.askedForLimits = true
		requests += askSixelColours + askSixelSize
	}
	if protocol != "" && a.hasAnswered && !a.askedForMouse {
		a.askedForMouse = true
		requests += askPixelMouse
	}
	// The answer marks the place in the input from which the reports change their unit.
	switch wants := protocol != "" && a.knowsPixelMouse && a.measuredChar() != (image.Point{}); {
	case wants && !a.wantsPixelMouse:
		a.wantsPixelMouse = true
		requests += setPixelMouse + askPixelMouse
	case !wants && a.wantsPixelMouse:
		a.wantsPixelMouse = false
		requests += resetPixelMouse + ansi.SetModeMouseExtSgr + askPixelMouse
	}
	return requests
}

var (
	attributesAnswer = regexp.MustCompile(`^\x1b\[\?([\d;]*)c$`)
	charSizeAnswer   = regexp.MustCompile(`^\x1b\[6;(\d{1,3});(\d{1,3})t$`)
	coloursAnswer    = regexp.MustCompile(`^\x1b\[\?1;0;(\d{1,6})S$`)
	largestAnswer    = regexp.MustCompile(`^\x1b\[\?2;0;(\d{1,6});(\d{1,6})S$`)
	pixelMouseAnswer = regexp.MustCompile(`^\x1b\[\?1016;([12])\$y$`)
)

// numbersIn is nil unless an answer has a form.
func numbersIn(answer string, form *regexp.Regexp) (numbers []int) {
	for _, text := range form.FindStringSubmatch(answer) {
		number, _ := strconv.Atoi(text) // The whole match gives 0, in the first place.
		numbers = append(numbers, number)
	}
	return numbers
}

// learn takes anything that the terminal has sent and that is no key.
func (a *abilities) learn(answer string) {
	const sixelAttribute = "4"
	if answer == "\x1b_Gi="+encoding.KittyID+";OK" {
		a.hasKitty = true
	}
	if parts := attributesAnswer.FindStringSubmatch(answer); parts != nil {
		// The first number is the model.
		a.hasAnswered, a.hasSixel = true, slices.Contains(strings.Split(parts[1], ";")[1:], sixelAttribute)
	}
	if n := numbersIn(answer, charSizeAnswer); n != nil {
		a.toldChar = plausibleChar(image.Pt(n[2], n[1]))
	}
	if n := numbersIn(answer, coloursAnswer); n != nil {
		a.sixelColours = n[1]
	}
	if n := numbersIn(answer, largestAnswer); n != nil && n[1] > 0 && n[2] > 0 {
		a.largestSixel = image.Pt(n[1], n[2])
	}
	if n := numbersIn(answer, pixelMouseAnswer); n != nil {
		a.knowsPixelMouse, a.hasPixelMouse = true, n[1] == 1
	}
}

// plausibleChar is zero for a size that no font has.
func plausibleChar(size image.Point) image.Point {
	if !size.In(image.Rect(3, encoding.BandHeight, 100, 200)) {
		return image.Point{}
	}
	return size
}

// update changes what is known, and asks or sets what follows from that.
func (t *Terminal) update(change func(*abilities)) (before, after Graphics) {
	t.abilities.Lock()
	defer t.abilities.Unlock()
	before = t.abilities.graphics()
	change(&t.abilities)
	if requests := t.abilities.nextRequests(); requests != "" {
		t.ask(requests)
	}
	return before, t.abilities.graphics()
}

// Greet asks for the background, unless that does not matter, and makes the first choice.
func (t *Terminal) Greet(choice Protocol, asksBackground bool) Graphics {
	t.abilities.Lock()
	if asksBackground {
		t.abilities.unasked = ansi.RequestBackgroundColor
	}
	t.abilities.Unlock()
	return t.Choose(choice)
}

// Choose says how pictures are to be shown. It never waits: what the terminal answers comes as a message.
func (t *Terminal) Choose(choice Protocol) Graphics {
	_, now := t.update(func(a *abilities) { a.choice, a.windowChar = choice, t.windowChar() })
	return now
}

// Doubts holds for a protocol that is missing from what the terminal has said of itself.
func (t *Terminal) Doubts(choice Protocol) bool {
	a := &t.abilities
	a.Lock()
	defer a.Unlock()
	lacksKitty := a.askedForProtocols && !a.hasKitty && !IsMultiplexed()
	return a.hasAnswered && (choice == Sixel && !a.hasSixel || choice == Kitty && lacksKitty)
}

// Measure looks at the size of a char again, which changes with the font.
func (t *Terminal) Measure() Graphics {
	_, now := t.update(func(a *abilities) {
		a.windowChar = t.windowChar()
		if a.windowChar == (image.Point{}) && a.toldChar != (image.Point{}) {
			t.ask(askCharSize)
		}
	})
	return now
}

// hear takes an answer from the input.
func (t *Terminal) hear(answer string) {
	if colour, isBackground := strings.CutPrefix(answer, backgroundStart); isBackground {
		t.hearBackground(colour)
		return
	}
	before, after := t.update(func(a *abilities) { a.learn(answer) })
	if attributesAnswer.MatchString(answer) {
		t.screen.answered()
	}
	if after != before {
		t.Send(after)
	}
}

// ask ends with the question that every terminal answers, which tells that no answer is still to come.
func (t *Terminal) ask(questions string) {
	// The Linux console prints such questions instead.
	if t.screen != nil && hearsAnswers && !strings.HasPrefix(os.Getenv("TERM"), "linux") {
		t.screen.expectAnswer(0)
		t.screen.post(write{data: []byte(questions + ansi.RequestPrimaryDeviceAttributes)})
	}
}
