package model

import (
	"image"
	"image/gif"
	"image/png"
	"os"
	"strings"
	"testing"

	"cellwire/model/internal/canvas"
	"cellwire/patterns"
	"cellwire/patterns/palette"
)

func TestHalfBlocksThatShowNearlyAllComeBeforeBraille(t *testing.T) {
	e := editFile(t, "x = 82, y = 16, rule = WireWorld\n82C15$82C!")
	if zoom := e.camera().Zoom; zoom != canvas.HalfBlocks {
		t.Errorf("it opens at zoom %v", zoom)
	}
	if !e.shows("f fit").keys("f").camera().Shows(e.grid(), e.grid().Bounds()) {
		t.Error("fitting does not show all")
	}
}

func TestAgeAndHeatHaveALegendAndColourTheCells(t *testing.T) {
	e := startEditor(t, Config{Pattern: "blinker"}).keys("9l")
	cells := func() string { return strings.Split(e.View(), "\n")[11] }
	plain := cells()
	if e.keys(":age <enter> n").keys("n").shows(" old ", " new"); cells() == plain {
		t.Error("age changes no colour")
	}
	if e.keys(":heat <enter>").shows(" still ", " busy").keys(":heat <enter>").lacks("busy"); cells() != plain {
		t.Error("the states' colours do not come back")
	}
}

func TestAnExportHasTheThemeAndTheSelectionAlone(t *testing.T) {
	e := editFile(t, "x = 20, y = 2\n2o15b3o$2o!").keys(":theme <space> light <enter> :goto <space> 17,0 <enter> v 2l")
	e.keys(":export <space> a.png <enter>").shows("Saved").keys(":export <space> a.gif <enter>").shows("Saved a.gif")
	file := must(os.Open("a.png"))
	defer func() { _ = file.Close() }()
	picture := must(png.Decode(file))
	if picture.Bounds().Size() != image.Pt(5*16, 3*16) || picture.At(0, 0) != palette.Light().Background {
		t.Errorf("the picture is %v, on %v", picture.Bounds(), picture.At(0, 0))
	}
	if frames := framesIn(t, "a.gif"); frames != 2 {
		t.Errorf("a blinker has %d frames", frames)
	}
	e.keys("<esc> :theme <space> sepia <enter>").shows("not one of dark, light")
}

func framesIn(t *testing.T, path string) int {
	t.Helper()
	return len(must(gif.DecodeAll(strings.NewReader(string(must(os.ReadFile(path)))))).Image)
}

func TestAnExportHasTheWaveformsAndPlaysTheRowFromItsStart(t *testing.T) {
	t.Chdir(t.TempDir())
	e := startEditor(t, Config{Pattern: "half-adder"}).keys("# j <enter>")
	e.until(func() bool { return e.frame().Tests.Row != nil })
	e.keys("g 60 <enter>")
	if !e.session.Charting {
		e.keys("G")
	}
	e.keys(":export <space> a.svg <enter>").shows("Saved").keys(":export <space> a.gif <enter>").shows("Saved a.gif")
	if drawing := string(must(os.ReadFile("a.svg"))); strings.Count(drawing, ">carry<") != 2 {
		t.Errorf("the probe is not named at its cell and at its wave:\n%s", drawing)
	}
	first := must(patterns.Open(t.Context(), "a.gif", patterns.Options{})).Board
	if first.Generation() != 0 || first.Census().Heads.Int64() != 1 || framesIn(t, "a.gif") < 25 {
		t.Errorf("the film starts at generation %d, with %v heads", first.Generation(), first.Census().Heads)
	}
}
