package headless

import (
	"embed"
	"fmt"
)

//go:embed completion
var completions embed.FS

// Completion prints the script that completes cellwire's command line in a shell: bash, zsh or fish.
//
// The script hands the words so far back to the program. That answers with a candidate a line, or with
// ":files" where the shell should offer those too.
func (c Commands) Completion(shell string) error {
	script, err := completions.ReadFile("completion/cellwire." + shell)
	if err != nil {
		return fmt.Errorf("there is no completion for the shell %.40q", shell)
	}
	_, err = c.Output.Write(script)
	return err
}
