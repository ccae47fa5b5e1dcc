package main

import (
	"bytes"
	"cmp"
	"errors"
	"flag"
	"fmt"
	"image/gif"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"testing"
	"text/template"

	"github.com/adrg/xdg"
	"github.com/alecthomas/kong"

	"cellwire/engine"
	"cellwire/engine/analysis"
	"cellwire/model"
	"cellwire/model/headless"
	"cellwire/patterns"
	"cellwire/patterns/palette"
)

// wire heads a circuit that is three cells long.
const wire = "!input: A 0,0\n!probe: o 2,0\n"

// cellwire runs a command line, and gives its exit code and what it printed.
func cellwire(stdin, line string) (code int, stdout, stderr string) {
	var out, errs bytes.Buffer
	code = run(strings.Fields(line), strings.NewReader(stdin), &out, &errs)
	return code, out.String(), errs.String()
}

func output(t *testing.T, stdin, line string) string {
	t.Helper()
	code, stdout, stderr := cellwire(stdin, line)
	if code != 0 {
		t.Fatalf("%s: exit %d: %s", line, code, stderr)
	}
	return stdout
}

func TestCommandsPrintTheirResults(t *testing.T) {
	for _, c := range []struct{ stdin, line, want string }{
		{".....\n..o..\n..o..\n..o..\n.....\n", "run - -n 1", ".....\n.....\n.ooo.\n.....\n.....\n"},
		{"bo$2bo$3o!", "run - -n 1,000", "#CXRLE Pos=250,250 Gen=1000\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n"},
		{"3o!", "run - --rule wireworld --size 5x1 --to text", ".***.\n"},
		{"3o!", "run - --rule highlife", "x = 3, y = 1, rule = B36/S23\n3o!\n"},
		{"2o$2bo!", "identify - --json", `{"kind":"dies","lifespan":2,"population":0}` + "\n"},
		{wire + "!clock: 4\n!send: A 101\n!expect: o = 101 from 2\n***\n", "check - --fastest",
			"holds: o = 101 from 2\nthe fastest clock at which the streams hold is 3\n"},
		{wire + "!expect: o = A && A || 0\n***\n", "check -", "A  | o\n0  | 0\n1  | 1 at 2\nholds: o = A && A || 0\n"},
		{"", "run --size 3x2 --random 1", "ooo\nooo\n"},
		{"", "info or-gate --json", `{"format":"text","rule":"WireWorld","board":"bounded",` +
			`"size":{"width":30,"height":5},"generation":0,"population":42,"heads":2,"tails":0,` +
			`"bounds":{"x":0,"y":0,"width":30,"height":5},"states":4,"name":"OR gate"}` + "\n"},
		{"2o!", "info - -n 2^40 --json", `{"format":"rle","rule":"B3/S23","board":"infinite",` +
			`"generation":1099511627776,"population":0,"bounds":null,"states":2}` + "\n"},
	} {
		if got := output(t, c.stdin, c.line); got != c.want {
			t.Errorf("%s:\n got %q\nwant %q", c.line, got, c.want)
		}
	}
}

func TestASearchNamesSoupsThatOpen(t *testing.T) {
	const want = "The rarest, and their soups\n"
	_, rare, _ := strings.Cut(output(t, "", "search --root cellwire --soups 20 --symmetry d8_1"), want)
	if !strings.Contains(rare, "beacon") || !strings.Contains(rare, "soup:D8_1:cellwire16") {
		t.Errorf("the rarest are\n%s", rare)
	}
	if got := output(t, "", "identify soup:D8_1:cellwire16"); !strings.Contains(got, "× beacon") {
		t.Errorf("the soup is\n%s", got)
	}
	const start = `{"rule":"B36/S23","root":"a","symmetry":"C1","soups":1,"unsettled":[],"unsettled_count":0,`
	if got := output(t, "", "search --root a --soups 1 --rule highlife --json"); !strings.HasPrefix(got, start) {
		t.Errorf("got %s", got)
	}
}

