package roadmap

import "slices"

// Move takes an agent along an arc to a neighbouring node.
//
// In a list of moves, each is made after those before it. A move into a node that is not yet free
// begins a rotation. The rotation's other moves come next, in any order.
type Move struct {
	Agent int32
	To    Node
}

// Timetable holds the tick at which each of a list of moves ends.
type Timetable struct {
	// Costs holds, by agent, the tick of its last arrival.
	Costs []int64

	starts []Pose
	moves  []Move
	steps  []step // by move
}

type step struct {
	arrival int32 // it wraps only in a plan that is too long for any memory
	heading Heading
}

// Schedule gives legal moves the earliest ticks at which the agents still use each place in the same order.
// It needs only the agents that move. Its time and memory follow the number of moves, and not the size of the graph.
func Schedule(g *Graph, starts []Pose, moves []Move) *Timetable {
	t := &Timetable{Costs: make([]int64, len(starts)), starts: starts, moves: moves, steps: make([]step, 0, len(moves))}
	poses, setOffs := slices.Clone(starts), newPlaceTicks(g.Places, len(moves))
	for _, p := range starts {
		setOffs.set(p.Node, occupied)
	}
	var arcs []Arc
	for len(moves) > 0 {
		// Gather one move, or a whole rotation. That ends when it has freed as many nodes as it has taken.
		setOff := int64(0)
		arcs = arcs[:0]
		for unfreed := 0; len(arcs) == 0 || unfreed > 0; {
			m := moves[len(arcs)]
			from := poses[m.Agent]
			a := g.Between(from.Node, m.To)
			arcs = append(arcs, a)
			setOff = max(setOff, t.Costs[m.Agent]+int64(from.Heading.TurnsTo(a.Heading)), setOffs.at(a.To), setOffs.at(a.Crossing))
			if setOffs.at(from.Node) == claimed {
				unfreed--
			}
			setOffs.set(from.Node, 0)
			if setOffs.at(a.To) == occupied {
				setOffs.set(a.To, claimed)
				unfreed++
			}
		}
		for i, a := range arcs {
			agent, arrival := moves[i].Agent, setOff+int64(a.Ticks)
			setOffs.set(poses[agent].Node, arrival-1)
			setOffs.set(a.Crossing, arrival)
			poses[agent], t.Costs[agent] = a.Arrive(poses[agent].Heading), arrival
			t.steps = append(t.steps, step{int32(arrival), poses[agent].Heading})
		}
		for _, a := range arcs {
			setOffs.set(a.To, occupied)
		}
		moves = moves[len(arcs):]
	}
	return t
}

// Paths returns each agent's pose at each tick, up to its last arrival. That takes 8 bytes for each tick in Costs.
func (t *Timetable) Paths() [][]Pose {
	paths := make([][]Pose, len(t.starts))
	for a, start := range t.starts {
		paths[a] = append(make([]Pose, 0, t.Costs[a]+1), start)
	}
	for i, m := range t.moves {
		paths[m.Agent] = AppendStep(paths[m.Agent], Pose{m.To, t.steps[i].heading}, int(t.steps[i].arrival))
	}
	return paths
}

// AppendStep extends a path so that it arrives at a pose at some tick. The agent turns first, and then waits.
func AppendStep(path []Pose, to Pose, arrival int) []Pose {
	for at := path[len(path)-1]; len(path) < arrival; path = append(path, at) {
		at.Heading = at.Heading.Toward(to.Heading)
	}
	return append(path, to)
}

// Between returns the arc between two nodes, which must exist. It is quick if either node has few arcs.
func (g *Graph) Between(from, to Node) Arc {
	row, other := g.Exits.Row(from), to
	if len(row) > 8 && len(g.Entries.Row(to)) < len(row) {
		row, other = g.Entries.Row(to), from
	}
	a := row[slices.IndexFunc(row, func(a Arc) bool { return a.To == other })]
	a.To = to
	return a
}

// placeTicks holds, by place, the first tick at which an agent may set off for it. It is a map if the moves are few.
type placeTicks struct {
	dense  []int64
	sparse map[Node]int64
}

// These stand in placeTicks for a node with an agent on it, and for such a node that a rotation is about to take.
const (
	occupied = -1
	claimed  = -2
)

func newPlaceTicks(places, moves int) placeTicks {
	if places/16 < moves {
		return placeTicks{dense: make([]int64, places)}
	}
	return placeTicks{sparse: map[Node]int64{}}
}

func (p *placeTicks) at(place Node) int64 {
	switch {
	case place == None:
		return 0
	case p.dense != nil:
		return p.dense[place]
	}
	return p.sparse[place]
}

func (p *placeTicks) set(place Node, tick int64) {
	switch {
	case place == None:
	case p.dense != nil:
		p.dense[place] = tick
	default:
		p.sparse[place] = tick
	}
}
