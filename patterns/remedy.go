package patterns

import (
	"errors"

	"cellwire/engine"
	"cellwire/patterns/internal/source"
)

// Option names one of the Options, or a field of a Look.
type Option string

// The options that a remedy may name.
const (
	RuleOption    Option = "rule"
	BoardOption   Option = "board"
	SizeOption    Option = "size"
	ScaleOption   Option = "scale"
	FromOption    Option = "from"
	MemoryOption  Option = "memory"
	SymbolsOption Option = "symbols"
)

// Remedy is a setting that the user might have meant. The zero value is none.
//
// A caller spells the option and its value in its own way, and follows them with the effect.
type Remedy struct {
	Option Option
	// Value is one such as "life", or a placeholder such as "WxH".
	Value string
	// Effect is what the setting does, such as "reads it as Life".
	Effect string
}

// Notice says how an ambiguous input was read, and what would read it another way.
type Notice struct {
	Text   string
	Remedy Remedy
	// Lossy marks something that the input holds and the pattern does not, so that a save over it would lose that.
	Lossy bool
}

// RemedyFor gives the remedy that an error carries, or the zero Remedy. engine.ErrMemory has the memory one.
func RemedyFor(err error) Remedy {
	if remedied, ok := errors.AsType[*source.RemedyError](err); ok {
		return exportRemedy(remedied.Remedy)
	}
	if errors.Is(err, engine.ErrMemory) {
		return Remedy{Option: MemoryOption, Value: "SIZE", Effect: "raises the limit"}
	}
	return Remedy{}
}

func exportRemedy(r source.Remedy) Remedy {
	return Remedy{Option: Option(r.Option), Value: r.Value, Effect: r.Effect}
}

func (p *Pattern) addNotice(notice Notice) {
	p.Notes = append(p.Notes, notice)
	p.Notices = append(p.Notices, notice.Text)
}
