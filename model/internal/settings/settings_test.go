package settings

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"cellwire/model/internal/ui"
)

var board = []ui.Binding{
	{Action: "play", Keys: "space"}, {Action: "step", Keys: "n ."}, {Action: "save", Keys: "s"},
	{Action: "commands", Keys: ":"}, {Action: "theme"},
}

func read(t *testing.T, text string) Settings {
	t.Chdir(t.TempDir())
	if err := os.WriteFile("s.toml", []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return Read("s.toml", board)
}

func TestAFileAsPeopleSaveItReadsLikeACleanOne(t *testing.T) {
	const clean = "speed = 1000\ntheme = \"golly\"\nrule-folders = [\".\"]\n[keys]\nsave = \"ctrl+s S shift+left\"\n"
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	want := read(t, clean)
	if want.Speed != 1000 || want.Theme.Name != "golly" || want.Keys.Key("save") != "ctrl+s" || want.Mistakes != nil {
		t.Fatalf("the clean one gives %+v", want)
	}
	for _, text := range []string{
		"\ufeff" + clean,
		wide,
		strings.ReplaceAll(clean, "\n", " \r\n"),
		"# caf\xe9\n" + clean,
		"Speed='1,000'\nTHEME='Golly'\nrule_folders='.'\nkeys.save=['Ctrl-S', 'shift+s', 'Shift+←']",
		"speed = 1_000\ntheme = 'golly'\nrule-folders = ['.']\nkeys = { save = 'ctrl+s S S shift+left' }",
	} {
		if got := read(t, text); !reflect.DeepEqual(got, want) {
			t.Errorf("%q gives %+v", text, got)
		}
	}
}

func TestEachMistakeHasItsLineAndCause(t *testing.T) {
	for text, want := range map[string]string{
		"theme = dark":                  `:2: unexpected character U+0064 'd' at start of value; put text in`,
		"theme = “dark”":                `U+201C '“'; put text in straight "quotes"`,
		"keys.alive = '#fff'":           "alive belongs under [themes.NAME]",
		"keys.f9 = 'save'":              `write save = "f9"`,
		`rule-folders = ["C:\Golly"]`:   "'single quotes'",
		"[keys":                         ":2: expected ']'",
		"theme = \"da":                  ":2: unterminated",
		"theme = 'sepia'":               `"sepia" is not one of dark, light, colour-blind, golly, or auto`,
		"theme = ['dark', 'light']":     "one value",
		"graphics = false":              `graphics: "false" is not one of`,
		"memory = 512":                  "give a unit",
		"speed = 2":                     ":2: speed is set on line 1 already",
		"colour = 'red'":                `there is no setting "colour"; there are theme,`,
		"save = 'x'":                    "save belongs under [keys]",
		"[keys]\ntheme = 'dark'":        ":3: theme belongs above the first [table]",
		"rule-folders = ['x', '.', '']": `there is no folder "x" or ""`,
		"keys.preset = 'vim'":           "not one of default, golly",
		"keys.sav = 'x'":                "did you mean save?",
		"keys.search.stop = 'q'":        "q was the key of pager.close",
		"keys.save = 'hyper+x'":         `save: "hyper+x" is no key`,
		`keys.save = "\u001b[31m"`:      `"\x1b[31m" is no key`,
		"keys.save = 'alt+x'":           "esc and a key",
		"keys.save = 'ctrl+i'":          "cannot tell ctrl+i from tab",
		"keys.save = 5":                 "digits are counts",
		"keys.commands = ''":            "it needs a key",
		"keys.dialog.close = 'q'":       "while you type",
		"themes.dark.alive = '#fff'":    "the name dark is taken",
		"themes.'a b'.alive = '#fff'":   "no name for a theme",
		"themes.x.alive = 'red'":        `alive: "red" is no colour`,
		"themes.x.alive = '#1234567'":   "is no colour",
		"themes.x.dead = '#fff'":        `a theme has no colour "dead"`,
		"themes.x.base = 'sepia'":       "base: the theme",
	} {
		got := read(t, "speed = 7\n"+text)
		if len(got.Mistakes) != 1 || !strings.Contains(got.Mistakes[0].Error(), want) || got.Speed != 7 {
			t.Errorf("%s: speed %d, %v; want %s", text, got.Speed, got.Mistakes, want)
		}
	}
}

func TestWhatIsNoSettingsFileLeavesTheDefaults(t *testing.T) {
	large := read(t, strings.Repeat("#\n", largestFile))
	folder, missing := Read(t.TempDir(), board), Read(filepath.Join(t.TempDir(), "none"), board)
	got := fmt.Sprint(large.Mistakes, folder.Mistakes[0].Cause, missing.Mistakes, large.Keys.Key("save"))
	if want := "[s.toml: it is larger than the limit of 64 KiB] it is not a plain file []s"; got != want {
		t.Errorf("got %s", got)
	}
}

func TestAClashIsSettledAndReported(t *testing.T) {
	const shown = "{play} {step} {save} {commands} {answer.yes} {answer.no}"
	for _, c := range []struct{ text, keys, mistake string }{
		{"play = 's'\nsave = ' '", "s n space : y n", ""},
		{"answer.yes = 's'", "space n s : s n", ""},
		{"save = 'n'", "space . n : y n", `:2: n was the key of step and now is that of save; set step = "." to agree`},
		{"save = 'n'\nstep = '.'", "space . n : y n", ""},
		{"play = 's'", "s n :save : y n", "s was the key of save"},
		{"save = 'x'\nplay = 'x'", "space n x : y n", ":3: play cannot have x, which line 2 gives to save"},
		{"save = ':'", "space n s : y n", "save cannot have : until commands has another key"},
		{"answer.no = 'y'", "space n s : y n", "until answer.yes has another key"},
		{"answer.yes = 'n'", "space n s : n esc", "n was the key of answer.no"},
	} {
		got := read(t, "[keys]\n"+c.text)
		mistakes := strings.Trim(fmt.Sprint(got.Mistakes), "[]")
		keys := got.Keys.Expand(shown)
		if keys != c.keys || !strings.Contains(mistakes, c.mistake) || (mistakes == "") != (c.mistake == "") {
			t.Errorf("%q gives %s and %s", c.text, keys, mistakes)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add(Example(nil))
	f.Add("keys = {save = ['x', {a = 1}], play = 1979-05-27}\n[[themes.x]]\n'' = 'x\n")
	f.Fuzz(func(t *testing.T, text string) {
		got := read(t, text)
		if len(got.Keys.All("commands")) == 0 || len(got.Keys.All("dialog.close")) == 0 {
			t.Error("there is no way out of the editor")
		}
	})
}
