package cli

import (
	"flag"
	"os"
	"strings"
	"testing"
	"text/template"

	"github.com/alecthomas/kong"
)

// manual is the page around the grammar. The text function makes roff of plain words.
const manual = `.\" Generated from the grammar: go test ./model/cli -run Manual -update
.TH CELLWIRE 1 "" "cellwire {{.Release}}" "User Commands"
.nh
.ad l
.SH NAME
cellwire \- edit and play Conway's Life and WireWorld in the terminal
.SH SYNOPSIS
.B cellwire
[PATTERN ...] [OPTIONS]
.br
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
These hold for any command that opens a pattern. The help of any other lists those that it takes.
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
	const path = "../../docs/cellwire.1"
	page, err := manualPage()
	if err == nil && *update {
		err = os.WriteFile(path, []byte(page), 0o600)
	}
	if err != nil {
		t.Fatal(err)
	}
	if current, _ := os.ReadFile(path); strings.ReplaceAll(string(current), "\r", "") != page {
		t.Errorf("%s is out of date: run go test ./model/cli -run Manual -update", path)
	}
}
