package settings

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"

	"cellwire/patterns/safefile"
)

// Edit runs the user's text editor on a file. One that does not exist starts as some text.
func Edit(ctx context.Context, path, start string) error {
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		if err := create(path, start); err != nil {
			return err
		}
	}
	command := editorOn(ctx, path)
	command.Stdin, command.Stdout, command.Stderr = os.Stdin, os.Stdout, os.Stderr
	if err := command.Run(); err != nil {
		return fmt.Errorf("the text editor failed (%w); name one in $EDITOR, or open %s yourself", err, path)
	}
	return nil
}

func create(path, text string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	return safefile.Write(path, 0o666, func(w io.Writer) error {
		_, err := io.WriteString(w, text)
		return err
	})
}

// editorOn lets a shell read the editor's name where there is one, since that may come with flags and quotes.
func editorOn(ctx context.Context, path string) *exec.Cmd {
	named := strings.TrimSpace(cmp.Or(os.Getenv("VISUAL"), os.Getenv("EDITOR")))
	if runtime.GOOS == "windows" {
		words := strings.Fields(cmp.Or(named, "notepad"))
		return exec.CommandContext(ctx, words[0], append(words[1:], path)...)
	}
	return exec.CommandContext(ctx, "/bin/sh", "-c", cmp.Or(named, "vi")+` "$1"`, "sh", path)
}
