package headless_test

import (
	"context"
	"errors"
	"image"
	"image/gif"
	"os"
	"strings"
	"testing"
	"time"

	"cellwire/engine"
	"cellwire/engine/analysis"
	"cellwire/model/headless"
	"cellwire/patterns"
)

// console is Commands in a folder of their own, with all that they say.
type console struct {
	headless.Commands
	output  strings.Builder
	notices []patterns.Notice
}

func newConsole(t *testing.T, stdin string) *console {
	t.Chdir(t.TempDir())
	c := &console{}
	c.Output = &c.output
	c.Notify = func(notice patterns.Notice) { c.notices = append(c.notices, notice) }
	c.Open.Stdin = strings.NewReader(stdin)
	return c
}

func succeed(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func failWith(t *testing.T, err, want error) {
	t.Helper()
	if !errors.Is(err, want) {
		t.Fatalf("got %v, want %v", err, want)
	}
}

func readFile(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	succeed(t, err)
	return string(data)
}

func TestEveryCommandNeedsAPatternOrASize(t *testing.T) {
	c := newConsole(t, "")
	failWith(t, c.Run(t.Context(), headless.RunOptions{}), headless.ErrNoPattern)
	failWith(t, c.Info(t.Context(), headless.InfoOptions{}), headless.ErrNoPattern)
	failWith(t, c.Identify(t.Context(), headless.IdentifyOptions{}), headless.ErrNoPattern)
	failWith(t, c.Check(t.Context(), headless.CheckOptions{}), headless.ErrNoPattern)
	c.Open.Size = image.Pt(3, 1)
	succeed(t, c.Run(t.Context(), headless.RunOptions{Path: "-"}))
	if got := c.output.String(); got != "...\n" {
		t.Errorf("got %q", got)
	}
}

func TestAFormatWinsOverTheEndingOfThePath(t *testing.T) {
	c := newConsole(t, "")
	succeed(t, c.Run(t.Context(), headless.RunOptions{Pattern: "glider", Path: "a.gif", Format: patterns.RLE}))
	if got := readFile(t, "a.gif"); !strings.Contains(got, "x = 3") || c.output.Len() > 0 {
		t.Errorf("saved %q and printed %q", got, c.output.String())
	}
}

func TestAGIFHoldsTheGenerationsOnTheWay(t *testing.T) {
	c := newConsole(t, "")
	succeed(t, c.Run(t.Context(), headless.RunOptions{Pattern: "glider", Generations: 3, Path: "a.gif"}))
	film, err := gif.DecodeAll(strings.NewReader(readFile(t, "a.gif")))
	succeed(t, err)
	if len(film.Image) != 4 {
		t.Errorf("%d frames", len(film.Image))
	}
}

func TestARunThatOutgrowsItsMemoryGivesItsLastBoardButReplacesNoFile(t *testing.T) {
	c := newConsole(t, "")
	c.Engine = engine.Options{Method: engine.Tiles, Memory: 1 << 20}
	succeed(t, os.WriteFile("old.mc", []byte("old"), 0o600))
	for _, path := range []string{"old.mc", "new.mc"} {
		options := headless.RunOptions{Pattern: "gosper-glider-gun", Generations: 1e9, Path: path}
		failWith(t, c.Run(t.Context(), options), engine.ErrMemory)
	}
	if got := readFile(t, "old.mc"); got != "old" {
		t.Errorf("the old file holds %.40q", got)
	}
	last, err := patterns.Open(t.Context(), "new.mc", patterns.Options{})
	succeed(t, err)
	if last.Board.Generation() == 0 {
		t.Error("the board has not moved")
	}
}

func TestARunEndsWithItsContextAndWritesNothing(t *testing.T) {
	c := newConsole(t, "")
	c.Engine.Method = engine.Tiles
	ctx, cancel := context.WithTimeout(t.Context(), 10*time.Millisecond)
	defer cancel()
	failWith(t, c.Run(ctx, headless.RunOptions{Pattern: "glider", Generations: 1 << 50}), context.DeadlineExceeded)
	if c.output.Len() > 0 {
		t.Errorf("printed %q", c.output.String())
	}
}

func TestNegativeCountsAreRefused(t *testing.T) {
	c := newConsole(t, "")
	ctx := t.Context()
	for name, err := range map[string]error{
		"run":      c.Run(ctx, headless.RunOptions{Pattern: "glider", Generations: -1}),
		"film":     c.Run(ctx, headless.RunOptions{Pattern: "glider", Generations: -1, Format: patterns.GIF}),
		"info":     c.Info(ctx, headless.InfoOptions{Pattern: "glider", Generations: -1}),
		"identify": c.Identify(ctx, headless.IdentifyOptions{Pattern: "glider", Limit: -1}),
		"check":    c.Check(ctx, headless.CheckOptions{Pattern: "or-gate", Limit: -1}),
	} {
		if err == nil || c.output.Len() > 0 {
			t.Errorf("%s: got %v and %.40q", name, err, c.output.String())
		}
	}
}

func TestNoticesNameTheirPatternAndKeepTheirRemedy(t *testing.T) {
	c := newConsole(t, "**.\n.**\n")
	succeed(t, c.Info(t.Context(), headless.InfoOptions{Pattern: "-"}))
	if len(c.notices) != 1 {
		t.Fatalf("got %v", c.notices)
	}
	got := c.notices[0]
	if !strings.HasPrefix(got.Text, "standard input: ") || got.Remedy.Option != patterns.RuleOption {
		t.Errorf("got %v", got)
	}
}

func TestHashLifeIsPassedOverWithANoticeOnlyWhereItDoesNotRun(t *testing.T) {
	for pattern, want := range map[string]bool{"glider": false, "grid:3x3": true} {
		c := newConsole(t, "")
		c.Engine.Method = engine.HashLife
		succeed(t, c.Info(t.Context(), headless.InfoOptions{Pattern: pattern, Generations: 4}))
		told := len(c.notices) == 1 && c.notices[0].Remedy.Option == headless.EngineOption
		if told != want {
			t.Errorf("%s: got %v", pattern, c.notices)
		}
	}
}

func TestTheEndingOfAForeignPictureGetsANotice(t *testing.T) {
	c := newConsole(t, "")
	succeed(t, c.Run(t.Context(), headless.RunOptions{Pattern: "glider", Path: "a.JPG"}))
	if len(c.notices) != 1 || !strings.HasPrefix(c.notices[0].Text, "a.JPG is written as text") {
		t.Errorf("got %v", c.notices)
	}
	c.Notify = nil
	succeed(t, c.Run(t.Context(), headless.RunOptions{Pattern: "glider", Path: "a.JPG"}))
}

func TestListFailsWhereNothingMatches(t *testing.T) {
	c := newConsole(t, "")
	failWith(t, c.List(t.Context(), headless.ListOptions{Word: "qqqqqqqq"}), headless.ErrNoMatch)
}

func TestWaveformsGoBesideTheTableOrInItsPlace(t *testing.T) {
	c := newConsole(t, "")
	succeed(t, c.Check(t.Context(), headless.CheckOptions{Pattern: "or-gate", VCD: "waves.vcd"}))
	waves := readFile(t, "waves.vcd")
	if !strings.Contains(waves, "$enddefinitions") || !strings.Contains(c.output.String(), "holds: ") {
		t.Errorf("saved %q and printed %q", waves, c.output.String())
	}
	c.output.Reset()
	succeed(t, c.Check(t.Context(), headless.CheckOptions{Pattern: "or-gate", VCD: "-"}))
	if c.output.String() != waves {
		t.Errorf("printed %q", c.output.String())
	}
}

func TestAFaultOfACircuitNamesIt(t *testing.T) {
	c := newConsole(t, "")
	succeed(t, os.WriteFile("bare.txt", []byte("! input: A 0,0\n***\n"), 0o600))
	err := c.Check(t.Context(), headless.CheckOptions{Pattern: "bare.txt"})
	failWith(t, err, analysis.ErrNoProbe)
	if place, isPlaced := errors.AsType[*patterns.Error](err); !isPlaced || place.Name != "bare.txt" {
		t.Errorf("got %v", err)
	}
}
