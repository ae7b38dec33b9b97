package render

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"io"
	"math"
	"math/cmplx"
	"slices"

	"github.com/astar/astar"
	"github.com/astar/astar/mesh"
)

// MeshScene is what a picture of a navigation mesh shows. Only Mesh is required. Walls and fences are dark,
// and the ground is pale, with a faint line round each polygon. Doors are blue, and whatever is closed is striped, as obstacles are.
// Costly ground is brown, a higher floor is greener, and an open link is a purple line.
// Colours and other details may change between releases.
type MeshScene struct {
	Mesh *mesh.Mesh
	// Path is a line from a round green dot to a square red one, with a ring at each bend.
	Path []mesh.Point
	// Size is the longer side of the picture in pixels, up to 8,192. 0 means 1,000.
	Size int
	// YUp makes y grow toward the top of the picture. Otherwise it grows downward, as on a grid.
	YUp bool
}

const maxMeshSize = 1 << 13

var (
	closedColour = color.RGBA{128, 134, 146, 255}
	linkColour   = color.RGBA{140, 70, 190, 255}
	highColour   = color.RGBA{110, 190, 150, 255}
	doorColour   = color.RGBA{150, 196, 240, 255}
)

// Image draws the scene, with the polygons and doors as they are now.
func (s MeshScene) Image() (*image.RGBA, error) {
	data := s.Mesh.Data()
	view, err := s.viewport(data.Bounds[0], data.Bounds[1])
	if err != nil {
		return nil, err
	}
	c := &canvas{RGBA: image.NewRGBA(image.Rectangle{Max: view.size})}
	draw.Draw(c.RGBA, c.Rect, image.NewUniform(wallColour), image.Point{}, draw.Src)
	drawPolygons(newStencil(c), shapesOf(data, view))
	for _, link := range data.Links {
		if ends := view.pixels([]mesh.Point{link.From, link.To}); !link.Closed {
			c.line(ends[0], ends[1], 1, linkColour)
			c.line(ends[0], ends[0], 3, linkColour)
		}
	}
	drawWaypoints(c, view.pixels(s.Path))
	return c.RGBA, nil
}

// WritePNG writes the scene's Image.
func (s MeshScene) WritePNG(w io.Writer) error {
	picture, err := s.Image()
	if err != nil {
		return err
	}
	return png.Encode(w, picture)
}

// viewport places a mesh in the middle of a picture.
type viewport struct {
	size         image.Point
	least        mesh.Point
	extent, span complex128 // of the mesh, in its own units and in pixels
	isYUp        bool
}

// viewport checks the scene, and fits the mesh's bounds to the picture.
func (s MeshScene) viewport(least, greatest mesh.Point) (viewport, error) {
	width, height := greatest.X-least.X, greatest.Y-least.Y
	if !(width > 0 && height > 0) {
		return viewport{}, errors.New("the scene has no mesh, or one with no area")
	}
	if s.Size < 0 || s.Size > maxMeshSize {
		return viewport{}, fmt.Errorf("a size of %d pixels is outside the limit of 0 to %d", s.Size, maxMeshSize)
	}
	for _, p := range s.Path {
		if !(least.X <= p.X && p.X <= greatest.X && least.Y <= p.Y && p.Y <= greatest.Y) {
			return viewport{}, fmt.Errorf("point %v is %w", p, astar.ErrOutOfBounds)
		}
	}
	size := cmp.Or(s.Size, 1000)
	margins := min(size/4, 20) // room for a dot on the mesh's edge
	longer, room := max(width, height), float64(size-margins)
	across, down := width/longer*room, height/longer*room
	return viewport{
		size:  image.Pt(max(int(math.Ceil(across)), 1)+margins, max(int(math.Ceil(down)), 1)+margins),
		least: least, extent: complex(width, height), span: complex(across, down), isYUp: s.YUp,
	}, nil
}

func (v viewport) pixels(points []mesh.Point) []complex128 {
	middle, pixels := complex(float64(v.size.X)/2, float64(v.size.Y)/2), make([]complex128, len(points))
	for i, p := range points {
		x, y := (p.X-v.least.X)/real(v.extent)-0.5, (p.Y-v.least.Y)/imag(v.extent)-0.5
		if v.isYUp {
			y = -y
		}
		pixels[i] = middle + complex(x*real(v.span), y*imag(v.span))
	}
	return pixels
}

// shades is how many steps of cost or of height a picture tells apart.
const shades = 6

// shape is a polygon in pixels.
type shape struct {
	corners          []complex128    // clockwise on the screen
	fences           [][2]complex128 // in the same direction
	isDoor, isClosed bool
	cost, height     int // in shades
}

