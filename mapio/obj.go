package mapio

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/astar/astar/internal/fault"
	"github.com/astar/astar/internal/limit"
	"github.com/astar/astar/internal/lines"
	"github.com/astar/astar/internal/plane"
	"github.com/astar/astar/mesh"
)

// Axis says which coordinate of a file is the height.
type Axis uint8

// The axes that may point up. Recast and Godot have y up. Blender has z up, but turns it to y in an export unless told otherwise.
const (
	YUp Axis = iota + 1
	ZUp
)

// Point returns the point of a mesh for a file's coordinates.
func (a Axis) Point(x, y, z float64) mesh.Point {
	if a == ZUp {
		return mesh.Point{X: x, Y: y, Height: z}
	}
	return mesh.Point{X: x, Y: z, Height: y}
}

// Coordinates is the inverse of [Axis.Point].
func (a Axis) Coordinates(p mesh.Point) (x, y, z float64) {
	if a == ZUp {
		return p.X, p.Y, p.Height
	}
	return p.X, p.Height, p.Y
}

// OBJOptions are the settings of [ReadOBJ]. The zero value works.
type OBJOptions struct {
	// Up is the axis that points up. 0 means y, unless only z makes ground of the faces.
	Up Axis
	// Tolerance and Step are as in [mesh.PolygonOptions]. A mesh that was baked in tiles needs a Step.
	Tolerance, Step float64
}

// ReadOBJ reads a baked navigation mesh from a Wavefront OBJ file, and returns it with the axis that it took for up.
//
// Each face is a polygon, counted from 0, and must be convex from above. Its kind of ground is the name of its material or,
// if it has none, of its group or object. Textures, normals, points and lines are passed over. A file with walls is refused,
// since it is scenery and not the ground that can be walked.
func ReadOBJ(r io.Reader, o OBJOptions) (m *mesh.Mesh, up Axis, err error) {
	if o.Up > ZUp {
		return nil, 0, fmt.Errorf("the axis that is up is %d: want YUp, ZUp or 0", o.Up)
	}
	in := &objReader{Reader: lines.NewReader(r)}
	for in.Next() {
		in.readStatement()
	}
	if in.Err() == nil && len(in.faces) == 0 {
		in.Fail("the file ends with no face: want lines such as \"f 1 2 3\"")
	}
	if err := cmp.Or(in.Err(), in.checkFaces()); err != nil {
		return nil, 0, err
	}
	up = cmp.Or(o.Up, YUp)
	polygons := in.polygons(up)
	if wall := firstWall(polygons); wall >= 0 {
		up = YUp + ZUp - up
		switch polygons = in.polygons(up); {
		case firstWall(polygons) >= 0:
			return nil, 0, in.ErrorAt(in.faces[wall].line, errors.New("this face is a wall, so the file is scenery: it must be baked into a navigation mesh first, as Recast and Godot do"))
		case o.Up != 0:
			return nil, 0, in.ErrorAt(in.faces[wall].line, errors.New("this face is a wall: the file seems to have the other axis up"))
		}
	}
	kinds := make([]string, len(in.faces))
	for i, f := range in.faces {
		kinds[i] = f.kind
	}
	m, err = mesh.FromPolygons(polygons, mesh.PolygonOptions{Tolerance: o.Tolerance, Step: o.Step, Kinds: kinds})
	if bad := (*fault.Polygon)(nil); errors.As(err, &bad) {
		return nil, 0, in.blame(bad)
	}
	return m, up, err
}

type objReader struct {
	*lines.Reader
	vertices                [][3]float64
	faces                   []objFace
	corners                 int
	material, group, object string
}

type objFace struct {
	vertices []int // from 0
	kind     string
	line     int
}

