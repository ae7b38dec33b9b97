package streets

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/astar/astar"
	"github.com/astar/astar/internal/globe"
)

// Snap is the point of a road that stands for a position.
type Snap struct {
	Location Location // the point
	Metres   float64  // how far it is from the position
	Way      int64    // the road's OSM ID
	Name     string   // the road's name, if it has one
}

// Snap returns the place that stands for a position in every query, or [astar.ErrTooFar]. That is the nearest point
// of a road, even a closed one. It passes over tunnels and ferries if a street is near. It also passes over islands, which
// are scraps of road that cannot be both reached and left, if any other road is within the radius.
//
// A street is near if it is at most 100 m further away than the tunnel or the ferry. A part of the map is no island
// if a vehicle can drive round 100 stretches of road in it, or half as many as in the largest part. On a map with
// under 30 to drive round, only short roads that are not joined to the rest at all are islands.
//
// The error matches [astar.ErrOutOfBounds] if the latitude is past ±90, or a number is NaN or infinite.
func (r *Router) Snap(at Location) (Snap, error) {
	if r == nil || r.live == nil {
		return Snap{}, errNotOpen
	}
	p, err := r.place(at, nil)
	if err != nil {
		return Snap{}, err
	}
	return p[0].Snap, nil
}

// A place is the points that tie for nearest to a position. There is at least one.
type place []edgePoint

// An edgePoint is a point on an edge, to which a position has been snapped.
type edgePoint struct {
	Snap
	edge     int32
	offset   float64 // in the polyline
	junction int32   // or midEdge
}

const midEdge = -1

// A segmentKind has the reasons why a position should rather not snap to a segment.
type segmentKind uint8

const (
	onIsland  segmentKind = 1 << iota
	offStreet             // in a tunnel, or on a ferry
)

// A road is passed over for a more likely one that is at most so many metres further away.
const (
	streetMetres  = 100
	headingMetres = 20 // which is about the error of a satellite fix
)

// place snaps a position. With a heading, it prefers a road that may be driven that way.
func (r *Router) place(at Location, heading *float64) (place, error) {
	p, err := globe.Wrapped(at.Lat, at.Lon)
	if err != nil {
		return nil, err
	}
	var ties []globe.Projection
	var unwanted segmentKind
	look := func(radius float64, without segmentKind, heading *float64) {
		const usualTies = 8
		allow := func(s int) bool {
			return r.kinds[s]&without == 0 && (heading == nil || r.leadsToward(int32(s), *heading))
		}
		if found := r.tree.Nearest(make([]globe.Projection, 0, usualTies), &p, min(radius, r.radius), r.vector, allow); len(found) > 0 {
			ties, unwanted = found, without
		}
	}
	if look(r.radius, 0, nil); ties == nil {
		return nil, fmt.Errorf("latitude %v, longitude %v is %w: none is within %v m", at.Lat, at.Lon, astar.ErrTooFar, r.radius)
	}
	if slices.ContainsFunc(ties, func(pr globe.Projection) bool { return r.kinds[pr.Number]&onIsland == 0 }) {
		unwanted = onIsland
	} else {
		look(r.radius, onIsland, nil)
	}
	if slices.ContainsFunc(ties, func(pr globe.Projection) bool { return r.kinds[pr.Number]&offStreet != 0 }) {
		look(ties[0].Metres+streetMetres, unwanted|offStreet, nil)
	}
	if heading != nil {
		look(ties[0].Metres+headingMetres, unwanted, heading)
	}
	slices.SortFunc(ties, func(a, b globe.Projection) int { return cmp.Compare(a.Number, b.Number) })
	points := make(place, len(ties))
	for i, pr := range ties {
		points[i] = r.edgePointOf(pr)
	}
	return slices.CompactFunc(points, edgePoint.isAt), nil // the two segments at a bend tie, and so do all at a junction
}

// leadsToward reports whether a segment may be driven roughly along a heading.
func (n *network) leadsToward(segment int32, heading float64) bool {
	const mostDegrees = 60
	for direction := range 2 {
		if n.isOpen(arcOf(n.edgeOf(segment), direction)) && math.Abs(angleBetween(heading, n.segmentBearing(segment, direction))) <= mostDegrees {
			return true
		}
	}
	return false
}

func (n *network) edgePointOf(pr globe.Projection) edgePoint {
	s := edgePoint{edge: n.edgeOf(pr.Number), offset: float64(pr.Number) + pr.Fraction, junction: midEdge}
	e := &n.edges[s.edge]
	for end, vertex := range e.vertices {
		if float64(vertex) == s.offset {
			s.junction = e.junctions[end]
		}
	}
	w := &n.ways[e.way]
	s.Snap = Snap{Metres: pr.Metres, Way: w.id, Name: w.name}
	s.Location.Lat, s.Location.Lon = pr.Degrees(n.degrees)
	return s
}

func (p edgePoint) isAt(other edgePoint) bool {
	return p.junction == other.junction && (p.junction != midEdge || p.edge == other.edge && p.offset == other.offset)
}

// shared returns a point that two places have in common, or nil.
func (p place) shared(other place) *edgePoint {
	for i := range p {
		if slices.ContainsFunc(other, p[i].isAt) {
			return &p[i]
		}
	}
	return nil
}

// legsFrom lists the open legs from a point to the next junctions.
func (n *network) legsFrom(p *edgePoint) []leg {
	return slices.DeleteFunc(n.legsAround(p), func(l leg) bool { return !n.isOpen(l.arc) })
}

// legsTo lists the open legs to a point from the junctions before it.
func (n *network) legsTo(p *edgePoint) []leg {
	legs := n.legsAround(p)
	for i, l := range legs {
		legs[i] = leg{l.arc.reverse(), l.to, l.from}
	}
	return slices.DeleteFunc(legs, func(l leg) bool { return !n.isOpen(l.arc) })
}

func (n *network) legsAround(p *edgePoint) (legs []leg) {
	if p.junction == midEdge {
		ends := n.edges[p.edge].vertices
		return []leg{legBetween(p.edge, p.offset, float64(ends[1])), legBetween(p.edge, p.offset, float64(ends[0]))}
	}
	for _, a := range n.exits.Row(p.junction) {
		legs = append(legs, n.wholeLeg(a))
	}
	return legs
}
