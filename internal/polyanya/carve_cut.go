package polyanya

import (
	"slices"

	"github.com/astar/astar/internal/partition"
	"github.com/astar/astar/internal/plane"
)

// The labels in a cell's linework. That of one of its own sides is the side's place in the cell.
const (
	shapeLabel  = -1
	portalLabel = -2
)

// manyPieces is as many as it is quicker to replace than to choose among.
const manyPieces = 12

// cutUp makes a cell's new pieces. If it has many, and a local cut is allowed, it replaces only those that the change touches.
func (p *plan) cutUp(c *cut, mayBeLocal bool) error {
	old := p.piecesOf(c.base)
	c.pieces, c.boxes, c.dropped, c.cells, c.exits = nil, nil, old, nil, map[[2]plane.Point]int32{}
	if len(c.shapes) == 0 && !slices.ContainsFunc(c.splits, func(points []plane.Point) bool { return len(points) > 2 }) {
		for s := p.cells[c.base].first; s < p.cells[c.base].end; s++ {
			c.exits[[2]plane.Point{p.sides[s].at, p.end(&p.sides[s])}] = s
		}
		return nil
	}
	if c.isBuried {
		c.cells = new(partition.Cells)
		return nil
	}
	if mayBeLocal && len(old) > manyPieces {
		local := *c
		local.splits, local.exits = slices.Clone(c.splits), map[[2]plane.Point]int32{}
		if p.cutLocally(&local) {
			*c = local
			return nil
		}
	}
	return p.cutAlong(c, c.shapes, nil, func(plane.Point) bool { return true })
}

// cutLocally reports false if rounding has changed something that the pieces which stay depend on.
func (p *plan) cutLocally(c *cut) bool {
	old, changed := p.carved[c.base], slices.Concat(c.added, c.removed)
	var boxes []plane.Box // of the ground to cut
	all := plane.BoxOf()
	for _, shape := range changed {
		boxes, all = append(boxes, shape.box.Grown(p.margin())), all.Union(shape.box.Grown(p.margin()))
	}
	const room = 16
	c.dropped, c.pieces, c.boxes = nil, make([]int32, 0, len(old.pieces)+room), make([]plane.Box, 0, len(old.pieces)+room)
	for i, piece := range old.pieces {
		if old.boxes[i].Overlaps(all) && slices.ContainsFunc(changed, func(shape *Shape) bool { return p.touches(shape, piece) }) {
			c.dropped, boxes = append(c.dropped, piece), append(boxes, old.boxes[i].Grown(p.margin()))
		} else {
			c.pieces, c.boxes = append(c.pieces, piece), append(c.boxes, old.boxes[i])
		}
	}
	for _, box := range boxes {
		all = all.Union(box)
	}
	var shapes []*Shape
	for _, shape := range c.shapes {
		if shape.box.Overlaps(all) && slices.ContainsFunc(boxes, shape.box.Overlaps) && p.isNear(shape, c.dropped, changed) {
			shapes = append(shapes, shape)
		}
	}
	portals := p.portalsOf(c.dropped)
	err := p.cutAlong(c, shapes, portals, func(q plane.Point) bool {
		return p.anyTouches(c.removed, q) || slices.ContainsFunc(c.dropped, func(piece int32) bool { return p.contains(piece, q) })
	})
	if err != nil || slices.ContainsFunc(portals, func(ends [2]plane.Point) bool { return c.exits[ends] != intoPiece }) {
		return false
	}
	isChanged := func(q plane.Point) bool { return p.anyTouches(changed, q) }
	for i, splits := range c.splits {
		if !slices.Equal(slices.DeleteFunc(slices.Clone(splits), isChanged), slices.DeleteFunc(slices.Clone(old.splits[i]), isChanged)) {
			return false
		}
	}
	return true
}

func (p *plan) isNear(shape *Shape, pieces []int32, shapes []*Shape) bool {
	return slices.ContainsFunc(shapes, func(other *Shape) bool { return other.box.Grown(p.margin()).Overlaps(shape.box) }) ||
		slices.ContainsFunc(pieces, func(piece int32) bool { return p.touches(shape, piece) })
}

