package polyanya

import (
	"math"
	"slices"

	"github.com/astar/astar/internal/csr"
	"github.com/astar/astar/internal/partition"
	"github.com/astar/astar/internal/plane"
	"github.com/astar/astar/internal/queue"
)

// Inflation is the cells that are left of some ground when its walls have grown by a radius.
type Inflation struct {
	Cells   *partition.Cells // nil once a mesh has been made of them
	Origins []int32          // by cell, the one of the ground that it is a part of

	ground *Mesh // it never changes
	parts  csr.Rows[int32]
	radius float64
}

// ground returns the mesh whose base cells reach to the real walls. It says which floor a position or an obstacle is on.
func (m *Mesh) ground() *Mesh {
	if m.inflation != nil {
		return m.inflation.ground
	}
	return m
}

// SetInflation tells a new mesh where its cells came from.
func (m *Mesh) SetInflation(i *Inflation) { m.inflation, i.Cells = i, nil }

// HasBeenOpen reports whether a cell has been open at any time since the mesh was made.
func (m *Mesh) HasBeenOpen(cell int32) bool {
	m.mu.RLock()
	defer m.mu.RUnlock()
	return m.cells[cell].hasBeenOpen
}

// Inflate grows the walls of the ground, and of those of its cells that are solid. It heeds no obstacle or closed cell.
func (m *Mesh) Inflate(radius float64, isSolid func(cell int32) bool) (*Inflation, error) {
	m.mu.RLock()
	g := m.ground()
	whole := g.export(g.identity, func(s int32) int32 {
		if twin := g.twins[s]; twin != wall && !isSolid(g.sides[s].cell) && !isSolid(g.sides[twin].cell) {
			return twin
		}
		return wall
	})
	whole.Points = whole.Points[:g.baseVertices]
	m.mu.RUnlock()
	blockers := make([]int32, whole.Sides.Len())
	inflation := &Inflation{ground: New(whole, blockers, g.bounds, g.tolerance), radius: radius}
	inflation.ground.floors = g.floors
	// A mesh's own tolerance may be too coarse for the short pieces that round a corner.
	scratch := New(whole, blockers, g.bounds, 2*partition.LeastTolerance(g.bounds))
	if err := scratch.Carve(scratch.wallShapes(radius, isSolid), nil, func(func(cell, blockers int32)) {}); err != nil {
		return nil, err
	}
	var pieces []int32
	for _, base := range scratch.identity {
		if !isSolid(base) {
			pieces = append(pieces, scratch.piecesOf(base)...)
			inflation.Origins = append(inflation.Origins, slices.Repeat([]int32{base}, len(scratch.piecesOf(base)))...)
		}
	}
	inflation.Cells = scratch.export(pieces, func(s int32) int32 { return scratch.facing[s] })
	inflation.parts = csr.Group(len(blockers), func(add func(origin, cell int32)) {
		for cell, origin := range inflation.Origins {
			add(origin, int32(cell))
		}
	})
	return inflation, nil
}

// export returns some cells in the form that New takes.
func (m *Mesh) export(cells []int32, twinOf func(side int32) int32) *partition.Cells {
	out, numbers := &partition.Cells{Points: slices.Clone(m.points)}, make([]int32, len(m.sides))
	for _, c := range cells {
		for s := m.cells[c].first; s < m.cells[c].end; s++ {
			numbers[s], out.Sides.Items = int32(len(out.Sides.Items)), append(out.Sides.Items, partition.Side{Vertex: m.sides[s].vertex, Twin: twinOf(s)})
		}
		out.Sides.EndRow()
	}
	for i, s := range out.Sides.Items {
		if s.Twin != wall {
			out.Sides.Items[i].Twin = numbers[s.Twin]
		}
	}
	return out
}

