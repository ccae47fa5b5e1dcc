package session

import (
	"errors"
	"path/filepath"

	"cellwire/engine"
	"cellwire/model/internal/dialog"
	"cellwire/model/internal/job"
	"cellwire/model/internal/load"
	"cellwire/patterns"
)

// origin is how the document was opened, so that its file can be read another way.
type origin struct {
	// loader is nil for what came through a pipe.
	loader load.Loader
	// symbols holds those of a home-made file, with their states under rule.
	symbols []patterns.Symbol
	rule    engine.Rule
	// isWelcome is true of the gun that shows when nothing was asked for.
	isWelcome bool
}

var errUsedUp = errors.New("what came through a pipe cannot be read again")

// askSymbols is nil unless an error says that a grid's symbols are unclear. Then it lets the user settle them.
func (s *Session) askSymbols(err error, loader load.Loader, then func(load.Loader)) job.Reply {
	unclear, isUnclear := errors.AsType[*patterns.SymbolsError](err)
	file, isNamed := errors.AsType[*patterns.Error](err)
	if !isUnclear || !isNamed {
		return nil
	}
	legend := dialog.Legend{
		Name:    filepath.Base(file.Name),
		Symbols: unclear.Symbols,
		Rule:    unclear.Rule,
		Loader:  loader,
		Accept:  then,
	}
	return func() { legend.Open(s) }
}

// ChangeSymbols offers other states for the symbols of the file that was opened.
func (s *Session) ChangeSymbols() {
	switch o := s.origin; {
	case o.symbols == nil:
		s.Warn("This board was not opened from a grid of symbols")
	case o.loader == nil:
		s.Fail(errUsedUp)
	default:
		dialog.Legend{Name: s.Name(), Symbols: o.symbols, Rule: o.rule, Loader: o.loader, Accept: s.Load}.Open(s)
	}
}

// ReadAs opens the file again, in a format.
func (s *Session) ReadAs(name string) error {
	format, err := patterns.ParseFormat(name, false)
	switch {
	case err != nil:
		return err
	case s.origin.loader == nil:
		return errUsedUp
	}
	s.Load(s.origin.loader.As(format))
	return nil
}
