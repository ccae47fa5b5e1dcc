package paint

import (
	"strings"
	"testing"
)

func TestAPanicOnAThreadReachesTheCaller(t *testing.T) {
	defer func() {
		if cause, _ := recover().(string); !strings.HasPrefix(cause, "on a thread") {
			t.Errorf("the caller got %q", cause)
		}
	}()
	onThreads(2, func(int) { panic("on a thread") })
}
