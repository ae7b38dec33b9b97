package mesh

import (
	"context"
	"fmt"

	"github.com/astar/astar"
	"github.com/astar/astar/internal/polyanya"
)

// Path returns the shortest path, as both ends and each bend. Its cost is its length. An end may lie on a wall's edge or vertex.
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
	return polyanya.AppendPath(ctx, m.engine, dst, from, goals)
}

// Validate returns nil if a path may start or end at a point, and otherwise [astar.ErrBlocked] or [astar.ErrOutOfBounds].
func (m *Mesh) Validate(p Point) error {
	if m.engine == nil {
		return errNotMade
	}
	return m.engine.Validate(p.flat())
}

// Snap returns the walkable point nearest to any other, which is the point itself if it is walkable.
// It may be on the far side of a wall. If no polygon is open, the error matches [astar.ErrBlocked].
func (m *Mesh) Snap(p Point) (Point, error) {
	if err := m.checkPoint(p); err != nil {
		return Point{}, err
	}
	nearest, found := m.engine.Closest(p.flat())
	if !found {
		return Point{}, fmt.Errorf("no polygon is open, so every point is %w", astar.ErrBlocked)
	}
	return pointAt(nearest, 0), nil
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
	hit, isHit, err := m.engine.Cast(from.flat(), to.flat())
	switch {
	case err != nil:
		return Ray{}, err
	case isHit:
		return Ray{pointAt(hit.At, 0), true, pointAt(hit.Normal, 0)}, nil
	}
	return Ray{End: to}, nil
}