func shapesOf(data mesh.Data, view viewport) []shape {
	vertices, shapes := view.pixels(data.Vertices), make([]shape, len(data.Polygons))
	for i, p := range data.Polygons {
		s := shape{corners: make([]complex128, len(p.Vertices)), isClosed: p.Closed}
		for j, vertex := range p.Vertices {
			s.corners[j] = vertices[vertex]
		}
		for _, j := range p.Fences {
			s.fences = append(s.fences, s.edge(j))
		}
		s.windClockwise()
		if cost, isGiven := data.Costs[p.Kind]; isGiven && cost > 1 {
			s.cost = min(1+int(math.Log2(cost)), shades)
		}
		if span := data.Bounds[1].Height - data.Bounds[0].Height; span > 0 {
			var sum float64
			for _, vertex := range p.Vertices {
				sum += data.Vertices[vertex].Height - data.Bounds[0].Height
			}
			s.height = int(math.Round(shades * sum / float64(len(p.Vertices)) / span))
		}
		shapes[i] = s
	}
	for _, door := range data.Doors {
		for _, i := range door.Polygons {
			shapes[i].isDoor, shapes[i].isClosed = true, shapes[i].isClosed || door.Closed
		}
	}
	for _, o := range data.Obstacles {
		s := shape{corners: view.pixels(o.Outline), isClosed: true}
		s.windClockwise()
		for i := range s.corners { // so that one with no area shows
			s.fences = append(s.fences, s.edge(i))
		}
		shapes = append(shapes, s)
	}
	return shapes
}

func (s shape) edge(i int) [2]complex128 {
	return [2]complex128{s.corners[i], s.corners[(i+1)%len(s.corners)]}
}

func (s shape) windClockwise() {
	area := 0.0
	for i := range s.corners {
		edge := s.edge(i)
		area += imag(cmplx.Conj(edge[0]-s.corners[0]) * (edge[1] - s.corners[0]))
	}
	if area >= 0 {
		return
	}
	slices.Reverse(s.corners)
	for i := range s.fences {
		slices.Reverse(s.fences[i][:])
	}
}

func drawPolygons(st *stencil, shapes []shape) {
	cut := func(isWanted func(shape) bool) {
		for _, s := range shapes {
			if isWanted(s) {
				st.polygon(s.corners...)
			}
		}
	}
	cut(func(shape) bool { return true })
	st.paint(floorColour, 1, solid)
	for shade := 1; shade <= shades; shade++ {
		if slices.ContainsFunc(shapes, func(s shape) bool { return s.cost == shade || s.height == shade }) {
			cut(func(s shape) bool { return s.cost == shade })
			st.paint(costlyColour, float64(shade+2)/(shades+2), solid)
			cut(func(s shape) bool { return s.height == shade })
			st.paint(highColour, 0.8*float64(shade)/shades, solid)
		}
	}
	cut(func(s shape) bool { return s.isClosed })
	st.paint(closedColour, 1, solid)
	cut(func(s shape) bool { return s.isDoor })
	st.paint(doorColour, 1, solid)
	cut(func(s shape) bool { return s.isClosed })
	st.paint(wallColour, 0.7, striped)

	// An edge is drawn outside its polygon, so the two sides of one make one line, and a fence along a wall hides no ground.
	const edgeWidth, edgeShade, fenceWidth = 0.5, 0.2, 1.25
	for _, s := range shapes {
		for i := range s.corners {
			st.band(s.edge(i), edgeWidth)
		}
	}
	st.paint(wallColour, edgeShade, solid)
	for _, s := range shapes {
		for _, fence := range s.fences {
			st.band(fence, fenceWidth)
		}
	}
	st.paint(wallColour, 1, solid)
}

func drawWaypoints(c *canvas, path []complex128) {
	if len(path) == 0 {
		return
	}
	const lineRadius, bendRadius, endRadius, halo = 1.5, 3, 7, 1.5
	for i := 1; i < len(path); i++ {
		c.line(path[i-1], path[i], lineRadius, pathColour)
	}
	for _, bend := range path {
		c.line(bend, bend, bendRadius, pathColour)
	}
	for _, bend := range path {
		c.line(bend, bend, bendRadius/2.0, haloColour)
	}
	start, goal := path[0], path[len(path)-1]
	c.line(start, start, endRadius+halo, haloColour)
	c.line(start, start, endRadius, startColour)
	c.square(goal, endRadius+1, haloColour)
	c.square(goal, endRadius-1, goalColour)
}
