package partition

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/astar/astar/internal/csr"
	"github.com/astar/astar/internal/fault"
	"github.com/astar/astar/internal/plane"
)

// Floors are polygons that may lie above each other. Each segment has the number of its polygon as its label.
type Floors struct {
	Linework
	Heights   []float64 // by point
	Polygons  int
	Tolerance float64 // as for Noded
	Step      float64 // the most by which the heights of two edges that are joined may differ
}

// A piece is a part of a polygon's edge.
type piece struct {
	from, to int32
	edge     int32 // the segment that it is part of
	partner  int32 // the segment that it is joined to, or none
}

// polygonEdge names a piece by its polygon and its points.
type polygonEdge struct{ polygon, from, to int32 }

func (p piece) line() ends { return ends{min(p.from, p.to), max(p.from, p.to)} }

// Cells cuts each polygon into cells, and joins them where edges lie on each other in space.
// The edges are noded as seen from above, and then the heights decide which of those on one line are joined.
func (f *Floors) Cells() (*Cells, error) {
	edges := Linework{f.Points, slices.Clone(f.Segments)}
	for i := range edges.Segments {
		edges.Segments[i].Label = int32(i)
	}
	noded, err := edges.noded(f.Tolerance, passCrossings)
	if err != nil {
		return nil, err
	}
	pieces := make([]piece, len(noded.Segments))
	for i, s := range noded.Segments {
		pieces[i] = piece{s.From, s.To, s.Label, none}
	}
	pieces = f.withoutSlivers(pieces)
	if err := f.pair(pieces, noded.Points); err != nil {
		return nil, err
	}
	c, err := f.cut(withoutIdleCuts(pieces), noded.Points)
	if err != nil {
		return nil, err
	}
	return c, c.numberByFan()
}

func (f *Floors) polygonOf(edge int32) int32 { return f.Segments[edge].Label }

// withoutSlivers drops the pieces that a polygon runs along both ways. So one that has no area from above loses all.
func (f *Floors) withoutSlivers(pieces []piece) []piece {
	isPiece := make(map[polygonEdge]bool, len(pieces))
	for _, p := range pieces {
		isPiece[polygonEdge{f.polygonOf(p.edge), p.from, p.to}] = true
	}
	return slices.DeleteFunc(pieces, func(p piece) bool { return isPiece[polygonEdge{f.polygonOf(p.edge), p.to, p.from}] })
}

func (f *Floors) heightOn(edge int32, p plane.Point) float64 {
	s := f.Segments[edge]
	step := f.Points[s.To].Minus(f.Points[s.From])
	return plane.Lerp(plane.Point{X: f.Heights[s.From]}, plane.Point{X: f.Heights[s.To]}, p.Minus(f.Points[s.From]).Dot(step)/step.Dot(step)).X
}

// areLevel reports whether two edges on one line are within a step of each other for all the way that they share.
func (f *Floors) areLevel(a, b int32) bool {
	s, t := f.Segments[a], f.Segments[b]
	for _, end := range [...]int32{t.From, t.To} {
		shared := f.Points[end].NearestBetween(f.Points[s.From], f.Points[s.To])
		if math.Abs(f.heightOn(a, shared)-f.heightOn(b, shared)) > f.Step+f.play(a)+f.play(b) {
			return false
		}
	}
	return true
}

// play returns how much an edge rises within the tolerance.
func (f *Floors) play(edge int32) float64 {
	s := f.Segments[edge]
	return float64(math.Abs(f.Heights[s.To]-f.Heights[s.From]) * min(f.Tolerance/f.Points[s.From].Distance(f.Points[s.To]), 0.01))
}

