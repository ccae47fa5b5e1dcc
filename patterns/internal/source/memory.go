package source

import (
	"cmp"

	"cellwire/engine"
)

// leastLimit is no more than a process needs anyway.
const leastLimit = 16 << 20

// Limit is the bytes that a memory option stands for, as in a graph.Budget.
func Limit(memory int64) int64 { return max(cmp.Or(memory, engine.DefaultMemory()), leastLimit) }
