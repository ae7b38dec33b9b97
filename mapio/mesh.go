package mapio

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/astar/astar/internal/fault"
	"github.com/astar/astar/internal/limit"
	"github.com/astar/astar/internal/lines"
	"github.com/astar/astar/internal/plane"
	"github.com/astar/astar/mesh"
)

// ReadMesh reads a navigation mesh in the .mesh format of the Polyanya project, version 2 or 3.
//
// The mesh's polygons count from 0, though a file of version 3 counts from 1. Those that such a file marks
// as not walkable are closed, and [mesh.Mesh.OpenPolygons] opens them. Errors use the file's own numbers.
//
// # The format
//
// The file starts with "mesh", the version, and the numbers of vertices and of polygons. Each vertex follows, and
// then each polygon. Lines may break between any two words, and there are no comments. This is a square of two
// triangles:
//
//	mesh 3
//	4 2
//	0 0
//	1 0
//	1 1
//	0 1
//	1 3  1 2 3  2 0 0
//	1 3  1 3 4  0 1 0
//
// In version 2, vertices and polygons count from 0. A vertex is "x y k", and then the k polygons round it, which
// are not used. A polygon is n, and then n vertices and n neighbours. The neighbour at a wall is -1.
//
// In version 3, they count from 1. A vertex is "x y". A polygon is 1 if it is open or 0 if not, and then as in
// version 2. The neighbour at a wall is 0, and one that may not be entered has a minus sign.
//
// Neighbour j lies across the edge that ends at vertex j, so the first is across the edge from the last vertex to
// the first. An edge with no neighbour is a wall even if there is ground beyond it. So is an edge between two open
// polygons that may not enter each other.
//
// Polygons must be convex, but may be wound either way, and may have a dent of up to 0.2% of their size. A deeper
// dent is an error, as are a polygon that crosses itself, two that overlap, and two that disagree on being
// neighbours. An edge between open polygons that may be crossed in only one direction counts as such a
// disagreement. A polygon with no area stays a wall.
//
// Points count as one if they are closer than about 10⁻¹⁴ of the largest coordinate. So a mesh that lies very far
// from 0,0 loses its finest detail: near the limit of 10¹⁵, that is anything under 7 units.
func ReadMesh(r io.Reader) (*mesh.Mesh, error) {
	in := &meshReader{Reader: lines.NewReader(r), data: mesh.Data{Version: 1}}
	word := in.word(`the word "mesh"`)
	if !strings.EqualFold(word, "mesh") {
		in.Unexpected("mesh")
	}
	in.firstNumber = in.integer("the version", 2, 3) - 2
	vertices, polygons := in.integer("the number of vertices", 0, limit.Vertices), in.integer("the number of polygons", 0, limit.Sides/3)
	if err := in.each("vertex", vertices, func() { in.readVertex(polygons) }); err != nil {
		return nil, err
	}
	if err := in.each("polygon", polygons, func() { in.readPolygon(polygons) }); err != nil {
		return nil, err
	}
	in.End(polygons, "polygons", in.advance)
	if in.Err() != nil {
		return nil, in.Err()
	}
	m, err := in.mesh()
	if bad := (*fault.Polygon)(nil); errors.As(err, &bad) {
		line := in.polygons[bad.Numbers[len(bad.Numbers)-1]].line
		for i := range bad.Numbers {
			bad.Numbers[i] += in.firstNumber
		}
		return nil, in.ErrorAt(line, bad)
	}
	return m, err
}

// meshReader reads a word at a time, since the format does not care where lines end.
type meshReader struct {
	*lines.Reader
	field       int // the one last read
	firstNumber int // of vertices and polygons: 0 in version 2, and 1 in version 3
	data        mesh.Data
	polygons    []filePolygon
	sides       int
}

type filePolygon struct {
	line       int
	neighbours []neighbour // by edge, as in mesh.PolygonData
}

type neighbour struct {
	polygon  int // from 0, or -1 for none
	isBarred bool
}

// edge is a side of a polygon, by its two vertices.
type edge struct{ polygon, low, high int }

func (in *meshReader) advance() bool {
	in.field++
	if in.field < in.Len() {
		return in.Err() == nil
	}
	in.field = 0
	return in.Next()
}