// words returns the fields of a statement, without its comment. A backslash at the end of a line joins the next to it.
func (in *objReader) words() (words []string) {
	for {
		text, _, _ := strings.Cut(in.Line(), "#")
		text, goesOn := strings.CutSuffix(strings.TrimSpace(text), `\`)
		if words = append(words, strings.Fields(text)...); !goesOn || len(words) > limit.Line || !in.Next() {
			return words
		}
	}
}

func (in *objReader) readStatement() {
	line, words := in.Number(), in.words()
	if len(words) == 0 {
		return
	}
	switch name := strings.Join(words[1:], " "); strings.ToLower(words[0]) {
	case "v":
		in.readVertex(words[1:])
	case "f":
		in.readFace(words[1:], line)
	case "usemtl":
		if in.material = name; name == "(null)" || name == "None" { // Blender's two ways to say that there is none
			in.material = ""
		}
	case "g":
		in.group = name
	case "o":
		in.object, in.group = name, ""
	case "vt", "vn", "vp", "s", "mtllib", "l", "p":
	default:
		in.Fail("%.40q is not a statement of an OBJ mesh: want one such as \"v\" or \"f\"", words[0])
	}
}

// readVertex passes over what may follow the coordinates: a weight, which only curves use, or a colour.
func (in *objReader) readVertex(words []string) {
	if !slices.Contains([]int{3, 4, 6, 7}, len(words)) {
		in.Unexpected("v X Y Z")
		return
	}
	var v [3]float64
	for i, word := range words {
		number, err := strconv.ParseFloat(word, 64)
		if err != nil || !(math.Abs(number) <= plane.Largest) {
			in.Fail("a vertex has %.40q: want a number such as -1.5, up to 10¹⁵", word)
		}
		if i < len(v) {
			v[i] = number
		}
	}
	in.vertices = append(in.vertices, v)
	in.Check(limit.Count("vertices", len(in.vertices), limit.Sides))
}

func (in *objReader) readFace(words []string, line int) {
	if len(words) < 3 {
		in.Fail("a face has %d vertices: want 3 or more", len(words))
	}
	in.corners += len(words)
	in.Check(limit.Count("vertices of faces", in.corners, limit.Sides))
	f := objFace{kind: cmp.Or(in.material, in.group, in.object), line: line}
	for _, word := range words {
		first, _, _ := strings.Cut(word, "/")
		number, err := strconv.Atoi(first)
		if number < 0 { // it counts back from the last vertex so far
			number += len(in.vertices) + 1
		}
		if err != nil || number <= 0 {
			in.Fail("a face has the vertex %.40q: want a number from 1, or from -1 back to -%d", word, len(in.vertices))
		}
		f.vertices = append(f.vertices, number-1)
	}
	in.faces = append(in.faces, f)
}

// checkFaces runs at the end, since a face may come before its vertices.
func (in *objReader) checkFaces() error {
	for _, f := range in.faces {
		if len(f.vertices) > 0 && slices.Max(f.vertices) >= len(in.vertices) {
			return in.ErrorAt(f.line, fmt.Errorf("a face has the vertex %d, but the file has only %d", slices.Max(f.vertices)+1, len(in.vertices)))
		}
	}
	return nil
}

func (in *objReader) polygons(up Axis) [][]mesh.Point {
	polygons, points := make([][]mesh.Point, len(in.faces)), make([]mesh.Point, 0, in.corners)
	for i, f := range in.faces {
		first := len(points)
		for _, v := range f.vertices {
			points = append(points, up.Point(in.vertices[v][0], in.vertices[v][1], in.vertices[v][2]))
		}
		polygons[i] = points[first:]
	}
	return polygons
}

// blame names the faces of an error by their lines.
func (in *objReader) blame(bad *fault.Polygon) error {
	what := "this face"
	for _, other := range bad.Numbers[:len(bad.Numbers)-1] {
		what += fmt.Sprintf(" and that on line %d", in.faces[other].line)
	}
	return in.ErrorAt(in.faces[bad.Numbers[len(bad.Numbers)-1]].line, fmt.Errorf("%s: %s", what, bad.Problem))
}
