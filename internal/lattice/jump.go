package lattice

import (
	"image"
	"math"
	"math/bits"
	"slices"

	"github.com/astar/astar/internal/queue"
)

// Jump point search (Harabor and Grastien, 2011 and 2014), for Taut grids.
//
// Of the many equally short paths, only those that "sweep" first and "scan"
// second are followed. A sweep goes diagonally, or vertically under Four. From
// each cell of a sweep two scans go straight, until a wall ends them or they
// pass the corner of one, where a path may need to turn: a jump point. Only jump
// points are queued. Grid.lines has them marked, so a scan is a few bit operations.
//
// The queue orders f only to a bucket's width. That is exact all the same: a node
// that improves is queued again, and the search ends only when no bucket can beat the goal.
// If that happens too often, as it can when a diagonal costs nearly 1 or 2, the search
// starts again with exact keys.

// bucketShift makes a bucket an eighth of a step wide.
const bucketShift = UnitBits - 3

// turnsAt gives, by a cell's open neighbours, the straight directions for which it is a jump point.
var turnsAt = func() (table [256]uint8) {
	for open := range table {
		for d := range 4 {
			if forced(open, d) != 0 {
				table[open] |= 1 << d
			}
		}
	}
	return table
}()

// forced returns the turns that a path arriving in straight direction d could
// not have made a step earlier, because a wall was beside it there.
func forced(open, d int) (turns uint8) {
	for _, side := range []int{clockwise(d), anticlockwise(d)} {
		if has(open, side) && !has(open, between(opposite(d), side)) {
			turns |= 1<<side | 1<<between(d, side)
		}
	}
	return turns
}

// jumpRules describes the search under Four or Eight.
type jumpRules struct {
	sweeps uint8         // the directions that sweep
	scans  [8][2]int     // the two scans of each sweep
	onward [8][256]uint8 // by direction of arrival and open neighbours, the ways on
}

var jumpRulesOf = [2]*jumpRules{
	Four: newJumpRules(Four, map[int][2]int{south: {east, west}, north: {east, west}}),
	Eight: newJumpRules(Eight, map[int][2]int{
		southEast: {east, south}, southWest: {west, south}, northWest: {west, north}, northEast: {east, north},
	}),
}

func newJumpRules(rule Rule, sweeps map[int][2]int) *jumpRules {
	r := new(jumpRules)
	for d := range r.onward {
		scans, isSweep := sweeps[d]
		if isSweep {
			r.sweeps |= 1 << d
			r.scans[d] = scans
		}
		for open := range 256 {
			ways := uint8(1) << d
			if isSweep {
				ways |= 1<<scans[0] | 1<<scans[1]
			} else if d < 4 {
				ways |= forced(open, d)
			}
			r.onward[d][open] = ways & rule.Legal(uint8(open))
		}
	}
	return r
}

// jumpNode packs (base+g)<<4 | waiting | direction of arrival, and a parent, in 12 bytes.
type jumpNode struct{ low, high, parent uint32 }

const (
	directionMask = 7
	waiting       = 8
	flagBits      = 4
	// maxBase leaves room above it for the longest path in the largest grid.
	maxBase = 1 << 58
)

func (n *jumpNode) word() uint64 { return uint64(n.low) | uint64(n.high)<<32 }

// jumper is the scratch memory of one query.
type jumper struct {
	grid  *Grid
	rules *jumpRules
	ruler Ruler

	nodes []jumpNode // by cell
	// base rises above every g stored, after each query. Subtracting it from an old
	// value wraps around to a huge g, so nodes never need clearing.
	base     uint64
	farthest uint64 // the largest g stored

	goal   image.Point
	goalAt [4]int // its position in each view
	best   uint64 // the goal's g
	parent uint32 // the cell being expanded
	// radius is the current f in steps. Scans and sweeps that stray far by that measure
	// queue the cell where they stop, so a short query never crosses a large map.
	radius int

	shift uint8 // from f to its bucket
	met   int   // the number of different nodes reached

	waypoints []image.Point
	open      queue.Buckets
}

// appendPath returns a length of +Inf if there is no path.
func (j *jumper) appendPath(dst []image.Point, g *Grid, from, to image.Point) ([]image.Point, float64) {
	j.reset(g, to, bucketShift)
	finished := j.search(from)
	if !finished {
		j.reset(g, to, 0)
		j.search(from)
	}
	if j.best == math.MaxUint64 {
		return dst, math.Inf(1)
	}
	j.waypoints = append(j.waypoints[:0], to)
	for cell, start := g.Cell(to), g.Cell(from); cell != start; {
		cell = int(j.nodes[cell].parent)
		j.waypoints = append(j.waypoints, g.Point(cell))
	}
	slices.Reverse(j.waypoints)
	return g.AppendLegs(dst, j.waypoints)
}

func (j *jumper) reset(g *Grid, goal image.Point, shift uint8) {
	if j.nodes == nil {
		j.grid = g
		j.rules = jumpRulesOf[g.rule]
		j.ruler = g.Ruler()
		j.nodes = make([]jumpNode, len(g.around))
	}
	j.base += j.farthest + 1
	if j.base > maxBase {
		clear(j.nodes)
		j.base = 1
	}
	j.farthest = 0
	j.best = math.MaxUint64
	j.goal = goal
	j.shift = shift
	j.met = 0
	for d := range j.goalAt {
		j.goalAt[d] = g.lines.views[d].at(goal)
	}
}

