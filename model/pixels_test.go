//go:build unix

package model

import (
	"fmt"
	"image"
	"image/color"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"cellwire/engine"
	"cellwire/model/internal/terminal/encoding"
	"cellwire/model/internal/terminal/encoding/encodingtest"
	"cellwire/patterns"
	"cellwire/patterns/palette"
)

// char is that of the terminals below.
var char = image.Pt(10, 18)

var question = regexp.MustCompile(`\x1b(\]11;\?|_Gi=\d+,s=1|\[16t|\[c|\[\?[12];[14];0S|\[\?1016(\$p|h|l))`)

// inPixels runs a command on a terminal that answers for a protocol. Its Sixel has the limits of a stock xterm.
func inPixels(t testing.TB, protocol string, c *exec.Cmd) *user {
	answers := map[string]string{
		"]11;?": "\x1b]11;rgb:1414/1616/1b1b\x1b\\", "[16t": "\x1b[6;18;10t", "[c": "\x1b[?62;22c",
		"[?1016$p": "\x1b[?1016;2$y",
	}
	if protocol == "kitty" {
		answers["_Gi="+encoding.KittyID+",s=1"] = "\x1b_Gi=" + encoding.KittyID + ";OK\x1b\\"
	} else {
		answers["[c"], answers["[?1;1;0S"], answers["[?2;4;0S"] = "\x1b[?63;4c", "\x1b[?1;0;16S", "\x1b[?2;0;1000;1000S"
	}
	u, heard := attach(t, c, false), 0
	u.mutex.Lock()
	defer u.mutex.Unlock()
	u.answer = func() (replies string) {
		// A question may have come in two parts.
		const longest = 16
		news, start := u.output.Bytes()[heard:], heard
		for _, at := range question.FindAllIndex(news, -1) {
			asked := news[at[0]+1 : at[1]]
			if state, isMode := map[string]string{"[?1016h": "1", "[?1016l": "2"}[string(asked)]; isMode {
				answers["[?1016$p"] = "\x1b[?1016;" + state + "$y"
			}
			replies, heard = replies+answers[string(asked)], start+at[1]
		}
		heard = max(heard, u.output.Len()-longest)
		return replies
	}
	_, _ = u.pty.WriteString(u.answer())
	return u
}

func eachProtocol(t *testing.T, test func(t *testing.T, protocol string)) {
	for _, protocol := range []string{"kitty", "sixel"} {
		t.Run(protocol, func(t *testing.T) {
			inNewFolder(t)
			test(t, protocol)
		})
	}
}

// seesPicture waits until the last so many, laid side by side, pass a test.
func (u *user) seesPicture(what string, tiles int, passes func(image.Image) bool) (screen image.Image) {
	u.t.Helper()
	u.waitsFor(what, func() bool {
		pictures := encodingtest.Last(u.t, u.printed(), tiles)
		screen = encodingtest.Screen(pictures, char)
		return len(pictures) == tiles && passes(screen)
	})
	return screen
}

