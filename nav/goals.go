package nav

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"math"
	"slices"

	"github.com/astar/astar"
	"github.com/astar/astar/internal/fault"
	"github.com/astar/astar/internal/num"
)

// Map is a graph of cells: an [astar.Grid], a [View], or a type of your own, which
// may embed one and change its edges. For your own, [Nearest] and [FlowField]
// first read the edges of every cell, to turn them around.
type Map interface {
	astar.Graph[astar.Point, float64]
	astar.Indexer[astar.Point]
	astar.Validator[astar.Point]
	Bounds() image.Rectangle
	Estimate(from, to astar.Point) float64
}

// reverseOf trusts a Reverse method only on the types that it was written for.
// One that comes from embedding would not know of the outer type's edges.
func reverseOf(m Map) astar.Graph[astar.Point, float64] {
	switch known := m.(type) {
	case *astar.Grid:
		return known.Reverse()
	case *View:
		return known.Reverse()
	}
	reverse, bounds := astar.Digraph[astar.Point, float64]{}, m.Bounds()
	var edges []astar.Edge[astar.Point, float64]
	for y := bounds.Min.Y; y < bounds.Max.Y; y++ {
		for x := bounds.Min.X; x < bounds.Max.X; x++ {
			p := astar.Pt(x, y)
			edges = m.AppendEdges(edges[:0], p)
			for _, e := range edges {
				reverse.Add(e.To, p, e.Cost)
			}
		}
	}
	return reverse
}

// checkEnd is fault.End for a Map that may be nil.
func checkEnd(m Map, role string, p astar.Point) error {
	if m == nil {
		return fault.ErrNilGraph
	}
	return fault.End(m, role, p)
}

// cellPath shortens the bodies here. Signatures give it in full, for the reader of the docs.
type cellPath = astar.Path[astar.Point, float64]

var errNoGoals = errors.New("the list of goals is empty")

// Closest returns a cheapest path to the goal or, if that is a wall or cut off, to
// the reachable cell nearest it by the map's Estimate, with reached false.
func Closest(m Map, from, to astar.Point) (path astar.Path[astar.Point, float64], reached bool, err error) {
	if err := checkEnd(m, "start", from); err != nil {
		return path, false, err
	}
	if !to.In(m.Bounds()) {
		return path, false, checkEnd(m, "goal", to)
	}
	if g, ok := m.(*astar.Grid); ok {
		if path, err := g.Path(from, to); err == nil {
			return path, true, nil
		}
	}
	s := astar.NewSearcher(m, m.Estimate)
	s.Start(from, to)
	end, err := s.Run(context.Background())
	if err != nil && !errors.Is(err, astar.ErrNoPath) {
		return path, false, err
	}
	path.Nodes, path.Cost, _ = s.AppendPath(nil, end)
	return path, err == nil, nil
}

// Nearest returns a cheapest path to whichever goal is cheapest to reach, in one
// search however many there are. Goals on walls are passed over, unless all are.
func Nearest(m Map, from astar.Point, goals ...astar.Point) (astar.Path[astar.Point, float64], error) {
	open, err := appendOpenGoals(nil, m, goals)
	if err := cmp.Or(err, checkEnd(m, "start", from)); err != nil {
		return cellPath{}, err
	}
	path, err := astar.SearchFunc(reverseOf(m), open,
		func(p astar.Point) bool { return p == from },
		func(p astar.Point) float64 { return m.Estimate(from, p) })
	slices.Reverse(path.Nodes)
	return path, err
}

func appendOpenGoals(dst []astar.Point, m Map, goals []astar.Point) ([]astar.Point, error) {
	if len(goals) == 0 {
		return dst, errNoGoals
	}
	for _, p := range goals {
		if m == nil || !p.In(m.Bounds()) {
			return dst, checkEnd(m, "goal", p)
		}
		if m.Validate(p) == nil {
			dst = append(dst, p)
		}
	}
	if len(dst) == 0 {
		return dst, fault.End(m, "goal", goals[0])
	}
	return dst, nil
}

// Within returns a cheapest path to any cell whose centre is at most radius from
// the target's, in a straight line. The target may be a wall, and need not be in sight.
func Within(m Map, from, target astar.Point, radius float64) (astar.Path[astar.Point, float64], error) {
	if err := checkLength("the radius", radius); err != nil {
		return cellPath{}, err
	}
	if m == nil || !target.In(m.Bounds()) {
		return cellPath{}, checkEnd(m, "target", target)
	}
	offset := target.Sub
	if v, ok := m.(*View); ok {
		offset = func(p astar.Point) astar.Point { return v.offset(p, target) }
	}
	// No cell in range is estimated to be farther than this from the target.
	perStep := max(m.Estimate(astar.Pt(0, 0), astar.Pt(1, 0)), m.Estimate(astar.Pt(0, 0), astar.Pt(0, 1)))
	slack := radius * astar.Diagonal * (1 + tolerance) * perStep
	return astar.SearchFunc(m, []astar.Point{from},
		func(p astar.Point) bool { return covers(radius, astar.Euclidean[float64](offset(p), astar.Point{})) },
		func(p astar.Point) float64 { return max(0, m.Estimate(p, target)-slack) })
}

// tolerance forgives rounding in a limit: a radius of 0.15/0.05, just under 3, reaches 3 cells.
const tolerance = 1e-12

func covers(radius, distance float64) bool { return distance <= radius*(1+tolerance) }

func checkLength(name string, x float64) error {
	if !num.Valid(x) || math.IsInf(x, 1) {
		return fmt.Errorf("%s is %v: want a finite number of 0 or more", name, x)
	}
	return nil
}
