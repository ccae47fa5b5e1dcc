package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/adrg/xdg"

	"cellwire/model"
	"cellwire/patterns/palette"
)

// withSettings gives the test a config folder of its own, with a settings file unless the text is empty.
func withSettings(t *testing.T, text string) {
	t.Cleanup(xdg.Reload)
	t.Setenv("XDG_CONFIG_HOME", t.TempDir())
	xdg.Reload()
	if text == "" {
		return
	}
	path := model.ReadSettings().Path
	if err := errors.Join(os.Mkdir(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(text), 0o600)); err != nil {
		t.Fatal(err)
	}
}

func TestSettingsChangeNothingThatAScriptSees(t *testing.T) {
	t.Chdir(t.TempDir())
	folder := t.TempDir()
	if err := os.WriteFile(filepath.Join(folder, "qqq.rle"), []byte("o!"), 0o600); err != nil {
		t.Fatal(err)
	}
	results := func() (all string) {
		for _, line := range []string{
			"run glider --to svg", "run glider --to svg --theme mine", "info acorn -n 5000", "list", "info qqq",
			"run --size 3000x3000 --random 0.5 --seed 1 -n 1 -o big.mc", "check half-adder", "--help",
		} {
			all += fmt.Sprintln(cellwire("", line))
		}
		return all
	}
	withSettings(t, "")
	want := results()
	const settings = "theme='light'\nmemory='1M'\npattern-folders=['%s']\nthemes.mine.head='#fff'\n?"
	withSettings(t, fmt.Sprintf(settings, folder))
	if got := results(); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestSettingsFillInForTheEditorsFlags(t *testing.T) {
	withSettings(t, "theme = 'mine'\nmemory = '64M'\nthemes.mine.base = 'light'")
	for args, want := range map[string]string{
		"":                          "mine 64",
		"--theme golly --memory 1G": "golly 1024",
		"glider --theme auto":       "auto 64",
	} {
		var line commandLine
		if _, err := line.parse(strings.Fields(args), io.Discard, io.Discard); err != nil {
			t.Fatal(err)
		}
		theme := cmp.Or(line.Play.settings.Theme, &palette.Theme{Name: "auto"})
		if got := fmt.Sprint(theme.Name, " ", line.Flags.Memory.limit()>>20); got != want {
			t.Errorf("%q gives %s, want %s", args, got, want)
		}
	}
}

func TestSettingsAreStartedEditedAndChecked(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the editor here is a shell's echo")
	}
	withSettings(t, "")
	t.Setenv("VISUAL", "true")
	path := strings.TrimSpace(output(t, "", "settings path"))
	output(t, "", "settings edit")
	t.Setenv("VISUAL", "echo 'sav = \"x\"' >>")
	code, _, stderr := cellwire("", "settings edit")
	example := output(t, "", "settings")
	if text, _ := os.ReadFile(path); string(text) != example+"sav = \"x\"\n" {
		t.Errorf("the file holds\n%s", text)
	}
	place := fmt.Sprintf("%s:%d: ", path, strings.Count(example, "\n")+1)
	if code != exitFailure || !strings.Contains(stderr, place+"there is no action") {
		t.Errorf("exit %d: %s", code, stderr)
	}
}
