package cli

import (
	"context"
	"encoding"
	"errors"
	"fmt"
	"image"

	"cellwire/engine"
	"cellwire/engine/search"
	"cellwire/model"
	"cellwire/model/headless"
	"cellwire/model/internal/load"
	"cellwire/patterns"
	"cellwire/patterns/palette"
)

// The values of flags. Each is zero if its flag is not given.
type (
	sizeValue     struct{ size image.Point }
	inputFormat   struct{ format patterns.Format }
	legendValue   struct{ legend patterns.Legend }
	outputFormat  struct{ format patterns.Format }
	engineValue   struct{ method engine.Method }
	memoryValue   struct{ bytes int64 }
	speedValue    struct{ speed int64 }
	scaleValue    struct{ scale float64 }
	limitValue    struct{ count int64 }
	textValue     struct{ text string }
	setValue      struct{ text string }
	rootValue     struct{ text string }
	graphicsValue struct{ name string }
	themeValue    struct{ theme *palette.Theme }
)

type ruleValue struct {
	text  string
	rule  *engine.Rule
	shape *engine.Shape
}

// UnmarshalText leaves the reading to find, since a rule file may lie beside the pattern.
func (v *ruleValue) UnmarshalText(text []byte) error {
	v.text = string(text)
	return nil
}

var _ encoding.TextUnmarshaler = (*ruleValue)(nil)

func (v *ruleValue) find(pattern string, options patterns.Options) error {
	if v.text == "" {
		return nil
	}
	rule, shape, err := patterns.FindRule(context.Background(), load.ExpandHome(v.text), pattern, options)
	if err != nil {
		return fmt.Errorf("--rule: %w", err)
	}
	v.rule, v.shape = &rule, shape
	return nil
}

type boardValue struct {
	topology *engine.Topology
	shape    *engine.Shape
}

func (v *boardValue) UnmarshalText(text []byte) (err error) {
	v.topology, v.shape, err = patterns.ParseBoard(string(text))
	return err
}

func (v *sizeValue) UnmarshalText(text []byte) (err error) {
	v.size, err = patterns.ParseSize(string(text))
	return err
}

func (v *inputFormat) UnmarshalText(text []byte) (err error) {
	v.format, err = patterns.ParseFormat(string(text), false)
	return err
}

func (v *legendValue) UnmarshalText(text []byte) (err error) {
	v.legend, err = patterns.ParseLegend(string(text))
	return err
}

func (v *outputFormat) UnmarshalText(text []byte) (err error) {
	v.format, err = patterns.ParseFormat(string(text), true)
	return err
}

func (v *engineValue) UnmarshalText(text []byte) (err error) {
	v.method, err = engine.ParseMethod(string(text))
	return err
}

func (v *memoryValue) UnmarshalText(text []byte) (err error) {
	v.bytes, err = patterns.ParseMemory(string(text))
	return err
}

func (v *memoryValue) limit() int64 {
	if v.bytes == 0 {
		return engine.DefaultMemory()
	}
	return v.bytes
}

func (v *speedValue) UnmarshalText(text []byte) (err error) {
	v.speed, err = model.ParseSpeed(string(text))
	return err
}

func (v *scaleValue) UnmarshalText(text []byte) (err error) {
	v.scale, err = patterns.ParseScale(string(text))
	return err
}

type countValue struct {
	count   int64
	isGiven bool
}

func (v *countValue) UnmarshalText(text []byte) (err error) {
	v.isGiven = true
	v.count, err = patterns.ParseCount(string(text))
	return err
}

func (v *setValue) UnmarshalText(text []byte) error {
	v.text = string(text)
	return headless.CheckSet(v.text)
}

func (v *rootValue) UnmarshalText(text []byte) error {
	v.text = string(text)
	return search.Options{Rule: engine.Life, Root: v.text}.Check()
}

func (v *graphicsValue) UnmarshalText(text []byte) error {
	v.name = string(text)
	return model.CheckGraphics(v.name)
}

func (v *themeValue) UnmarshalText(text []byte) error {
	theme, err := palette.Named(string(text))
	v.theme = &theme
	return err
}

// errZero follows a flag's name as a sentence.
var errZero = errors.New("takes a number from 1 up")

func (v *limitValue) UnmarshalText(text []byte) (err error) {
	v.count, err = patterns.ParseCount(string(text))
	if err == nil && v.count == 0 {
		return errZero
	}
	return err
}

// A text is taken as it is. It has a type so that an empty one is refused like any other value.
var _ encoding.TextUnmarshaler = (*textValue)(nil)

func (v *textValue) UnmarshalText(text []byte) error {
	v.text = string(text)
	return nil
}

// path expands a leading ~, which a shell leaves as it is behind the = of a flag.
func (v *textValue) path() string { return load.ExpandHome(v.text) }
