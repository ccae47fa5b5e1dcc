//go:build unix

package main

import (
	"os"
	"runtime"
	"syscall"
)

func peakMemory(state *os.ProcessState) int64 {
	peak := state.SysUsage().(*syscall.Rusage).Maxrss
	// macOS counts bytes, and the others KiB.
	if runtime.GOOS == "darwin" {
		return peak
	}
	return peak << 10
}
