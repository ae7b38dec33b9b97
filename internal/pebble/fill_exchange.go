package pebble

import "slices"

// exchange makes two agents of one class trade places, and leaves all others where they were. It reports whether it could.
func (f *filler) exchange(a, b int32) bool {
	first := len(f.moves)
	if !f.fetch(a, b) && !f.fetch(b, a) && !f.parkAndFetch(a, b) && !f.approach(a, b) {
		return false
	}
	last := len(f.moves)
	if !f.swap(a, b) {
		return false
	}
	f.retrace(f.moves[first:last])
	return true
}

// fetch brings b next to a, which stands still.
func (f *filler) fetch(a, b int32) bool {
	at := f.positions[a]
	return f.bring(b, []Node{at}, func(n Node) bool { return f.has(at, n) })
}

// parkAndFetch first takes a beside one of the nearest junctions, where it may be out of b's way.
func (f *filler) parkAndFetch(a, b int32) bool {
	const maxSpots = 8
	var spots []Node
	f.path(f.positions[a], func(_, _ Node) bool { return true }, func(n Node) bool {
		if f.isJunction(n) {
			spots = append(spots, f.Row(n)...)
		}
		return len(spots) >= maxSpots
	})
	first := len(f.moves)
	for _, spot := range spots[:min(len(spots), maxSpots)] {
		if f.bring(a, nil, func(n Node) bool { return n == spot }) && f.fetch(a, b) {
			return true
		}
		f.undo(first)
	}
	return false
}

// approach takes a next to b by swapping it with each agent between them. An agent of
// another class can only be standing in the way in, with all the holes behind it, so it is pushed back.
func (f *filler) approach(a, b int32) bool {
	way := slices.Clone(f.path(f.positions[a], func(_, _ Node) bool { return true }, func(n Node) bool { return n == f.positions[b] }))
	for _, n := range way[1 : len(way)-1] {
		switch other := f.occupants.at(n); {
		case other != none && f.classes[other] == f.classes[a]:
			if !f.swap(a, other) {
				return false
			}
		case f.vacate(n, f.isUnder(a, b), nowhere):
			f.move(f.positions[a], n)
		default:
			return false
		}
	}
	return true
}

func (f *filler) isUnder(a, b int32) func(Node) bool {
	return func(n Node) bool { return n == f.positions[a] || n == f.positions[b] }
}

// swap is exchange for neighbours, as in Push and Swap (Luna and Bekris, 2011). They go together
// to a junction and pass each other there, and then all the moves that took them there are taken back.
func (f *filler) swap(a, b int32) bool {
	first := len(f.moves)
	for depth := 1; depth < 4*len(f.Items) && f.err() == nil; depth *= 2 {
		clear(f.tried)
		if head, tail, sidings := f.findJunction(a, b, depth); sidings != nil {
			last, junction, behind := len(f.moves), f.positions[head], f.positions[tail]
			f.walk(junction, sidings[0])
			f.walk(behind, junction, sidings[1])
			f.walk(sidings[0], junction, behind)
			f.walk(sidings[1], junction)
			f.retrace(f.moves[first:last])
			return f.err() == nil
		}
	}
	return false
}

// findJunction moves two neighbours by up to so many steps, until one is on a junction that has two empty sidings.
// It is a depth-first search, and takes its moves back if it fails.
func (f *filler) findJunction(a, b int32, depth int) (head, tail int32, sidings []Node) {
	first, pairs := len(f.moves), [2][2]int32{{a, b}, {b, a}}
	for _, pair := range pairs {
		head, tail = pair[0], pair[1]
		if sidings = f.enterJunction(head, tail); sidings != nil {
			return head, tail, sidings
		}
	}
	for _, pair := range pairs {
		at := f.positions[pair[0]]
		for _, next := range f.Row(at) {
			if depth == 0 || f.err() != nil || f.tried[[2]Node{at, next}] || next == f.positions[pair[1]] || !f.advance(pair[0], pair[1], next) {
				continue
			}
			f.tried[[2]Node{at, next}] = true
			if head, tail, sidings = f.findJunction(a, b, depth-1); sidings != nil {
				return head, tail, sidings
			}
			f.undo(first)
		}
	}
	return none, none, nil
}

// enterJunction returns two empty sidings, if the head of a pair is on a junction that can have them, or can step onto one.
func (f *filler) enterJunction(head, tail int32) []Node {
	first, at, isWall := len(f.moves), f.positions[head], f.isUnder(head, tail)
	if sidings := f.clearSidings(at, 0, isWall); len(sidings) == 2 {
		return sidings
	}
	f.undo(first)
	// Holes can pass from one branch of a junction to another only while nobody stands on it.
	// If there are too few, the node that the tail leaves may make up for it, by way of a cycle.
	for _, next := range f.Row(at) {
		for i := 0; i < len(f.Row(next)) && f.isJunction(next) && !isWall(next) && f.vacate(next, isWall, nowhere); i++ {
			f.clearSidings(next, i, isWall)
			f.push([]Node{f.positions[tail], at, next})
			if sidings := f.clearSidings(next, i, isWall); len(sidings) == 2 {
				return sidings
			}
			f.undo(first)
		}
	}
	return nil
}

// clearSidings empties up to two neighbours of a junction, and does not fill the junction. It tries them in turn from some index.
func (f *filler) clearSidings(junction Node, first int, isWall func(Node) bool) (sidings []Node) {
	row, isKept := f.Row(junction), func(n Node) bool { return n == junction || slices.Contains(sidings, n) }
	for i := 0; i < len(row) && len(sidings) < 2 && f.isJunction(junction); i++ {
		if n := row[(first+i)%len(row)]; !isWall(n) && f.vacate(n, isWall, isKept) {
			sidings = append(sidings, n)
		}
	}
	return sidings
}

// advance moves the head of a pair to a node, and its tail after it. It reports whether it could.
func (f *filler) advance(head, tail int32, next Node) bool {
	at, behind := f.positions[head], f.positions[tail]
	if f.vacate(next, f.isUnder(head, tail), nowhere) {
		f.push([]Node{behind, at, next})
		return true
	}
	if !f.rotatesBothWays(at, next) {
		return false
	}
	// No hole is in reach, so every way round is full. If the tail is on none, the agent that takes the head's place must step aside.
	for _, isLast := range []func(Node) bool{
		func(n Node) bool { return n == behind },
		func(n Node) bool { return n != next && f.rotatesBothWays(n, at) },
	} {
		first := len(f.moves)
		cycle := f.path(next, func(from, to Node) bool { return to != at && from != behind && f.rotatesBothWays(from, to) }, isLast)
		if cycle = append(cycle, at); len(cycle) < 3 || !f.canRotate(cycle) {
			continue
		}
		if f.rotate(cycle); f.positions[tail] == at {
			return true
		}
		if f.vacate(at, f.isUnder(head, tail), nowhere) {
			f.move(behind, at)
			return true
		}
		f.undo(first)
	}
	return false
}
