// Command bench compares cellwire with Golly's bgolly, as whole processes, in turn.
//
//	go run ./engine/bench [-runs N] [-engines] [WORD]
//
// WORD picks the rows whose name has it. Run nothing else meanwhile.
package main

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"cellwire/engine/internal/kernel"
)

var (
	runs    = flag.Int("runs", 5, "how often to time each side; the median counts")
	engines = flag.Bool("engines", false, "compare the automatic choice with each forced engine, and measure scaling")
	golly   = flag.String("golly", "/usr/share/golly", "the folder of Golly's Patterns and Rules")
)

// bench holds the scratch folder and the binary in it.
type bench struct{ folder, cellwire string }

func main() {
	log.SetFlags(0)
	flag.Parse()
	if err := run(); err != nil {
		log.Fatal("bench: ", err)
	}
}

func run() error {
	folder, err := os.MkdirTemp("", "cellwire-bench")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(folder) }()
	b := bench{folder, filepath.Join(folder, "cellwire")}
	if _, err := measure([]string{"go", "build", "-o", b.cellwire, "cellwire"}, 0); err != nil {
		return err
	}
	row, heading := b.againstGolly, "| Workload, generations | bgolly | cellwire | Ratio | Must | Aim | bgolly's memory | Ours |\n|---|--:|--:|--:|--:|--:|--:|--:|"
	if *engines {
		row, heading = b.againstForced, "| Workload, generations | auto | tiles | hashlife | auto / best |\n|---|--:|--:|--:|--:|"
	}
	fmt.Printf("Kernels: %s\n\n%s\n", kernel.Name(), heading)
	for _, w := range workloads {
		if !w.matches(flag.Arg(0)) {
			continue
		}
		input, err := b.input(w)
		if err == nil {
			err = row(w, input)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", w.name, err)
		}
	}
	if *engines && strings.Contains("scaling", flag.Arg(0)) {
		return b.scaling()
	}
	return nil
}

func (b bench) input(w workload) (string, error) {
	if w.soup == "" {
		return filepath.Join(*golly, "Patterns", w.file), nil
	}
	path := filepath.Join(b.folder, "soup.rle")
	_, err := measure(append([]string{b.cellwire, "run", "--random", "0.5", "--seed", "1", "-o", path}, strings.Fields(w.soup)...), 0)
	return path, err
}

// result is one run of a process. The time of one that was stopped is its limit.
type result struct {
	time    time.Duration
	memory  int64
	output  string
	stopped bool
}

func (r result) String() string {
	if r.stopped {
		return fmt.Sprintf("over %.1f s", r.time.Seconds())
	}
	return fmt.Sprintf("%.3f s", r.time.Seconds())
}

func measure(args []string, limit time.Duration) (result, error) {
	var output, errs bytes.Buffer
	process := exec.Command(args[0], args[1:]...)
	process.Stdout, process.Stderr = &output, &errs
	began := time.Now()
	if err := process.Start(); err != nil {
		return result{}, err
	}
	if limit > 0 {
		defer time.AfterFunc(limit, func() { _ = process.Process.Kill() }).Stop()
	}
	err := process.Wait()
	took := time.Since(began)
	if limit > 0 && (took >= limit || strings.Contains(errs.String(), "memory limit")) {
		return result{time: limit, stopped: true}, nil
	} else if err != nil {
		return result{}, fmt.Errorf("%s: %w\n%s", strings.Join(args, " "), err, &errs)
	}
	return result{time: took, memory: peakMemory(process.ProcessState), output: output.String()}, nil
}

// race runs commands in turn, and gives the median of each. With limited, the
// others get ten times the first one's time, and no second try if they overrun it.
func race(limited bool, commands ...[]string) ([]result, error) {
	results := make([][]result, len(commands))
	for range *runs {
		for i, command := range commands {
			var limit time.Duration
			if limited && i > 0 {
				limit = max(10*results[0][0].time, time.Second)
			}
			if len(results[i]) > 0 && results[i][0].stopped {
				continue
			}
			r, err := measure(command, limit)
			if err != nil {
				return nil, err
			}
			results[i] = append(results[i], r)
		}
	}
	medians := make([]result, len(commands))
	for i, all := range results {
		slices.SortFunc(all, func(a, b result) int { return int(a.time - b.time) })
		medians[i] = all[len(all)/2]
	}
	return medians, nil
}

