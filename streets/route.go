package streets

import (
	"cmp"
	"math"
	"slices"
)

// Route is a way from one position to another.
type Route struct {
	From, To Snap // where it starts and ends
	Metres   float64
	Seconds  float64
	// Shape is the line to draw: From.Location, each node on the way, and To.Location.
	Shape []Location
	// Nodes has the OSM ID of every node that it passes, bends included, and of an end that is exactly on one.
	Nodes []int64
	// Steps has an entry for each OSM way that it follows, and a new one after each U-turn.
	Steps []Step
}

// Step is the part of a route that follows one OSM way.
type Step struct {
	Way     int64  // the OSM ID
	Name    string // such as "Rua de Santa Catarina"; it may be empty
	Ref     string // the road's number, such as "A 28"; it may be empty
	Metres  float64
	Seconds float64
	UTurn   bool // it begins by turning round
}

// Streets returns the names of the streets that the route follows, in order.
// A road without a name goes by its number, and one with neither is left out.
func (r Route) Streets() []string {
	var names []string
	for _, s := range r.Steps {
		if name := cmp.Or(s.Name, s.Ref); name != "" {
			names = append(names, name)
		}
	}
	return slices.Compact(names)
}

func (m *moment) describe(t trip) Route {
	stops := 2
	for _, l := range t.legs {
		stops += int(math.Abs(l.to - l.from))
	}
	r := Route{From: t.from.Snap, To: t.to.Snap, Nodes: make([]int64, 0, stops+1), Shape: make([]Location, 0, stops+2)}
	m.pass(&r, t.from.place, t.from.Location)
	var total, step [2]int64 // by measure
	for i, l := range t.legs {
		m.trace(&r, l, t.to.Location)
		if w, isUTurn := m.wayOf(l.arc), m.turnsRound(t.legs, i); i == 0 || isUTurn || w != m.wayOf(t.legs[i-1].arc) {
			r.Steps, step = append(r.Steps, Step{Way: w.id, Name: w.name, Ref: w.ref, UTurn: isUTurn}), [2]int64{}
		}
		for _, by := range [...]Measure{Time, Distance} {
			cost := m.cost(l, by)
			total[by] += cost
			step[by] += cost
		}
		last := &r.Steps[len(r.Steps)-1]
		last.Seconds, last.Metres = inUnits(step[Time]), inUnits(step[Distance])
	}
	r.Seconds, r.Metres = inUnits(total[Time]), inUnits(total[Distance])
	return r
}

func inUnits(cost int64) float64 { return float64(cost) / costsPerUnit }

// trace adds all of a leg but its beginning. Only the last leg can end between two stops, at the goal.
func (n *network) trace(r *Route, l leg, goal Location) {
	place, step := math.Floor(l.from)+1, 1.0
	if l.to < l.from {
		place, step = math.Ceil(l.from)-1, -1
	}
	for ; (l.to-place)*step > 0; place += step {
		n.pass(r, place, goal)
	}
	n.pass(r, l.to, goal)
}

// pass adds the node at a place in the course or, if there is none, a given location.
func (n *network) pass(r *Route, place float64, at Location) {
	if stop := int32(place); float64(stop) == place {
		point := n.course[stop]
		r.Nodes = append(r.Nodes, n.nodeIDs[point])
		at.Lat, at.Lon = n.degrees(point)
	}
	r.Shape = append(r.Shape, at)
}
