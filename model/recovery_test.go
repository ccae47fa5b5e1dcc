package model

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"cellwire/model/internal/recovery"
)

func stateFiles(ending string) []string { return must(filepath.Glob(".state/cellwire/*" + ending)) }

func reopen(t *testing.T, config Config) editor {
	return startEditorWithState(t, config, ".state/cellwire")
}

func TestRecoveryHoldsTheWholeDocument(t *testing.T) {
	t.Chdir(t.TempDir())
	writeFile(t, "f.txt", "! a remark\n! board: torus\n......\nh****.\n......\n")
	reopen(t, Config{Pattern: "f.txt"}).keys("P <enter> 2n 2l w n").crash()
	e := reopen(t, Config{Pattern: "./f.txt"}).shows("Restore")
	e.keys("y").shows("gen 3", "torus", "•", "out").holds("....../**th**/......")
	e.keys("r").shows("gen 0").keys("s")
	expectFile(t, "f.txt", "! a remark\n! probe: out 3,1\n! board: torus\n......\nh*****\n......\n")
}

func TestRecoveryHoldsAGraphAndASwitchOfRule(t *testing.T) {
	t.Chdir(t.TempDir())
	e, _ := reopen(t, Config{Pattern: "grid:3x1"}).laidOut()
	e.keys("<tab> e l w n A <tab>").crash()
	reopen(t, Config{Pattern: "glider"}).lacks("Restore").crash()
	e, _ = reopen(t, Config{Welcome: true}).shows("Edits to grid:3x1").keys("y").laidOut()
	e.shows("4 nodes", "gen 1", "paused").keys("<tab>").shows("▓▓")
}

func TestLeavingKeepsEditsDiscardingSetsThemAsideAndSavingRemovesThem(t *testing.T) {
	t.Chdir(t.TempDir())
	config := Config{Pattern: "new.txt"}
	reopen(t, config).keys("<enter>").crash()
	reopen(t, config).keys("n").shows("pop 0").crash()
	reopen(t, config).keys("<esc>").shows("pop 0").crash()
	reopen(t, config).keys("D").crash()
	if len(stateFiles(".discarded")) != 1 || len(stateFiles("")) != 1 {
		t.Fatalf("after discarding: %v", stateFiles(""))
	}
	longAgo := time.Now().Add(-8 * 24 * time.Hour)
	if err := os.Chtimes(stateFiles("")[0], longAgo, longAgo); err != nil {
		t.Fatal(err)
	}
	reopen(t, config).lacks("Restore").keys("<enter>").crash()
	reopen(t, config).keys("y s").crash()
	if len(stateFiles("")) != 0 {
		t.Errorf("after saving and a week: %v", stateFiles(""))
	}
}

func TestADamagedRecoveryFileIsReportedAndKept(t *testing.T) {
	t.Chdir(t.TempDir())
	reopen(t, Config{}).keys("<enter>").crash()
	path := stateFiles(".recovery")[0]
	whole := string(must(os.ReadFile(path)))
	for damaged, want := range map[string]string{
		whole[:len(whole)-3]:       "damaged",
		"":                         "damaged",
		"cellwire recovery 99 x\n": "later version",
	} {
		writeFile(t, path, damaged)
		reopen(t, Config{}).shows(want).crash()
		expectFile(t, path, damaged)
	}
}

func TestAFrozenRecoveryFileOpensWhole(t *testing.T) {
	for name, want := range map[string][]string{
		"grid-1":      {"gen 3", "torus 6×3", "out", "pop 6"},
		"rule-file-1": {"gen 2", "LangtonsAnt", "Klein bottle 8×6", "pop 4"},
		"graph-1":     {"gen 1", "4 nodes", "pop 2"},
	} {
		state := t.TempDir()
		writeFile(t, state+"/untitled-a.recovery", string(must(os.ReadFile("testdata/"+name+".recovery"))))
		startEditorWithState(t, Config{}, recovery.Folder(state)).keys("y").shows(want...).crash()
	}
}

func TestSavingAsksIfTheFileChangedOnDisk(t *testing.T) {
	e := editFile(t, level)
	writeFile(t, "f.txt", "oo\n")
	e.keys("x s").shows("changed on disk").keys("n")
	expectFile(t, "f.txt", "oo\n")
	e.keys("s y <enter> s").lacks("changed on disk")
	expectFile(t, "f.txt", level)

	e = startEditor(t, Config{Pattern: "new.txt"})
	writeFile(t, "new.txt", "oo\n")
	e.keys("s").shows("changed on disk")
}

