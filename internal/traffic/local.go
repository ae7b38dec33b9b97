package traffic

import (
	"math"
	"slices"
)

// reach bounds a search, by the length of a path and by the nodes that it may meet.
type reach struct{ steps, nodes int }

var (
	nearby    = reach{4, 128}   // round one cell of a grid
	roundRack = reach{64, 1024} // by the next aisle
	unlimited = reach{math.MaxInt, math.MaxInt}
)

// localSearch answers questions about the surroundings of a node, in time that does not depend on the size of the graph.
type localSearch struct {
	graph Graph
	marks []uint32 // by node, the last search that met it
	mark  uint32

	queue, exits, entries, ends, around []Node
}

// reaches reports whether paths over nodes that are not closed lead from some starts to every one of some ends.
func (s *localSearch) reaches(starts, ends []Node, limit reach, isClosed func(Node) bool) bool {
	if s.mark++; s.mark == 0 || len(s.marks) < s.graph.Len() {
		s.marks, s.mark = make([]uint32, s.graph.Len()), 1
	}
	s.queue = s.queue[:0]
	missing := len(ends)
	meet := func(nodes []Node) {
		for _, v := range nodes {
			if s.marks[v] == s.mark {
				continue
			}
			if s.marks[v] = s.mark; !isClosed(v) {
				s.queue = append(s.queue, v)
				if slices.Contains(ends, v) {
					missing--
				}
			}
		}
	}
	meet(starts)
	for i, steps := 0, 0; steps < limit.steps && i < len(s.queue) && len(s.queue) < limit.nodes; steps++ {
		for end := len(s.queue); i < end && missing > 0; i++ {
			s.exits = s.graph.AppendExits(s.exits[:0], s.queue[i])
			meet(s.exits)
		}
		if missing == 0 {
			break
		}
	}
	return missing == 0
}

// hasWayRound reports whether all traffic through a node could go round it and the closed nodes.
func (s *localSearch) hasWayRound(v Node, limit reach, isClosed func(Node) bool) bool {
	isClosedToo := func(w Node) bool { return w == v || isClosed(w) }
	s.entries = slices.DeleteFunc(s.graph.AppendEntries(s.entries[:0], v), isClosed)
	s.ends = slices.DeleteFunc(s.graph.AppendExits(s.ends[:0], v), isClosed)
	for i := range s.entries {
		if !s.reaches(s.entries[i:i+1], s.ends, limit, isClosedToo) {
			return false
		}
	}
	return true
}

// isOnCyclesWith reports whether short cycles lead from a node through each of some nodes.
func (s *localSearch) isOnCyclesWith(v Node, nodes []Node) bool {
	g, limit := s.graph, reach{2 * roundRack.steps, 16 * roundRack.nodes}
	if len(nodes) > roundRack.nodes || !s.reaches(g.AppendExits(nil, v), nodes, limit, never) {
		return false
	}
	s.graph = backward{g}
	defer func() { s.graph = g }()
	return s.reaches([]Node{v}, nodes, limit, never)
}

// backward is a graph in which every step goes the other way.
type backward struct{ Graph }

func (g backward) AppendExits(dst []Node, v Node) []Node   { return g.Graph.AppendEntries(dst, v) }
func (g backward) AppendEntries(dst []Node, v Node) []Node { return g.Graph.AppendExits(dst, v) }

func never(Node) bool { return false }

// neighbours returns the nodes that a step joins to a node, either way. They are valid until the next call.
func (s *localSearch) neighbours(v Node) []Node {
	s.around = s.graph.AppendEntries(s.graph.AppendExits(s.around[:0], v), v)
	slices.Sort(s.around)
	s.around = slices.Compact(s.around)
	return s.around
}

func (s *localSearch) hasStep(from, to Node) bool {
	s.exits = s.graph.AppendExits(s.exits[:0], from)
	return slices.Contains(s.exits, to)
}

// appendAisle follows the aisle that begins with a step from a node to a neighbour. It returns the
// junction at its far end, or none if it is a dead end. A ring is taken to end half way round.
func (s *localSearch) appendAisle(dst []Node, from, first Node) (aisle []Node, junction Node) {
	known := len(dst)
	for before, v := from, first; ; {
		switch around := s.neighbours(v); {
		case v == from:
			middle := (known + len(dst)) / 2
			return dst[:middle], dst[middle]
		case len(around) > 2 || len(dst)-known == roundRack.nodes:
			return dst, v
		case len(around) == 1:
			return append(dst, v), none
		default:
			dst, before, v = append(dst, v), v, around[0]^around[1]^before
		}
	}
}
