package source

import (
	"cmp"
	"unsafe"

	"cellwire/engine"
)

// A source keeps the account of all that reading it holds, from its text on. Once that passes the limit,
// reading stops as if it were cancelled, and Stopped gives engine.ErrMemory.

// leastLimit is no more than a process needs anyway.
const leastLimit = 16 << 20

// Limit is the bytes that a memory option stands for, as in a graph.Budget.
func Limit(memory int64) int64 { return max(cmp.Or(memory, engine.DefaultMemory()), leastLimit) }

// HasRoom reports whether so many more bytes could be spent.
func (s *Source) HasRoom(bytes int) bool { return s.spent+int64(bytes) <= s.limit }

// Spend counts bytes that are kept or, if negative, given back.
func (s *Source) Spend(bytes int) {
	s.spent += int64(bytes)
	if s.spent > s.limit {
		s.stop(engine.ErrMemory)
	}
}

// Need is for bytes that will be held only for a moment, and so may pass the limit by a quarter.
// It returns Stopped, and after an error they must not be allocated.
func (s *Source) Need(bytes int) error {
	if s.spent+int64(bytes) > s.limit+s.limit/4 {
		s.stop(engine.ErrMemory)
	}
	return s.stopped
}

// NeedCopies is Need for the copies that a part of the text goes through on its way to a name, a value or a comment.
func (s *Source) NeedCopies(text []byte) error {
	const copies = 8
	return s.Need(copies * len(text))
}

// StringBytes is about what the heap takes for a string's text.
func StringBytes(text string) int { return (len(text) + 7) &^ 7 }

// Append is append for a list that is kept. It drops the item if a long list has no room to grow.
func Append[T any](s *Source, list []T, item T) []T {
	if len(list) == cap(list) {
		list = Grow(s, list, 1)
	}
	if len(list) == cap(list) {
		return list
	}
	return append(list, item)
}

// Grow is slices.Grow for a list that is kept. It leaves a long list as it is if that has no room to grow.
func Grow[T any](s *Source, list []T, more int) []T {
	const plenty = 16
	if len(list)+more <= cap(list) {
		return list
	}
	var item T
	itemBytes := int(unsafe.Sizeof(item))
	// Doubling is quicker, and smaller steps leave less unused.
	step := cap(list)
	if !s.HasRoom(plenty * step * itemBytes) {
		step /= 4
	}
	size := max(len(list)+more, cap(list)+step)
	if err := s.Need(size * itemBytes); err != nil && size*itemBytes > Stride {
		return list
	}
	s.Spend((size - cap(list)) * itemBytes)
	return append(make([]T, 0, size), list...)
}

// CellMemory is the limit for an engine.Builder or an engine.Assembler, which takes three quarters of it at most.
func (s *Source) CellMemory() int64 {
	return max(1, min(s.Options.Memory, (s.limit-s.spent)/3*4))
}

// NewBuilder returns a builder that keeps within the memory limit.
func (s *Source) NewBuilder() *engine.Builder { return &engine.Builder{Memory: s.CellMemory()} }
