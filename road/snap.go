package road

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/astar/astar"
	"github.com/astar/astar/internal/csr"
	"github.com/astar/astar/internal/globe"
)

// Snap is the point of an arc that is nearest to some location.
type Snap struct {
	Arc      int      // the arc's number, for [Graph.Arc]
	Fraction float64  // how far along the arc's length the point is: 0 at From, and 1 at To
	Location Location // the point
	Metres   float64  // the distance to the point from the location that was asked about
}

// SnapOptions limit the arcs that a location may snap to. The zero value sets no limit.
type SnapOptions struct {
	// Radius is the greatest distance to look, in metres. 0 means any distance.
	Radius float64
	// Allow, if not nil, reports whether the arc with a number may be used. It is asked about nearby
	// arcs, in no set order, on the caller's goroutine. The more it refuses, the longer a query takes.
	Allow func(arc int) bool
}

// Snap returns the nearest point on any arc, or [astar.ErrTooFar]. Of arcs that tie, as the two of a
// two-way road do, it returns the one with the lowest number; [Graph.AppendSnaps] returns them all.
//
// An arc is the shorter great circle between its nodes, on a sphere of the Earth's mean radius.
// One between exactly opposite points has only its ends, and one of no length has Fraction 0.
// A longitude past ±180 goes on round the globe, so 180.006 is -179.994.
//
// The first call builds a tree of the arcs, which takes 22 to 32 bytes for each.
// On a road network, a query then reads some dozens of them.
//
// A service can make one query as it starts, so that no user waits for the tree. After that, Snap allocates nothing
// unless it fails or more than 16 arcs tie.
//
// The sphere's radius is 6,371,008.8 m, and a distance can differ by about 0.5% from one on an ellipsoid. A
// latitude past ±90, a NaN or an infinity gives [astar.ErrOutOfBounds].
func (g *Graph) Snap(at Location, o SnapOptions) (Snap, error) {
	var room [usualTies]Snap
	snaps, err := g.AppendSnaps(room[:0], at, o)
	if err != nil {
		return Snap{}, err
	}
	return snaps[0], nil
}

// usualTies is enough for the arcs of a large junction.
const usualTies = 16

// AppendSnaps is like [Graph.Snap], but appends every arc that ties for nearest, in order of number.
// Those are the ways to leave or reach the point: both arcs of a two-way road, parallel arcs,
// and, if the point is a node, all arcs into and out of it. On failure dst is unchanged.
func (g *Graph) AppendSnaps(dst []Snap, at Location, o SnapOptions) ([]Snap, error) {
	if g.geometry == nil {
		return dst, errNoLocations
	}
	if err := globe.CheckRadius(o.Radius); err != nil {
		return dst, err
	}
	p, err := globe.Wrapped(at.Lat, at.Lon)
	if err != nil {
		return dst, err
	}
	var room [usualTies]globe.Projection
	all := dst
	for _, pr := range g.arcTree().Nearest(room[:0], &p, cmp.Or(o.Radius, math.Inf(1)), g.geometry.vector, o.Allow) {
		snap := Snap{Arc: int(pr.Number), Fraction: pr.Fraction, Metres: pr.Metres}
		snap.Location.Lat, snap.Location.Lon = pr.Degrees(g.geometry.degrees)
		all = append(all, snap)
	}
	if len(all) == len(dst) {
		return dst, tooFar(at, o.Radius)
	}
	slices.SortFunc(all[len(dst):], func(a, b Snap) int { return cmp.Compare(a.Arc, b.Arc) })
	return all, nil
}

func tooFar(at Location, radius float64) error {
	if radius == 0 {
		return fmt.Errorf("latitude %v, longitude %v is %w: no arc may be used", at.Lat, at.Lon, astar.ErrTooFar)
	}
	return fmt.Errorf("latitude %v, longitude %v is %w: none is within %v m", at.Lat, at.Lon, astar.ErrTooFar, radius)
}

func newArcTree(g *csr.Graph, vectors []globe.Vector) *globe.Tree {
	segments := make([]globe.Segment, 0, g.Arcs())
	for from, a := range g.All {
		segments = append(segments, globe.Segment{From: from, To: a.To, Number: a.ID})
	}
	return globe.NewTree(context.Background(), segments, vectors)
}
