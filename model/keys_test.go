package model

import (
	"flag"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"cellwire/model/internal/dialog"
	"cellwire/model/internal/recovery"
	"cellwire/model/internal/ui"
)

func TestNoKeyHasTwoActions(t *testing.T) {
	owners := map[string]string{}
	for _, a := range defaultActions() {
		for _, name := range append(strings.Fields(a.keys), ":"+a.name) {
			if owner, taken := owners[name]; taken {
				t.Errorf("%s belongs to %s and %s", name, owner, a.name)
			}
			owners[name] = a.name
		}
	}
}

var update = flag.Bool("update", false, "rewrite the table in docs/keys.md")

func TestTheKeyTableInTheDocsIsCurrent(t *testing.T) {
	const path, marker = "../docs/keys.md", "<!-- Generated from here on: go test ./model -run KeyTable -update -->\n"
	keymap := defaultKeys(defaultActions())
	table := "\n| Group | Keys | Action | What it does |\n|---|---|---|---|\n"
	for _, a := range defaultActions() {
		keys := ""
		for _, name := range keymap.All(a.name) {
			keys += "`" + name + "` "
		}
		table += fmt.Sprintf("| %s | %s| `%s` | %s |\n", a.group, keys, a.name, keymap.Expand(a.help))
	}
	prose, current, _ := strings.Cut(string(must(os.ReadFile(path))), marker)
	if *update {
		writeFile(t, path, prose+marker+table)
	} else if strings.ReplaceAll(current, "\r", "") != table {
		t.Error("docs/keys.md is out of date: run go test ./model -run KeyTable -update")
	}
}

// rebound is the default keymap but for some actions.
func rebound(keys map[string]string) ui.Keymap {
	var board []ui.Binding
	for _, a := range defaultActions() {
		board = append(board, ui.Binding{Action: a.name, Keys: a.keys})
	}
	dialogs := dialog.Bindings()
	for _, bindings := range [][]ui.Binding{board, dialogs} {
		for i, binding := range bindings {
			if changed, ok := keys[binding.Action]; ok {
				bindings[i].Keys = changed
			}
		}
	}
	return ui.NewKeymap(board, dialogs)
}

func TestHintsHelpAndMessagesNameTheKeysInForce(t *testing.T) {
	t.Chdir(t.TempDir())
	keys := rebound(map[string]string{
		"save": "f2", "paste": "f3", "toggle": "f4", "switch": "f5", "library": "f6", "select-all": "", "commands": ";",
		"left": "f7", dialog.Discard: "f8",
	})
	e := startEditorWithKeys(t, Config{Pattern: "new.txt"}, recovery.Folder(t.TempDir()), keys).resized(160, 50)
	e.shows("and f2 saves it", "f2 save", "f4 draw", "f5 WireWorld", "f7 ↓ ↑ → move")
	e.keys("<enter>").shows("pop 0").keys("<f4>").shows("pop 1")
	e.keys("w").shows("f5 switches to it").keys("y").shows("v from here, ;select-all all")
	e.keys("v y").shows("f3 pastes").keys("?").shows("paste; f4 stamps", ";select-all").keys("<esc>")
	e.keys(";e <space> qqqqq <enter>").shows("f8  discard them").keys("D").shows("Unsaved edits")
	e.keys("<f8>").shows("f6 shows the library")
}

var actionInBraces = regexp.MustCompile(`\{([a-z.-]+)\}`)

// actionsNamedBy gives the actions that a piece of source asks the keymap for, or that a tool takes.
func actionsNamedBy(node ast.Node) (names []string) {
	switch node := node.(type) {
	case *ast.BasicLit:
		for _, match := range actionInBraces.FindAllStringSubmatch(node.Value, -1) {
			names = append(names, match[1])
		}
	case *ast.CallExpr:
		if isSelector(node.Fun, "HintFor", "Key") {
			names = wordsIn(node.Args[0])
		}
	case *ast.BinaryExpr:
		if isSelector(node.X, "Action", "Actions") {
			names = wordsIn(node.Y)
		}
	case *ast.SwitchStmt:
		if isSelector(node.Tag, "Action") {
			for _, clause := range node.Body.List {
				names = append(names, wordsIn(clause.(*ast.CaseClause).List...)...)
			}
		}
	}
	return names
}

func isSelector(expression ast.Expr, names ...string) bool {
	selector, ok := expression.(*ast.SelectorExpr)
	return ok && slices.Contains(names, selector.Sel.Name)
}

func wordsIn(expressions ...ast.Expr) (words []string) {
	for _, expression := range expressions {
		if literal, ok := expression.(*ast.BasicLit); ok {
			words = append(words, strings.Fields(must(strconv.Unquote(literal.Value)))...)
		}
	}
	return words
}

// Actions are named by strings, so the compiler cannot catch a slip.
func TestEveryActionThatTheSourceNamesExists(t *testing.T) {
	known := map[string]bool{}
	for _, a := range defaultActions() {
		known[a.name] = true
	}
	for _, binding := range dialog.Bindings() {
		known[binding.Action] = true
	}
	named := 0
	for _, path := range slices.Concat(must(filepath.Glob("*.go")), must(filepath.Glob("internal/*/*.go"))) {
		if strings.HasSuffix(path, "_test.go") {
			continue
		}
		ast.Inspect(must(parser.ParseFile(token.NewFileSet(), path, nil, 0)), func(node ast.Node) bool {
			for _, name := range actionsNamedBy(node) {
				named++
				if !known[name] {
					t.Errorf("%s names the action %q, which does not exist", path, name)
				}
			}
			return true
		})
	}
	if named < len(known) {
		t.Errorf("only %d names were found in the source", named)
	}
}