func TestTheORGateFiresAtGeneration29(t *testing.T) {
	if got := output(t, "", "run or-gate -n 29"); !strings.Contains(got, "\n........********************th\n") {
		t.Error(got)
	}
}

func TestTheSameSeedGivesTheSameSoup(t *testing.T) {
	const soup = "run --size 40x40 --random 0.5 --seed "
	first := output(t, "", soup+"1")
	if first != output(t, "", soup+"1") || first == output(t, "", soup+"2") {
		t.Error("the soup does not follow the seed")
	}
}

func TestTheOutputsExtensionPicksTheFormat(t *testing.T) {
	t.Chdir(t.TempDir())
	for name, want := range map[string]string{"a.rle": "x = 3", "a.cells": "OOO", "a.unknown": "ooo"} {
		output(t, "", "run glider -o "+name)
		if text, err := os.ReadFile(name); err != nil || !strings.Contains(string(text), want) {
			t.Errorf("%s holds %q, %v", name, text, err)
		}
	}
}

func TestAShortFlagTakesItsValueAfterAnEqualsSign(t *testing.T) {
	t.Chdir(t.TempDir())
	for flag, name := range map[string]string{"-o=a.rle": "a.rle", "-ob.rle": "b.rle", "-o =c.rle": "=c.rle"} {
		output(t, "", "run glider -n=4 "+flag)
		if text, err := os.ReadFile(name); !strings.Contains(string(text), "Gen=4") {
			t.Errorf("after %s, %s holds %q, %v", flag, name, text, err)
		}
	}
}

func TestExitCodesAndMessages(t *testing.T) {
	for _, c := range []struct {
		stdin, line string
		code        int
		want        string
	}{
		{"", "run", 2, "PATTERN"},
		{"", "run glider -n many", 2, "-n"},
		{"", "run glider --to jpeg", 2, "jpeg"},
		{"", "run glider --rule W31", 2, "even"},
		{"", "run glider --nonsense", 2, "--nonsense"},
		{"", "run glider --random 0.5", 2, "--size"},
		{"", "run glider -n 2^61", 1, "2^60"},
		{"", "run --size 70000x1", 1, "65,536"},
		{"", "info gilder", 1, "cellwire: gilder: no such file or library pattern; did you mean glider?"},
		{"", "info \x1b[2J", 1, `cellwire: \x1b[2J: `},
		{".o.\n.q.\n", "info -", 1, "cellwire: standard input:2:2: "},
		{"", "run glider --generations=", 2, "empty"},
		{"", "run glider -o=", 2, "empty"},
		{"QE##\n---#\n", "run -", 1, "'Q' (1); --symbols='-EQ#' reads"},
		{"", "run glider --symbols oo", 2, "a symbol of its own"},
		{"", "run glider --rule B3/S23:S9,8", 2, "must be square"},
		{wire + "!expect o = !A\n***\n", "check -", 1, "input:3: expect: start it with `expect:`"},
		{"!inputs: A 0,0\n!probe: o 2,0\n***\n", "check -", 1, "input:1: input: start it with `input:`"},
		{"!input: B 0,0\n" + wire + "***\n", "check -", 1, "input:2: input: the cell 0,0 has an input already"},
		{"", "glider", 1, "cellwire run"},
		{"S = A\nT = A &\n", "compile -", 1, "cellwire: standard input:2: "},
		{"", "compile adder.blif", 1, "adder.blif: no such file"},
		{"", "compile S=A --board torus", 2, "proof"},
		{"", "search --size 9x9", 2, "infinite plane"},
		{"", "search --rule wireworld", 2, "two states"},
		{"", "search --symmetry D8", 2, "--symmetry: \"D8\" is no symmetry; there are C1, "},
		{"", "search --soups 0", 2, "--soups takes a number from 1 up"},
		{"", "search --root=", 2, "empty"},
		{"", "search --root \x1b[2J", 2, "printable"},
		{"", "info soup:D8:a1", 1, "is no symmetry"},
	} {
		code, stdout, stderr := cellwire(c.stdin, c.line)
		if code != c.code || stdout != "" || !strings.Contains(stderr, c.want) {
			t.Errorf("%q: exit %d, %q, %q", c.line, code, stdout, stderr)
		}
	}
}

