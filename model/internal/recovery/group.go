package recovery

import (
	"context"
	"errors"
	"maps"
	"path/filepath"
	"slices"
)

// Group is the edits to boards that were open together. It is never empty.
type Group []Find

// Leave keeps them for later.
func (g Group) Leave() {
	for _, find := range g {
		find.Leave()
	}
}

// Discard sets them aside for a week.
func (g Group) Discard() (err error) {
	for _, find := range g {
		err = errors.Join(err, find.Discard())
	}
	return err
}

// Groups gives each find, in their order, with the others of its run after it. With all, it adds each other run
// that left several boards. A companion that is damaged stays for the search for its own path to tell of.
func (f Folder) Groups(ctx context.Context, finds []Find, all bool) (groups []Group) {
	if finds == nil && !all {
		return nil
	}
	runs := f.runs()
	for len(finds) > 0 {
		first := finds[0]
		var others, rest []Find
		for _, find := range finds[1:] {
			if find.Seat.Run != "" && find.Seat.Run == first.Seat.Run {
				others = append(others, find)
			} else {
				rest = append(rest, find)
			}
		}
		isHeld := func(name string) bool {
			return slices.ContainsFunc(finds, func(held Find) bool { return filepath.Base(held.claim.stem) == name })
		}
		companions, _ := f.take(ctx, slices.DeleteFunc(runs[first.Seat.Run], isHeld))
		delete(runs, first.Seat.Run)
		groups = append(groups, append(Group{first}, bySeat(append(others, companions...))...))
		finds = rest
	}
	if all {
		groups = append(groups, f.severalOf(ctx, runs)...)
		for _, group := range groups {
			bySeat(group)
		}
		slices.SortStableFunc(groups, func(a, b Group) int { return b[0].Written.Compare(a[0].Written) })
	}
	return groups
}

func (f Folder) severalOf(ctx context.Context, runs map[string][]string) (groups []Group) {
	for _, run := range slices.Sorted(maps.Keys(runs)) {
		if len(runs[run]) == 1 {
			continue
		}
		if finds, _ := f.take(ctx, runs[run]); finds != nil {
			groups = append(groups, bySeat(finds))
		}
	}
	return groups
}

// runs gives the names of the files that each has left.
func (f Folder) runs() map[string][]string {
	runs := map[string][]string{}
	for _, name := range f.liveNames() {
		if run := (claim{stem: filepath.Join(string(f), name)}).contents().Run; run != "" {
			runs[run] = append(runs[run], name)
		}
	}
	return runs
}

func bySeat(finds []Find) Group {
	slices.SortStableFunc(finds, func(a, b Find) int { return a.Seat.Number - b.Seat.Number })
	return finds
}
