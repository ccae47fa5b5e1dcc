package model

import (
	"image/color"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"cellwire/model/internal/recent"
	"cellwire/model/internal/recovery"
	"cellwire/model/internal/ui"
	"cellwire/patterns"
	"cellwire/patterns/palette"
)

func TestTheFilesOfVersion1Open(t *testing.T) {
	s := readSettings(filepath.Join("testdata", "settings-1.toml"))
	theme := palette.Light()
	theme.Name, theme.Alive = "sea", color.RGBA{G: 0x50, B: 0xa0, A: 0xff}
	folders := patterns.Folders{Patterns: []string{"testdata"}, Rules: []string{"testdata"}}
	want := Settings{Theme: &theme, Graphics: "off", Speed: 60, Memory: 512 << 20, Folders: folders}
	want.Path, want.file = s.Path, s.file
	if !reflect.DeepEqual(*s, want) {
		t.Errorf("got %+v", s)
	}
	if keys := s.file.Keys.Expand("{play} {save} {label} {dialog.clear}"); keys != "enter f9 :label ctrl+k" {
		t.Errorf("the keys are %s", keys)
	}
	files := recent.At("testdata/recent-1.json").Files()
	if !slices.Equal(files, []string{"testdata/settings-1.toml"}) {
		t.Errorf("the recent files are %q", files)
	}
}

func TestTheExampleChangesNothingEvenWithoutItsCommentMarks(t *testing.T) {
	defaults := defaultKeys(bindableActions())
	uncommented := regexp.MustCompile(`(?m)^#([^ ])`).ReplaceAllString(ExampleSettings(), "$1")
	for _, text := range []string{ExampleSettings(), uncommented} {
		if s := settingsOf(t, text); s.Mistakes != nil || s.Theme != nil || !reflect.DeepEqual(s.file.Keys, defaults) {
			t.Errorf("it has the mistakes %v, the theme %v and the keys %v", s.Mistakes, s.Theme, s.file.Keys)
		}
	}
	dark := palette.Dark()
	dark.Name = "mine"
	if mine := must(settingsOf(t, uncommented).NamedTheme("mine")); *mine != dark {
		t.Errorf("its own theme is %v", mine)
	}
}

func TestTheGollyPresetHasNoClashAndRunsOnEnter(t *testing.T) {
	settings := settingsOf(t, "[keys]\npreset = 'golly'")
	owners := map[string]string{}
	for _, a := range defaultActions() {
		for _, key := range settings.file.Keys.All(a.name) {
			if owners[key] != "" {
				t.Errorf("%s belongs to %s and %s", key, owners[key], a.name)
			}
			owners[key] = a.name
		}
	}
	e := startEditor(t, Config{Pattern: "glider", Settings: settings}).shows("enter play", "d draw")
	e.keys("<space>").shows("gen 1 ").keys("<ctrl+r>").shows("gen 0 ").keys("<enter>").shows("▶")
}

func TestMistakesAreToldAndTheEditorStarts(t *testing.T) {
	settings := settingsOf(t, "speed = 'brisk'\n[keys]\nsave = 'n'\nundo = 'f5'\nredo = U\n")
	e := startEditor(t, Config{Pattern: "glider", Settings: settings}).resized(200, 40)
	e.shows("settings.toml, line 1: speed: \"brisk\" is not a speed", "lists 2 more", "n save", "f5 undo")
	e.keys(":settings <enter>").shows(settings.Path, "Line 3: n was the key of step", "Line 5: ")
}

func TestAThemeIsPreviewedAndTakenBackOrKept(t *testing.T) {
	e := startEditor(t, Config{Pattern: "glider", Settings: settingsOf(t, "themes.mine.alive = '#010203'")})
	alive := func() color.RGBA { return e.theme().RGB(ui.Alive) }
	own := alive()
	if e.keys(":theme <enter>").shows("colour-blind", "your own"); alive() != own {
		t.Error("the preview begins with a change")
	}
	if e.keys("<down> <down>"); alive() != palette.Light().Alive {
		t.Errorf("the light theme shows as %v", alive())
	}
	if e.keys("<esc>"); alive() != own {
		t.Error("the preview stays")
	}
	mine := color.RGBA{R: 1, G: 2, B: 3, A: 0xff}
	if e.keys(":theme <space> mi <enter>").shows(`theme = "mine"`); alive() != mine {
		t.Errorf("the chosen theme shows as %v", alive())
	}
	if e.keys(":theme <space> <down> <esc>"); alive() != mine {
		t.Error("a later preview takes the choice back")
	}
}

func TestTheUsersFoldersJoinTheLibraryAndARuleFromThemIsSavedWhole(t *testing.T) {
	folder := t.TempDir()
	t.Chdir(t.TempDir())
	writeFile(t, filepath.Join(folder, "Fade.rule"), "@RULE Fade\n@TABLE\nn_states:3\nneighborhood:vonNeumann\n"+
		"symmetries:none\n1,0,0,0,0,2\n")
	patternFolder := t.TempDir()
	writeFile(t, filepath.Join(patternFolder, "qqdot.rle"), "x = 1, y = 1, rule = Fade\nA!")
	folders := patterns.Folders{Patterns: []string{patternFolder}, Rules: []string{folder}}
	e := startEditor(t, Config{Open: patterns.Options{Folders: folders}})
	e.keys("/ qqd").awaits("Fade").keys("<enter>").shows("qqdot.rle", "Fade").keys(":w <space> copy.rle <enter>")
	if saved := string(must(os.ReadFile("copy.rle"))); !strings.Contains(saved, "@TABLE") {
		t.Errorf("a command without the settings could not open\n%s", saved)
	}
	e.keys("<ctrl+n> :rule <space> Fade <enter>").shows("with 3 states")
}

func TestTheBrowserOffersRecentFilesAndOnlyTheFirstStartTheTutorial(t *testing.T) {
	state, far := t.TempDir(), filepath.Join(t.TempDir(), "far.rle")
	start := func(pattern string) editor {
		t.Chdir(t.TempDir())
		with := setup{recovery: recovery.Folder(state), recent: recent.At(filepath.Join(state, "recent.json"))}
		return startEditorWith(t, Config{Pattern: pattern}, with)
	}
	writeFile(t, far, "3o!")
	first := start(far).shows("Type :tutorial").keys(":w <space> gone.rle <enter>")
	first.crash()
	if err := os.Remove("gone.rle"); err != nil {
		t.Fatal(err)
	}
	e := start("").lacks(":tutorial").keys("o").shows("far.rle", "recent").lacks("gone.rle")
	e.keys("fa <enter>").shows("far.rle", "pop 3")
}

func TestACommandTakesAKey(t *testing.T) {
	t.Chdir(t.TempDir())
	settings := settingsOf(t, "[keys]\ngoto = 'f5'\ntheme = 'f6'\nexport = 'f7'")
	e := startEditor(t, Config{Pattern: "glider", Settings: settings})
	e.keys("<f5> 9,7 <enter>").shows("at 9,7").keys("<f6>").shows("colour-blind")
	e.keys("<esc> <f7>").shows("glider.png").lacks("Commands")
}
