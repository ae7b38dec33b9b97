package lifelong

import "github.com/astar/astar/internal/roadmap"

// toll is what the distances add for entering an avoided node. A longer way round is not taken.
const toll = 512 * waitWeight

// avoidance holds the tolls. Only the tables of distances count them, so an agent still takes an avoided node that it finds free.
type avoidance struct {
	tolls        map[roadmap.Node]int32
	tollChanges  int
	entryWeights []int32 // what the measurers add up, with the tolls, by index in graph.Entries.Items
	nextToExpire int     // an agent
}

// Avoid makes routes go round a node if they can, or ends that. The tables of distances follow over some ticks.
func (s *Stepper) Avoid(v roadmap.Node, isAvoided bool) {
	if s.tolls == nil {
		s.tolls = map[roadmap.Node]int32{}
	}
	if delete(s.tolls, v); isAvoided {
		s.tolls[v] = toll
	}
	first := s.graph.Entries.First[v]
	for i, a := range s.graph.Entries.Row(v) {
		s.entryWeights[int(first)+i] = s.weights[s.graph.Find(a.To, v)] + s.tolls[v]
	}
	s.tollChanges++
}

// expireTables makes a few of the tables stale that were measured under other tolls, so that no one tick is slow.
func (s *Stepper) expireTables() {
	const minTables, ticksForAll = 4, 32
	budget := max(minTables, len(s.agents)/ticksForAll)
	for left := len(s.agents); left > 0 && budget > 0 && s.tollChanges > 0; left-- {
		s.nextToExpire = (s.nextToExpire + 1) % len(s.agents)
		if t := s.agents[s.nextToExpire].table; t != nil && s.expire(t) {
			budget--
		}
	}
}

func (s *Stepper) expire(t *table) (wasOld bool) {
	wasOld = t.tollChanges != s.tollChanges
	t.isStale, t.tollChanges = t.isStale || wasOld, s.tollChanges
	return wasOld
}

// SetZones says, by node, the area out of which an agent with no goal is not pushed. SetGraph makes those the strongly connected components again.
func (s *Stepper) SetZones(zones []roadmap.Node) { s.components = zones }

// AppendRoute appends the nodes that an agent would pass if it were alone. It must be able to reach its goal.
func (s *Stepper) AppendRoute(dst []roadmap.Node, a int) []roadmap.Node {
	t, at := s.agents[a].table, s.Pose(a)
	s.expire(t)
	s.Distance(a)
	if ahead := s.Entering(a); ahead != none {
		dst, at.Node = append(dst, ahead), ahead
	}
	for at.Node != t.Goal {
		best, least := at, int32(roadmap.Far)
		for _, arc := range s.graph.Exits.Row(at.Node) {
			next := arc.Arrive(at.Heading)
			if d := t.At(next.Node, next.Heading); d != roadmap.Far {
				if d += waitWeight*at.Heading.TurnsTo(arc.Heading) + s.entryWeight(at.Node, arc.To); d < least {
					best, least = next, d
				}
			}
		}
		if best == at {
			break
		}
		dst, at = append(dst, best.Node), best
	}
	return dst
}

func (s *Stepper) entryWeight(from, to roadmap.Node) int32 {
	i := s.graph.Entries.First[to]
	for s.graph.Entries.Items[i].To != from {
		i++
	}
	return s.entryWeights[i]
}
