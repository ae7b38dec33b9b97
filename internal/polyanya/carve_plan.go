package polyanya

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/astar/astar/internal/partition"
	"github.com/astar/astar/internal/plane"
)

// A plan has the new pieces of each base cell that a change touches. Making one only reads the mesh.
//
// Each cell is cut by itself, so floors above each other never meet. Neighbours must divide the side that they share
// at the same points. They nearly always do, since both start from the same ones. Where rounding has made one
// add or merge a point, both are cut again with the points of both.
type plan struct {
	*Mesh
	within float64 // the tolerance of the noding
	cuts   []*cut
	cutOf  map[int32]*cut // by base cell
}

// A cut is the next state of a base cell.
type cut struct {
	carvedCell     // its pieces are those that stay
	base           int32
	added, removed []*Shape // those that touch it or a side of it
	dropped        []int32
	cells          *partition.Cells // the new pieces; nil if the cell is whole again
	exits          map[[2]plane.Point]int32
	isStale        bool // it has yet to be cut at its splits
}

// Two values in a cut's exits, which otherwise has the base side that an edge lies on.
const (
	fenced    = -1
	intoPiece = -2 // one that stays
)

func (m *Mesh) planCuts(added, removed []*Shape) (p *plan, err error) {
	least := partition.LeastTolerance(m.bounds)
	usual := max(m.tolerance/2, least)
	if m.inflation != nil { // its vertices may be closer than its tolerance
		usual = least
	}
	for _, within := range [...]float64{usual, least / 3, 4 * least} {
		p = &plan{Mesh: m, within: within, cutOf: map[int32]*cut{}}
		if err = p.make(added, removed); err == nil {
			break
		}
	}
	return p, err
}

func (p *plan) make(added, removed []*Shape) error {
	for _, shape := range removed {
		for _, base := range shape.cells {
			c := p.include(base)
			c.shapes = slices.DeleteFunc(c.shapes, func(other *Shape) bool { return other == shape })
		}
		p.eachAffected(shape, func(c *cut) { c.removed = appendOnce(c.removed, shape) })
	}
	for _, shape := range added {
		for _, base := range shape.cells {
			c := p.include(base)
			c.shapes = append(c.shapes, shape)
		}
		p.eachAffected(shape, func(c *cut) { c.added = appendOnce(c.added, shape) })
	}
	for _, c := range p.cuts {
		c.isBuried = slices.ContainsFunc(c.shapes, func(shape *Shape) bool { return p.buries(shape, c.base) })
		p.splitSides(c)
	}
	const rounds = 12
	for round := 0; ; round++ {
		var done []*cut
		for _, c := range p.cuts {
			if !c.isStale {
				continue
			}
			if round == rounds {
				return p.tooFine(c)
			}
			if err := p.cutUp(c, round == 0); err != nil {
				return err
			}
			c.isStale, done = false, append(done, c)
		}
		if len(done) == 0 {
			return nil
		}
		for _, c := range done {
			p.reconcile(c)
		}
	}
}

func (p *plan) tooFine(c *cut) error {
	return fmt.Errorf("too many edges meet at nearly one point to tell them apart, in the polygon at %v", p.sidesOf(c.base)[0].at)
}

func appendOnce(shapes []*Shape, shape *Shape) []*Shape {
	if len(shapes) > 0 && shapes[len(shapes)-1] == shape {
		return shapes
	}
	return append(shapes, shape)
}

// eachAffected visits the cells of a shape, and those beyond the sides that it touches. It may visit one twice.
func (p *plan) eachAffected(shape *Shape, visit func(*cut)) {
	for _, base := range shape.cells {
		visit(p.include(base))
		for s := p.cells[base].first; s < p.cells[base].end; s++ {
			if twin := p.twins[s]; twin != wall && shape.touchesSegment(p.sides[s].at, p.sides[twin].at, p.margin()) {
				visit(p.include(p.sides[twin].cell))
			}
		}
	}
}

func (p *plan) include(base int32) *cut {
	c := p.cutOf[base]
	if c == nil {
		c = &cut{base: base, isStale: true}
		c.shapes = slices.Clone(p.shapesOf(base))
		for s := p.cells[base].first; s < p.cells[base].end; s++ {
			c.splits = append(c.splits, p.splitsOf(s))
		}
		p.cutOf[base], p.cuts = c, append(p.cuts, c)
	}
	return c
}

// stateOf returns what a base cell will be if the plan has it, and otherwise what it is.
func (p *plan) stateOf(base int32) *carvedCell {
	if c := p.cutOf[base]; c != nil {
		return &c.carvedCell
	}
	return p.carved[base]
}

func (p *plan) shapesOf(base int32) []*Shape {
	if c := p.stateOf(base); c != nil {
		return c.shapes
	}
	return nil
}

