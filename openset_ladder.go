package astar

import (
	"math/bits"
	"slices"

	"github.com/astar/astar/internal/num"
)

// ladder holds the open entries whose turn is far off. It sorts them roughly and in
// constant time, onto rungs that each span an equal range of f. Entries above the
// top rung wait unsorted, and a new ladder is built from them once this one is empty.
type ladder struct {
	floor   num.Total // every entry's f is above this
	base    num.Total // the least f of rung 0
	shift   uint8     // a rung spans 1<<shift
	rungs   []int32   // the first entry of each, or none
	lowest  int       // the rungs below are taken
	entries []openEntry
	above   []openEntry
}

func (l *ladder) reset() {
	*l = ladder{rungs: l.rungs[:0], entries: l.entries[:0], above: l.above[:0]}
}

func (l *ladder) push(e openEntry) {
	rung := uint64(e.f-l.base) >> (l.shift % 64)
	if rung >= uint64(len(l.rungs)) {
		l.above = append(l.above, e)
		return
	}
	e.next = l.rungs[rung]
	l.rungs[rung] = int32(len(l.entries))
	l.entries = append(l.entries, e)
}

// takeRung removes the lowest rung that has entries. It returns the first of them, or none.
func (l *ladder) takeRung() int32 {
	for l.lowest < len(l.rungs) && l.rungs[l.lowest] == none {
		l.lowest++
	}
	if l.lowest == len(l.rungs) {
		if len(l.above) == 0 {
			return none
		}
		l.rebuild()
	}
	bottom := l.base + num.Total(l.lowest)<<l.shift
	l.floor = num.Total(num.Sum(uint64(bottom), 1<<l.shift-1))
	l.lowest++
	return l.rungs[l.lowest-1]
}

// rebuild spreads the entries that wait above over new rungs, at least half of them.
// It leaves out those far above the median, which would crowd the rest onto one rung.
func (l *ladder) rebuild() {
	const rungsPerEntry, samples = 2, 5
	l.entries, l.above = l.above, l.entries[:0]
	least := num.Unreached
	for i := range l.entries {
		least = min(least, l.entries[i].f)
	}
	var sample [samples]num.Total
	for i := range sample {
		sample[i] = l.entries[i*len(l.entries)/samples].f
	}
	slices.Sort(sample[:])
	count := rungsPerEntry * len(l.entries)
	l.base, l.lowest = least, 0
	l.shift = uint8(bits.Len64(uint64(sample[samples/2]-least) / uint64(count/2)))
	l.rungs = slices.Grow(l.rungs[:0], count)[:count]
	for i := range l.rungs {
		l.rungs[i] = none
	}
	for i := range l.entries {
		e := &l.entries[i]
		if rung := uint64(e.f-least) >> (l.shift % 64); rung < uint64(count) {
			e.next = l.rungs[rung]
			l.rungs[rung] = int32(i)
		} else {
			l.above = append(l.above, *e)
		}
	}
}
