package mapio

import (
	"fmt"
	"math"
	"path/filepath"

	"github.com/astar/astar"
	"github.com/astar/astar/internal/lattice"
)

// ROSOptions sets how [LoadROS] makes a grid. The zero value is 4-way, with unknown cells as walls.
type ROSOptions struct {
	Grid astar.GridOptions
	// UnknownCost is the cost of entering an unknown cell. 0 means a wall.
	UnknownCost float64
}

// ROSMap is a ROS occupancy map. Its cells count from the top left of the picture, like any grid's.
type ROSMap struct {
	// Grid has free cells at cost 1 and occupied ones as walls. An occupancy in
	// between, from the modes scale and raw, costs 1 + occupancy/10.
	Grid *astar.Grid
	// Resolution is the side of a cell in metres.
	Resolution float64
	// Origin is the x, y and yaw of the map's bottom left corner.
	Origin [3]float64
	// Image is the path of the picture that was read.
	Image string

	occupancy []int8
}

const (
	unknown  = -1
	occupied = 100
)

// LoadROS reads a map as nav2's map server does: a YAML file, and the PGM or PNG picture that it names.
func LoadROS(path string, o ROSOptions) (*ROSMap, error) {
	if !(o.UnknownCost >= 0) {
		return nil, fmt.Errorf("%w: UnknownCost is %v", astar.ErrInvalidCost, o.UnknownCost)
	}
	meta, err := loadROSMetadata(path)
	if err != nil {
		return nil, err
	}
	if !filepath.IsAbs(meta.image) {
		meta.image = filepath.Join(filepath.Dir(path), meta.image)
	}
	picture, err := loadPicture(meta.image)
	if err != nil {
		return nil, fmt.Errorf("%s: its image: %w", path, err)
	}
	g, err := astar.NewGrid(picture.size.X, picture.size.Y, o.Grid)
	if err != nil {
		return nil, err
	}
	m := &ROSMap{g, meta.resolution, meta.origin, meta.image, make([]int8, g.Len())}
	(*lattice.Grid)(g).Paint(func(set func(astar.Point, float64)) {
		for i := range m.occupancy {
			p := astar.Pt(i%picture.size.X, i/picture.size.X)
			m.occupancy[i] = meta.occupancy(picture.shade(p))
			set(p, o.cost(m.occupancy[i]))
		}
	})
	return m, nil
}

func (o ROSOptions) cost(occupancy int8) float64 {
	switch {
	case occupancy == unknown && o.UnknownCost > 0:
		return o.UnknownCost
	case occupancy == unknown || occupancy == occupied:
		return math.Inf(1)
	}
	return 1 + float64(occupancy)/10
}

// occupancy classifies a shade, from 0 for black to 1 for white.
func (m *rosMetadata) occupancy(shade float64, opaque bool) int8 {
	p := 1 - shade
	if m.negate {
		p = shade
	}
	switch value := math.Round(shade * 255); {
	case m.mode == "raw" && value <= occupied:
		return int8(value)
	case m.mode == "raw" || !opaque:
		return unknown
	case p <= m.free:
		return 0
	case p >= m.occupied:
		return occupied
	case m.mode == "scale":
		return int8(math.Round(occupied * (p - m.free) / (m.occupied - m.free)))
	}
	return unknown
}

// Occupancy returns what the file says of a cell: 0 for free, up to 100 for
// occupied, or -1 for unknown or outside.
func (m *ROSMap) Occupancy(p astar.Point) int {
	if i := m.Grid.Index(p); uint(i) < uint(len(m.occupancy)) {
		return int(m.occupancy[i])
	}
	return unknown
}

// Cell returns the cell that holds a position in metres, or [astar.ErrOutOfBounds].
func (m *ROSMap) Cell(x, y float64) (astar.Point, error) {
	const nudge = 1e-9 // so that 0.15 m at 0.05 m a cell is the start of cell 3, despite rounding
	sin, cos := math.Sincos(m.Origin[2])
	dx, dy, size := x-m.Origin[0], y-m.Origin[1], m.Grid.Bounds().Size()
	column, row := math.Floor((dx*cos+dy*sin)/m.Resolution+nudge), math.Floor((dy*cos-dx*sin)/m.Resolution+nudge)
	if !(0 <= column && column < float64(size.X) && 0 <= row && row < float64(size.Y)) {
		return astar.Point{}, fmt.Errorf("position (%v,%v) m is %w", x, y, astar.ErrOutOfBounds)
	}
	return astar.Pt(int(column), size.Y-1-int(row)), nil
}

// Position returns the centre of a cell in metres.
func (m *ROSMap) Position(p astar.Point) (x, y float64) {
	sin, cos := math.Sincos(m.Origin[2])
	right, up := (float64(p.X)+0.5)*m.Resolution, (float64(m.Grid.Bounds().Dy()-p.Y)-0.5)*m.Resolution
	return m.Origin[0] + right*cos - up*sin, m.Origin[1] + right*sin + up*cos
}