func TestListPrintsAnEntryALineNameFirst(t *testing.T) {
	lines := strings.Split(output(t, "", "list pulsar"), "\n")
	if len(lines) != 2 || !strings.HasPrefix(lines[0], "pulsar ") {
		t.Errorf("got %q", lines)
	}
	for line := range strings.Lines(output(t, "", "list")) {
		output(t, "", "info "+strings.Fields(line)[0])
	}
}

func TestCheckPrintsTheTruthTableAndFailsWithIt(t *testing.T) {
	const start = `{"ok":true,"rows":[{"inputs":{"A":0,"B":0},"probes":{"out":null}},` +
		`{"inputs":{"A":0,"B":1},"probes":{"out":29}}`
	if got := output(t, "", "check or-gate --json"); !strings.HasPrefix(got, start) {
		t.Error(got)
	}
	mislabelled := strings.Replace(output(t, "", "run or-gate"), "A | B", "A & B", 1)
	for line, stdin := range map[string]string{"check -": mislabelled, "check or-gate -n 28": ""} {
		if code, stdout, _ := cellwire(stdin, line); code != 1 || !strings.Contains(stdout, "FAILS") {
			t.Errorf("%s: exit %d:\n%s", line, code, stdout)
		}
	}
}

func TestHelpHasExamplesAndVersionANumber(t *testing.T) {
	if help := output(t, "", "--help"); !strings.Contains(help, "cellwire run glider") {
		t.Error(help)
	}
	if number := output(t, "", "--version"); !strings.HasPrefix(number, "cellwire v") {
		t.Error(number)
	}
	for word, flag := range map[string]string{"help run": "run --help", "version": "--version"} {
		if output(t, "", word) != output(t, "", flag) {
			t.Errorf("%s differs from %s", word, flag)
		}
	}
}

func TestAFileNamedHelpIsAPattern(t *testing.T) {
	t.Chdir(t.TempDir())
	output(t, "", "run glider -o help")
	if got := asFlags([]string{"help"}); !slices.Equal(got, []string{"help"}) {
		t.Errorf("got %q", got)
	}
	output(t, "", "run glider -o compile")
	if got := asFlags([]string{"compile"}); !slices.Equal(got, []string{"play", "compile"}) {
		t.Errorf("got %q", got)
	}
}

func TestEveryValueIsCheckedAndItsFlagNamed(t *testing.T) {
	for _, c := range []struct{ command, flag string }{
		{"run", "--rule"}, {"run", "--board"}, {"run", "--size"}, {"run", "--from"}, {"run", "--engine"},
		{"run", "--memory"}, {"run", "--to"}, {"run", "-n"}, {"check", "-n"}, {"identify", "--limit"},
		{"play", "--speed"}, {"run", "--random"}, {"run", "--seed"}, {"run", "--threads"},
	} {
		code, _, stderr := cellwire("", c.command+" glider "+c.flag+" nonsense")
		if code != 2 || !strings.HasPrefix(stderr, "cellwire: "+c.flag+": ") {
			t.Errorf("%v: exit %d, %q", c, code, stderr)
		}
	}
}

func TestAnEmptyValueIsWrongUsage(t *testing.T) {
	for command, flags := range map[string]string{
		"run":      "--rule --board --size --from --engine --memory --generations --output --to",
		"check":    "--generations --vcd",
		"identify": "--limit",
		"play":     "--speed",
	} {
		for flag := range strings.FieldsSeq(flags) {
			code, _, stderr := cellwire("", command+" glider "+flag+"=")
			if code != 2 || stderr != "cellwire: "+flag+" has an empty value (see cellwire --help)\n" {
				t.Errorf("%s %s: exit %d, %q", command, flag, code, stderr)
			}
		}
	}
}

