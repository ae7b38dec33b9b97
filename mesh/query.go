package mesh

import (
	"context"
	"fmt"
	"math"

	"github.com/astar/astar"
	"github.com/astar/astar/internal/num"
	"github.com/astar/astar/internal/plane"
	"github.com/astar/astar/internal/polyanya"
)

// Path returns the cheapest path, as both ends, each bend and the ends of each link. On plain ground
// its cost is its length seen from above, plus the costs of its links. An end may lie on a wall's edge or vertex.
//
// An end in a wall or a closed polygon gives [astar.ErrBlocked], and one outside [Mesh.Bounds] gives
// [astar.ErrOutOfBounds]. A goal that is cut off from the start gives [astar.ErrNoPath], with no search.
func (m *Mesh) Path(from, to Point) (astar.Path[Point, float64], error) {
	return m.Search(context.Background(), from, to)
}

// AppendPath is like [Mesh.Path], but appends the points to dst and returns the length.
// Once the mesh is warm and dst has room, it allocates nothing. On failure dst is unchanged.
func (m *Mesh) AppendPath(dst []Point, from, to Point) ([]Point, float64, error) {
	return m.appendPath(context.Background(), dst, from, to)
}

// Search is like [Mesh.Path], but stops when its context ends. Given several goals, it returns the shortest path to
// whichever is nearest on foot, in one search however many there are. Goals in walls are passed over, unless all are.
func (m *Mesh) Search(ctx context.Context, from Point, goals ...Point) (astar.Path[Point, float64], error) {
	points, length, err := m.appendPath(ctx, nil, from, goals...)
	return astar.Path[Point, float64]{Nodes: points, Cost: length}, err
}

func (m *Mesh) appendPath(ctx context.Context, dst []Point, from Point, goals ...Point) ([]Point, float64, error) {
	if m.engine == nil {
		return dst, 0, errNotMade
	}
	dst, result, err := polyanya.AppendPath(ctx, m.engine, dst, from, goals, polyanya.Options{}, nil)
	return dst, result.Cost, err
}

// Query asks for a path, from [Mesh.Find]. Its fields all combine.
type Query struct {
	From Point
	// Goals holds one point or more. The path goes to whichever is cheapest to reach.
	Goals []Point
	// Radius lets the path end anywhere that is at most this far from a goal, as in [Mesh.Within].
	Radius float64
	// Closest settles for the nearest point that can be reached, if no goal can, as [Mesh.Closest] does.
	Closest bool
	// Terrain gives some kinds of ground a cost for each unit of length, in place of the mesh's own.
	// +Inf closes a kind. A kind that the mesh does not have is an error.
	Terrain map[string]float64
	// Slopes adds a point wherever the slope changes, so that the path follows the ground between its bends.
	Slopes bool
}

// Route is a path, with the links that it takes.
type Route struct {
	astar.Path[Point, float64]
	Links []LinkUse // in the order that they are taken
}

// LinkUse is a step of a [Route] that takes a link: the one from Nodes[Index] to Nodes[Index+1].
type LinkUse struct {
	Link  int // its number
	Index int
}

// Find returns the cheapest route for a query. reached is false if it has settled for the closest point.
// Its errors are those of [Mesh.Search].
func (m *Mesh) Find(ctx context.Context, q Query) (route Route, reached bool, err error) {
	if m.engine == nil {
		return Route{}, false, errNotMade
	}
	if !num.Valid(q.Radius) || math.IsInf(q.Radius, 1) {
		return Route{}, false, fmt.Errorf("the radius is %v: want a finite number of 0 or more", q.Radius)
	}
	for _, goal := range q.Goals {
		if _, err := goal.checked(); err != nil {
			return Route{}, false, fmt.Errorf("goal %w", err)
		}
	}
	costs, err := m.costsFor(q.Terrain)
	if err != nil {
		return Route{}, false, err
	}
	options := polyanya.Options{Radius: q.Radius, Closest: q.Closest, Slopes: q.Slopes, Costs: costs}
	points, result, err := polyanya.AppendPath(ctx, m.engine, nil, q.From, q.Goals, options, func(link, index int) {
		route.Links = append(route.Links, LinkUse{link, index})
	})
	route.Nodes, route.Cost = points, result.Cost
	return route, result.Reached, err
}

// Closest returns the cheapest path to the goal or, if that is in a wall, off the mesh or cut off, to the reachable point
// nearest it, with reached false. Nearness is measured in space, through walls. Of equally near points it takes the cheapest to reach.
func (m *Mesh) Closest(from, to Point) (path astar.Path[Point, float64], reached bool, err error) {
	route, reached, err := m.Find(context.Background(), Query{From: from, Goals: []Point{to}, Closest: true})
	return route.Path, reached, err
}

// Within returns the cheapest path to any point that is at most radius from the target, in a straight line through space.
// So the target's height counts, and a floor far above it is out of range. The target need not be in sight,
// and may be in a wall or off the mesh. A radius of 0 is the same as [Mesh.Path].
func (m *Mesh) Within(from, target Point, radius float64) (astar.Path[Point, float64], error) {
	route, _, err := m.Find(context.Background(), Query{From: from, Goals: []Point{target}, Radius: radius})
	return route.Path, err
}

// Reachable reports whether there is a path from one point to another. A point in a wall reaches nothing.
// It does not search: it looks up connected regions, which follow doors, obstacles and links.
func (m *Mesh) Reachable(from, to Point) (bool, error) {
	if m.engine == nil {
		return false, errNotMade
	}
	return m.engine.Reachable(plane.Position(from), plane.Position(to))
}

// Validate returns nil if a path may start or end at a point, and otherwise [astar.ErrBlocked] or [astar.ErrOutOfBounds].
func (m *Mesh) Validate(p Point) error {
	if m.engine == nil {
		return errNotMade
	}
	return m.engine.Validate(plane.Position(p))
}

// Snap returns the walkable point nearest to any other, which is the point itself if it is walkable.
// It may be on the far side of a wall. If no polygon is open, the error matches [astar.ErrBlocked].
func (m *Mesh) Snap(p Point) (Point, error) {
	if err := m.checkPoint(p); err != nil {
		return Point{}, err
	}
	nearest, found := m.engine.Closest(plane.Position(p))
	if !found {
		return Point{}, fmt.Errorf("no polygon is open, so every point is %w", astar.ErrBlocked)
	}
	return Point(nearest), nil
}

func (m *Mesh) checkPoint(p Point) error {
	if m.engine == nil {
		return errNotMade
	}
	_, err := p.checked()
	return err
}

// Ray is how far a straight line gets.
type Ray struct {
	End     Point // where it hits a wall, or else its far end; a path may start here
	Blocked bool  // it hits a wall or a closed polygon
	Normal  Point // a step of length 1, straight out from the wall that it hits
}

// Raycast follows the straight line from a walkable point to any other. Like a path, it may graze corners and run along walls.
func (m *Mesh) Raycast(from, to Point) (Ray, error) {
	if err := m.checkPoint(to); err != nil {
		return Ray{}, err
	}
	hit, isHit, err := m.engine.Cast(plane.Position(from), plane.Position(to))
	switch {
	case err != nil:
		return Ray{}, err
	case isHit:
		return Ray{Point(hit.At), true, pointAt(hit.Normal, 0)}, nil
	}
	return Ray{End: Point(hit.At)}, nil
}
