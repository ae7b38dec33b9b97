package pebble

import (
	"math/bits"
	"slices"
)

// waySearch finds a path for one agent among others that only make way, as in "Motion Planning on a Graph" (Papadimitriou
// and others, 1994). Where all arcs go both ways, it finds one whenever moving one agent at a time can.
//
// The other agents are interchangeable, and within each component round the agent's node they can take any
// arrangement. So all that counts is how many holes lie ahead: in the component that
// it steps into. This is a breadth-first search over the agent's steps, each with a range of such counts.
type waySearch struct {
	cutVertices
	request Request
	taken   []uint64 // by number in the region, a bit for each node that holds an agent
	holes   int      // in the whole region
	steps   []wayStep
	last    table // by node, the latest step that ends there; the others are chained by sameEnd
	exits   []Node
	limit   *budget // if set, the search finds nothing once this has run out
	// rotates, if set, reports whether the agent can also take an arc by a rotation, which uses up no hole.
	// Only the search knows of that, so no moves can be made from its path.
	rotates func(from, to Node) bool
}

// wayStep is a node of the search: a step that is possible with any of a range of holes ahead, counting the node that it ends at.
type wayStep struct {
	from, to        Node
	holes           interval
	parent, sameEnd int32
}

type interval struct{ low, high int }

func (i interval) isEmpty() bool { return i.low > i.high }
func (i interval) intersect(other interval) interval {
	return interval{max(i.low, other.low), min(i.high, other.high)}
}

// holeSplit describes two steps in a row, from → at → next. The holes ahead of the agent, but for at itself,
// are shared between the branch, which is the component that next is in once at is taken away, and the rest.
type holeSplit struct {
	at           Node
	component    int32 // the one that the second step enters
	branch, rest int   // their sizes, in nodes
	// turnsBack says that the second step enters the component that the first left. The branch is then all the other components.
	turnsBack bool
}

func (p *waySearch) splitAt(from, at, next Node) holeSplit {
	_, ahead := p.component(from, at)
	behind, _ := p.component(at, from)
	id, size := p.component(at, next)
	if id == behind {
		size = len(p.tree) - 1 - size
	}
	return holeSplit{at, id, size, ahead - 1 - size, id == behind}
}

func (p *waySearch) isInBranch(split *holeSplit, n Node) bool {
	id, _ := p.component(split.at, n)
	return (id == split.component) != split.turnsBack
}

// convert turns a count of the holes in a split's branch into a count of those ahead of the second step, or the reverse.
func (p *waySearch) convert(split *holeSplit, holes interval) interval {
	if split.turnsBack {
		return interval{p.holes - holes.high, p.holes - holes.low}
	}
	return holes
}

// toggle records that a node of the region has been filled or emptied.
func (p *waySearch) toggle(n Node) { p.taken[p.numbers.at(n)/64] ^= 1 << (p.numbers.at(n) % 64) }

// holesAmong counts the holes among some consecutive numbers.
func (p *waySearch) holesAmong(first, size int32) int {
	end := first + size
	taken := bits.OnesCount64(p.taken[end/64]&(1<<(end%64)-1)) - bits.OnesCount64(p.taken[first/64]&(1<<(first%64)-1))
	for _, word := range p.taken[first/64 : end/64] {
		taken += bits.OnesCount64(word)
	}
	return int(size) - taken
}

// holesBeside counts the holes in all the components round a node.
func (p *waySearch) holesBeside(cut Node) int { return p.holes - p.holesAmong(p.numbers.at(cut), 1) }

// holesIn counts the holes in one of the components round a node.
func (p *waySearch) holesIn(cut Node, component int32) int {
	if component != none {
		return p.holesAmong(component, p.tree[component].size)
	}
	holes := p.holesBeside(cut)
	for first, size := range p.subtrees(cut) {
		holes -= p.holesAmong(first, size)
	}
	return holes
}

func (p *waySearch) holesInBranch(split *holeSplit) int {
	if split.turnsBack {
		return p.holesBeside(split.at) - p.holesIn(split.at, split.component)
	}
	return p.holesIn(split.at, split.component)
}

// find appends the steps of a path that meets the request, or nothing if there is none.
// Each step's range is narrowed to the counts that let the later steps follow.
func (p *waySearch) find(dst []wayStep, start Node) []wayStep {
	for _, step := range p.steps {
		p.last.set(step.to, none)
	}
	p.steps = p.steps[:0]
	for _, to := range p.openExits(start) {
		id, _ := p.component(start, to)
		holes := p.holesIn(start, id)
		p.offer(wayStep{from: start, to: to, holes: interval{holes, holes}, parent: none})
	}
	for i := int32(0); int(i) < len(p.steps) && (p.limit == nil || p.limit.err() == nil); i++ {
		step := p.steps[i]
		if distance := p.request.Distance(step.to); distance <= max(p.request.Within, 0) {
			if left := p.stepsToGoal(step.to, distance, step.holes.high); left < step.holes.high {
				p.steps[i].holes.low = max(step.holes.low, left+1)
				return p.appendSteps(dst, i)
			}
		}
		for _, next := range p.openExits(step.to) {
			split := p.splitAt(step.from, step.to, next)
			inBranch := interval{step.holes.low - 1 - split.rest, step.holes.high - p.holesUsed(step)}.intersect(interval{0, split.branch})
			p.offer(wayStep{from: step.to, to: next, holes: p.convert(&split, inBranch), parent: i})
		}
	}
	return dst
}

// holesUsed returns the fewest holes that a step fills.
func (p *waySearch) holesUsed(step wayStep) int {
	if p.rotates != nil && p.rotates(step.from, step.to) {
		return 0
	}
	return 1
}

// openExits returns the exits of a node that are not pinned. They are valid until the next call.
func (p *waySearch) openExits(n Node) []Node {
	p.exits = p.graph.AppendExits(p.exits[:0], n)
	return slices.DeleteFunc(p.exits, func(to Node) bool { return p.isPinned[to] })
}

// stepsToGoal counts the steps of the steepest descent from a node, up to a limit.
func (p *waySearch) stepsToGoal(n Node, distance, limit int) (steps int) {
	for ; distance > 0 && steps < limit; steps++ {
		before := distance
		for _, next := range p.openExits(n) {
			if d := p.request.Distance(next); d < distance {
				n, distance = next, d
			}
		}
		if distance == before {
			break
		}
	}
	return steps
}

// offer queues a step, unless it is impossible or a known step already covers its range.
func (p *waySearch) offer(step wayStep) {
	step.holes.low = max(step.holes.low, p.holesUsed(step))
	if step.holes.isEmpty() || p.request.Distance(step.to) >= Unreachable || !p.request.allows(p.request.Leader, step.from, step.to) {
		return
	}
	for i := p.last.at(step.to); i != none; i = p.steps[i].sameEnd {
		if p.steps[i].from == step.from && step.holes.intersect(p.steps[i].holes) == step.holes {
			return
		}
	}
	step.sameEnd = p.last.at(step.to)
	p.last.set(step.to, int32(len(p.steps)))
	p.steps = append(p.steps, step)
}

func (p *waySearch) appendSteps(dst []wayStep, last int32) []wayStep {
	next := p.steps[last]
	for dst = append(dst, next); next.parent != none; dst = append(dst, next) {
		step := p.steps[next.parent]
		split := p.splitAt(step.from, step.to, next.to)
		inBranch := p.convert(&split, next.holes)
		step.holes = step.holes.intersect(interval{inBranch.low + 1, inBranch.high + 1 + split.rest})
		next = step
	}
	slices.Reverse(dst)
	return dst
}
