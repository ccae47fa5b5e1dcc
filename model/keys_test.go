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

var actionInBraces = regexp.MustCompile(`\{([a-z.-]+)\}`)

// actionsNamedBy gives the actions that a piece of source asks the keymap for, or that a tool takes.
func actionsNamedBy(node ast.Node) (names []string) {
	switch node := node.(type) {
	case *ast.BasicLit:
		for _, match := range actionInBraces.FindAllStringSubmatch(node.Value, -1) {
			names = append(names, match[1])
		}
	case *ast.CallExpr:
		if isSelector(node.Fun, "HintFor", "Key") && len(node.Args) > 0 {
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

// inspectSource visits the editor's code, without its tests.
func inspectSource(visit func(path string, node ast.Node)) {
	for _, path := range slices.Concat(must(filepath.Glob("*.go")), must(filepath.Glob("internal/*/*.go"))) {
		if !strings.HasSuffix(path, "_test.go") {
			ast.Inspect(must(parser.ParseFile(token.NewFileSet(), path, nil, 0)), func(node ast.Node) bool {
				visit(path, node)
				return true
			})
		}
	}
}

// Actions are named by strings, so the compiler cannot catch a slip.
func TestEveryActionThatTheSourceNamesExists(t *testing.T) {
	known := []string{"moves"}
	for _, binding := range append(bindingsOf(bindableActions()), dialog.Bindings()...) {
		known = append(known, binding.Action)
	}
	named := 0
	inspectSource(func(path string, node ast.Node) {
		for _, name := range actionsNamedBy(node) {
			named++
			if !slices.Contains(known, name) {
				t.Errorf("%s names the action %q, which does not exist", path, name)
			}
		}
	})
	if named < len(known) {
		t.Errorf("only %d names were found in the source", named)
	}
}

func TestTheHelpHasEveryActionAndLeadsToTheMenu(t *testing.T) {
	e := startEditor(t, Config{}).keys("?").shows("w e t ", ":tutorial", "q ctrl+c", "s ctrl+s").resized(160, 60)
	words := strings.Fields(e.screen())
	for _, a := range defaultActions() {
		isClustered := a.group == moveGroup || a.name == "page-left" || a.name == "page-right"
		if key := e.desk.Keys().Key(a.name); !isClustered && !slices.Contains(words, key) {
			t.Errorf("%s is missing", key)
		}
	}
	known := bindingsOf(bindableActions())
	for _, commands := range chiefCommands {
		for _, c := range commands {
			if e.shows(":" + c.name); !slices.Contains(known, ui.Binding{Action: c.name}) {
				t.Errorf("there is no command %s", c.name)
			}
		}
	}
	e.shows("ctrl+←→").keys(":soups").shows("search [SETTINGS]")
}

func TestTheMenuTakesALaterWordOfASuggestionAndOpensOverAReport(t *testing.T) {
	e := startEditor(t, Config{Pattern: "or-gate"}).keys("/").shows("▸ and-gate").keys("<esc> #").shows("Truth table")
	e.keys(":rule <space> brain <enter>").shows("Brian's Brain").lacks("Truth table")
}
