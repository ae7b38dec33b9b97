package pebble

import (
	"fmt"
	"maps"
	"slices"

	"github.com/astar/astar/internal/queue"
)

// element is a permutation of nodes, with a way to bring it about: some moves, or other elements in turn.
type element struct {
	image      map[Node]Node // only of the nodes that it moves
	moves      []Move
	parts      []*element
	isBackward bool // its moves or parts are those of its inverse
	inverse    *element
	length     int64 // in moves
}

// elementMoves is the memory of a small element and its inverse, in moves.
const elementMoves = 12

func newElement(image map[Node]Node, moves []Move, parts []*element) *element {
	e := &element{image: image, moves: moves, parts: parts, length: int64(len(moves))}
	for _, part := range parts {
		e.length += part.length
	}
	e.inverse = &element{image: make(map[Node]Node, len(image)), moves: moves, parts: parts, isBackward: true, inverse: e, length: e.length}
	for from, to := range image {
		e.inverse.image[to] = from
	}
	return e
}

func (e *element) of(n Node) Node {
	if to, ok := e.image[n]; ok {
		return to
	}
	return n
}

func (e *element) support() []Node { return slices.Sorted(maps.Keys(e.image)) }

// product returns the element that does some others in turn.
func product(parts ...*element) *element {
	image := map[Node]Node{}
	for _, part := range parts {
		for from := range part.image {
			to := from
			for _, e := range parts {
				to = e.of(to)
			}
			if to != from {
				image[from] = to
			}
		}
	}
	return newElement(image, nil, parts)
}

func commutator(a, b *element) *element { return product(a, b, a.inverse, b.inverse) }

// conjugate returns the element that does as e does, but to the nodes that g takes e's to.
func conjugate(e, g *element) *element {
	image := make(map[Node]Node, len(e.image))
	for from, to := range e.image {
		image[g.of(from)] = g.of(to)
	}
	return newElement(image, nil, []*element{g.inverse, e, g})
}

// play makes the moves of some elements, but for those of generators that undo each other.
func (s *permuter) play(elements ...*element) {
	var word []*element
	var spell func(e *element)
	spell = func(e *element) {
		switch {
		case len(word) > s.budget.moves:
		case e.parts == nil && len(word) > 0 && word[len(word)-1] == e.inverse:
			word = word[:len(word)-1]
		case e.parts == nil:
			word = append(word, e)
		case e.isBackward:
			for _, part := range slices.Backward(e.parts) {
				spell(part.inverse)
			}
		default:
			for _, part := range e.parts {
				spell(part)
			}
		}
	}
	for _, e := range elements {
		spell(e)
	}
	for _, g := range word {
		switch {
		case s.err() != nil:
		case g.isBackward:
			s.retrace(g.moves)
		default:
			s.replay(g.moves)
		}
	}
}

// conjugates returns the conjugates of an element by each generator that changes it, but for those with a support that has been seen.
func (s *permuter) conjugates(e *element, seen map[string]bool) (found []*element) {
	support := e.support()
	moved := make([]Node, len(support))
	for _, n := range support {
		for _, g := range s.generators[n] {
			for i, n := range support {
				moved[i] = g.of(n)
			}
			slices.Sort(moved)
			if key := fmt.Sprint(moved); !seen[key] {
				seen[key], found = true, append(found, conjugate(e, g))
			}
		}
	}
	return found
}

// findThreeCycle returns an element that moves just three nodes of an orbit, or nil. The commutator of two
// cycles moves only a few nodes, where they part. It and a conjugate that barely overlaps it then make a 3-cycle.
func (s *permuter) findThreeCycle(orbit []Node) *element {
	const maxConjugates = 500
	for _, n := range orbit {
		for i, a := range s.generators[n] {
			if len(a.image) == 3 {
				return a
			}
			for _, b := range s.generators[n][:i] {
				small, seen := commutator(a, b), map[string]bool{}
				if len(small.image) == 3 {
					return small
				}
				for open := []*element{small}; len(open) > 0 && len(seen) < maxConjugates && s.err() == nil; open = open[1:] {
					both := product(small, open[0])
					for _, e := range []*element{both, product(both, both), commutator(small, open[0])} {
						if len(e.image) == 3 {
							return e
						}
					}
					open = append(open, s.conjugates(open[0], seen)...)
				}
			}
		}
	}
	return nil
}

