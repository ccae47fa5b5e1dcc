//go:build unix

package headless

import (
	"errors"
	"os"
	"syscall"
	"testing"

	"github.com/creack/pty"

	"cellwire/patterns"
)

func TestAPictureIsKeptOffTheTerminal(t *testing.T) {
	controller, terminal, err := pty.Open()
	if err != nil {
		t.Skip("there is no pty:", err)
	}
	t.Cleanup(func() {
		_ = terminal.Close()
		_ = controller.Close()
	})
	err = Commands{Output: terminal}.Run(t.Context(), RunOptions{Pattern: "glider", Format: patterns.PNG})
	if !errors.Is(err, ErrPictureOnTerminal) {
		t.Errorf("got %v", err)
	}
}

func TestASignalDuringASaveEndsOnlyItsContext(t *testing.T) {
	ctx, release := catchInterrupt(t.Context())
	defer release()
	if err := syscall.Kill(os.Getpid(), syscall.SIGTERM); err != nil {
		t.Fatal(err)
	}
	<-ctx.Done()
	if t.Context().Err() != nil {
		t.Error("the caller's context has ended too")
	}
}