// ours and theirs write the result to a file of the scratch folder, if one is named.
func (b bench) ours(w workload, input, output string) []string {
	args := append([]string{b.cellwire, "info", input, "-n", strconv.FormatInt(w.generations, 10)}, strings.Fields(w.ours)...)
	if output != "" {
		args[1] = "run"
		args = append(args, "-o", filepath.Join(b.folder, output))
	}
	return args
}

func (b bench) theirs(w workload, input, output string) []string {
	args := append([]string{"bgolly", "-s", filepath.Join(*golly, "Rules") + "/", "-m", strconv.FormatInt(w.generations, 10)}, strings.Fields(w.theirs)...)
	if output != "" {
		args = append(args, "-o", filepath.Join(b.folder, output))
	}
	return append(args, input)
}

func (b bench) againstGolly(w workload, input string) error {
	if err := b.checkAgreement(w, input); err != nil {
		return err
	}
	var output string
	if w.rewrite {
		output = "written.rle"
	}
	r, err := race(false, b.theirs(w, input, output), b.ours(w, input, output))
	if err == nil {
		fmt.Printf("| %s | %v | %v | %.1f | %g | %g | %d MB | %d MB |\n",
			w.name, r[0], r[1], r[0].time.Seconds()/r[1].time.Seconds(), w.must, w.aim, r[0].memory/1e6, r[1].memory/1e6)
	}
	return err
}

var errDiffers = errors.New("cellwire and bgolly disagree")

func (b bench) checkAgreement(w workload, input string) error {
	if w.huge {
		r, err := inOrder(b.theirs(w, input, ""), b.ours(w, input, ""))
		if err != nil {
			return err
		}
		theirs := strings.Fields(strings.ReplaceAll(r[0].output, ",", ""))
		if !strings.Contains(r[1].output, "population  "+theirs[len(theirs)-1]+"\n") {
			return errDiffers
		}
		return nil
	}
	// bgolly's RLE has no position, so both results go through one writer and are compared from their first run on.
	plain := func(name string) []string {
		return []string{b.cellwire, "run", filepath.Join(b.folder, name), "--board", "infinite", "--to", "rle"}
	}
	r, err := inOrder(b.theirs(w, input, "theirs.rle"), b.ours(w, input, "ours.rle"), plain("theirs.rle"), plain("ours.rle"))
	if err != nil {
		return err
	}
	cells := func(r result) string { return r.output[strings.LastIndex(r.output, "x = "):] }
	if cells(r[2]) != cells(r[3]) {
		return errDiffers
	}
	return nil
}

func inOrder(commands ...[]string) (results []result, err error) {
	for _, command := range commands {
		r, err := measure(command, 0)
		if err != nil {
			return nil, err
		}
		results = append(results, r)
	}
	return results, nil
}

func (b bench) againstForced(w workload, input string) error {
	with := func(engine string) []string {
		w.ours = "--engine " + engine
		return b.ours(w, input, "")
	}
	r, err := race(true, with("auto"), with("tiles"), with("hashlife"))
	if err == nil {
		fmt.Printf("| %s | %v | %v | %v | %.2f |\n", w.name, r[0], r[1], r[2], r[0].time.Seconds()/min(r[1].time, r[2].time).Seconds())
	}
	return err
}

func (b bench) scaling() error {
	soup := func(flags string) []string {
		return append([]string{b.cellwire, "info", "--random", "0.5", "--seed", "1", "-n", "4096"}, strings.Fields(plane+flags)...)
	}
	r, err := race(false, soup("4096x4096 --threads 1"), soup("4096x4096 --threads 2"), soup("2048x2048"), soup("6476x6476"))
	if err == nil {
		fmt.Printf("\nSoup 4096², 4,096 generations: one thread %v, two %v, a gain of %.2f\n", r[0], r[1], r[0].time.Seconds()/r[1].time.Seconds())
		fmt.Printf("Soup 2048² %v, ten times the area %v, %.1f times as long\n", r[2], r[3], r[3].time.Seconds()/r[2].time.Seconds())
	}
	return err
}
