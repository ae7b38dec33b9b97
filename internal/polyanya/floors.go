package polyanya

import (
	"math"
	"slices"

	"github.com/astar/astar/internal/plane"
)

// floors are the heights of the ground. The search never reads them: only the joins between cells tell floors apart.
type floors struct {
	surfaces        []plane.Surface // by base cell, that of its polygon; nil if every height is 0
	lowest, highest float64
	index           pointIndex
}

// SetSurfaces gives each cell of a new mesh the surface that it is a part of. It also takes the range of their heights.
func (m *Mesh) SetSurfaces(surfaces []plane.Surface, lowest, highest float64) {
	m.surfaces, m.lowest, m.highest = surfaces, lowest, highest
}

// isReflex reports whether a fan ends at walls, and is more than a half turn.
// Where one floor leaves another it may be a full turn or more, so its two walls alone do not tell.
func (m *Mesh) isReflex(fan []int32) bool {
	first := &m.sides[fan[0]]
	for i := 1; i < len(fan) && first.across == wall; i++ {
		if turn := plane.Orientation(first.at, m.end(first), m.sides[m.sides[fan[i]].previous].at); turn < 0 || turn == 0 && i+1 < len(fan) {
			return true
		}
	}
	return false
}

// heightAt returns the height of the ground at a point of a cell.
func (m *Mesh) heightAt(c int32, p plane.Point) float64 {
	if m.surfaces == nil {
		return 0
	}
	return m.surfaces[m.cells[c].base].HeightAt(p)
}

// appendNear appends the base cells, open or closed, that hold a point or are within the tolerance of it.
func (m *Mesh) appendNear(dst []int32, p plane.Point) []int32 {
	var room [32]int32
	for _, base := range m.basesNear(room[:0], p) {
		if m.isNear(base, p) {
			dst = append(dst, base)
		}
	}
	return dst
}

func (m *Mesh) isNear(c int32, p plane.Point) bool {
	sides, isInside := m.sidesOf(c), true
	from := sides[len(sides)-1].at
	for i := range sides {
		step := sides[i].at.Minus(from)
		cross := step.Cross(p.Minus(from))
		if cross < -m.tolerance*(math.Abs(step.X)+math.Abs(step.Y)) {
			return false
		}
		from, isInside = sides[i].at, isInside && cross >= 0
	}
	return isInside || m.nearestOnEdge(c, p).Distance(p) <= m.tolerance
}

// nearestFloor fills an empty list with the base cells, open or closed, that are at a position on the floor nearest its height.
// A cell that only rounding keeps from the position counts, so that nothing falls off the edge of a bridge.
func (m *Mesh) nearestFloor(cells []int32, p plane.Position) []int32 {
	cells = m.appendNear(cells, p.Flat())
	if len(cells) == 0 || m.surfaces == nil {
		return cells
	}
	var room [16]float64
	heights, nearest := room[:0], math.Inf(1)
	for _, c := range cells {
		height := m.heightAt(c, p.Flat())
		heights = append(heights, height)
		// Halfway between two floors, the lower one counts.
		if gap, least := math.Abs(height-p.Height), math.Abs(nearest-p.Height); gap < least || gap == least && height < nearest {
			nearest = height
		}
	}
	kept := cells[:0]
	if m.isJustOffFloor(p, math.Abs(nearest-p.Height)) {
		return kept
	}
	for i, c := range cells {
		if math.Abs(heights[i]-nearest) <= 4*m.tolerance {
			kept = append(kept, c)
		}
	}
	return kept
}

// isJustOffFloor reports whether a position is a hair's breadth from a floor that is much nearer than the one at a drop below or above it.
// It is then beside that floor, as if in a wall, since a caller's rounding may be coarser than the mesh's.
func (m *Mesh) isJustOffFloor(p plane.Position, drop float64) bool {
	reach := float64(min(drop, m.bounds.Size()) / 256)
	if reach <= m.tolerance {
		return false
	}
	var room [32]int32
	return slices.ContainsFunc(m.tree.AppendOverlapping(room[:0], plane.BoxOf(p.Flat()).Grown(reach)), func(c int32) bool {
		q := m.nearestOnEdge(c, p.Flat())
		return q.Distance(p.Flat()) <= reach && math.Abs(m.heightAt(c, q)-p.Height) < drop/4
	})
}

// locateOnFloor is locate for a mesh with heights. It gives no cells if the nearest floor is closed there.
func (m *Mesh) locateOnFloor(cells []int32, at plane.Position) ([]int32, plane.Point) {
	p := at.Flat()
	cells = m.openPiecesAt(m.ground().nearestFloor(cells, at), p)
	if len(cells) == 0 {
		return cells, p
	}
	if !slices.ContainsFunc(cells, func(c int32) bool { return m.contains(c, p) }) {
		p = m.nudged(m.nearestOnEdge(cells[0], p), cells[0])
	}
	if len(cells) > 1 {
		cells = m.oneFan(slices.DeleteFunc(cells, func(c int32) bool { return !m.contains(c, p) }), p)
	}
	// A neighbour that has the point on its edge may be a step higher or lower.
	for i := 0; i < len(cells); i++ {
		sides := m.sidesOf(cells[i])
		for j := range sides {
			if s := &sides[j]; s.across != wall && plane.Orientation(s.at, m.end(s), p) == 0 && !slices.Contains(cells, m.sides[s.across].cell) {
				cells = append(cells, m.sides[s.across].cell)
			}
		}
	}
	return cells, p
}