// pair finds the partner of each piece.
func (f *Floors) pair(pieces []piece, points []plane.Point) error {
	order, heights := csr.Identity(len(pieces)), make([]float64, len(pieces))
	mostPlay := 0.0
	for i, p := range pieces {
		heights[i], mostPlay = f.heightOn(p.edge, plane.Lerp(points[p.from], points[p.to], 0.5)), max(mostPlay, f.play(p.edge))
	}
	slices.SortFunc(order, func(i, j int32) int {
		a, b := pieces[i].line(), pieces[j].line()
		return cmp.Or(cmp.Compare(a[0], b[0]), cmp.Compare(a[1], b[1]), cmp.Compare(heights[i], heights[j]), cmp.Compare(i, j))
	})
	for k, i := range order {
		for _, j := range order[k+1:] {
			p, q := &pieces[i], &pieces[j]
			if p.line() != q.line() || heights[j]-heights[i] > f.Step+2*mostPlay {
				break
			}
			if p.from == q.from || !f.areLevel(min(p.edge, q.edge), max(p.edge, q.edge)) {
				continue
			}
			if third := max(p.partner, q.partner); third != none {
				numbers := []int{int(f.polygonOf(p.edge)), int(f.polygonOf(q.edge)), int(f.polygonOf(third))}
				slices.Sort(numbers)
				return &fault.Polygon{Numbers: numbers[:2], Problem: fmt.Sprintf("they and polygon %d meet on the edge from %v to %v, which can join only two", numbers[2],
					points[p.from].At(f.heightOn(p.edge, points[p.from])), points[p.to].At(f.heightOn(p.edge, points[p.to])))}
			}
			p.partner, q.partner = q.edge, p.edge
		}
	}
	return nil
}

// withoutIdleCuts mends the cuts at which nothing changes, such as those that a vertex of another floor has made.
func withoutIdleCuts(pieces []piece) []piece {
	type key struct{ edge, partner, from int32 }
	starting := make(map[key]int32, len(pieces))
	for i, p := range pieces {
		starting[key{p.edge, p.partner, p.from}] = int32(i)
	}
	for i := range pieces {
		for p := &pieces[i]; p.edge != none; {
			j, isFound := starting[key{p.edge, p.partner, p.to}]
			if !isFound || int(j) == i || pieces[j].edge == none {
				break
			}
			p.to, pieces[j].edge = pieces[j].to, none
		}
	}
	pieces = slices.DeleteFunc(pieces, func(p piece) bool { return p.edge == none })
	slices.SortStableFunc(pieces, func(a, b piece) int { return cmp.Compare(a.edge, b.edge) })
	return pieces
}

// cut makes the cells of each polygon from its pieces, and joins them to those of its neighbours.
func (f *Floors) cut(pieces []piece, points []plane.Point) (*Cells, error) {
	outlines := csr.Group(f.Polygons, func(add func(polygon int32, p piece)) {
		for _, p := range pieces {
			add(f.polygonOf(p.edge), p)
		}
	})
	c, sideOf := &Cells{Points: points, Sides: csr.Rows[Side]{First: []int32{0}}}, make(map[polygonEdge]int32, len(pieces))
	for polygon := range int32(f.Polygons) {
		first := len(c.Faces)
		if err := c.addPolygon(outlines.Row(polygon), polygon); err != nil {
			return nil, &fault.Polygon{Numbers: []int{int(polygon)}, Problem: err.Error()}
		}
		for cell := int32(first); int(cell) < len(c.Faces); cell++ {
			sides := c.Sides.Row(cell)
			for i, s := range sides {
				sideOf[polygonEdge{polygon, s.Vertex, sides[(i+1)%len(sides)].Vertex}] = c.Sides.First[cell] + int32(i)
			}
		}
	}
	for _, p := range pieces {
		if p.partner == none {
			continue
		}
		side, hasSide := sideOf[polygonEdge{f.polygonOf(p.edge), p.from, p.to}]
		twin, hasTwin := sideOf[polygonEdge{f.polygonOf(p.partner), p.to, p.from}]
		if !hasSide || !hasTwin {
			return nil, &fault.Polygon{Numbers: []int{int(f.polygonOf(p.edge))}, Problem: fmt.Sprintf("it is too thin to join near %v", points[p.from])}
		}
		if f.Segments[p.edge].IsWall || f.Segments[p.partner].IsWall {
			twin = Fence
		}
		c.Sides.Items[side].Twin = twin
	}
	return c, nil
}

