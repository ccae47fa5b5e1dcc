package patterns_test

import (
	"context"
	"fmt"
	"image"
	"log"
	"strings"
	"testing"

	"cellwire/engine"
	"cellwire/patterns"
)

func ExampleNotice() {
	p, err := patterns.Read(context.Background(), "stars", strings.NewReader(".**\n"), patterns.Options{})
	if err != nil {
		log.Fatal(err)
	}
	for _, note := range p.Notes {
		fmt.Printf("%s; %s=%s %s\n", note.Text, note.Remedy.Option, note.Remedy.Value, note.Remedy.Effect)
	}
	// Output: only * and . are used, so this is WireWorld wire; rule=life reads it as Life
}

func ExampleRemedyFor() {
	_, err := patterns.Read(context.Background(), "wire", strings.NewReader("x = 3, y = 1\nBAC!"), patterns.Options{})
	fmt.Println(err)
	fmt.Printf("%+v\n", patterns.RemedyFor(err))
	// Output:
	// wire:2:1: 'B' is state 2, but no rule is stated
	// {Option:rule Value:wireworld Effect:reads it as a circuit}
}

// setting gives a remedy as "option value", or "" for none.
func setting(r patterns.Remedy) string { return strings.TrimSpace(string(r.Option) + " " + r.Value) }

func TestNoticesCarryTheirRemedies(t *testing.T) {
	for _, c := range []struct {
		text, want string
		options    patterns.Options
	}{
		{text: ".**\n", want: "rule life"},
		{text: "o..\n...\n", want: "board infinite"},
		{text: "1 2 x y\n", want: "from adjlist"},
		{text: "3o!", want: "size WxH", options: patterns.Options{Topology: new(engine.Torus)}},
		{text: "xh***\n", want: "symbols"},
	} {
		c.options.Stdin = strings.NewReader(c.text)
		p, err := patterns.Open(t.Context(), "-", c.options)
		if err != nil || len(p.Notes) != 1 || len(p.Notices) != 1 {
			t.Fatalf("%q: got %v, %v", c.text, p.Notes, err)
		}
		if setting(p.Notes[0].Remedy) != c.want || p.Notices[0] != p.Notes[0].Text {
			t.Errorf("%q: got %+v and %q, want %q", c.text, p.Notes, p.Notices, c.want)
		}
	}
}

func TestErrorsCarryTheirRemedies(t *testing.T) {
	for _, c := range []struct {
		text, want string
		options    patterns.Options
	}{
		{text: "x = 3, y = 1\nBAC!", want: "rule wireworld"},
		{text: ",0,1\n0,0,1\n1,0,0\n", want: "from matrix"},
		{text: "3o!", want: "size WxH", options: patterns.Options{Size: image.Pt(2, 2)}},
		{text: strings.Repeat("1 2\n", 1<<20), want: "memory SIZE", options: patterns.Options{Memory: 1}},
		{text: "Dear reader, hello.\n", want: ""},
	} {
		c.options.Stdin = strings.NewReader(c.text)
		_, err := patterns.Open(t.Context(), "-", c.options)
		if got := setting(patterns.RemedyFor(err)); err == nil || got != c.want {
			t.Errorf("%.40q: got %q for %v, want %q", c.text, got, err, c.want)
		}
	}
	if got := setting(patterns.RemedyFor(builtIn("glider").Check(patterns.Life106))); got != "" {
		t.Errorf("a format that fits has the remedy %q", got)
	}
	torus, err := patterns.Open(t.Context(), "glider", patterns.Options{Topology: new(engine.Torus)})
	if got := setting(patterns.RemedyFor(torus.Check(patterns.Life106))); err != nil || got != "board infinite" {
		t.Errorf("got %q, %v", got, err)
	}
}
