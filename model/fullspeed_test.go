//go:build unix

package model

import (
	"cmp"
	"flag"
	"fmt"
	"image"
	"math/bits"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"cellwire/engine"
)

var (
	generationShown = regexp.MustCompile(`gen \S+`)
	placeShown      = regexp.MustCompile(`   at \S+ `)
)

// delays presses a key so many times, and gives how long each took to show, the shortest first.
func (u *user) delays(presses int) (delays []time.Duration) {
	var place string
	moves := func() bool {
		before := place
		// A frame may be half written.
		place = cmp.Or(placeShown.FindString(u.screen()), before)
		return place != before
	}
	u.waitsFor("the cursor's place", moves)
	toAndFro := []string{"l", "h"}
	for i := range presses {
		began := time.Now()
		u.types(toAndFro[i%2]).waitsFor("the cursor to move", moves)
		delays = append(delays, time.Since(began))
	}
	slices.Sort(delays)
	return delays
}

func (u *user) reportDelays(b *testing.B) {
	delays := u.delays(100)
	b.ReportMetric(delays[50].Seconds()*1000, "median-key-ms")
	b.ReportMetric(delays[99].Seconds()*1000, "worst-key-ms")
}

func BenchmarkTheEditorAtFullSpeed(b *testing.B) {
	for name, args := range map[string]string{
		"soup":   "--board torus --size 2048x2048 --rule B34/S34 --random 0.5",
		"plane":  "--board infinite --size 2048x2048 --rule B34/S34 --random 0.5",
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
				b.ReportMetric(float64(len(frames))/2, "frames/s")
				u.reportDelays(b)
			}
			b.Log(strings.Split(u.screen(), "\n")[22])
		})
	}
}

// BenchmarkKeysInPixels has a terminal that takes each picture at once, and a chaotic board that fills it.
func BenchmarkKeysInPixels(b *testing.B) {
	const soup = "--board torus --size 1700x900 --rule B34/S34 --random 0.5 --play --speed max"
	for _, size := range []image.Point{{80, 25}, {180, 56}} {
		for _, protocol := range []string{"kitty", "sixel"} {
			b.Run(fmt.Sprintf("%dx%d/%s", size.X*char.X, size.Y*char.Y, protocol), func(b *testing.B) {
				inNewFolder(b)
				u := inPixels(b, protocol, cellwire(strings.Fields(soup)...)).sees("gen/s")
				u.resizes(size.X, size.Y).types("f")
				for b.Loop() {
					u.reportDelays(b)
				}
			})
		}
	}
}

func BenchmarkKeysOnASlowLink(b *testing.B) {
	inNewFolder(b)
	u := launch(b, strings.Fields("--board torus --size 38x20 --rule B1357/S1357 --random 0.5 --play --speed 60")...)
	u.sees("torus").types("]]]]][")
	u.mutex.Lock()
	u.rate = 50_000
	u.mutex.Unlock()
	for b.Loop() {
		u.reportDelays(b)
	}
}

var soakTime = flag.Duration("soak", 0, "how long BenchmarkSoak runs; without it, it is skipped")

// BenchmarkSoak edits an endlessly growing pattern at full speed under a small memory limit.
// Whenever that stops play, it goes back to a small seed.
func BenchmarkSoak(b *testing.B) {
	if *soakTime == 0 {
		b.Skip("give -soak 10m")
	}
	inNewFolder(b)
	const growing = "--board infinite --size 30x30 --rule B34/S34 --random 0.4 --seed 1"
	u := launch(b, strings.Fields(growing+" --memory 256M --speed max --play")...).sees("gen/s")
	editKeys := []string{"\r", "x", "v5l5jR\x1b", "i4li"}
	random := rand.New(rand.NewPCG(1, 1))
	var delays []time.Duration
	edits, stops := 0, 0
	for b.Loop() {
		for end := time.Now().Add(*soakTime); time.Now().Before(end); edits++ {
			keys := editKeys[random.IntN(len(editKeys))]
			place := fmt.Sprintf("%d,%d", edits%30, random.IntN(30))
			began := time.Now()
			u.types(keys + goTo(place)).sees("at " + place + " ")
			delays = append(delays, time.Since(began))
			u.waitsFor("a while of play", func() bool { return time.Since(began) > time.Second/2 })
			if strings.Contains(u.screen(), "paused") {
				stops++
				u.types("ax" + goTo("0,0") + "v30l30jR\x1b ").sees("▶")
			}
		}
	}
	b.Log(strings.Split(u.screen(), "\n")[22])
	u.types("qD").seesExit(0)
	slices.Sort(delays)
	b.ReportMetric(float64(u.command.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)*1024/1e6, "peak-MB")
	b.ReportMetric(delays[len(delays)/2].Seconds()*1000, "median-edit-ms")
	b.ReportMetric(delays[len(delays)*99/100].Seconds()*1000, "p99-edit-ms")
	b.ReportMetric(delays[len(delays)-1].Seconds()*1000, "worst-edit-ms")
	b.ReportMetric(float64(edits), "edits")
	b.ReportMetric(float64(stops), "stops")
}

// furthestRun is the largest power of two, from a first one on, that a run reaches in some time. Failing all, it is 0.
func furthestRun(path string, first int64, length time.Duration) (reached int64) {
	for goal := first; goal <= engine.Limit; goal *= 2 {
		run := cellwire("info", path, "-n", strconv.FormatInt(goal, 10))
		if err := run.Start(); err != nil {
			panic(err)
		}
		limit := time.AfterFunc(length, func() { _ = run.Process.Kill() })
		err := run.Wait()
		limit.Stop()
		if err != nil {
			break
		}
		reached = goal
	}
	return reached
}

// BenchmarkPlayAgainstRun gives the generations of five seconds, played at full speed and run without a screen.
func BenchmarkPlayAgainstRun(b *testing.B) {
	const golly, length = "/usr/share/golly/Patterns/", 5 * time.Second
	for name, path := range map[string]string{
		"galaxy":     golly + "HashLife/metapixel-galaxy.mc.gz",
		"p216-gun":   golly + "HashLife/metapixel-p216-gun.mc.gz",
		"demonoid":   golly + "HashLife/demonoid-c512-hashlife-friendly.mc.gz",
		"primes":     golly + "WireWorld/primes.mc",
		"gotts-dots": golly + "HashLife/gotts-dots.mc",
	} {
		b.Run(name, func(b *testing.B) {
			if _, err := os.Stat(path); err != nil {
				b.Skip("Golly's patterns are not installed")
			}
			inNewFolder(b)
			for b.Loop() {
				began := time.Now()
				u := launch(b, path, "--play", "--speed", "max").resizes(200, 50)
				u.waitsFor("play", func() bool { return time.Since(began) > length })
				shown := strings.NewReplacer("gen ", "", ",", "").Replace(generationShown.FindString(u.screen()))
				played := must(strconv.ParseUint(shown, 10, 64))
				_ = u.command.Process.Kill()
				<-u.exited

				first := int64(1) << (bits.Len64(played) - 2)
				b.ReportMetric(float64(played), "played")
				b.ReportMetric(float64(furthestRun(path, first, length)), "run")
			}
		})
	}
}
