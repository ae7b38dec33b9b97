package polyanya

import (
	"math"
	"slices"

	"github.com/astar/astar/internal/partition"
	"github.com/astar/astar/internal/plane"
)

// Heights is a range of heights, with its ends.
type Heights struct{ Low, High float64 }

func (h Heights) gap(other Heights) float64 { return max(0, h.Low-other.High, other.Low-h.High) }

// Obstacle returns the shape of a counter-clockwise outline, grown by a radius. It is on each floor that it touches
// within some heights or, if it is standing, on the floor that is nearest to them.
func (m *Mesh) Obstacle(outline []plane.Point, radius float64, heights Heights, isStanding bool) *Shape {
	m.editing.Lock()
	defer m.editing.Unlock()
	g := m.ground()
	grown := g.newShape(partition.Offset(outline, radius))
	if g.surfaces == nil {
		if isStanding || heights.gap(Heights{}) == 0 {
			grown.cells = m.touchedBy(grown)
		}
		return grown
	}
	shape := g.newShape(outline)
	contacts := g.contactsOf(shape)
	if isStanding {
		contacts = g.standing(shape, contacts, heights)
	}
	for _, c := range contacts {
		if isStanding || c.heights.gap(heights) <= g.tolerance {
			grown.cells = append(grown.cells, c.cell)
		}
	}
	if radius > 0 {
		g.extend(grown, outline, 0)
	}
	return m.adopted(grown)
}

func (m *Mesh) touchedBy(shape *Shape) []int32 {
	near := m.tree.AppendOverlapping(nil, shape.box.Grown(m.margin()))
	return slices.DeleteFunc(near, func(c int32) bool { return !m.touches(shape, c) })
}

// A contact is where a shape meets a base cell, seen from above.
type contact struct {
	cell      int32
	middle    plane.Point
	heights   Heights
	isCovered bool // a floor above or below it is nearer to the shape
}

func (m *Mesh) contactsOf(shape *Shape) (contacts []contact) {
	for _, c := range m.touchedBy(shape) {
		points := slices.DeleteFunc(slices.Clone(shape.ring), func(p plane.Point) bool { return !m.contains(c, p) })
		for _, s := range m.sidesOf(c) {
			points = shape.appendCrossings(points, s.at, m.end(&s), m.margin())
			if shape.touchesSegment(s.at, s.at, m.margin()) {
				points = append(points, s.at)
			}
		}
		if len(points) == 0 {
			continue
		}
		heights, sum := Heights{math.Inf(1), math.Inf(-1)}, plane.Point{}
		for _, p := range points {
			height := m.heightAt(c, p)
			heights, sum = Heights{min(heights.Low, height), max(heights.High, height)}, sum.Plus(p.Minus(points[0]))
		}
		contacts = append(contacts, contact{cell: c, middle: points[0].Plus(sum.Times(1 / float64(len(points)))), heights: heights})
	}
	return contacts
}

// standing returns the contacts of the floor nearest to some heights. Contacts that are joined under the shape are one floor.
// A floor beyond a wall counts too, if it is about level with the nearest and no part of it lies above or below a nearer one.
func (m *Mesh) standing(shape *Shape, contacts []contact, heights Heights) (kept []contact) {
	unseen, nearest := map[int32]*contact{}, math.Inf(1)
	for i, c := range contacts {
		unseen[c.cell], nearest = &contacts[i], min(nearest, c.heights.gap(heights))
	}
	for i := range contacts {
		m.markCovered(&contacts[i], unseen, heights)
	}
	for _, seed := range contacts {
		if unseen[seed.cell] == nil {
			continue
		}
		delete(unseen, seed.cell)
		floor, gap := []contact{seed}, math.Inf(1)
		for i := 0; i < len(floor); i++ {
			gap = min(gap, floor[i].heights.gap(heights))
			for s := m.cells[floor[i].cell].first; s < m.cells[floor[i].cell].end; s++ {
				twin := m.twins[s]
				if twin != wall && unseen[m.sides[twin].cell] != nil && shape.touchesSegment(m.sides[s].at, m.sides[twin].at, m.margin()) {
					floor = append(floor, *unseen[m.sides[twin].cell])
					delete(unseen, m.sides[twin].cell)
				}
			}
		}
		isCovered := func(c contact) bool { return c.isCovered }
		if gap == nearest || gap <= nearest+float64(shape.box.Size()/4) && !slices.ContainsFunc(floor, isCovered) {
			kept = append(kept, slices.DeleteFunc(floor, isCovered)...)
		}
	}
	return kept
}

