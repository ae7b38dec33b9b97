package mapio

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"strings"

	"github.com/astar/astar"
	"github.com/astar/astar/internal/lattice"
	"github.com/astar/astar/internal/saving"
	"github.com/astar/astar/nav"
)

// ROSOptions sets how [LoadROS] makes a grid. The zero value is 4-way, with unknown cells as walls.
type ROSOptions struct {
	Grid astar.GridOptions
	// UnknownCost is the cost of entering an unknown cell. 0 means a wall.
	UnknownCost float64
	// ThresholdsOnly reads grey 205 by the file's thresholds, as nav2 does. Without it, that grey
	// is unknown, since map savers draw unmapped space in it whatever thresholds they write.
	ThresholdsOnly bool
	// Image is the path of a picture to read in place of the one that the YAML file names,
	// which may be a path on another machine. A relative path starts at the working directory.
	Image string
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

	noEncoding `yaml:",inline"`

	occupancy []int8
}

// noEncoding makes encoders refuse a ROSMap.
type noEncoding struct {
	ROSMapIsNotSaved saving.Remake
	saving.NoGob
}

const (
	unknown  = -1
	occupied = 100
)

// LoadROS reads a YAML file, and the picture that it names. It follows nav2's map server from version
// 1.3.7 (Jazzy) on, except that unmapped space is never free. The picture is PGM or any other Netpbm
// form, PNG, BMP, GIF, JPEG or TIFF, by its content. A path that starts with ~/ is in the user's home folder.
//
// # The YAML file
//
// A relative path of a picture starts at the YAML file's folder. If that folder is behind a link, ".." leads to its
// real parent. The field negate is 0 or false if black is occupied, and 1 or true if white is. The thresholds are from 0
// to 1. The mode is trinary, scale or raw. It is the only field that may be left out, and is then trinary.
//
// Numbers are decimal, with or without quotes, so "010" is ten. Forms such as "0x10", "1_000" and "0,05" are
// errors, and so are NaN and infinity.
//
// # From pixels to cells
//
// A pixel's grey runs from 0 for black to 255 for white. For a colour it is the luma, which weighs the channels as
// the eye does: 0.299 × red + 0.587 × green + 0.114 × blue. The chance that the cell is occupied is then p = 1 −
// grey/255, or grey/255 under negate.
//
//   - If p ≤ free_thresh, the occupancy is 0. If p ≥ occupied_thresh, it is 100.
//   - In between, it is unknown in trinary mode, and from 0 to 100 in proportion in scale mode.
//   - In either of those modes, a pixel that is not fully opaque is unknown.
//   - In raw mode the occupancy of any pixel, even a transparent one, is the grey itself, or unknown if that is
//     above 100.
//
// Grey 205 means unmapped. So it is unknown in any mode but raw, unless the thresholds make it a wall. The same
// goes for its negative, 50, under negate, and in a JPEG for the 24 greys on either side.
//
// # Pictures
//
// The first bytes of a picture decide its format, whatever its name. If a file holds several pictures, the first is
// read.
//
//   - Netpbm (PBM, PGM, PPM, PAM): All of P1 to P7, with up to 16 bits a sample. A PAM must be black and white,
//     grey or RGB, with or without alpha.
//   - PNG and GIF: Every kind.
//   - BMP: 1, 2, 4, 8, 24 or 32 bits a pixel without compression, and 8 bits with run lengths.
//   - JPEG: Baseline and progressive. JPEG blurs edges and its decoders differ slightly, so it is a poor format for
//     a map.
//   - TIFF: Grey, palette and RGB with 8 or 16 bits a sample, RGB with alpha, and black and white. A file that is
//     stored in tiles, in a plane for each colour, or lowest bit first (unless it is a fax) is refused.
//
// For any other kind, the error asks you to save the picture again as PGM or PNG.
func LoadROS(path string, o ROSOptions) (*ROSMap, error) {
	if !(o.UnknownCost >= 0) {
		return nil, fmt.Errorf("%w: UnknownCost is %v", astar.ErrInvalidCost, o.UnknownCost)
	}
	path = expandHome(path)
	meta, err := loadROSMetadata(path)
	if err != nil {
		return nil, err
	}
	image := cmp.Or(expandHome(o.Image), picturePath(path, meta.image))
	picture, err := loadPicture(image)
	var unopened *fs.PathError
	if o.Image == "" && errors.As(err, &unopened) {
		err = fmt.Errorf("%w; if the picture is elsewhere, name it in ROSOptions.Image", err)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: its image: %w", path, err)
	}
	g, err := astar.NewGrid(picture.size.X, picture.size.Y, o.Grid)
	if err != nil {
		return nil, err
	}
	m := &ROSMap{Grid: g, Resolution: meta.resolution, Origin: meta.origin, Image: image}
	m.classify(picture, meta, o)
	m.paint(g, o.cost)
	return m, nil
}

func expandHome(path string) string {
	home, err := os.UserHomeDir()
	if err != nil || !strings.HasPrefix(path, "~/") {
		return path
	}
	return home + path[1:]
}