func TestHelpAndALaterValueWinOverAWrongOne(t *testing.T) {
	for line, same := range map[string]string{
		"run glider --rule nonsense --help":          "run --help",
		"run glider --rule nonsense --rule highlife": "run glider --rule highlife",
		"run glider --to= --to rle":                  "run glider --to rle",
	} {
		if output(t, "", line) != output(t, "", same) {
			t.Errorf("%s differs from %s", line, same)
		}
	}
}

func TestAdviceNamesWhatToType(t *testing.T) {
	const fill = "run --size 3000x3000 --random 0.5"
	for _, c := range []struct {
		stdin, line string
		code        int
		want        string
	}{
		{"", "run glider --threads 0", 2, "cellwire: --threads takes a number from 1 up"},
		{"", "run glider --random NaN", 2, "cellwire: --random takes a density from 0 to 1"},
		{"", "identify glider --limit 0", 2, "cellwire: --limit takes a number from 1 up"},
		{"", "run or-gate --set A=2", 2, "write it as A=1,B=0"},
		{"", "run or-gate --set out=1", 1, `there is no input named "out"`},
		{"", "check or-gate --fastest", 1, "`! send: A 1011`"},
		{"", "check or-gate -n 0", 2, "cellwire: -n takes a number from 1 up"},
		{"", "identify glider --limit 2^61", 1, "cellwire: --limit: 2^61 is past the limit"},
		{"", "--speed 2^61", 2, "is not a speed"},
		{"", "info qqqqqqqq", 1, "pattern; `cellwire list` shows the library\n"},
		{"", "info gilder", 1, "did you mean glider?\n"},
		{"", "list qqqqqqqq", 1, "matches \"qqqqqqqq\"; `cellwire list` shows all of it\n"},
		{"", "run glider --size 2x2", 1, "; --size WxH "},
		{"", fill + " --memory 1M", 1, "; --memory SIZE "},
		{"", "run grid:3x3 --engine hashlife", 0, "this kind of board, so --engine is passed over\n"},
		{"2B!", "run -", 1, "; --rule wireworld "},
		{"**.\n.**\n", "run -", 0, "; --rule life reads it as Life\n"},
		{"!input: A 0,0\n***\n", "check -", 1, "`! probe: out 29,2`\n"},
	} {
		code, _, stderr := cellwire(c.stdin, c.line)
		if code != c.code || !strings.Contains(stderr, c.want) {
			t.Errorf("%q: exit %d, %q", c.line, code, stderr)
		}
	}
}

func TestErrorsBecomeExitCodesByTheirType(t *testing.T) {
	for _, c := range []struct {
		err  error
		code int
		want string
	}{
		{syscall.EPIPE, 0, ""},
		{headless.ErrPictureOnTerminal, 2, "; name a file with -o (see cellwire --help)\n"},
		{patterns.ErrNothingToFill, 2, "--random"},
		{analysis.ErrEndless, 1, "; say with -n how long to run\n"},
		{&patterns.NotFoundError{}, 1, "`cellwire list`"},
		{engine.ErrRange, 1, "2^60"},
		{&model.PanicError{Trace: "panic: \x1b[2J\nstack\n"}, 1, "panic: \\x1b[2J\nstack\ncellwire: "},
	} {
		var stderr strings.Builder
		code := finish(&stderr, fmt.Errorf("wrapped: %w", c.err))
		if code != c.code || !strings.Contains(stderr.String(), c.want) {
			t.Errorf("%v: exit %d, %q", c.err, code, stderr.String())
		}
	}
}

func TestEveryRemedyIsSpeltAsAFlagThatExists(t *testing.T) {
	help := output(t, "", "--help")
	for _, option := range []patterns.Option{
		patterns.RuleOption, patterns.BoardOption, patterns.SizeOption, patterns.FromOption, patterns.MemoryOption,
		headless.EngineOption,
	} {
		if flag := spell(patterns.Remedy{Option: option}); !strings.Contains(help, " "+flag+"=") {
			t.Errorf("there is no flag %s", flag)
		}
	}
}

