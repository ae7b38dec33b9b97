package mapf

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/astar/astar/internal/fault"
	"github.com/astar/astar/internal/pebble"
	"github.com/astar/astar/internal/queue"
	"github.com/astar/astar/internal/watch"
)

// Solve returns the first plan that LaCAM finds. If that takes too much work, the rules of package pebble give a plan or a proof.
// On a window of the map it also returns ErrNoPlan if they give neither, because the agents may need
// room that lies outside. The caller then tries a larger window.
func (p *Problem) Solve(ctx context.Context) ([]Path, error) {
	s := newLaCAM(newPIBT(p.graph, p.options), p.starts, p.farthestFirst())
	s.fields = p.fields
	paths, err := p.resume(ctx, s, p.patience())
	if paths == nil && err == nil {
		paths, err = p.handOver(ctx, s)
	}
	if errors.Is(err, fault.ErrBudget) { // the rules may fit in the memory that the search gives back
		if ruled, verdict := p.finish(ctx, p.mostPromising(s), p.spareMemory); !errors.Is(verdict, pebble.ErrUndecided) {
			return ruled, verdict
		}
	}
	return paths, err
}

// resume goes on with a search until it has generated so many configurations in all. It returns no plan and no error if it is cut short by that.
func (p *Problem) resume(ctx context.Context, s *lacam, limit int) ([]Path, error) {
	clock := watch.New(ctx)
	for isNew := true; !isNew || !slices.Equal(s.newest(), p.goals); isNew = s.generate() {
		if s.isExhausted() {
			return nil, ErrNoPlan
		}
		if err := cmp.Or(clock.Err(), p.checkMemory(s.bytes())); err != nil || s.generated > limit {
			return nil, err
		}
	}
	return s.wayTo(int32(len(s.nodes) - 1)).paths(), nil
}

// searchToTheEnd is for what the rules leave undecided, as they may on one-way steps.
func (p *Problem) searchToTheEnd(ctx context.Context, s *lacam) (paths []Path, err error) {
	for clock := watch.New(ctx); paths == nil && err == nil; paths, err = p.resume(ctx, s, 2*s.generated) {
		if p.hasUnsolvableSubset(s, &clock) {
			return nil, ErrNoPlan
		}
	}
	return paths, err
}

// hasUnsolvableSubset runs LaCAM on just the agent of highest priority and a few of those nearest to it. If they have
// no plan by themselves, the whole problem has none. The main search would first have to try every move of all the others.
func (p *Problem) hasUnsolvableSubset(s *lacam, clock *watch.Watch) bool {
	const maxSubset = 6
	now := &s.nodes[s.open[len(s.open)-1]]
	leader := now.order[0]
	near := slices.DeleteFunc(slices.Clone(now.order), func(a agentID) bool { return !p.fields[leader].reaches(now.config[a], s.scratch) })
	centre := p.graph.Point(now.config[leader])
	manhattan := func(a agentID) int {
		offset := p.graph.Point(now.config[a]).Sub(centre)
		return max(offset.X, -offset.X) + max(offset.Y, -offset.Y)
	}
	slices.SortStableFunc(near, func(a, b agentID) int { return manhattan(a) - manhattan(b) })
	generator := newPIBT(p.graph, p.options)
	var starts, goals []Cell
	var order []agentID
	for i, a := range near[:min(len(near), maxSubset, len(p.starts)-1)] {
		starts, goals, order = append(starts, p.starts[a]), append(goals, p.goals[a]), append(order, agentID(i))
		generator.fields = append(generator.fields, p.fields[a])
		subset := newLaCAM(generator, starts, order)
		for !subset.isExhausted() && !slices.Equal(subset.newest(), goals) && subset.generated < s.generated && clock.Err() == nil {
			subset.generate()
		}
		if subset.isExhausted() {
			return true
		}
	}
	return false
}

func (p *Problem) farthestFirst() []agentID {
	order := make([]agentID, len(p.starts))
	for a := range order {
		order[a] = agentID(a)
	}
	slices.SortStableFunc(order, func(a, b agentID) int { return p.distances[b] - p.distances[a] })
	return order
}

// lacam is lazy constraints addition search (Okumura, 2023): a depth-first search over configurations.
// It asks PIBT for one successor at a time. Each time that it returns to a node, it constrains the first
// few agents to other moves. So in the end it tries every successor, which makes it complete.
type lacam struct {
	*pibt
	nodes     []lacamNode
	explored  map[uint64]int32 // by the hash of a configuration, 1 + the last node that has it
	open      []int32          // a stack of nodes
	arena     arena
	generated int   // how many successors it has asked PIBT for
	held      int64 // the bytes that its caller holds besides
}

// lacamNode is a node of the high-level search.
type lacamNode struct {
	config           []Cell
	order            []agentID // by priority: the agents that have been away from their goals longest come first
	parent, sameHash int32
	// These stand in for the paper's low-level constraint tree, which they list breadth first. The next
	// constraint fixes the moves of the first depth agents of order. Those moves are the digits of combination.
	depth       int32
	combination uint64
}