// picturePath leaves any ".." for the system to follow, since the parent
// of a folder behind a link is not the folder that holds the link.
func picturePath(yamlPath, image string) string {
	if filepath.IsAbs(image) {
		return image
	}
	folder, _ := filepath.Split(yamlPath)
	if strings.Contains(folder+image, "..") {
		return folder + image
	}
	return filepath.Join(folder, image)
}

func (m *ROSMap) classify(p picture, meta *rosMetadata, o ROSOptions) {
	m.occupancy = make([]int8, m.Grid.Len())
	for i := range m.occupancy {
		colour := p.at(astar.Pt(i%p.size.X, i/p.size.X))
		grey := luma(colour)
		m.occupancy[i] = meta.occupancy(grey, colour.A == math.MaxUint16)
		if m.occupancy[i] != occupied && !o.ThresholdsOnly && meta.isUnmapped(grey, p.isLossy) {
			m.occupancy[i] = unknown
		}
	}
}

// isUnmapped reports whether a grey is the one in which savers draw unmapped space, or its negative in a negated map.
// Lossy compression shifts greys, so there it takes in all that are nearer to it than to the 254 of free space.
func (m *rosMetadata) isUnmapped(grey uint8, isLossy bool) bool {
	const unmapped, free = 205, 254
	if m.mode == "raw" {
		return false
	}
	if grey == unmapped {
		return true
	}
	if m.negate {
		grey = math.MaxUint8 - grey
	}
	return grey == unmapped || isLossy && max(grey, unmapped)-min(grey, unmapped) <= (free-unmapped)/2
}

// paint fills a new grid of the map's size.
func (m *ROSMap) paint(g *astar.Grid, cost func(occupancy int8) float64) {
	width := g.Bounds().Dx()
	(*lattice.Grid)(g).Paint(func(set func(astar.Point, float64)) {
		for i, occupancy := range m.occupancy {
			set(astar.Pt(i%width, i/width), cost(occupancy))
		}
	})
}

// Obstacles returns a new grid whose only walls are the cells that the file marks as occupied.
// As the Obstacles of nav.Rules, it lets a robot pass right beside unknown cells.
func (m *ROSMap) Obstacles() *astar.Grid {
	size := m.Grid.Bounds().Size()
	g, _ := astar.NewGrid(size.X, size.Y, m.Grid.Options()) // as valid as m.Grid
	m.paint(g, func(occupancy int8) float64 {
		if occupancy == occupied {
			return math.Inf(1)
		}
		return 1
	})
	return g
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

// occupancy classifies a pixel. It works in float32 as nav2 does, which decides a grey that is right on a threshold.
func (m *rosMetadata) occupancy(grey uint8, opaque bool) int8 {
	p := float32(grey) / 255
	if !m.negate {
		p = 1 - p
	}
	switch {
	case m.mode == "raw" && grey <= occupied:
		return int8(grey)
	case m.mode == "raw" || !opaque:
		return unknown
	case p <= float32(m.free):
		return 0
	case p >= float32(m.occupied):
		return occupied
	case m.mode == "scale":
		share := (p - float32(m.free)) / float32(m.occupied-m.free)
		return int8(math.Round(float64(share * occupied)))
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
	right, up := m.toCells(x, y)
	column, row, size := math.Floor(right+nudge), math.Floor(up+nudge), m.Grid.Bounds().Size()
	if !(0 <= column && column < float64(size.X) && 0 <= row && row < float64(size.Y)) {
		return astar.Point{}, fmt.Errorf("position (%v,%v) m is %w", x, y, astar.ErrOutOfBounds)
	}
	return astar.Pt(int(column), size.Y-1-int(row)), nil
}

// Position returns the centre of a cell in metres.
func (m *ROSMap) Position(p astar.Point) (x, y float64) {
	x, y, _ = m.Metres(nav.CarPose{X: float64(p.X) + 0.5, Y: float64(p.Y) + 0.5})
	return x, y
}

// CarPose returns the pose on the Grid of a position in metres and a yaw in radians. It may be outside the map.
func (m *ROSMap) CarPose(x, y, yaw float64) nav.CarPose {
	right, up := m.toCells(x, y)
	return nav.CarPose{X: right, Y: float64(m.Grid.Bounds().Dy()) - up, Angle: math.Remainder(m.Origin[2]-yaw, 2*math.Pi)}
}

// Metres is the inverse of [ROSMap.CarPose]. The yaw is from -π to π.
func (m *ROSMap) Metres(p nav.CarPose) (x, y, yaw float64) {
	sin, cos := math.Sincos(m.Origin[2])
	right, up := p.X*m.Resolution, (float64(m.Grid.Bounds().Dy())-p.Y)*m.Resolution
	return m.Origin[0] + right*cos - up*sin, m.Origin[1] + right*sin + up*cos, math.Remainder(m.Origin[2]-p.Angle, 2*math.Pi)
}

// toCells measures a position from the map's bottom left corner.
func (m *ROSMap) toCells(x, y float64) (right, up float64) {
	sin, cos := math.Sincos(m.Origin[2])
	dx, dy := x-m.Origin[0], y-m.Origin[1]
	return (dx*cos + dy*sin) / m.Resolution, (dy*cos - dx*sin) / m.Resolution
}
