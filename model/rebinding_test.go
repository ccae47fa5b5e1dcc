package model

import (
	"fmt"
	"go/ast"
	"go/token"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"

	"cellwire/model/internal/dialog"
	"cellwire/model/internal/uitest"
)

func TestHintsHelpAndMessagesNameTheKeysInForce(t *testing.T) {
	t.Chdir(t.TempDir())
	settings := settingsOf(t, `[keys]
		save = "f2"
		paste = "f3"
		toggle = "f4"
		switch = "f5"
		library = "f6"
		select-all = ""
		next-signal = ""
		commands = ";"
		left = "f7"
		answer.discard = "f8"`)
	e := startEditor(t, Config{Pattern: "new.txt", Settings: settings}).resized(160, 50)
	e.shows("and f2 saves it", "f2 save", "f4 draw", "f5 WireWorld", "f7 ↓ ↑ → move")
	e.keys("<enter>").shows("pop 0").keys("<f4>").shows("pop 1")
	e.keys("w").shows("f5 switches to it").keys("y").shows("v from here, ;select-all all")
	e.keys("v y").shows("f3 pastes").keys("?").shows("paste; f4 stamps", ";select-all").keys("<esc>")
	e.keys(";e <space> qqqqq <enter>").shows("f8  discard them").keys("D").shows("Unsaved edits")
	e.keys("<f8>").shows("f6 shows the library")
}

// foreignKeys gives every action a key that none had: a letter of another script, or beside typing a function key.
func foreignKeys() (keys map[string]string, file string) {
	letters := []rune("абвгдежзийклмнопрстуфхцчшщъыьэюяАБВГДЕЖЗИЙКЛМНОПРСТУФХЦЧШЩЪЫЬЭЮЯ" +
		"աբգդեզէըթժիլխծկհձղճմյնշոչպջռսվտրցւփքօֆԱԲԳԴԵԶԷԸԹԺԻԼԽԾԿՀՁՂՃՄՅՆՇՈՉՊՋՌՍՎՏՐՑՒՓՔՕՖђѓєѕіїјљњћќўџЂЃЄЅІЇЈЉЊЋЌЎЏ" +
		"αβγδεζηθικλμνξοπρστυφχψω")
	keys, file = map[string]string{}, "[keys]\n"
	functionKeys := 0
	for i, binding := range slices.Concat(bindingsOf(bindableActions()), dialog.Bindings()) {
		key := string(letters[i])
		if dialog.IsBesideTyping(binding.Action) {
			functionKeys++
			key = fmt.Sprintf("f%d", functionKeys)
		}
		keys[binding.Action] = key
		file += fmt.Sprintf("%q = %q\n", binding.Action, key)
	}
	return keys, file
}

// oldKeysIn gives the words of a text that are default keys. It spares those that are English or arithmetic too.
func oldKeysIn(text string) (found []string) {
	innocent := strings.Fields("a A B x y tab left right up down home end delete + - = & ! / : . , ( ) < >")
	var old []string
	for _, binding := range slices.Concat(bindingsOf(bindableActions()), dialog.Bindings()) {
		old = append(old, strings.Fields(binding.Keys)...)
	}
	for word := range strings.FieldsSeq(text) {
		if trimmed := strings.Trim(word, "`.,;()"); trimmed != "" {
			word = trimmed
		}
		if len(word) > 1 {
			word = strings.ToLower(word)
		}
		isCommand := len(word) > 1 && word[0] == ':' && word[1] >= 'a' && word[1] <= 'z'
		isKey := slices.Contains(old, word) && !slices.Contains(innocent, word)
		if isCommand || isKey || strings.ContainsAny(word, "←↓↑") {
			found = append(found, word)
		}
	}
	return found
}

func TestWithEveryActionReboundNothingNamesAnOldKey(t *testing.T) {
	t.Chdir(t.TempDir())
	keys, file := foreignKeys()
	settings := settingsOf(t, file)
	if len(settings.Mistakes) > 0 {
		t.Fatal(settings.Mistakes)
	}
	press := func(e editor, action string) {
		key := keys[action]
		if dialog.IsBesideTyping(action) {
			key = "<" + key + ">"
		}
		e.keys(key)
	}
	// These spell out formulas, rules, files and commands, in which any letter may stand alone.
	withData := strings.Fields("commands library open settings")
	for _, scene := range []struct{ pattern, before string }{
		{"glider", ""}, {"glider", "select-all"}, {"glider", "select-all copy paste"},
		{"or-gate", "next-signal"}, {"or-gate", "next-signal route"}, {"penrose:1", ""},
	} {
		for _, a := range bindableActions() {
			e := startEditor(t, Config{Pattern: scene.pattern, Settings: settings})
			for action := range strings.FieldsSeq(scene.before + " " + a.name) {
				press(e, action)
			}
			text := e.desk.Message().Text + " " + ansi.Strip(e.hintLine())
			if open := e.desk.Dialog(); open != nil && !slices.Contains(withData, a.name) &&
				a.group != commandsGroup {
				text += " " + uitest.Plain(e.resized(160, 80).desk.Dialog().View().Lines)
			}
			if old := oldKeysIn(text); len(old) > 0 {
				t.Errorf("%s, after %s %s, names %q in\n%s", scene.pattern, scene.before, a.name, old, text)
			}
			e.crash()
		}
	}
}

// Few messages can be reached with one key, so this reads them all where they are written.
func TestNoSentenceInTheSourceSpellsOutAKey(t *testing.T) {
	verbs := regexp.MustCompile(`%d s\b|%[-+#.\d\[\]]*[a-zA-Z]|\{[a-z.-]+\}`)
	sentence := regexp.MustCompile(`[a-z]{2} [a-z]+ [a-z]{2}`)
	// The terminal speaks only while the editor is suspended, and the others are about keys.
	exempt := regexp.MustCompile(`terminal.|settings.|keys\.go`)
	sentences := 0
	inspectSource(func(path string, node ast.Node) {
		literal, isLiteral := node.(*ast.BasicLit)
		if !isLiteral || literal.Kind != token.STRING || exempt.MatchString(path) {
			return
		}
		text := verbs.ReplaceAllString(must(strconv.Unquote(literal.Value)), "something")
		if !sentence.MatchString(text) {
			return
		}
		sentences++
		if old := oldKeysIn(text); len(old) > 0 {
			t.Errorf("%s names %q in %s", path, old, literal.Value)
		}
	})
	if sentences < 300 {
		t.Errorf("only %d sentences were found", sentences)
	}
}