func TestAPlainStartNamesTheFilesWhoseEditsWait(t *testing.T) {
	t.Chdir(t.TempDir())
	running := reopen(t, Config{Pattern: "new.txt"}).keys("<enter>")
	reopen(t, Config{Welcome: true}).lacks("new.txt").crash()
	running.crash()
	reopen(t, Config{Welcome: true}).shows("are waiting", "new.txt").crash()
	reopen(t, Config{Pattern: "new.txt"}).shows("Restore")
}

func TestAPlainStartNamesTheLatestFilesAndCountsTheRest(t *testing.T) {
	t.Chdir(t.TempDir())
	// In the bubble, the clock moves only as it is told to.
	synctest.Test(t, func(t *testing.T) {
		for _, name := range []string{"a.txt", "e.txt", "b.txt", "d.txt", "c.txt"} {
			reopen(t, Config{Pattern: name}).keys("<enter>").crash()
			<-time.After(time.Minute)
		}
		e := reopen(t, Config{})
		defer e.crash()
		// A long path is cut where the box ends.
		unbroken := strings.Join(strings.Fields(strings.ReplaceAll(e.screen(), "│", "")), "")
		words := regexp.MustCompile(`\w\.txt|\dmore`).FindAllString(unbroken, -1)
		if want := []string{"c.txt", "d.txt", "b.txt", "2more"}; !slices.Equal(words, want) {
			t.Errorf("got %q on\n%s", words, e.screen())
		}
	})
}

func TestQuittingWithABangAsksNothing(t *testing.T) {
	e := editFile(t, level).keys("x :q! <enter>")
	if !e.quitting() {
		t.Fatal("the editor goes on")
	}
	expectFile(t, "f.txt", level)
}

func TestEditsAreOfferedWhateverHasBecomeOfTheirFile(t *testing.T) {
	for name, spoil := range map[string]func(){
		"empty":      func() { writeFile(t, "glider", "") },
		"conflicted": func() { writeFile(t, "glider", "<<<<<<< HEAD\n.o.\n=======\no..\n>>>>>>> other\n") },
		"binary":     func() { writeFile(t, "glider", "\x00\x01") },
		"gone":       func() { _ = os.Remove("glider") }, // The name then opens the library's pattern.
	} {
		t.Log(name)
		t.Chdir(t.TempDir())
		writeFile(t, "glider", level)
		reopen(t, Config{Pattern: "glider"}).keys("x").crash()
		spoil()
		e := reopen(t, Config{Pattern: "glider"}).shows("Restore").keys("y").holds(".../o.o/...").keys("s")
		if name != "gone" {
			e.shows("changed on disk").keys("y")
		}
		expectFile(t, "glider", "...\no.o\n...\n")
	}
}

func TestDecliningTheEditsToABrokenFileGivesItsError(t *testing.T) {
	t.Chdir(t.TempDir())
	writeFile(t, "f.txt", level)
	reopen(t, Config{Pattern: "f.txt"}).keys("x").crash()
	writeFile(t, "f.txt", "\n")

	e := reopen(t, Config{Pattern: "f.txt"}).shows("empty").keys("n")
	if !e.quitting() || e.quit.Err == nil {
		t.Fatalf("the start ends with %+v", e.quit)
	}
	e = reopen(t, Config{Pattern: "glider"}).keys(":e <space> f.txt <enter> n").shows("it is empty", "pop 5")
	e.keys(":e <space> f.txt <enter> y").holds(".../o.o/...").shows("f.txt •")
}

func TestEditsComeBackUnderTheLimitThatTheyWereMadeUnder(t *testing.T) {
	t.Chdir(t.TempDir())
	const limit = 8 << 20
	config := Config{Pattern: "grid:200x200"}
	config.Open.Memory, config.Engine.Memory = limit, limit
	e := reopen(t, config).keys("R")
	want := e.frame().Census.Population
	e.crash()
	got := reopen(t, config).shows("Restore").keys("y").frame().Census.Population
	if want.Sign() == 0 || got.Cmp(want) != 0 {
		t.Errorf("%v of %v cells come back", got, want)
	}
}

func TestAFailureOfRecoveryStaysInTheStatusWhileItIsTrue(t *testing.T) {
	t.Chdir(t.TempDir())
	writeFile(t, ".state", "a file is in the way")
	mended := func(e editor) func() bool { return func() bool { return e.session.Danger() == "" } }
	e := reopen(t, Config{Pattern: "new.txt"}).keys("<enter>").awaits("cannot be kept")
	e.keys("l l").lacks("cannot be kept").shows("recovery failed", "pop 1")
	e.keys("s").until(mended(e)).lacks("recovery failed")

	e.keys("<enter>").awaits("recovery failed")
	if err := os.Remove(".state"); err != nil {
		t.Fatal(err)
	}
	e.keys("l <enter>").until(mended(e)).lacks("recovery failed")
}
