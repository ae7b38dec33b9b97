package ch

import "slices"

// A shortcut of so many original arcs is spelled out on the tape. The shortest
// are many, and would slow loading more than they speed queries.
const minSpelled, maxSpelled = 5, 48

// maxTape keeps places on the tape within an int32.
const maxTape = 1 << 30

// spelling tells the nodes that an arc passes, without its first. Either both
// fields are arcs, the halves of a shortcut, or the nodes are tape[first:][:-second].
type spelling struct{ first, second int32 }

func (s spelling) onTape() bool { return s.second < 0 }

// spell writes the tape, which starts as the nodes by rank. Going from the top down lets most arcs point into the
// spelling of a longer shortcut, so the tape stays short.
func (h *Hierarchy) spell(lengths []int32) {
	h.tape = append(make([]int32, 0, len(h.order)+len(lengths)), h.order...)
	for id, length := range slices.Backward(lengths) {
		if minSpelled <= length && length <= maxSpelled && !h.spellings[id].onTape() && len(h.tape) < maxTape {
			h.write(int32(id))
		}
	}
}

func (h *Hierarchy) write(id int32) {
	s, start := h.spellings[id], int32(len(h.tape))
	for _, half := range [2]int32{s.first, s.second} {
		switch part := h.spellings[half]; {
		case part.second == -1: // one node, whose rank is its place
			h.tape = append(h.tape, h.tape[part.first])
		case part.onTape():
			h.tape = append(h.tape, h.tape[part.first:part.first-part.second]...)
		default:
			h.write(half)
		}
	}
	h.spellings[id] = spelling{start, start - int32(len(h.tape))}
}

// unpack appends the nodes that q.arcs pass. It splits all the shortcuts a level
// at a time, not by recursion, so that their cache misses overlap.
func (q *query) unpack(dst []int) []int {
	h, pieces, split := q.hierarchy, q.pieces[:0], q.split
	for _, id := range q.arcs {
		pieces = append(pieces, h.spellings[id])
	}
	for before := 0; before != len(pieces); { // until a pass splits nothing
		before = len(pieces)
		split = split[:0]
		for _, s := range pieces {
			if s.onTape() {
				split = append(split, s)
			} else {
				split = append(split, h.spellings[s.first], h.spellings[s.second])
			}
		}
		pieces, split = split, pieces
	}
	q.pieces, q.split = pieces, split
	total := 0
	for _, s := range pieces {
		total -= int(s.second)
		q.sink += h.tape[s.first]
	}
	dst = slices.Grow(dst, total)
	for _, s := range pieces {
		for _, v := range h.tape[s.first : s.first-s.second] {
			dst = append(dst, int(v))
		}
	}
	return dst
}

// eraseLoops drops, in place, each stretch of a path that comes back to where it began.
func (q *query) eraseLoops(path []int) []int {
	last := q.marks[up] // its parents are free once the arcs are known
	for i, v := range path {
		last[v].parent = int32(i)
	}
	kept := 0
	for i := 0; i < len(path); i++ {
		i = int(last[path[i]].parent)
		path[kept] = path[i]
		kept++
	}
	return path[:kept]
}