// nearestInSpace returns the place on a cell that is nearest to a position, and its distance.
func (m *Mesh) nearestInSpace(c int32, p plane.Position) (nearest plane.Point, least float64) {
	var ringRoom, partRoom [32]plane.Point
	ring := ringRoom[:0]
	least = math.Inf(1)
	try := func(q plane.Position) {
		if distance := q.Distance(p); distance < least {
			nearest, least = q.Flat(), distance
		}
	}
	for _, s := range m.sidesOf(c) {
		ring = append(ring, s.at)
		try(s.at.At(m.heightAt(c, s.at)))
	}
	for f := range m.surfaces[m.cells[c].base].Facets() {
		uphill := f.Gradient()
		above := p.Height - f[0].Height - uphill.Dot(p.Flat().Minus(f[0].Flat()))
		if foot := p.Flat().Plus(uphill.Times(above / (1 + uphill.Dot(uphill)))).Flushed(); m.contains(c, foot) {
			try(foot.At(m.heightAt(c, foot)))
		}
		part := plane.AppendClipped(partRoom[:0], ring, []plane.Point{f[0].Flat(), f[1].Flat(), f[2].Flat()})
		for i, a := range part {
			b := part[(i+1)%len(part)]
			try(p.NearestBetween(a.At(f.HeightAt(a)), b.At(f.HeightAt(b))))
		}
	}
	return nearest, least
}

// appendSlopes appends the positions between the ends of a straight piece of path at which its slope changes.
// Each end comes with a cell that holds it. A step gets two positions, one above the other.
func (m *Mesh) appendSlopes(dst []plane.Position, from plane.Point, fromCell int32, to plane.Point, toCell int32) []plane.Position {
	if m.surfaces == nil || from == to {
		return dst
	}
	// The profile has the share of the way as X, and the height as Y.
	profile, reached := []plane.Point{{Y: m.heightAt(fromCell, from)}}, 0.0
	for _, c := range m.corridor(from, fromCell, to, toCell) {
		exit := m.exitShare(c, from, to)
		if c == toCell {
			exit = 1
		}
		if exit <= reached {
			continue
		}
		shares, surface := []float64{reached, exit}, m.surfaces[m.cells[c].base]
		for _, vertex := range surface[2 : len(surface)-1] {
			if share := shareAtLine(surface[0].Flat(), vertex.Flat(), from, to); share > reached && share < exit {
				shares = append(shares, share)
			}
		}
		slices.Sort(shares)
		for _, share := range shares {
			profile = append(profile, plane.Point{X: share, Y: surface.HeightAt(plane.Lerp(from, to, share))})
		}
		reached = exit
	}
	profile = append(profile, plane.Point{X: 1, Y: m.heightAt(toCell, to)})
	for _, bend := range bendsOf(profile, from.Distance(to), m.tolerance) {
		dst = append(dst, plane.Lerp(from, to, bend.X).At(bend.Y))
	}
	return dst
}

// bendsOf returns the inner points of a profile that are needed to follow it within a tolerance (Douglas and Peucker, 1973).
func bendsOf(profile []plane.Point, length, tolerance float64) []plane.Point {
	scaled := func(p plane.Point) plane.Point { return plane.Point{X: float64(p.X * length), Y: p.Y} }
	first, last, farthest, most := scaled(profile[0]), scaled(profile[len(profile)-1]), 0, tolerance
	for i := 1; i < len(profile)-1; i++ {
		if p := scaled(profile[i]); p.NearestBetween(first, last).Distance(p) > most {
			farthest, most = i, p.NearestBetween(first, last).Distance(p)
		}
	}
	if farthest == 0 {
		return nil
	}
	return append(append(bendsOf(profile[:farthest+1], length, tolerance), profile[farthest]), bendsOf(profile[farthest:], length, tolerance)...)
}

// shareAtLine returns the share of the way from one point to another at which the line through a and b is crossed.
func shareAtLine(a, b, from, to plane.Point) float64 {
	before, after := plane.Orientation(a, b, from), plane.Orientation(a, b, to)
	return before / (before - after)
}

// exitShare returns the share of a segment after which it has left a cell. A side that it runs along is no exit.
func (m *Mesh) exitShare(c int32, from, to plane.Point) float64 {
	exit := 1.0
	for _, s := range m.sidesOf(c) {
		if a, b := s.at, m.end(&s); plane.Orientation(a, b, to) < -m.tolerance*a.Distance(b) {
			exit = min(exit, shareAtLine(a, b, from, to))
		}
	}
	return exit
}

// corridor returns the cells that a straight piece of path passes through, in order. It is a breadth-first search through the
// sides that the piece touches, since at a vertex it may go on along either of two floors.
func (m *Mesh) corridor(from plane.Point, fromCell int32, to plane.Point, toCell int32) []int32 {
	parents, last := map[int32]int32{fromCell: wall}, fromCell
	for waiting := []int32{fromCell}; len(waiting) > 0 && last != toCell; waiting = waiting[1:] {
		last = waiting[0]
		for _, s := range m.sidesOf(last) {
			if s.across == wall {
				continue
			}
			next := m.sides[s.across].cell
			if _, isSeen := parents[next]; !isSeen && segmentDistance(from, to, s.at, m.end(&s)) <= m.tolerance {
				parents[next], waiting = last, append(waiting, next)
			}
		}
	}
	var cells []int32
	for c := last; c != wall; c = parents[c] {
		cells = append(cells, c)
	}
	slices.Reverse(cells)
	return cells
}

func segmentDistance(a, b, c, d plane.Point) float64 {
	if plane.SegmentsTouch(a, b, c, d) {
		return 0
	}
	return min(a.NearestBetween(c, d).Distance(a), b.NearestBetween(c, d).Distance(b), c.NearestBetween(a, b).Distance(c), d.NearestBetween(a, b).Distance(d))
}
