package cli

import (
	"io"
	"strings"
	"testing"
)

func TestCompletionFollowsTheGrammar(t *testing.T) {
	withSettings(t, "")
	for line, want := range map[string]string{
		"ide":                    "identify :files",
		"--rule life ide":        "identify :files",
		"--rule wirew":           "wireworld",
		"--rule my/":             ":files",
		"run gosp":               "gosper-glider-gun :files",
		"run --rule life gosp":   "gosper-glider-gun :files",
		"glider --play gosp":     "gosper-glider-gun :files",
		"run glider gosp":        "",
		"--gra":                  "--graphics",
		"run --gra":              "",
		"search --s":             "--soups --symmetry",
		"--graphics s":           "sixel",
		"info --rule=day":        "--rule=day-and-night",
		"run glider --to s":      "svg",
		"run glider -o g":        ":files",
		"search --symmetry D8_1": "D8_1",
		"settings e":             "example edit",
	} {
		if got := strings.Fields(output(t, "", "completion bash -- "+line)); strings.Join(got, " ") != want {
			t.Errorf("%s gives %q, want %s", line, got, want)
		}
	}
	for _, flag := range []string{"--rule", "--board", "--engine", "--from", "--graphics", "--theme"} {
		offered := candidates([]string{flag}, "")
		for _, value := range offered {
			if _, err := new(commandLine).parse([]string{flag, value}, io.Discard, io.Discard); err != nil {
				t.Errorf("%s %s is offered, but %v", flag, value, err)
			}
		}
		if len(offered) < 3 {
			t.Errorf("%s offers only %q", flag, offered)
		}
	}
}