// chain lists an orbit so that its 3-cycles give every even permutation of the first three nodes, of the first four, and so on.
type chain struct {
	nodes  []Node
	cycles map[Node][]*element // by node, the 3-cycles that move it, with their inverses
}

// add lengthens the chain by a 3-cycle that moves nodes both in it and out of it. It reports whether this is one.
func (c *chain) add(e *element) bool {
	support := e.support()
	old := slices.DeleteFunc(slices.Clone(support), func(n Node) bool { return c.cycles[n] == nil })
	if len(old) == 3 || len(old) == 0 && len(c.nodes) > 0 {
		return false
	}
	if len(old) == 1 { // the commutator brings in one of the two new nodes
		c.add(commutator(e, c.cycles[old[0]][0]))
	}
	for _, n := range support {
		if c.cycles[n] == nil {
			c.nodes = append(c.nodes, n)
		}
		c.cycles[n] = append(c.cycles[n], e, e.inverse)
	}
	return true
}

// newChain spreads a 3-cycle over an orbit by conjugation. It returns nil if it cannot.
func (s *permuter) newChain(orbit []Node) *chain {
	seed := s.findThreeCycle(orbit)
	if seed == nil {
		return nil
	}
	c, seen := &chain{cycles: map[Node][]*element{}}, map[string]bool{}
	c.add(seed)
	// The conjugates that add nothing are followed up only when the others run out.
	for useful, spare := []*element{seed}, []*element(nil); len(c.nodes) < len(orbit); useful = useful[1:] {
		if len(useful) == 0 && len(spare) > 0 {
			useful, spare = []*element{spare[0]}, spare[1:]
			c.add(useful[0])
		}
		if len(useful) == 0 || s.err() != nil {
			return nil
		}
		for _, e := range s.conjugates(useful[0], seen) {
			if s.budget.moves -= elementMoves; c.add(e) {
				useful = append(useful, e)
			} else {
				spare = append(spare, e)
			}
		}
	}
	return c
}

// sortByChain fills a chain's nodes from the last, each by the shortest run of elements that leave the filled ones alone.
// It reports whether the first two came out right. If it may not use the generators, they do whenever the permutation is even.
func (s *permuter) sortByChain(c *chain, usesGenerators bool) bool {
	arcs, agents := map[Node][]shift{}, map[Node]int32{} // by target
	spent := map[*element]*bool{}
	for _, n := range c.nodes {
		agents[s.targetOf(n)] = s.occupants.at(n)
		elements := c.cycles[n]
		if usesGenerators {
			elements = slices.Concat(s.generators[n], elements)
		}
		for _, e := range elements {
			if spent[e] == nil {
				spent[e] = new(bool)
			}
			arcs[n] = append(arcs[n], shift{e, e.image[n], spent[e]})
		}
	}
	for _, target := range slices.Backward(c.nodes[2:]) {
		if s.play(shortestRun(arcs, s.positions[agents[target]], target)...); s.err() != nil {
			return true
		}
		for _, arc := range arcs[target] {
			*arc.isSpent = true
		}
	}
	return s.isSorted(c.nodes[:2])
}

// shift is what an element does to one node.
type shift struct {
	*element
	to      Node
	isSpent *bool // the element moves a node that has been filled
}

// shortestRun is Dijkstra's algorithm. There must be a way.
func shortestRun(arcs map[Node][]shift, start, target Node) (run []*element) {
	var open queue.Heap[int64, shift]
	reached := map[Node]*element{}
	for open.Push(0, shift{to: start}); ; {
		length, last := open.Pop()
		if _, ok := reached[last.to]; ok {
			continue
		}
		if reached[last.to] = last.element; last.to == target {
			break
		}
		for _, arc := range arcs[last.to] {
			if _, ok := reached[arc.to]; !ok && !*arc.isSpent {
				open.Push(length+arc.length, arc)
			}
		}
	}
	for n := target; n != start; n = reached[n].inverse.image[n] {
		run = append(run, reached[n])
	}
	slices.Reverse(run)
	return run
}
