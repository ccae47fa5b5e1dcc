package cli

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"syscall"
	"testing"

	"cellwire/engine"
	"cellwire/engine/analysis"
	"cellwire/model"
	"cellwire/model/headless"
	"cellwire/patterns"
)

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