func TestHelpAndRefusalsNameEachFormatThatIsWritten(t *testing.T) {
	help := output(t, "", "run --help")
	_, _, refusal := cellwire("", "run glider --to graphml")
	for format := range strings.FieldsSeq("text cells rle mc life106 dot png gif svg") {
		if !strings.Contains(help, " "+format) || !strings.Contains(refusal, " "+format) {
			t.Errorf("%s is missing from %s or from\n%s", format, refusal, help)
		}
	}
}

func TestRunPlaysTheSendsUnlessTheInputsAreSet(t *testing.T) {
	const circuit = "!input: A 0,0\n!input: B 0,2\n!clock: 4\n!send: A 01\n*******\n.......\nh******\n"
	for line, want := range map[string]string{
		"run - -n 0":               "*******\n.......\n*******\n",
		"run - -n 6":               "*th****\n.......\n*******\n",
		"run - -n 6 --set A=1,B=0": "*****th\n.......\n*******\n",
		"run - -n 1 --set B=1":     "*******\n.......\nth*****\n",
	} {
		if got := output(t, circuit, line); !strings.HasSuffix(got, want) || !strings.Contains(got, "send: A 01") {
			t.Errorf("%s gave\n%s", line, got)
		}
	}
}

func TestACompiledCircuitPassesItsCheckInEachFormat(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, path := range []string{"f.txt", "f.rle", "f.mc", "f.dot"} {
		code, _, report := cellwire("", "compile _x=A|B;Y,Z=!_x+A -o "+path)
		if code != 0 || !strings.Contains(report, "latency") || !strings.Contains(report, "clock 6") {
			t.Fatalf("%s: exit %d: %s", path, code, report)
		}
		if got := output(t, "", "check --formulas "+path); !strings.Contains(got, "it does: Z = A | !B\n") {
			t.Errorf("%s: %s", path, got)
		}
	}
}

