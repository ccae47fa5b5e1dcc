package main

import (
	"errors"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"testing"
)

// asProgram, in the environment, turns the test binary into cellwire.
const asProgram = "CELLWIRE_TEST_AS_PROGRAM"

func TestMain(m *testing.M) {
	if os.Getenv(asProgram) != "" {
		main()
	}
	m.Run()
}

func TestShellsCompleteLibraryNamesAndFiles(t *testing.T) {
	for shell, script := range map[string]string{
		"bash": `eval "$(cellwire completion bash)"; COMP_WORDS=(cellwire run --rule = life gosp); COMP_CWORD=5
			_cellwire; printf '%s\n' "${COMPREPLY[@]}"`,
		"fish": `cellwire completion fish | source; complete -C 'cellwire run --rule=life gosp'`,
	} {
		t.Run(shell, func(t *testing.T) {
			self, err := os.Executable()
			if _, missing := exec.LookPath(shell); missing != nil || runtime.GOOS == "windows" {
				t.Skip("it is not installed")
			}
			t.Setenv("XDG_CONFIG_HOME", t.TempDir())
			folder := t.TempDir()
			t.Chdir(folder)
			err = errors.Join(err, os.Symlink(self, "cellwire"), os.WriteFile("gosp 2.rle", nil, 0o600))
			if err != nil {
				t.Fatal(err)
			}
			t.Setenv(asProgram, "1")
			t.Setenv("PATH", folder+":"+os.Getenv("PATH"))
			printed, err := exec.Command(shell, "-c", script).Output()
			got := slices.Sorted(strings.Lines(string(printed)))
			if err != nil || !slices.Equal(got, []string{"gosp 2.rle\n", "gosper-glider-gun\n"}) {
				t.Errorf("got %q, %v", got, err)
			}
		})
	}
}
