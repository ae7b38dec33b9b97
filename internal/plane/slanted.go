package plane

import (
	"cmp"
	"math"
	"slices"
)

// SlantedTree finds numbered convex shapes. Its boxes are turned to lie along what they hold (Gottschalk, Lin and Manocha, 1996).
// It is slower than a [Tree], but tells apart long, slanted shapes, whose upright boxes all overlap.
type SlantedTree struct {
	nodes []slantedNode // in preorder
}

type slantedNode struct {
	slantedBox
	end  int32 // the node after all that are under this one
	item int32 // of a leaf
}

type slantedBox struct {
	centre, axis Point // the axis has length 1
	half         Point // the half length along the axis, and across it
}

// Shapes gives the corners of an item. The list need only last until the next call.
type Shapes func(item int32) []Point

// NewSlantedTree returns a tree of the items from 0 to count.
func NewSlantedTree(count int, shapes Shapes) *SlantedTree {
	t, items := &SlantedTree{make([]slantedNode, 0, 2*count)}, make([]slantedItem, count)
	for i := range items {
		items[i] = slantedItem{box: slantedBoxOf(shapes(int32(i))), number: int32(i)}
	}
	if count > 0 {
		t.add(items)
	}
	return t
}

type slantedItem struct {
	box    slantedBox
	number int32
	key    float64
}

// doubled returns a step with its angle doubled and its length squared, so that opposite steps add up.
func doubled(p Point) Point {
	return Point{float64(p.X*p.X) - float64(p.Y*p.Y), float64(2 * p.X * p.Y)}
}

// halved returns a step of length 1 with half the angle.
func halved(p Point) Point {
	if p == (Point{}) {
		return Point{X: 1}
	}
	p = p.Times(1 / max(math.Abs(p.X), math.Abs(p.Y))).Unit()
	if p.X < 0 {
		return Point{p.Y, 1 - p.X}.Unit()
	}
	return Point{1 + p.X, p.Y}.Unit()
}

// along returns a step in the frame of an axis.
func (p Point) along(axis Point) Point { return Point{axis.Dot(p), axis.Cross(p)} }

// slantedFrom turns a box back from the frame of an axis through an origin.
func slantedFrom(b Box, origin, axis Point) slantedBox {
	centre := b.Centre()
	return slantedBox{origin.Plus(axis.Times(centre.X)).Plus(axis.Left().Times(centre.Y)), axis, b.Max.Minus(centre)}
}

func slantedBoxOf(ring []Point) slantedBox {
	var sum Point
	for i, p := range ring {
		sum = sum.Plus(doubled(p.Minus(ring[(i+1)%len(ring)])))
	}
	axis, box := halved(sum), Box{}
	for _, p := range ring {
		q := p.Minus(ring[0]).along(axis)
		box = box.Union(Box{q, q})
	}
	return slantedFrom(box, ring[0], axis)
}

// reach returns the half lengths of the box in the frame of another axis.
func (b *slantedBox) reach(axis Point) Point {
	cos, sin := math.Abs(axis.Dot(b.axis)), math.Abs(axis.Cross(b.axis))
	return Point{b.half.Dot(Point{cos, sin}), b.half.Dot(Point{sin, cos})}
}

// isApart reports whether one of the box's own sides parts it from another by more than a margin.
func (b *slantedBox) isApart(c *slantedBox, margin float64) bool {
	offset, reach := c.centre.Minus(b.centre).along(b.axis), c.reach(b.axis).Plus(b.half)
	return math.Abs(offset.Y) > reach.Y+margin || math.Abs(offset.X) > reach.X+margin
}

func (t *SlantedTree) add(items []slantedItem) {
	at := len(t.nodes)
	t.nodes = append(t.nodes, slantedNode{items[0].box, int32(at + 1), items[0].number})
	if len(items) == 1 {
		return
	}
	var sum, extent Point
	for i := range items {
		sum = sum.Plus(doubled(items[i].box.axis.Times(items[i].box.half.X)))
	}
	axis, origin, box := halved(sum), items[0].box.centre, Box{}
	for i := range items {
		centre, reach := items[i].box.centre.Minus(origin).along(axis), items[i].box.reach(axis)
		box, extent = box.Union(Box{centre.Minus(reach), centre.Plus(reach)}), extent.Plus(reach)
	}
	whole := slantedFrom(box, origin, axis)
	// The halves overlap least if they are parted in the direction in which the items are shortest, for the size of the box.
	if extent.Y*whole.half.X <= extent.X*whole.half.Y && whole.half.Y > 0 {
		axis = axis.Left()
	}
	for i := range items {
		items[i].key = axis.Dot(items[i].box.centre.Minus(origin))
	}
	slices.SortFunc(items, func(a, b slantedItem) int { return cmp.Compare(a.key, b.key) })
	t.add(items[:len(items)/2])
	t.add(items[len(items)/2:])
	t.nodes[at] = slantedNode{whole, int32(len(t.nodes)), -1}
}

// AppendNear appends each item that is within a margin of a convex shape, and perhaps a few more. It also returns the number of boxes that it tried.
func (t *SlantedTree) AppendNear(dst []int32, ring []Point, margin float64) (near []int32, tried int) {
	if len(t.nodes) == 0 {
		return dst, 0
	}
	box, root := slantedBoxOf(ring), &t.nodes[0]
	margin += float64(0x1p-44 * (root.centre.Length() + root.half.Length())) // for rounding, at every level
	for i := int32(0); int(i) < len(t.nodes); tried++ {
		node := &t.nodes[i]
		if node.isApart(&box, margin) || box.isApart(&node.slantedBox, margin) {
			i = node.end
			continue
		}
		if node.item >= 0 {
			dst = append(dst, node.item)
		}
		i++
	}
	return dst, tried
}

// Crowded is how many upright boxes may overlap each, on average, before a [SlantedTree] pays.
const Crowded = 48

// NearPairs calls visit for each two shapes that are within a margin of each other, and for some that are not.
// It passes over the pairs that are both below first. The greater number comes first. It returns the number of boxes that it tried.
func NearPairs(first, count int, shapes Shapes, margin float64, visit func(i, j int32) error) (tried int, err error) {
	box := func(item int32) Box { return BoxOf(shapes(item)...).Grown(float64(margin / 2)) }
	var upright Tree
	upright.Build(count, box)
	var slanted *SlantedTree
	var near []int32
	for i := int32(first); int(i) < count; i++ {
		if slanted == nil && tried > Crowded*count {
			slanted = NewSlantedTree(count, shapes)
		}
		var work int
		if slanted == nil {
			near = upright.AppendOverlapping(near[:0], box(i))
			work = len(near)
		} else {
			near, work = slanted.AppendNear(near[:0], shapes(i), margin)
		}
		tried += work
		for _, j := range near {
			if j >= i {
				continue
			}
			if err := visit(i, j); err != nil {
				return tried, err
			}
		}
	}
	return tried, nil
}
