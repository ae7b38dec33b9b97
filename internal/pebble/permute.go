package pebble

import (
	"cmp"
	"maps"
	"slices"
)

// permuter sorts agents that have too few holes to pass at a junction, or no junction. All that they can do is go round
// cycles. With the holes at the root, each way to do that permutes the other nodes, and these generate a group.
// On each orbit it is cyclic, or has every even permutation (Wilson, 1974; Yu and Rus, 2014), or is Wilson's one exception.
type permuter struct {
	*board
	generators [][]*element // by node, those that move it, with their inverses
	isComplete bool         // they generate all that the agents can do
	targets    []Node       // by agent
}

// permute brings the agents to their places on a target board, which has all its holes at the root.
func (p *puzzle) permute(target *board) (*board, error) {
	s := &permuter{board: p.gathered(p.starts, p.holes(), true), generators: make([][]*element, p.Len()), targets: target.positions}
	s.findGenerators(p.holes())
	isSeen, verdict := make([]bool, p.Len()), error(nil)
	for n := Node(p.holes()); int(n) < p.Len() && p.err() == nil; n++ {
		if isSeen[n] {
			continue
		}
		orbit := []Node{n}
		isSeen[n] = true
		for i := 0; i < len(orbit); i++ {
			for _, g := range s.generators[orbit[i]] {
				if next := g.image[orbit[i]]; !isSeen[next] {
					orbit, isSeen[next] = append(orbit, next), true
				}
			}
		}
		slices.Sort(orbit)
		isPossible, isSorted := s.sortOrbit(orbit)
		if !isPossible && s.isComplete && p.err() == nil {
			return nil, ErrNoPlan
		}
		if !isSorted {
			verdict = ErrUndecided
		}
	}
	return s.board, cmp.Or(p.err(), verdict)
}

// targetOf returns where the agent on a node has to go.
func (s *permuter) targetOf(n Node) Node { return s.targets[s.occupants.at(n)] }

// sortOrbit sorts the agents on an orbit. It reports whether the generators might, and whether they did.
func (s *permuter) sortOrbit(orbit []Node) (isPossible, isSorted bool) {
	wanted := map[Node]Node{}
	var odd *element
	isCyclic := true
	for _, n := range orbit {
		if _, ok := slices.BinarySearch(orbit, s.targetOf(n)); !ok {
			return false, false
		}
		if s.targetOf(n) != n {
			wanted[n] = s.targetOf(n)
		}
		isCyclic = isCyclic && len(s.generators[n]) == 2 && len(s.generators[n][0].image) == len(orbit)
		for _, g := range s.generators[n] {
			if len(g.image)%2 == 0 && (odd == nil || g.length < odd.length) { // a generator is a single cycle
				odd = g
			}
		}
	}
	switch {
	case len(wanted) == 0:
		return true, true
	case isCyclic:
		isSorted = s.turn(orbit)
		return isSorted, isSorted
	case odd == nil && isOdd(wanted):
		return false, false
	case len(orbit) <= smallOrbit:
		isSorted = s.tryEveryElement(orbit)
		return isSorted, isSorted
	}
	chain := s.newChain(orbit)
	if chain == nil {
		return true, false
	}
	if !s.sortByChain(chain, true) && odd != nil {
		s.play(odd)
		s.sortByChain(chain, false)
	}
	return true, s.isSorted(orbit)
}

func (s *permuter) isSorted(nodes []Node) bool {
	return !slices.ContainsFunc(nodes, func(n Node) bool { return s.targetOf(n) != n })
}

// turn takes the first agent of an orbit to its target by the only generator, the short way round. It reports whether that sorts them all.
func (s *permuter) turn(orbit []Node) bool {
	g, turns := s.generators[orbit[0]][0], 0
	for n := orbit[0]; n != s.targetOf(orbit[0]); n = g.image[n] {
		turns++
	}
	if slices.ContainsFunc(orbit, func(n Node) bool { return s.targetOf(g.image[n]) != g.image[s.targetOf(n)] }) {
		return false
	}
	if 2*turns > len(orbit) {
		g, turns = g.inverse, len(orbit)-turns
	}
	for range turns {
		s.play(g)
	}
	return true
}

// smallOrbit is the size of the orbit in Wilson's exception, which has no 3-cycle.
const smallOrbit = 6

// tryEveryElement searches a small orbit's whole group, breadth first. It reports whether it found the element that sorts the agents.
func (s *permuter) tryEveryElement(orbit []Node) bool {
	var generators []*element
	var start, goal [smallOrbit]Node // where the agent from each node is
	for i, n := range orbit {
		start[i], goal[i], generators = n, s.targetOf(n), append(generators, s.generators[n]...)
	}
	words := map[[smallOrbit]Node][]*element{start: nil}
	for queue := [][smallOrbit]Node{start}; len(queue) > 0 && words[goal] == nil; queue = queue[1:] {
		for _, g := range generators {
			next := queue[0]
			for i := range orbit {
				next[i] = g.of(next[i])
			}
			if _, ok := words[next]; !ok {
				words[next], queue = append(slices.Clip(words[queue[0]]), g), append(queue, next)
			}
		}
	}
	s.play(words[goal]...)
	return words[goal] != nil
}

// isOdd reports the parity of a permutation.
func isOdd(image map[Node]Node) (isOdd bool) {
	left := maps.Clone(image)
	for first, n := range left {
		for delete(left, first); n != first; n = image[n] {
			delete(left, n)
			isOdd = !isOdd
		}
	}
	return isOdd
}

