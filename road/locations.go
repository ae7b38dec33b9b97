package road

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"sync"

	"github.com/astar/astar"
	"github.com/astar/astar/internal/globe"
	"github.com/astar/astar/internal/num"
)

// Location is a place on Earth, in degrees.
type Location struct{ Lat, Lon float64 }

var errNoLocations = errors.New("the graph has no locations: see Graph.WithLocations")

func (l Location) check() error {
	if !(math.Abs(l.Lat) <= 90 && math.Abs(l.Lon) <= 180) {
		return fmt.Errorf("latitude %v, longitude %v is %w: want ±90 and ±180 at most", l.Lat, l.Lon, astar.ErrOutOfBounds)
	}
	return nil
}

type geometry struct {
	locations []Location
	vectors   []globe.Vector
	tree      func() *globe.Tree // built on first use
}

func (geo *geometry) vector(node int32) globe.Vector { return geo.vectors[node] }

func (geo *geometry) degrees(node int32) (lat, lon float64) {
	return geo.locations[node].Lat, geo.locations[node].Lon
}

// WithLocations returns a graph that shares g's arcs and has a location for each node.
func (g *Graph) WithLocations(locations []Location) (*Graph, error) {
	if len(locations) != g.Len() {
		return nil, fmt.Errorf("%d locations for %d nodes", len(locations), g.Len())
	}
	p := &geometry{locations: slices.Clone(locations), vectors: make([]globe.Vector, len(locations))}
	for node, l := range locations {
		if err := l.check(); err != nil {
			return nil, fmt.Errorf("node %d: %w", node, err)
		}
		p.vectors[node] = globe.At(l.Lat, l.Lon)
	}
	p.tree = sync.OnceValue(p.newNodeTree)
	placed := newGraph(g.arcs, p)
	placed.arcIndexes = g.arcIndexes
	return placed, nil
}

func (geo *geometry) newNodeTree() *globe.Tree {
	segments := make([]globe.Segment, len(geo.vectors))
	for v := range int32(len(segments)) {
		segments[v] = globe.Segment{From: v, To: v, Number: v}
	}
	return globe.NewTree(context.Background(), segments, geo.vectors)
}

// Location returns where a node is. It reports false if the graph has no locations, or no such node.
func (g *Graph) Location(node int) (Location, bool) {
	if g.geometry == nil || !g.has(node) {
		return Location{}, false
	}
	return g.geometry.locations[node], true
}

// Nearest returns the node nearest to a location by great-circle distance: the
// lowest, if several tie. The first call builds a tree, so that the rest need not scan.
// A longitude past ±180 goes on round the globe, so 180.006 is -179.994.
//
// The nearest node need not be on the nearest road, and may be any distance away: see [Graph.Snap].
//
// The tree takes 22 to 32 bytes for each node.
func (g *Graph) Nearest(at Location) (int, error) {
	if g.geometry == nil || g.Len() == 0 {
		return 0, errNoLocations
	}
	p, err := globe.Wrapped(at.Lat, at.Lon)
	if err != nil {
		return 0, err
	}
	node, _ := g.geometry.nearestNode(p)
	return node, nil
}

// nearestNode returns the node nearest to p. It also counts the nodes that it reads, for tests.
func (geo *geometry) nearestNode(p globe.Vector) (node, reads int) {
	least := math.Inf(1)
	geo.tree().Search(&p, least, func(leaf []globe.Segment) float64 {
		reads += len(leaf)
		for _, s := range leaf {
			v := int(s.Number)
			if squaredChord := p.SquaredChord(&geo.vectors[v]); squaredChord < least || squaredChord == least && v < node {
				node, least = v, squaredChord
			}
		}
		return math.Sqrt(least)
	})
	return node, reads
}

// GreatCircle returns an admissible heuristic: the distance over the globe, times
// the least cost for its length of any arc in g. One arc that is free, but not of
// zero length, makes that 0. It takes one pass over the arcs.
//
// A nominal scale would not be safe. On New York's distance graph, whose unit is about a tenth of a metre, ten
// times the metres overestimates most arcs.
func (g *Graph) GreatCircle() (astar.Heuristic[int, int64], error) {
	if g.geometry == nil {
		return nil, errNoLocations
	}
	vectors, perRadian := g.geometry.vectors, math.MaxFloat64
	for from, a := range g.arcs.All {
		if angle := vectors[from].Angle(&vectors[a.To]); angle > 0 {
			perRadian = min(perRadian, float64(a.Cost)/angle)
		}
	}
	const roundingMargin = 1 - 1e-7 // angles between opposite points are this uncertain
	perRadian *= roundingMargin
	return func(from, to int) int64 {
		if !g.has(from) || !g.has(to) {
			return 0
		}
		return num.FromFloat[int64](perRadian * vectors[from].Angle(&vectors[to]))
	}, nil
}