// portalsOf returns the sides between some pieces and the others of their base cell.
func (m *Mesh) portalsOf(pieces []int32) (portals [][2]plane.Point) {
	for _, piece := range pieces {
		for s := m.cells[piece].first; s < m.cells[piece].end; s++ {
			twin := m.facing[s]
			if twin != wall && m.cells[m.sides[twin].cell].base == m.cells[piece].base && !slices.Contains(pieces, m.sides[twin].cell) {
				portals = append(portals, [2]plane.Point{m.sides[s].at, m.sides[twin].at})
			}
		}
	}
	return portals
}

// cutAlong cuts up the faces that are in a cell, outside some shapes and wanted, and sets the cell's splits and exits to match.
func (p *plan) cutAlong(c *cut, shapes []*Shape, portals [][2]plane.Point, isWanted func(inside plane.Point) bool) error {
	lw, err := p.linework(c, shapes, portals).Noded(p.within, true)
	if err != nil {
		return err
	}
	for i, s := range p.sidesOf(c.base) {
		if i >= len(lw.Points) || lw.Points[i] != s.at { // two of its own vertices have become one
			return p.tooFine(c)
		}
	}
	first, onSide := p.cells[c.base].first, make([][]plane.Point, len(c.splits))
	for _, s := range lw.Segments {
		switch ends := [2]plane.Point{lw.Points[s.From], lw.Points[s.To]}; {
		case s.Label == portalLabel:
			c.exits[ends] = intoPiece
		case s.Label >= 0:
			c.exits[ends], onSide[s.Label] = first+s.Label, append(onSide[s.Label], ends[0], ends[1])
		}
	}
	for _, s := range lw.Segments {
		if s.Label != shapeLabel {
			continue
		}
		for _, ends := range [...][2]plane.Point{{lw.Points[s.From], lw.Points[s.To]}, {lw.Points[s.To], lw.Points[s.From]}} {
			if _, isExit := c.exits[ends]; isExit {
				c.exits[ends] = fenced
			}
		}
	}
	for i, points := range onSide {
		if s := first + int32(i); p.twins[s] != wall {
			c.splits[i] = p.ordered(s, points)
		}
	}
	c.cells, err = lw.Cells(func(f partition.Face) (bool, error) {
		var inCell int32
		for _, w := range f.Windings {
			if w.Label >= 0 {
				inCell += w.Count
			}
		}
		return inCell > 0 && f.WindingNumber(shapeLabel) <= 0 && isWanted(f.Inside), nil
	})
	return err
}

func (p *plan) linework(c *cut, shapes []*Shape, portals [][2]plane.Point) partition.Linework {
	var lw partition.Linework
	add := func(from, to plane.Point, label int32) {
		count := int32(len(lw.Points))
		lw.Points, lw.Segments = append(lw.Points, from, to), append(lw.Segments, partition.Segment{From: count, To: count + 1, Label: label})
	}
	// Of two points that nearly touch, noding keeps the first. These segments of no length make every cell prefer the same one.
	sides := p.sidesOf(c.base)
	var shared []plane.Point
	for i := range sides {
		add(sides[i].at, sides[i].at, portalLabel)
		shared = append(shared, c.splits[i][1:len(c.splits[i])-1]...)
	}
	slices.SortFunc(shared, comparePoints)
	for _, q := range shared {
		add(q, q, portalLabel)
	}
	for _, ends := range portals {
		add(ends[0], ends[1], portalLabel)
	}
	for i, splits := range c.splits {
		for j := 1; j < len(splits); j++ {
			if splits[0] == sides[i].at {
				add(splits[j-1], splits[j], int32(i))
			} else {
				add(splits[j], splits[j-1], int32(i))
			}
		}
	}
	box := p.box(c.base)
	for _, shape := range shapes {
		const long = 32 // the rest of so long an outline would be most of the work
		ring := shape.ring
		if len(ring) > long {
			ring = clipped(ring, box.Grown(float64(box.Size()/8)+p.margin()))
		}
		lw.AddRing(ring, shapeLabel, true)
	}
	return lw
}