// findGenerators goes through a basis of the cycles. Each is the shortest that an edge closes with the tree and the edges before it.
func (s *permuter) findGenerators(holes int) {
	// With a hole, the generators for rotations are enough for a plan, but not known to be for a proof.
	s.isComplete = holes == 0 || len(s.rotary.Items) == 0 || s.isRing()
	if holes > 0 {
		s.eachCycle(&s.edges, func(cycle []Node) { s.addCircuit(cycle, holes) })
	}
	if holes > 0 && s.isRing() {
		return
	}
	quick := s.rotary.filter(s.rotatesBothWays)
	s.isComplete = s.isComplete && len(quick.Items) == len(s.rotary.Items)
	cuts, cycles := newCutVertices(s.region), map[[2]Node][]Node{} // by edge, a cycle that has it
	s.eachCycle(quick, func(cycle []Node) {
		if holes > 0 {
			s.addRotationsBeside(cycle, &cuts)
			return
		}
		s.addRotation(cycle, 0)
		// The rotations round two cycles that share edges may both be even. That round the rest of the two is then odd.
		var other []Node
		for i, n := range cycle {
			edge := edgeOf(n, cycle[(i+1)%len(cycle)])
			if other == nil {
				other = cycles[edge]
			}
			cycles[edge] = cycle
		}
		for _, joined := range joinCycles(cycle, other) {
			s.addRotation(joined, 0)
		}
	})
}

// eachCycle yields a basis of a graph's cycles. The edge from a cycle's last node to its first is in none of those before it.
func (s *permuter) eachCycle(g *edges, yield func(cycle []Node)) {
	finder, isOpen := newPathFinder(g), map[[2]Node]bool{}
	for a := range Node(g.Len()) {
		for i, b := range g.Row(a) {
			if b > a || s.err() != nil {
				break
			}
			if i > 0 { // the first edge reaches a new node
				if cycle := finder.path(b, func(from, to Node) bool { return isOpen[edgeOf(from, to)] }, func(n Node) bool { return n == a }); cycle != nil {
					yield(slices.Clone(cycle))
				}
			}
			isOpen[edgeOf(a, b)] = true
		}
	}
}

// joinCycles returns the two cycles that another makes with the part of a new cycle that holds its closing edge.
func joinCycles(cycle, other []Node) [][]Node {
	if other == nil {
		return nil
	}
	places := map[Node]int{}
	for i, n := range other {
		places[n] = i + 1
	}
	first, last := 0, len(cycle)-1
	for places[cycle[first]] == 0 {
		first++
	}
	for places[cycle[last]] == 0 {
		last--
	}
	var joined [][]Node
	for _, step := range []int{1, len(other) - 1} {
		both := slices.Concat(cycle[last:], cycle[:first+1])
		for i := (places[cycle[first]] - 1 + step) % len(other); other[i] != cycle[last]; i = (i + step) % len(other) {
			both = append(both, other[i])
		}
		joined = append(joined, both)
	}
	return joined
}

// addCircuit adds the generator that sends a hole once round a cycle. There is more than one hole only on a ring.
func (s *permuter) addCircuit(cycle []Node, holes int) {
	start := slices.Index(cycle, slices.Min(cycle))
	for holes > 1 && s.isEmpty(cycle[(start+1)%len(cycle)]) {
		start = (start + 1) % len(cycle)
	}
	// The agents come first, and then the holes. The last agent crosses the holes, and the others close up.
	cycle = slices.Concat(cycle[start+1:], cycle[:start+1])
	agents := len(cycle) - holes
	s.addGenerator(slices.Min(cycle), func() {
		s.walk(cycle[agents-1:]...)
		s.push(slices.Concat(cycle[len(cycle)-1:], cycle[:agents]))
	})
}

// addRotationsBeside adds rotations of a cycle while the hole is beside it. The agent that makes way for
// the hole joins in. One place for the hole is enough, but for those beyond a cut vertex.
func (s *permuter) addRotationsBeside(cycle []Node, cuts *cutVertices) {
	isOn, isFirst := map[Node]bool{}, true
	for _, n := range cycle {
		isOn[n] = true
	}
	cuts.explore(0)
	for i, n := range cycle {
		own, _ := cuts.component(n, cycle[(i+1)%len(cycle)])
		for _, beside := range s.Row(n) {
			if id, _ := cuts.component(n, beside); !isOn[beside] && (isFirst || id != own) {
				s.addRotation(cycle, beside)
				isFirst = false
			}
		}
	}
}

func (s *permuter) addRotation(cycle []Node, hole Node) {
	if s.canRotate(cycle) {
		s.addGenerator(hole, func() { s.rotate(cycle) })
	} else {
		s.isComplete = false
	}
}

// addGenerator records what happens if the root's hole goes to a node, some moves are made, and the hole comes back.
func (s *permuter) addGenerator(hole Node, makeMoves func()) {
	if s.err() != nil {
		return
	}
	first, way := len(s.moves), []Node{hole}
	for ; hole != 0; way = append(way, hole) {
		hole = s.parent(hole)
	}
	s.push(way)
	last := len(s.moves)
	makeMoves()
	s.retrace(s.moves[first:last])
	moves, ends, image := slices.Clone(s.moves[first:]), map[int32]Node{}, map[Node]Node{}
	for _, m := range moves {
		ends[m.Agent] = m.To
	}
	s.undo(first)
	s.budget.moves -= len(moves) + elementMoves
	for a, end := range ends {
		if s.positions[a] != end {
			image[s.positions[a]] = end
		}
	}
	g := newElement(image, moves, nil)
	for n := range image {
		s.generators[n] = append(s.generators[n], g, g.inverse)
	}
}
