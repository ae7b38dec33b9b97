// Package partition cuts the areas between some segments into convex cells.
//
// Untangle makes the segments meet only at their ends. Cells then triangulates their points,
// forces the segments in as edges, works out which outlines wind round each face, and merges
// the triangles of the faces that are wanted. A union of obstacles needs nothing more: it is
// the faces that any of them winds round.
package partition

import "github.com/astar/astar/internal/plane"

// Drawing is some closed outlines, as segments in any order.
type Drawing struct {
	Points   []plane.Point
	Segments []Segment
}

// Segment is a piece of an outline.
type Segment struct {
	From, To int32
	Label    int32 // its outline winds once more round the face on its left than round that on its right
	IsWall   bool  // it cannot be crossed, even between two faces that are kept
}

// AddRing adds a closed outline.
func (d *Drawing) AddRing(ring []plane.Point, label int32, isWall bool) {
	first, count := int32(len(d.Points)), int32(len(ring))
	d.Points = append(d.Points, ring...)
	for i := range count {
		d.Segments = append(d.Segments, Segment{first + i, first + (i+1)%count, label, isWall})
	}
}

const none = -1