// addPolygon adds the cells inside an outline, with walls all round.
func (c *Cells) addPolygon(outline []piece, polygon int32) error {
	if len(outline) == 0 {
		return nil
	}
	if len(outline) > 1 && outline[0].to != outline[1].from { // the polygon was given clockwise
		slices.Reverse(outline)
	}
	ring, isChain := make([]plane.Point, len(outline)), true
	for i, p := range outline {
		ring[i], isChain = c.Points[p.from], isChain && p.to == outline[(i+1)%len(outline)].from
	}
	face := &Face{Windings: []Winding{{polygon, 1}}, Inside: ring[0]}
	if isChain && len(ring) <= mostSides && convexDirection(ring, LeastTolerance(plane.BoxOf(ring...))) > 0 {
		for _, p := range outline {
			c.Sides.Items = append(c.Sides.Items, Side{p.from, Wall})
		}
		c.Sides.EndRow()
		c.Faces = append(c.Faces, face)
		return nil
	}
	lw, numbers := Linework{}, map[plane.Point]int32{}
	for i, p := range outline {
		lw.Points, numbers[ring[i]] = append(lw.Points, ring[i], c.Points[p.to]), p.from
		lw.Segments = append(lw.Segments, Segment{From: int32(2 * i), To: int32(2*i + 1)})
	}
	lw, err := lw.Noded(LeastTolerance(plane.BoxOf(ring...))/2, false)
	if err != nil {
		return fmt.Errorf("it crosses itself near %v", ring[0])
	}
	parts, err := lw.Cells(func(f Face) (bool, error) {
		if count := f.WindingNumber(0); count < 0 || count > 1 {
			return false, fmt.Errorf("it crosses itself near %v", f.Inside)
		}
		return len(f.Windings) > 0, nil
	})
	if err != nil {
		return err
	}
	first := int32(len(c.Sides.Items))
	for part := range int32(len(parts.Faces)) {
		for _, s := range parts.Sides.Row(part) {
			if s.Twin >= 0 {
				s.Twin += first
			}
			c.Sides.Items = append(c.Sides.Items, Side{numbers[parts.Points[s.Vertex]], s.Twin})
		}
		c.Sides.EndRow()
		c.Faces = append(c.Faces, face)
	}
	return nil
}

// numberByFan gives each fan of joined cells a vertex of its own, so that a search keeps stacked vertices apart.
func (c *Cells) numberByFan() error {
	sides := c.Sides.Items
	before, cellOf := make([]int32, len(sides)), make([]int32, len(sides))
	for cell := range int32(len(c.Faces)) {
		for s := c.Sides.First[cell]; s < c.Sides.First[cell+1]; s++ {
			before[s], cellOf[s] = s-1, cell
		}
		before[c.Sides.First[cell]] = c.Sides.First[cell+1] - 1
	}
	var points []plane.Point
	numbers := slices.Repeat([]int32{none}, len(sides))
	for _, isClosed := range [...]bool{false, true} { // a fan that has walls must be begun at one
		for first := range int32(len(sides)) {
			if numbers[first] != none || !isClosed && sides[first].Twin >= 0 {
				continue
			}
			at, turns := c.Points[sides[first].Vertex], 0
			for s := first; s >= 0 && numbers[s] == none; s = sides[before[s]].Twin {
				numbers[s] = int32(len(points))
				if twin := sides[s].Twin; isClosed && c.Points[sides[twin].Vertex].Y > at.Y && c.Points[sides[before[s]].Vertex].Y <= at.Y {
					turns++
				}
			}
			if turns > 1 {
				return &fault.Polygon{Numbers: []int{int(c.Faces[cellOf[first]].Windings[0].Label)}, Problem: fmt.Sprintf("it and its neighbours wind twice round %v, and so pass through each other", at)}
			}
			points = append(points, at)
		}
	}
	for s := range sides {
		sides[s].Vertex = numbers[s]
	}
	c.Points = points
	return nil
}