func (in *meshReader) word(what string) string {
	if !in.advance() {
		in.Fail("the file ends where %s should be", what)
	}
	return in.Field(in.field)
}

func (in *meshReader) integer(what string, least, most int) int {
	in.word(what)
	return in.Int(in.field, what, least, most)
}

func (in *meshReader) coordinate(what string) float64 {
	in.word(what)
	return in.Coordinate(in.field, what, plane.Largest)
}

// each reads so many of a thing, and says in which one it fails.
func (in *meshReader) each(thing string, count int, read func()) error {
	for i := 0; i < count && in.Err() == nil; i++ {
		read()
		if in.Err() != nil {
			return fmt.Errorf("%w (in %s %d)", in.Err(), thing, i+in.firstNumber)
		}
	}
	return in.Err()
}

func (in *meshReader) readVertex(polygons int) {
	in.data.Vertices = append(in.data.Vertices, mesh.Point{X: in.coordinate("a vertex's x"), Y: in.coordinate("a vertex's y")})
	if in.firstNumber == 0 { // the polygons round it add nothing to their own lists
		for count := in.integer("a vertex's number of polygons", 0, limit.Sides); count > 0 && in.Err() == nil; count-- {
			in.integer("a polygon at a vertex", -1, polygons-1)
		}
	}
}

func (in *meshReader) readPolygon(polygons int) {
	p := mesh.PolygonData{Closed: in.firstNumber == 1 && in.integer("whether a polygon is open", 0, 1) == 0}
	count := in.integer("a polygon's number of vertices", 3, limit.Sides-in.sides)
	f := filePolygon{line: in.Number()}
	for len(p.Vertices) < count && in.Err() == nil {
		p.Vertices = append(p.Vertices, in.integer("a polygon's vertex", in.firstNumber, len(in.data.Vertices)-1+in.firstNumber)-in.firstNumber)
	}
	f.neighbours = make([]neighbour, len(p.Vertices))
	for j := range f.neighbours { // the file's neighbour j is across the edge that ends at vertex j
		f.neighbours[(j+len(p.Vertices)-1)%len(p.Vertices)] = in.readNeighbour(polygons)
	}
	in.data.Polygons, in.polygons, in.sides = append(in.data.Polygons, p), append(in.polygons, f), in.sides+count
}

func (in *meshReader) readNeighbour(polygons int) neighbour {
	if in.firstNumber == 0 {
		return neighbour{polygon: in.integer("a neighbour", -1, polygons-1)}
	}
	n := in.integer("a neighbour", -polygons, polygons)
	return neighbour{max(n, -n) - 1, n < 0}
}

// mesh checks that neighbours agree, and puts a fence on each edge that the file does not let a path cross.
func (in *meshReader) mesh() (*mesh.Mesh, error) {
	edgeOf := func(polygon int, p *mesh.PolygonData, j int) edge {
		a, b := p.Vertices[j], p.Vertices[(j+1)%len(p.Vertices)]
		return edge{polygon, min(a, b), max(a, b)}
	}
	across := make(map[edge]neighbour, in.sides)
	for i, f := range in.polygons {
		for j, n := range f.neighbours {
			across[edgeOf(i, &in.data.Polygons[i], j)] = n
		}
	}
	for i, f := range in.polygons {
		p := &in.data.Polygons[i]
		for j, n := range f.neighbours {
			if n.polygon < 0 {
				p.Fences = append(p.Fences, j)
				continue
			}
			e, bothOpen := edgeOf(n.polygon, p, j), !p.Closed && !in.data.Polygons[n.polygon].Closed
			if n.polygon == i {
				return nil, in.edgeFault(e, "it is its own neighbour", i)
			}
			if back, found := across[e]; !found || back.polygon != i || bothOpen && back.isBarred != n.isBarred {
				return nil, in.edgeFault(e, "they disagree on being neighbours", n.polygon, i)
			}
			if bothOpen && n.isBarred {
				p.Fences = append(p.Fences, j)
			}
		}
	}
	return in.data.Mesh()
}

func (in *meshReader) edgeFault(e edge, problem string, polygons ...int) error {
	return &fault.Polygon{Numbers: polygons, Problem: fmt.Sprintf("%s across the edge from vertex %d to %d", problem, e.low+in.firstNumber, e.high+in.firstNumber)}
}