// wallShapes returns a strip along each wall. Each spreads from the wall's own cell, so it stays on that floor.
func (m *Mesh) wallShapes(radius float64, isSolid func(cell int32) bool) (shapes []*Shape) {
	if radius == 0 {
		return nil
	}
	add := func(ring []plane.Point, cell int32, from ...plane.Point) {
		shape := m.newShape(ring)
		shape.cells = []int32{cell}
		m.extend(shape, from, radius/16)
		shapes = append(shapes, shape)
	}
	var walls []int32
	before, after := make([]plane.Point, len(m.sides)), make([]plane.Point, len(m.sides))
	for s := range int32(len(m.sides)) {
		if m.twins[s] != wall || isSolid(m.sides[s].cell) {
			continue
		}
		next, isSpiral := m.nextWall(s)
		walls, before[next], after[s] = append(walls, s), m.sides[s].at, m.end(&m.sides[next])
		if corner := m.sides[next].at; isSpiral {
			before[next], after[s] = corner, corner
			add(partition.Offset([]plane.Point{corner}, radius), m.sides[s].cell, corner)
		}
	}
	for _, s := range walls {
		a, b := m.sides[s].at, m.end(&m.sides[s])
		add(partition.Strip(before[s], a, b, after[s], radius), m.sides[s].cell, a, b)
	}
	return shapes
}

// nextWall returns the wall that starts where one ends. It reports whether the ground between them
// makes more than a full turn, as it does where a ramp starts to rise over it.
func (m *Mesh) nextWall(s int32) (next int32, isSpiral bool) {
	a, b, isPastHalf := m.sides[s].at, m.end(&m.sides[s]), false
	for next = m.sides[s].next; ; next = m.sides[m.twins[next]].next {
		turn := plane.Orientation(a, b, m.end(&m.sides[next]))
		isPastHalf, isSpiral = isPastHalf || turn < 0, isSpiral || isPastHalf && turn > 0
		if m.twins[next] == wall {
			return next, isSpiral
		}
	}
}

// adopted moves a shape from the cells of the ground to those of the mesh.
func (m *Mesh) adopted(shape *Shape) *Shape {
	if m.inflation == nil {
		return shape
	}
	var cells []int32
	for _, origin := range shape.cells {
		for _, c := range m.inflation.parts.Row(origin) {
			if m.touches(shape, c) {
				cells = append(cells, c)
			}
		}
	}
	shape.cells = cells
	return shape
}

// Surround returns the shapes that keep a body away from some cells of an inflated mesh's ground, which are in order.
func (m *Mesh) Surround(cells []int32) (shapes []*Shape) {
	m.editing.Lock()
	defer m.editing.Unlock()
	g := m.ground()
	for _, c := range cells {
		for s := g.cells[c].first; s < g.cells[c].end; s++ {
			twin := g.twins[s]
			if twin == wall {
				continue
			}
			if _, isInner := slices.BinarySearch(cells, g.sides[twin].cell); !isInner {
				ends := []plane.Point{g.sides[s].at, g.sides[twin].at}
				shape := g.newShape(partition.Offset(ends, m.inflation.radius))
				shape.cells = []int32{c, g.sides[twin].cell}
				g.extend(shape, ends, 0)
				shapes = append(shapes, m.adopted(shape))
			}
		}
	}
	return shapes
}

// fit returns the nearest place to a position that an inflated mesh has, among those that it is joined
// to on the ground. So it is never beyond a wall, or on another floor. It is the position itself if there is none.
func (m *Mesh) fit(p plane.Position) plane.Position {
	g, flat := m.ground(), p.Flat().Flushed()
	start, found := g.CellAt(p)
	if !found {
		return p
	}
	var open queue.Heap[float64, int32]
	open.Push(0, start)
	fit, least, isSeen := p, math.Inf(1), map[int32]bool{}
	for open.Len() > 0 && open.MinKey() < least {
		distance, origin := open.Pop()
		if isSeen[origin] {
			continue
		}
		isSeen[origin] = true
		for _, c := range m.inflation.parts.Row(origin) {
			if distance == 0 && m.isNear(c, flat) {
				return p
			}
			if q := m.nearestOnEdge(c, flat); max(distance, q.Distance(flat)) < least {
				least, q = max(distance, q.Distance(flat)), m.nudged(q, c)
				fit = q.At(m.heightAt(c, q))
			}
		}
		for s := g.cells[origin].first; s < g.cells[origin].end; s++ {
			if twin := g.twins[s]; twin != wall {
				open.Push(max(distance, flat.NearestBetween(g.sides[s].at, g.sides[twin].at).Distance(flat)), g.sides[twin].cell)
			}
		}
	}
	return fit
}