func TestCompileKeepsItsSourceAndWritesNothingOfAFaultyOne(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.WriteFile("source", []byte("S = A"), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, line := range []string{"compile source -o ./source", "compile S=S -o source"} {
		code, _, _ := cellwire("", line)
		if text, _ := os.ReadFile("source"); code != 1 || string(text) != "S = A" {
			t.Errorf("%s: exit %d, and the file holds %q", line, code, text)
		}
	}
}

func TestTheFlagsOfPictures(t *testing.T) {
	drawing := output(t, "", "run half-adder --to svg --theme light --scale 4 --waves")
	for _, want := range []string{`fill="#ffffff"`, `stroke-width="4"`, ">sum</text>", "<polyline"} {
		if !strings.Contains(drawing, want) {
			t.Errorf("no %s in\n%s", want, drawing)
		}
	}
	for line, frames := range map[string]int{"run pulsar --to gif": 3, "run pulsar --to gif -n 0": 1} {
		if film, err := gif.DecodeAll(strings.NewReader(output(t, "", line))); err != nil || len(film.Image) != frames {
			t.Errorf("%s: %v, or not %d frames", line, err, frames)
		}
	}
	for line, want := range map[string]string{
		"run glider --scale 4":          "are for a picture",
		"run glider --to png --theme x": "not one of dark, light",
		"glider --graphics ascii":       "not one of auto, kitty, sixel, off",
	} {
		if code, _, refusal := cellwire("", line); code != exitUsage || !strings.Contains(refusal, want) {
			t.Errorf("%s: exit %d, %s", line, code, refusal)
		}
	}
}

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
	withSettings(t, fmt.Sprintf("theme='light'\nmemory='1M'\npattern-folders=['%s']\nthemes.mine.head='#fff'\n?", folder))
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

func TestCompletionFollowsTheGrammar(t *testing.T) {
	withSettings(t, "")
	for line, want := range map[string]string{
		"ide":                    "identify :files",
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
		offered := candidates([]string{flag}, false)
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
			withSettings(t, "")
			folder := t.TempDir()
			t.Chdir(folder)
			if err := errors.Join(err, os.Symlink(self, "cellwire"), os.WriteFile("gosp 2.rle", nil, 0o600)); err != nil {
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

// manual is the page around the grammar. The text function makes roff of plain words.
const manual = `.\" Generated from the grammar in main.go: go test . -run Manual -update
.TH CELLWIRE 1 "" "cellwire {{.Release}}" "User Commands"
.nh
.ad l
.SH NAME
cellwire \- edit and play Conway's Life and WireWorld in the terminal
.SH SYNOPSIS
{{range .Children}}.B cellwire {{.Name}}
{{arguments . | text}}
.br
{{end}}.SH DESCRIPTION
Without a command, cellwire opens its editor.
There, ? lists the keys, :tutorial gives a first lesson, and q quits.
.PP
{{text .About}}
.SH COMMANDS
{{range .Children}}.SS {{.Name}}
{{text .Help}}
{{range .Positional}}.TP
.I {{upper .Name}}
{{text .Help}}
{{end}}{{template "flags" .}}{{end}}.SH OPTIONS
These hold for any command that opens a pattern.
{{template "flags" .}}.SH EXIT STATUS
0 for success, 1 for a failure, and 2 for wrong usage.
.SH ENVIRONMENT
.TP
.BR NO_COLOR ", " COLORTERM ", " COLORFGBG
No colour; true colour; the terminal's background.
.TP
.BR VISUAL ", " EDITOR
The text editor for the settings.
.TP
.BR XDG_CONFIG_HOME ", " XDG_STATE_HOME
In place of ~/.config and ~/.local/state.
.SH FILES
.TP
.I ~/.config/cellwire/settings.toml
The editor's keys, colours and folders.
.TP
.IR ~/.config/cellwire/patterns ", " ~/.config/cellwire/rules
Your own patterns for the library, and rule files.
.TP
.I ~/.local/state/cellwire
Unsaved edits, and the list of recent files.
.SH EXAMPLES
.nf
{{text .Examples}}
.fi
.SH SEE ALSO
The whole manual begins at
.IR /usr/share/doc/cellwire/README.md .
{{define "flags"}}{{range .Flags}}.TP
.B {{text .String}}
{{text .Help}}
{{end}}{{end}}`

func manualPage() (string, error) {
	_, about, _ := strings.Cut(description, "\n\n")
	about, examples, _ := strings.Cut(about, "\n\nExamples:\n\n")
	page := template.Must(template.New("").Funcs(template.FuncMap{
		"text":  strings.NewReplacer(`\`, `\e`, "-", `\-`, "'", `\(aq`, "^", `\(ha`, "\n  ", "\n").Replace,
		"upper": strings.ToUpper,
		"arguments": func(command *kong.Node) (text string) {
			for _, argument := range command.Positional {
				text += strings.NewReplacer("<", "", ">", "").Replace(strings.ToUpper(argument.Summary())) + " "
			}
			return text + "[OPTIONS]"
		},
	}).Parse(manual))
	var text strings.Builder
	err := page.Execute(&text, struct {
		*kong.Node
		Release, About, Examples string
	}{new(commandLine).parser().Model.Node, release, about, strings.TrimSpace(examples)})
	return text.String(), err
}

var update = flag.Bool("update", false, "rewrite the manual page")

func TestTheManualPageIsCurrent(t *testing.T) {
	const path = "docs/cellwire.1"
	page, err := manualPage()
	if err == nil && *update {
		err = os.WriteFile(path, []byte(page), 0o600)
	}
	if err != nil {
		t.Fatal(err)
	}
	if current, _ := os.ReadFile(path); strings.ReplaceAll(string(current), "\r", "") != page {
		t.Errorf("%s is out of date: run go test . -run Manual -update", path)
	}
}