// search reports false if it gave up because nodes kept improving.
func (j *jumper) search(from image.Point) (finished bool) {
	g := j.grid
	j.open.Reset(uint64(j.ruler.Length(j.goal.Sub(from))) >> j.shift)
	start := g.Cell(from)
	j.nodes[start] = jumpNode{low: uint32(j.base << flagBits), high: uint32(j.base << flagBits >> 32)}
	j.expand(start, 0, g.rule.Legal(g.around[start]))
	for popped, checkAfter := 0, g.regionCheckAfter(); ; popped++ {
		cell, ok := j.open.Pop()
		if !ok || j.open.Key()<<(j.shift%64) >= j.best || popped == checkAfter && g.apart(from, j.goal) {
			return true
		}
		if popped/(maxRepeats+1) > j.met && j.shift > 0 {
			return false
		}
		node := &j.nodes[cell]
		word := node.word()
		if word&waiting != 0 {
			node.low &^= waiting
			j.expand(int(cell), word>>flagBits-j.base, j.rules.onward[word&directionMask][g.around[cell]])
		}
	}
}

func (j *jumper) expand(cell int, cost uint64, ways uint8) {
	p := j.grid.Point(cell)
	if j.best != math.MaxUint64 && cost+uint64(j.ruler.Length(j.goal.Sub(p))) >= j.best {
		return
	}
	j.parent = uint32(cell)
	j.radius = 1 + int(j.open.Key()<<(j.shift%64)>>UnitBits)
	for scans := ways &^ j.rules.sweeps; scans != 0; scans &= scans - 1 {
		d := bits.TrailingZeros8(scans) % 4
		j.scan(p, cost, d, j.grid.lines.views[d].at(p))
	}
	for sweeps := ways & j.rules.sweeps; sweeps != 0; sweeps &= sweeps - 1 {
		j.sweep(p, cost, bits.TrailingZeros8(sweeps)%8)
	}
}

// scan goes straight from p, which is at position at in the view for d.
func (j *jumper) scan(p image.Point, cost uint64, d, at int) {
	distance, wall := j.grid.lines.scan(at, j.radius)
	if toGoal := j.goalAt[d%4] - at; uint(toGoal) < uint(distance) {
		distance = toGoal
	} else if wall {
		return
	}
	j.reach(p.Add(Steps[d%4].Mul(distance)), cost+uint64(distance)*Unit, d)
}

// sweep goes from p in direction d, whose first step is legal.
func (j *jumper) sweep(p image.Point, cost uint64, d int) {
	lines, step := &j.grid.lines, Steps[d]
	a, b := j.rules.scans[d][0]%4, j.rules.scans[d][1]%4
	atA, atB := lines.views[a].at(p), lines.views[b].at(p)
	deltaA, deltaB := lines.views[a].delta(step), lines.views[b].delta(step)
	stepCost := uint64(j.ruler.Length(step))
	// f holds steady until the sweep is level with the goal.
	toward, beside := (j.goal.Y-p.Y)*step.Y, uint64(0)
	if step.X != 0 {
		toward = min(toward, (j.goal.X-p.X)*step.X)
		beside = 0b10
	}
	last := max(toward, 0) + 1 + j.radius/12
	for i := 1; ; i++ {
		atA, atB = atA+deltaA, atB+deltaB
		wallsA, wallsB := window(lines.walls, atA), window(lines.walls, atB)
		if wallsA&1 != 0 {
			return
		}
		if i == last {
			j.reach(p.Add(step.Mul(i)), cost+uint64(i)*stepCost, d)
			return
		}
		if !deadEnd(wallsA, window(lines.marks, atA)) || uint(j.goalAt[a]-atA) < 64 {
			j.scan(p.Add(step.Mul(i)), cost+uint64(i)*stepCost, a, atA)
		}
		if !deadEnd(wallsB, window(lines.marks, atB)) || uint(j.goalAt[b]-atB) < 64 {
			j.scan(p.Add(step.Mul(i)), cost+uint64(i)*stepCost, b, atB)
		}
		if (wallsA|wallsB)&beside != 0 {
			return
		}
	}
}

// deadEnd reports whether a window shows a wall, with no mark between it and the first cell.
func deadEnd(walls, marks uint64) bool {
	return int64((walls-1)&^walls&(marks&^1|1<<63)) == 0
}

// reach offers a path to p that arrives in direction d.
func (j *jumper) reach(p image.Point, cost uint64, d int) {
	cell := j.grid.Cell(p)
	node := &j.nodes[cell]
	old := node.word()>>flagBits - j.base
	if cost >= old {
		return
	}
	j.met += int(old >> 63)
	word := (j.base+cost)<<flagBits | waiting | uint64(d)
	*node = jumpNode{uint32(word), uint32(word >> 32), j.parent}
	j.farthest = max(j.farthest, cost)
	remaining := uint64(j.ruler.Length(j.goal.Sub(p)))
	if remaining == 0 {
		j.best = cost
		return
	}
	j.open.Push((cost+remaining)>>(j.shift%64), uint32(cell))
}