// boxOf holds all the pixels of a colour.
func boxOf(screen image.Image, colour color.RGBA) (box image.Rectangle) {
	for y := screen.Bounds().Min.Y; y < screen.Bounds().Max.Y; y++ {
		for x := screen.Bounds().Min.X; x < screen.Bounds().Max.X; x++ {
			if encodingtest.Alike(screen.At(x, y), colour) {
				box = box.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return box
}

// showsGrid holds if each cell of a two-state grid is where the box of the live ones puts it, but under the cursor.
func showsGrid(grid engine.Grid) func(image.Image) bool {
	return func(screen image.Image) bool {
		colours, bounds := palette.Dark(), grid.Bounds()
		box := boxOf(screen, colours.Alive)
		scale := (box.Dx() + 1) / bounds.Dx()
		for i := range bounds.Dx() * bounds.Dy() {
			cell := image.Pt(i%bounds.Dx(), i/bounds.Dx())
			pixel := box.Min.Add(cell.Mul(scale))
			got, isAlive := screen.At(pixel.X, pixel.Y), grid.At(cell.Add(bounds.Min)) != engine.Empty
			if encodingtest.Alike(got, colours.Alive) != isAlive && !encodingtest.Alike(got, colours.Accent) {
				return false
			}
		}
		return scale > 0
	}
}

func soupFile(t testing.TB, size image.Point) engine.Grid {
	options := patterns.Options{Size: size, Density: new(0.4), Topology: new(engine.Infinite), Seed: 1}
	p := must(patterns.Open(t.Context(), "", options))
	if err := patterns.Save(t.Context(), "soup.rle", p, patterns.RLE); err != nil {
		t.Fatal(err)
	}
	return p.Board.(engine.Grid)
}

func TestWhatIsSentDecodesToTheBoard(t *testing.T) {
	eachProtocol(t, func(t *testing.T, protocol string) {
		grid := soupFile(t, image.Pt(250, 110))
		u := inPixels(t, protocol, cellwire("soup.rle"))
		u.seesPicture("the soup", 1, showsGrid(grid))
		next := must(engine.Advance(t.Context(), grid, 1, engine.Options{}))
		u.types("n").seesPicture("its next generation", 1, showsGrid(next))
		// Past 1,000 pixels, Sixel takes two tiles.
		tiles := map[string]int{"kitty": 1, "sixel": 2}[protocol]
		u.resizes(120, 30).seesPicture("a wider view", tiles, func(screen image.Image) bool {
			return screen.Bounds() == image.Rect(0, 18, 1200, 28*18) && showsGrid(next)(screen)
		})
		// No answer has become a key.
		u.sees(" soup.rle  ", "gen 1 ", "paused").types("q").seesExit(0)
	})
}

func TestADialogShowsThroughAHole(t *testing.T) {
	eachProtocol(t, func(t *testing.T, protocol string) {
		grid := soupFile(t, image.Pt(250, 110))
		u := inPixels(t, protocol, cellwire("soup.rle"))
		u.seesPicture("the soup", 1, showsGrid(grid))
		rows := strings.Split(u.types("g").sees("╭", "╯").screen(), "\n")
		var dialog image.Rectangle
		for y, row := range rows {
			for x, glyph := range []rune(row) {
				if glyph == '╭' || glyph == '╯' {
					dialog = dialog.Union(image.Rect(x*char.X, y*char.Y, (x+1)*char.X, (y+1)*char.Y))
				}
			}
		}
		u.seesPicture("the hole", 1, func(screen image.Image) bool {
			hole := screen.(*image.RGBA).SubImage(dialog)
			isClear := encodingtest.Alike(hole.At(dialog.Min.X, dialog.Min.Y), color.RGBA{})
			return isClear && boxOf(hole, palette.Dark().Alive).Empty()
		})
		u.types("\x1b").seesPicture("the whole soup again", 1, showsGrid(grid))
	})
}

func TestAPausedBoardSendsNothing(t *testing.T) {
	eachProtocol(t, func(t *testing.T, protocol string) {
		grid := soupFile(t, image.Pt(250, 110))
		u := inPixels(t, protocol, cellwire("soup.rle"))
		u.seesPicture("the soup", 1, showsGrid(grid))
		before := encodingtest.Count(u.types("7").sees("7").types("\x1b+").sees("20/s").printed())
		// Neither a key that does nothing nor one that changes only a bar sends a picture.
		u.types("\x1b[15~@-").sees("10/s").types("q").seesExit(0)
		if after := encodingtest.Count(u.printed()); after != before {
			t.Errorf("%d more pictures were sent", after-before)
		}
	})
}

func TestAClickInPixelsHitsItsCell(t *testing.T) {
	eachProtocol(t, func(t *testing.T, protocol string) {
		writeFile(t, "far.rle", "x = 701, y = 301\no300$700bo!")
		u := inPixels(t, protocol, cellwire("far.rle"))
		screen := u.seesPicture("the cells", 1, func(screen image.Image) bool {
			return boxOf(screen, palette.Dark().Alive).Dx() == 701
		})
		const setAndAsked = "\x1b[?1016h\x1b[?1016$p"
		u.waitsFor("the mouse in pixels", func() bool { return strings.Contains(u.printed(), setAndAsked) })
		// The terminal counts from 1.
		at := boxOf(screen, palette.Dark().Alive).Min.Add(image.Pt(123+1, 45+1))
		u.types(fmt.Sprintf("\x1b[<0;%d;%dM\x1b[<0;%[1]d;%[2]dm", at.X, at.Y)).sees("pop 3 ", "at 123,45")
		// A drag past the top left gives negative pixels, which are no keys, and still ends.
		u.types(fmt.Sprintf("\x1b[<2;%d;%dM\x1b[<34;-5;%[2]dM\x1b[<2;-5;-9m", at.X, at.Y)).sees("pop 2 ", "paused 10/s")
	})
}

func TestNothingIsLeftAfterTheCloseUpOrTheEnd(t *testing.T) {
	inNewFolder(t)
	grid := soupFile(t, image.Pt(60, 30))
	u := inPixels(t, "kitty", cellwire("soup.rle", "--theme", "dark"))
	u.seesPicture("the soup", 1, showsGrid(grid))
	sinceLastPicture := func() string { return u.printed()[strings.LastIndex(u.printed(), "\x1b_Ga=T"):] }
	isRemoved := func() bool { return strings.Contains(sinceLastPicture(), encoding.KittyDelete) }
	u.types("]").sees("●").waitsFor("its removal", isRemoved)
	u.types("f").waitsFor("a picture", func() bool { return !isRemoved() })
	u.types("q").seesExit(0)
	for _, sequence := range []string{encoding.KittyDelete, "\x1b[?1016l", "\x1b]111", "\x1b[?1049l"} {
		if !strings.Contains(sinceLastPicture(), sequence) {
			t.Errorf("%q is not sent at the end", sequence)
		}
	}
}

func TestAfterASuspensionThePictureAndItsMouseComeBack(t *testing.T) {
	eachProtocol(t, func(t *testing.T, protocol string) {
		grid := soupFile(t, image.Pt(60, 30))
		u := inPixels(t, protocol, cellwire("soup.rle"))
		u.seesPicture("the soup", 1, showsGrid(grid))
		away := len(u.types("\x1a").sees("Press Enter").printed())
		u.types("\r").waitsFor("both", func() bool {
			since := u.printed()[away:]
			return encodingtest.Count(since) > 0 && strings.Contains(since, "\x1b[?1006h\x1b[?1016h")
		})
	})
}

func TestGlyphsStayInTmuxWithoutColourAndOnRequest(t *testing.T) {
	inNewFolder(t)
	soupFile(t, image.Pt(60, 30))
	for _, setting := range []string{"TMUX=/tmp/tmux,1,0", "NO_COLOR=1", "--graphics=off"} {
		c := cellwire("soup.rle")
		if strings.HasPrefix(setting, "--") {
			c.Args = append(c.Args, setting)
		} else {
			c.Env = append(c.Env, setting)
		}
		u := inPixels(t, "sixel", c).sees("▀").types("n").sees("gen 1 ")
		if strings.Contains(u.printed(), "\x1b_G") || encodingtest.Count(u.printed()) > 0 {
			t.Errorf("%s sends a picture, or asks for one", setting)
		}
		u.types(":graphics sixel\r").seesPicture("one on request", 1, func(image.Image) bool { return true })
		u.types(":graphics off\r").sees("▀")
	}
}

func TestAProtocolThatIsNotOfferedTakesInsisting(t *testing.T) {
	inNewFolder(t)
	grid := soupFile(t, image.Pt(250, 110))
	u := inPixels(t, "kitty", cellwire("soup.rle"))
	u.seesPicture("the soup", 1, showsGrid(grid))
	u.types(":graphics sixel\r").sees("does not offer sixel", ":graphics auto").types("nn").sees("gen 1 ")
	hasSentSixel := func() bool { return strings.Contains(u.printed(), "\x1bP") }
	if hasSentSixel() {
		t.Error("Sixel was sent after a no")
	}
	u.types(":graphics sixel\ry").waitsFor("Sixel", hasSentSixel)
}

func TestATerminalThatFallsBehindMissesFramesAndNoKeys(t *testing.T) {
	inNewFolder(t)
	u := inPixels(t, "sixel", cellwire(strings.Fields("--size 300x150 --random 0.4 --play --speed max")...))
	u.seesPicture("play", 1, func(image.Image) bool { return true })
	u.mutex.Lock()
	u.rate = 200_000
	u.mutex.Unlock()
	before := encodingtest.Count(u.printed())
	for range 100 {
		u.types("l")
	}
	if sent := encodingtest.Count(u.sees("at 250,75").printed()) - before; sent > 50 {
		t.Errorf("100 keys took %d pictures", sent)
	}
}