// markCovered compares a contact with each other one that lies above or below its middle, and marks the farther of the two.
func (m *Mesh) markCovered(c *contact, contacts map[int32]*contact, heights Heights) {
	gap := func(cell int32) float64 {
		height := m.heightAt(cell, c.middle)
		return heights.gap(Heights{height, height})
	}
	isOnEdge := func(cell int32) bool { return m.nearestOnEdge(cell, c.middle).Distance(c.middle) <= m.margin() }
	twins := m.twins[m.cells[c.cell].first:m.cells[c.cell].end]
	for _, cell := range m.appendNear(nil, c.middle) {
		other := contacts[cell]
		if other == nil || slices.ContainsFunc(twins, func(twin int32) bool { return twin != wall && m.sides[twin].cell == cell }) {
			continue // a neighbour is at most a step away
		}
		c.isCovered = c.isCovered || gap(c.cell) > gap(cell)+m.margin()
		other.isCovered = other.isCovered || gap(cell) > gap(c.cell)+m.margin() && !isOnEdge(cell) && !isOnEdge(c.cell)
	}
}

// extend adds the cells of a shape's own floor to those that it has. The shape has grown from some points, and spreads through each
// side that it touches and that leads away from one of them. Touching a side only within a clearance of such a point does not count.
func (m *Mesh) extend(shape *Shape, from []plane.Point, clearance float64) {
	has := map[int32]bool{}
	for _, c := range shape.cells {
		has[c] = true
	}
	for i := 0; i < len(shape.cells); i++ {
		for s := m.cells[shape.cells[i]].first; s < m.cells[shape.cells[i]].end; s++ {
			twin := m.twins[s]
			if twin == wall || has[m.sides[twin].cell] {
				continue
			}
			a, b := m.sides[s].at, m.sides[twin].at
			shortened := func(end, other plane.Point) plane.Point {
				if clearance > 0 && slices.Contains(from, end) {
					return plane.Lerp(end, other, min(0.25, clearance/a.Distance(b)))
				}
				return end
			}
			if slices.ContainsFunc(from, func(p plane.Point) bool { return plane.Orientation(a, b, p) >= 0 }) &&
				shape.touchesSegment(shortened(a, b), shortened(b, a), m.margin()) {
				has[m.sides[twin].cell], shape.cells = true, append(shape.cells, m.sides[twin].cell)
			}
		}
	}
}

// openPiecesAt replaces some cells of the ground by the open cells that are left of them at a point.
// The floor is chosen first, so that a position in a crate on a bridge is blocked, and does not fall to the floor below.
func (m *Mesh) openPiecesAt(cells []int32, p plane.Point) []int32 {
	if m.inflation != nil {
		count := len(cells)
		for _, origin := range cells {
			cells = append(cells, m.inflation.parts.Row(origin)...)
		}
		cells = slices.DeleteFunc(slices.Delete(cells, 0, count), func(c int32) bool { return !m.isNear(c, p) })
	}
	count := len(cells)
	for _, base := range cells {
		for _, c := range m.piecesOf(base) {
			if m.isOpen(c) && (c == base || m.isNear(c, p)) {
				cells = append(cells, c)
			}
		}
	}
	return slices.Delete(cells, 0, count)
}
