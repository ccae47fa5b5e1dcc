package tree

import (
	"sync/atomic"
	"unsafe"
)

const (
	shardBits  = 6
	leastSlots = 8
)

// index finds nodes by open addressing. Its shards grow one at a time, so no
// pause is long and the old and the new table are never both held whole.
type index [1 << shardBits]shard

type shard struct {
	slots []slot
	// room is the entries that it takes until three quarters are full.
	room int
}

// A slot keeps part of the hash, so that misses and growth never visit a node.
type slot struct {
	tag uint32
	id  ID
}

// shardFor returns a shard with room for one more entry, and the hash's tag.
// The hash's top bits pick the shard, and the next 32 are the tag.
func (x *index) shardFor(hash uint64, bytes *atomic.Int64) (*shard, uint32) {
	s := &x[hash>>(64-shardBits)]
	if s.room == 0 {
		s.grow(bytes)
	}
	return s, uint32(hash >> (32 - shardBits))
}

func (s *shard) slot(at uint32) *slot { return &s.slots[int(at)&(len(s.slots)-1)] }

func (s *shard) fill(empty *slot, tag uint32, id ID) {
	*empty = slot{tag: tag, id: id}
	s.room--
}

func (s *shard) grow(bytes *atomic.Int64) {
	old := s.slots
	s.slots = allocate[slot](max(leastSlots, 2*len(old)), bytes)
	added := len(s.slots) - len(old)
	s.room = added * 3 / 4
	bytes.Add(-int64(len(old)) * int64(unsafe.Sizeof(slot{})))
	for _, entry := range old {
		if entry.id == 0 {
			continue
		}
		at := entry.tag
		for s.slot(at).id != 0 {
			at++
		}
		*s.slot(at) = entry
	}
}
