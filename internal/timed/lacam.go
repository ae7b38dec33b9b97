package timed

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/astar/astar/internal/mapf"
	"github.com/astar/astar/internal/queue"
	"github.com/astar/astar/internal/roadmap"
	"github.com/astar/astar/internal/watch"
)

// lacam is lazy constraints addition search (Okumura, 2023): a depth-first search over configurations.
// Each time that it returns to one, it constrains the first few agents to other moves. So in the end it tries every successor.
// A configuration has no headings or ticks, because they do not change whether a plan exists.
type lacam struct {
	*pibt
	states     []state
	explored   map[uint64]int32 // by the hash of a configuration, 1 + the last state that has it
	open       []int32          // a stack of states
	fewestAway int              // the fewest agents that have been away from their goals
	stalled    int              // how many successors it has asked for since then
}

type state struct {
	config           []node
	order            []agentID // by priority: the agents that have been away from their goals longest come first
	parent, sameHash int32
	// The next constraint fixes the moves of the first depth agents of order. Those moves are the digits of combination.
	depth       int32
	combination uint64
}

// restartOdds is how seldom the search goes back to the start when it meets a configuration again: one time in so many.
const restartOdds = 1000

func newLaCAM(p *Problem) *lacam {
	s := &lacam{pibt: newPIBT(p), fewestAway: len(p.goals)}
	s.restart()
	return s
}

// restart forgets all but the start.
func (s *lacam) restart() {
	s.states, s.open, s.explored = nil, nil, map[uint64]int32{}
	order := make([]agentID, len(s.starts))
	for a, start := range s.starts {
		s.next[a], order[a] = start.Node, agentID(a)
	}
	slices.SortStableFunc(order, func(a, b agentID) int { return s.distances[b] - s.distances[a] })
	s.add(hashOf(s.next), none, order)
}

func (s *lacam) bytes() int64 {
	const perState = 160
	return int64(len(s.states))*(perState+8*int64(len(s.goals))) + 4*int64(cap(s.open))
}

// errDrowned means that a search has been cut short, and may be run again.
var errDrowned = errors.New("the search is taking too long")

// run searches until it has a plan, or has generated so many configurations without bringing more agents home.
func (s *lacam) run(ctx context.Context, patience int) ([]roadmap.Move, error) {
	clock := watch.New(ctx)
	for isNew := true; !isNew || !slices.Equal(s.states[len(s.states)-1].config, s.goals); isNew = s.generate() {
		if len(s.open) == 0 {
			return nil, mapf.ErrNoPlan
		}
		if err := cmp.Or(clock.Err(), s.checkMemory(s.bytes())); err != nil {
			return nil, err
		}
		if s.stalled >= patience {
			return nil, errDrowned
		}
	}
	return s.movesTo(int32(len(s.states) - 1)), nil
}

// generate asks for one successor of the state on top of the stack. It reports whether that configuration is new.
func (s *lacam) generate() (isNew bool) {
	top := s.open[len(s.open)-1]
	from := &s.states[top]
	if int(from.depth) > len(from.order) {
		s.open = s.open[:len(s.open)-1]
		return false
	}
	s.stalled++
	s.begin(from.config)
	isSafe := s.applyNextConstraint(from) && s.moveAll(from.order)
	s.end()
	if !isSafe {
		return false
	}
	s.recordMoves()
	hash := hashOf(s.next)
	known := s.explored[hash] - 1
	for known != none && !slices.Equal(s.states[known].config, s.next) {
		known = s.states[known].sameHash
	}
	switch {
	case known == none:
		s.add(hash, top, from.order)
	case s.random.Uint64()%restartOdds == 0:
		s.open = append(s.open, 0)
	case known != top:
		s.open = append(s.open, known)
	}
	return known == none
}

// applyNextConstraint fixes the moves of a state's next constraint, and reports whether they are free of conflicts.
func (s *lacam) applyNextConstraint(from *state) (isSafe bool) {
	from.combination++
	digits, combinations, salt := from.combination-1, uint64(1), hashOf(from.config[:from.depth])+uint64(from.parent)
	isSafe = true
	for _, a := range from.order[:from.depth] {
		at := from.config[a]
		exits, to := s.graph.Exits.Row(at), at
		base := uint64(len(exits) + 1)
		if digit := (digits + salt>>8) % base; digit > 0 {
			to = exits[digit-1].To
		}
		isSafe = isSafe && s.mayEnter(a, at, to) && s.tryReserve(a, to)
		digits, combinations, salt = digits/base, combinations*base, salt/base
	}
	if from.combination == combinations {
		from.depth, from.combination = from.depth+1, 0
	}
	return isSafe
}

// add makes a state of the configuration in next. It has its parent's priorities, except that the agents at their goals go to the back.
func (s *lacam) add(hash uint64, parent int32, order []agentID) {
	both := make([]int32, 2*len(order))
	added := state{config: both[:len(order)], order: both[len(order):], parent: parent, sameHash: s.explored[hash] - 1}
	copy(added.config, s.next)
	front, back := 0, len(order)-1
	for _, a := range order {
		added.order[front], added.order[back] = a, a
		arrived := queue.Bit(s.next[a] == s.goals[a])
		front, back = front+1-arrived, back-arrived
	}
	if front < s.fewestAway {
		s.fewestAway, s.stalled = front, 0
	}
	s.open, s.states = append(s.open, int32(len(s.states))), append(s.states, added)
	s.explored[hash] = int32(len(s.states))
}

// appendMoves lists the moves from at to next, each after the one that makes room for it. It uses up the occupants.
func (s *lacam) appendMoves(moves []roadmap.Move) []roadmap.Move {
	for _, v := range s.at {
		first := len(moves)
		for a := s.nodes[v].occupant; a != none && s.next[a] != v; a = s.nodes[v].occupant {
			moves = append(moves, roadmap.Move{Agent: a, To: s.next[a]})
			s.nodes[v].occupant, v = none, s.next[a]
		}
		slices.Reverse(moves[first:])
	}
	return moves
}

// movesTo returns the moves from the start to a state.
func (s *lacam) movesTo(last int32) (moves []roadmap.Move) {
	var configs [][]node
	for i := last; i != none; i = s.states[i].parent {
		configs = append(configs, s.states[i].config)
	}
	for i := len(configs) - 1; i > 0; i-- {
		s.begin(configs[i])
		copy(s.next, configs[i-1])
		moves = s.appendMoves(moves)
		s.end()
	}
	return moves
}

func hashOf(config []node) (hash uint64) {
	for _, v := range config {
		hash = (hash ^ hash>>29 + uint64(v) + 1) * 0x9e37_79b9_7f4a_7c15
	}
	return hash
}
