//go:build unix

package model

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"
)

var generationShown = regexp.MustCompile(`gen \S+`)

// delays presses a key so many times, and gives how long each took to show, the shortest first.
func (u *user) delays(presses int) (delays []time.Duration) {
	place := func() string { return strings.Fields(strings.SplitAfter(u.screen(), "   at ")[1])[0] }
	for i := range presses {
		before, began := place(), time.Now()
		u.types("lh"[i%2:i%2+1]).waitsFor("the cursor to move", func() bool { return place() != before })
		delays = append(delays, time.Since(began))
	}
	slices.Sort(delays)
	return delays
}

func BenchmarkTheEditorAtFullSpeed(b *testing.B) {
	for name, args := range map[string]string{
		"soup":   "--board torus --size 2048x2048 --random 0.5",
		"plane":  "--board infinite --size 2048x2048 --random 0.5",
		"primes": "/usr/share/golly/Patterns/WireWorld/primes.mc",
	} {
		b.Run(name, func(b *testing.B) {
			if _, err := os.Stat(args); err != nil && name == "primes" {
				b.Skip("Golly's patterns are not installed")
			}
			inNewFolder(b)
			u := launch(b, strings.Fields(args+" --play --speed max")...).sees("gen/s")
			for b.Loop() {
				frames := map[string]bool{}
				began := time.Now()
				u.waitsFor("two seconds", func() bool {
					frames[generationShown.FindString(u.screen())] = true
					return time.Since(began) > 2*time.Second
				})
				delays := u.delays(100)
				b.ReportMetric(float64(len(frames))/2, "frames/s")
				b.ReportMetric(delays[50].Seconds()*1000, "median-key-ms")
				b.ReportMetric(delays[99].Seconds()*1000, "worst-key-ms")
			}
			b.Log(strings.Split(u.screen(), "\n")[22])
		})
	}
}
