package paint

import (
	"fmt"
	"runtime/debug"
	"sync"
)

// onThreads waits for them all. It hands a panic on to the caller, who may have a terminal to restore.
func onThreads(count int, work func(thread int)) {
	var threads sync.WaitGroup
	failures := make(chan string, count)
	for thread := range count {
		threads.Go(func() {
			defer func() {
				if cause := recover(); cause != nil {
					failures <- fmt.Sprintf("%v\n%s", cause, debug.Stack())
				}
			}()
			work(thread)
		})
	}
	threads.Wait()
	if len(failures) > 0 {
		panic(<-failures)
	}
}
