package mapf

import (
	"slices"

	"github.com/astar/astar/internal/queue"
)

// lacam is a depth-first search over the positions of all agents at once (Okumura, 2023).
// It asks pibt for one successor at a time. Each time that it comes back to a position, it
// forces other moves on the first few agents, so in the end it tries every successor, and is complete.
type lacam struct {
	*pibt
	states []state
	byHash map[uint64]int32 // the last state with each hash
	stack  []int32
	arena  arena
	tries  int // the successors that it has asked for
}

// state is a position of all agents.
type state struct {
	at               []Cell
	order            []agentID // those that have been away from their goals longest come first
	parent, sameHash int32
	// The next try forces the moves of so many agents. They are the digits of combination.
	forced      int32
	combination uint64
}

const noState = -1

// restartOdds is how seldom the search goes back to the start, on meeting a state again.
const restartOdds = 1000

func (s *lacam) start(at []Cell, order []agentID) {
	if s.byHash == nil {
		s.byHash = map[uint64]int32{}
	}
	clear(s.byHash)
	s.arena.reset()
	s.states, s.stack, s.tries = s.states[:0], s.stack[:0], 0
	s.add(at, hashOf(at), noState)
	copy(s.states[0].order, order)
}

// isExhausted reports whether every position that can be reached has been.
func (s *lacam) isExhausted() bool { return len(s.stack) == 0 }

// newest returns the position that was found last.
func (s *lacam) newest() []Cell { return s.states[len(s.states)-1].at }

func (s *lacam) bytes() int64 {
	const perState = 128
	return int64(len(s.states))*(perState+8*int64(len(s.at))) + 4*int64(cap(s.stack))
}

// try asks for one successor of the state on top of the stack. It reports whether that is a new one.
func (s *lacam) try() (isNew bool) {
	top := s.stack[len(s.stack)-1]
	from := &s.states[top]
	if int(from.forced) > len(from.order) {
		s.stack = s.stack[:len(s.stack)-1]
		return false
	}
	s.tries++
	s.begin(from.at)
	isSafe := s.forceNext(from, top) && s.moveAll(from.order)
	s.end()
	if !isSafe {
		return false
	}
	hash := hashOf(s.next)
	known := s.find(s.next, hash)
	switch {
	case known == noState:
		s.add(s.next, hash, top)
		s.reorder(&s.states[len(s.states)-1], s.states[top].order)
	case s.random.Uint64()%restartOdds == 0:
		s.stack = append(s.stack, 0)
	case known != top:
		s.stack = append(s.stack, known)
	}
	return known == noState
}

// forceNext forces a state's next combination of moves, and reports whether they are safe.
// salt varies the order of the combinations from state to state.
func (s *lacam) forceNext(from *state, salt int32) (isSafe bool) {
	from.combination++
	digits, combinations := from.combination-1, uint64(1)
	isSafe = true
	for _, a := range from.order[:from.forced] {
		options := s.options(a, from.at[a])
		base := uint64(options.count())
		for range (digits + mix(uint64(salt)<<32|uint64(a))>>8) % base {
			options = options.rest()
		}
		isSafe = isSafe && s.force(a, options.first())
		digits, combinations = digits/base, combinations*base
	}
	if from.combination == combinations {
		from.forced, from.combination = from.forced+1, 0
	}
	return isSafe
}

func (s *lacam) find(at []Cell, hash uint64) int32 {
	i := s.firstWith(hash)
	for i != noState && !slices.Equal(s.states[i].at, at) {
		i = s.states[i].sameHash
	}
	return i
}

func (s *lacam) firstWith(hash uint64) int32 {
	if i, ok := s.byHash[hash]; ok {
		return i
	}
	return noState
}

func (s *lacam) add(at []Cell, hash uint64, parent int32) {
	added := state{parent: parent, sameHash: s.firstWith(hash)}
	added.at, added.order = s.arena.take(len(at))
	copy(added.at, at)
	s.byHash[hash] = int32(len(s.states))
	s.stack = append(s.stack, int32(len(s.states)))
	s.states = append(s.states, added)
}

// reorder sends the agents that are at their goals to the back.
func (s *lacam) reorder(to *state, old []agentID) {
	front, back := 0, len(old)-1
	for _, a := range old {
		to.order[front], to.order[back] = a, a
		arrived := queue.Bit(to.at[a] == s.goal(a))
		front, back = front+1-arrived, back-arrived
	}
}

// appendHistory appends the positions from the start to the newest.
func (s *lacam) appendHistory(dst [][]Cell) [][]Cell {
	for i := int32(len(s.states) - 1); i != noState; i = s.states[i].parent {
		dst = append(dst, s.states[i].at)
	}
	slices.Reverse(dst)
	return dst
}

func hashOf(at []Cell) (hash uint64) {
	for a, c := range at {
		hash += mix(uint64(a)<<32 | uint64(c))
	}
	return hash
}

func mix(x uint64) uint64 {
	x *= 0x9e37_79b9_7f4a_7c15
	return (x ^ x>>32) * 0xd6e8_feb8_6659_fd93
}

// arena hands out the slices of states from large blocks, which it keeps for the next search.
type arena struct {
	blocks      []arenaBlock
	block, used int
}

type arenaBlock struct {
	cells  []Cell
	agents []agentID
}

func (a *arena) reset() { a.block, a.used = 0, 0 }

func (a *arena) take(count int) ([]Cell, []agentID) {
	for a.block < len(a.blocks) && a.used+count > len(a.blocks[a.block].cells) {
		a.block, a.used = a.block+1, 0
	}
	if a.block == len(a.blocks) {
		size := max(4096, 16*count)
		a.blocks = append(a.blocks, arenaBlock{make([]Cell, size), make([]agentID, size)})
	}
	b := &a.blocks[a.block]
	a.used += count
	return b.cells[a.used-count : a.used], b.agents[a.used-count : a.used]
}
