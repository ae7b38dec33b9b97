package plane

import "slices"

// A Ticket is the number of a point, under the key by which it was sorted.
type Ticket uint64

// Number returns the point's.
func (t Ticket) Number() int32 { return int32(uint32(t)) }

// HilbertOrder lists some points along a Hilbert curve, so that neighbours in the list are near each other. It reuses room.
func HilbertOrder(room []Ticket, count int, at func(number int32) Point) []Ticket {
	order := slices.Grow(room[:0], count)
	for number := range count {
		order = append(order, Ticket(number))
	}
	sortAlongCurve(order, at)
	return order
}

const curveBits = 16

func sortAlongCurve(order []Ticket, at func(int32) Point) {
	box := BoxOf()
	for _, t := range order {
		box = box.Union(BoxOf(at(t.Number())))
	}
	if !(box.Size() > 0) {
		return
	}
	for i, t := range order {
		p := at(t.Number()).Minus(box.Min).Times((1<<curveBits - 1) / box.Size())
		order[i] = Ticket(curveKey(uint32(p.X), uint32(p.Y)))<<32 | Ticket(t.Number())
	}
	slices.Sort(order)
	// A tight cluster in a wide map has one key, and gets a curve of its own.
	const cluster = 16
	for first, end := 0, 0; first < len(order); first = end {
		for end < len(order) && order[end]>>32 == order[first]>>32 {
			end++
		}
		if end-first > cluster {
			sortAlongCurve(order[first:end], at)
		}
	}
}

func curveKey(x, y uint32) (key uint32) {
	for bit := curveBits - 1; bit >= 0; bit-- {
		right, up := x>>bit&1, y>>bit&1
		key = key<<2 | (3*right ^ up)
		// The lower quarters are mirrored in a diagonal. Masks do that with no branch.
		isLower := up - 1
		swap := (x ^ y) & isLower
		x, y = x^swap^(isLower&-right), y^swap^(isLower&-right)
	}
	return key
}
