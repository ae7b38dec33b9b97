package mesh

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"sync"

	"github.com/astar/astar"
	"github.com/astar/astar/internal/limit"
	"github.com/astar/astar/internal/plane"
	"github.com/astar/astar/internal/polyanya"
)

// Obstacle is something solid that comes and goes while the game runs, such as a crate.
type Obstacle struct {
	// Outline follows the rules of [Outlines]. It may cross walls, other obstacles and the edge of the mesh. One with no area is a fence.
	Outline []Point
	// Bottom and Top, unless both are 0, are heights: the obstacle blocks each polygon whose ground under the outline comes between them.
	// Left 0, it stands on the floor that is nearest to the heights of the outline's points, and blocks none above or below that.
	Bottom, Top float64 `json:",omitempty"`
}

// ObstacleData is an obstacle with the number that [Mesh.AddObstacle] gave it.
type ObstacleData struct {
	Number int
	Obstacle
}

// obstacleSet is what has been cut out of the polygons.
type obstacleSet struct {
	changing *sync.Mutex // held throughout each change of obstacles, doors or polygons
	// It is written under the engine's lock too, so that Data sees all of a change or none.
	obstacles    map[int]placedObstacle
	nextObstacle int
	body
}

type placedObstacle struct {
	Obstacle
	shape *polyanya.Shape
}

// AddObstacle cuts an obstacle out of the ground, and returns its number. Numbers count from 0, and are not used again.
// Paths stay exact, and an obstacle that touches a wall or another one closes the gap. Polygons keep their numbers and their outlines.
//
// On a mesh with a radius, from [Outlines.Radius] or [Mesh.Inflate], give the true outline: it grows by that radius, as the walls did.
//
// The work is for the ground that it touches or, if it cuts the level in two, for the smaller part.
// Queries go on until the new ground is ready, and each sees all of the change or none.
func (m *Mesh) AddObstacle(o Obstacle) (int, error) {
	if m.engine == nil {
		return 0, errNotMade
	}
	m.changing.Lock()
	defer m.changing.Unlock()
	number := m.nextObstacle
	if err := m.addObstacles(ObstacleData{number, o}); err != nil {
		return 0, err
	}
	return number, nil
}

// RemoveObstacle undoes [Mesh.AddObstacle], at the same cost. A number that no obstacle has now is an error that matches [astar.ErrOutOfBounds].
func (m *Mesh) RemoveObstacle(obstacle int) error {
	if m.engine == nil {
		return errNotMade
	}
	m.changing.Lock()
	defer m.changing.Unlock()
	o, found := m.obstacles[obstacle]
	if !found {
		return fmt.Errorf("obstacle %d is %w: it has been removed, or was never added", obstacle, astar.ErrOutOfBounds)
	}
	return m.engine.Carve(nil, []*polyanya.Shape{o.shape}, func(func(cell, count int32)) { delete(m.obstacles, obstacle) })
}

// addObstacles adds some as one change.
func (m *Mesh) addObstacles(list ...ObstacleData) error {
	placed, shapes := map[int]placedObstacle{}, make([]*polyanya.Shape, len(list))
	for i, o := range list {
		var err error
		if _, isTaken := placed[o.Number]; isTaken || o.Number < 0 || o.Number == math.MaxInt {
			err = errors.New("its number is out of range, or another has it")
		} else {
			shapes[i], err = m.shapeOf(o.Obstacle)
		}
		if err != nil {
			return fmt.Errorf("obstacle %d: %w", o.Number, err)
		}
		o.Outline = slices.Clone(o.Outline)
		placed[o.Number] = placedObstacle{o.Obstacle, shapes[i]}
	}
	return m.engine.Carve(shapes, nil, func(func(cell, count int32)) {
		for number, o := range placed {
			m.obstacles[number], m.nextObstacle = o, max(m.nextObstacle, number+1)
		}
	})
}

func (m *Mesh) shapeOf(o Obstacle) (*polyanya.Shape, error) {
	if err := limit.Count("vertices", len(o.Outline), limit.Vertices); err != nil {
		return nil, err
	}
	points, _, err := counterClockwise(o.Outline)
	radius := m.radius + m.inflation
	switch {
	case err != nil:
		return nil, err
	case len(points) == 1 && radius == 0:
		return nil, errors.New("it is a single point, which blocks nothing on a mesh with no radius")
	case !(-plane.Largest <= o.Bottom && o.Bottom <= o.Top && o.Top <= plane.Largest):
		return nil, fmt.Errorf("its heights are from %v to %v: want numbers from -10¹⁵ to 10¹⁵, the lower first", o.Bottom, o.Top)
	}
	heights, isStanding := polyanya.Heights{Low: o.Bottom, High: o.Top}, o.Bottom == 0 && o.Top == 0
	if isStanding {
		heights = polyanya.Heights{Low: math.Inf(1), High: math.Inf(-1)}
		for _, p := range o.Outline {
			heights = polyanya.Heights{Low: min(heights.Low, p.Height), High: max(heights.High, p.Height)}
		}
	}
	return m.engine.Obstacle(points, radius, heights, isStanding), nil
}

// listObstacles returns copies, in order of number. The caller holds either lock.
func (m *Mesh) listObstacles() (list []ObstacleData) {
	for _, number := range slices.Sorted(maps.Keys(m.obstacles)) {
		o := m.obstacles[number].Obstacle
		o.Outline = slices.Clone(o.Outline)
		list = append(list, ObstacleData{number, o})
	}
	return list
}
