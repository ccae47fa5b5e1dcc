package engine

import "cellwire/engine/internal/tree"

// A Store is memory that grids share. A grid keeps alive all that was ever
// made beside it, such as a simulation's working memory; one that is to be
// held for long is better kept in a store. To collect a store's garbage, keep
// the grids that still matter in a new one.
type Store struct{ arena *tree.Arena }

// NewStore returns an empty store.
func NewStore() Store { return Store{arena: new(tree.Arena)} }

// Bytes is the memory that the store holds.
func (s Store) Bytes() int64 { return s.arena.Bytes() }

// Keeper returns a function that gives back the same grid, held by the
// store. What its grids share, it copies once. Drop it after use, since it
// refers to where they came from.
func (s Store) Keeper() func(Grid) Grid {
	copier := tree.NewCopier(s.arena)
	return func(g Grid) Grid {
		g.cells = copier.Copy(g.cells)
		return g
	}
}