// restartOdds is how seldom the search goes back to the start when it meets a configuration again: one time in so many.
const restartOdds = 1000

// newLaCAM returns a search from a start configuration, with the agents in some order of priority.
func newLaCAM(p *pibt, start []Cell, order []agentID) *lacam {
	s := &lacam{pibt: p, explored: map[uint64]int32{}}
	s.add(start, hashOf(start), none)
	copy(s.nodes[0].order, order)
	return s
}

// isExhausted reports whether the search has explored every configuration that can be reached.
func (s *lacam) isExhausted() bool { return len(s.open) == 0 }

// newest returns the configuration that was found last.
func (s *lacam) newest() []Cell { return s.nodes[len(s.nodes)-1].config }

func (s *lacam) bytes() int64 {
	const perState = 128
	return s.held + int64(len(s.nodes))*(perState+8*int64(len(s.at))) + 4*int64(cap(s.open))
}

// generate asks for one successor of the node on top of the stack. It reports whether that configuration is new.
func (s *lacam) generate() (isNew bool) {
	top := s.open[len(s.open)-1]
	from := &s.nodes[top]
	if int(from.depth) > len(from.order) {
		s.open = s.open[:len(s.open)-1]
		return false
	}
	s.generated++
	s.begin(from.config)
	isSafe := s.applyNextConstraint(from, top) && s.moveAll(from.order)
	s.end()
	if !isSafe {
		return false
	}
	hash := hashOf(s.next)
	known := s.find(s.next, hash)
	switch {
	case known == none:
		s.add(s.next, hash, top)
		s.reorder(&s.nodes[len(s.nodes)-1], s.nodes[top].order)
	case s.random.Uint64()%restartOdds == 0:
		s.open = append(s.open, 0)
	case known != top:
		s.open = append(s.open, known)
	}
	return known == none
}

// applyNextConstraint fixes the moves of a node's next constraint, and reports whether they are free of conflicts.
// salt varies the order of the constraints from node to node.
func (s *lacam) applyNextConstraint(from *lacamNode, salt int32) (isSafe bool) {
	from.combination++
	digits, combinations := from.combination-1, uint64(1)
	isSafe = true
	for _, a := range from.order[:from.depth] {
		moves := s.candidates(a, from.config[a])
		base := uint64(moves.count())
		digit := (digits + mix(uint64(salt)<<32|uint64(a))>>8) % base
		isSafe = isSafe && s.tryReserve(a, moves.nth(int(digit)))
		digits, combinations = digits/base, combinations*base
	}
	if from.combination == combinations {
		from.depth, from.combination = from.depth+1, 0
	}
	return isSafe
}

func (s *lacam) find(config []Cell, hash uint64) int32 {
	i := s.explored[hash] - 1
	for i != none && !slices.Equal(s.nodes[i].config, config) {
		i = s.nodes[i].sameHash
	}
	return i
}

func (s *lacam) add(config []Cell, hash uint64, parent int32) {
	added := lacamNode{parent: parent, sameHash: s.explored[hash] - 1}
	added.config, added.order = s.arena.take(len(config))
	copy(added.config, config)
	s.open = append(s.open, int32(len(s.nodes)))
	s.nodes = append(s.nodes, added)
	s.explored[hash] = int32(len(s.nodes))
}

// reorder gives a node the priorities of its parent, except that the agents at their goals go to the back.
func (s *lacam) reorder(to *lacamNode, old []agentID) {
	front, back := 0, len(old)-1
	for _, a := range old {
		to.order[front], to.order[back] = a, a
		arrived := queue.Bit(to.config[a] == s.goal(a))
		front, back = front+1-arrived, back-arrived
	}
}

// wayTo returns the configurations from the start to a node.
func (s *lacam) wayTo(node int32) (configs configurations) {
	for ; node != none; node = s.nodes[node].parent {
		configs = append(configs, s.nodes[node].config)
	}
	slices.Reverse(configs)
	return configs
}

func hashOf(config []Cell) (hash uint64) {
	for a, c := range config {
		hash += mix(uint64(a)<<32 | uint64(c))
	}
	return hash
}

func mix(x uint64) uint64 {
	x *= 0x9e37_79b9_7f4a_7c15
	return (x ^ x>>32) * 0xd6e8_feb8_6659_fd93
}

// arena cuts the slices of nodes from large blocks, so that a node seldom needs an allocation.
type arena struct {
	cells  []Cell
	agents []agentID
}

func (a *arena) take(count int) (cells []Cell, agents []agentID) {
	if len(a.cells) < count {
		size := max(4096, 16*count)
		a.cells, a.agents = make([]Cell, size), make([]agentID, size)
	}
	cells, a.cells = a.cells[:count], a.cells[count:]
	agents, a.agents = a.agents[:count], a.agents[count:]
	return cells, agents
}