func (p *plan) splitsOf(s int32) []plane.Point {
	base := p.sides[s].cell
	if c := p.stateOf(base); c != nil {
		return c.splits[s-p.cells[base].first]
	}
	a, b := p.endsOf(s)
	return []plane.Point{a, b}
}

func comparePoints(a, b plane.Point) int {
	return cmp.Or(cmp.Compare(a.X, b.X), cmp.Compare(a.Y, b.Y))
}

// endsOf returns the ends of a side in the same order as for its twin.
func (m *Mesh) endsOf(s int32) (a, b plane.Point) {
	a, b = m.sides[s].at, m.end(&m.sides[s])
	if comparePoints(a, b) > 0 {
		return b, a
	}
	return a, b
}

// ordered returns a side's splits, from some points on it. It overwrites them.
func (m *Mesh) ordered(s int32, points []plane.Point) []plane.Point {
	a, b := m.endsOf(s)
	step := b.Minus(a)
	points = slices.DeleteFunc(points, func(p plane.Point) bool { return p == a || p == b })
	slices.SortFunc(points, func(p, q plane.Point) int {
		return cmp.Or(cmp.Compare(step.Dot(p.Minus(a)), step.Dot(q.Minus(a))), comparePoints(p, q))
	})
	return slices.Concat([]plane.Point{a}, slices.Compact(points), []plane.Point{b})
}

// splitSides takes the points of removed shapes off a cell's sides, and puts on those where the shapes of either cell cross.
func (p *plan) splitSides(c *cut) {
	changed := plane.BoxOf()
	for _, shape := range slices.Concat(c.added, c.removed) {
		changed = changed.Union(shape.box.Grown(p.margin()))
	}
	for i := range c.splits {
		s := p.cells[c.base].first + int32(i)
		a, b := p.endsOf(s)
		if p.twins[s] == wall {
			continue
		}
		if c.isBuried {
			c.splits[i] = []plane.Point{a, b}
			continue
		}
		var points []plane.Point
		shapes := [...][]*Shape{c.shapes, p.shapesOf(p.sides[p.twins[s]].cell)}
		if len(shapes[0])+len(shapes[1]) > 0 {
			points = slices.DeleteFunc(slices.Clone(c.splits[i]), func(q plane.Point) bool { return p.anyTouches(c.removed, q) })
		}
		box := plane.BoxOf(a, b)
		for _, list := range shapes {
			for _, shape := range list {
				if shape.box.Overlaps(changed) && shape.box.Overlaps(box) {
					points = shape.appendCrossings(points, a, b, p.within)
				}
			}
		}
		c.splits[i] = p.ordered(s, points)
	}
}

func (p *plan) anyTouches(shapes []*Shape, q plane.Point) bool {
	return slices.ContainsFunc(shapes, func(shape *Shape) bool { return shape.touchesSegment(q, q, p.margin()) })
}

// reconcile marks a cell and its neighbour for another cut, wherever they divide a side differently.
func (p *plan) reconcile(c *cut) {
	for i, here := range c.splits {
		s := p.cells[c.base].first + int32(i)
		twin := p.twins[s]
		if twin == wall || c.isBuried || slices.Equal(here, p.splitsOf(twin)) {
			continue
		}
		if beyond := p.stateOf(p.sides[twin].cell); beyond != nil && beyond.isBuried {
			continue
		}
		both := p.ordered(s, slices.Concat(here, p.splitsOf(twin)))
		other := p.include(p.sides[twin].cell)
		c.splits[i], other.splits[twin-p.cells[other.base].first] = both, both
		c.isStale, other.isStale = true, true
	}
}

// opposite returns the edge that lies on an outer edge of a new piece, unless a wall is between them.
func (p *plan) opposite(e edge) (edge, bool) {
	forward, back := [2]plane.Point{e.from, e.to}, [2]plane.Point{e.to, e.from}
	base := e.base
	for range len(p.cuts) + 1 {
		exit, found := p.exit(base, forward)
		switch {
		case !found && base != e.base:
			return edge{base, e.to, e.from}, true
		case !found || exit == fenced || exit >= 0 && p.twins[exit] == wall:
			return edge{}, false
		case exit == intoPiece:
			return edge{base, e.to, e.from}, true
		}
		// If the next cell has this edge as an exit too, its tip is so thin that its two sides have become one.
		base = p.sides[p.twins[exit]].cell
		if entry, found := p.exit(base, back); found && entry == fenced {
			break
		}
	}
	return edge{}, false
}

func (p *plan) exit(base int32, ends [2]plane.Point) (exit int32, found bool) {
	if c := p.cutOf[base]; c != nil {
		exit, found = c.exits[ends]
	}
	return exit, found
}
