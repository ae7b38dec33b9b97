package lattice

import (
	"cmp"
	"image"
	"math"
	"math/bits"
	"slices"

	"github.com/astar/astar/internal/num"
	"github.com/astar/astar/internal/queue"
)

// sketch is a heuristic that knows the terrain: the exact distance to the targets on a coarse
// map where each block costs what its cheapest cell does. It is drawn for one search, so it
// needs no preparation, is never out of date, and leaves no trace on the next.
//
// On such a map a cheapest path between corners runs along the sides and diagonals of
// blocks, so Dijkstra's algorithm on the corners finds it. Inside a block, the distance
// is never below the lower of the two ways to join its corners by flat triangles.
type sketch struct {
	grid    *Grid
	source  int     // a corner beside where the search comes from
	perCost float64 // the units in a straight step of cost 1, rounded down
	slant   uint64  // what a diagonal step adds to that, as a share of 2⁶⁴

	labels  []uint64 // by corner, the complement of its distance
	met     []uint32
	links   []sketchLink // by exit
	open    queue.Buckets
	ceiling uint64 // the distances below this are known
}

// sketchLink is a link, from any corner of the block at its exit to the whole block at its entrance.
type sketchLink struct {
	exit, entrance int
	price          uint64
}

const (
	sketchShift = stepBits + blockShift - 1 // a bucket is half the side of a block
	// sketchHorizon leaves room to multiply a distance by the side of a block.
	sketchHorizon = horizon >> (blockShift + 1)
)

func (k *sketch) start(g *Grid, p *prices, way Way, source image.Point, targets []uint32) {
	if len(k.labels) != len(g.blocks.cheapest) {
		k.labels, k.met = make([]uint64, len(g.blocks.cheapest)), nil
	}
	for _, corner := range k.met {
		k.labels[corner] = 0
	}
	k.grid, k.source, k.met = g, g.blocks.at(source), k.met[:0]
	const margin = 1 - 1.0/(1<<40)
	k.perCost = min(p.units(g.metric.Long)*margin, math.MaxFloat64)
	k.slant = num.FromFloat[uint64](g.metric.Short * (1 << 64))
	k.open.Reset(0)
	for _, cell := range targets {
		k.offerBlock(g.blocks.at(g.Point(int(cell))), 0)
	}
	k.links = k.links[:0]
	for _, l := range g.links.all(way) {
		for _, offset := range k.corners() {
			exit, entrance := g.blocks.at(g.Point(int(l.far)))+offset, g.blocks.at(g.Point(int(l.near)))
			k.links = append(k.links, sketchLink{exit, entrance, whole(p.units(l.cost))})
		}
	}
	slices.SortFunc(k.links, compareSketchLinks)
}

func compareSketchLinks(a, b sketchLink) int {
	return cmp.Or(cmp.Compare(a.exit, b.exit), cmp.Compare(a.entrance, b.entrance))
}

// corners returns those of a block, by how far their numbers are from its own.
func (k *sketch) corners() [4]int {
	return [4]int{0, 1, k.grid.blocks.stride, k.grid.blocks.stride + 1}
}

// run settles so many corners at most. It returns how many, and whether the source is among those known.
func (k *sketch) run(most int) (settled int, finished bool) {
	for ; settled < most; settled++ {
		corner, ok := k.open.Pop()
		k.ceiling = min(k.open.Key()<<sketchShift, sketchHorizon)
		if !ok || k.ceiling == sketchHorizon || k.ceiling-min(k.ceiling, 4<<sketchShift) > ^k.labels[k.source] {
			return settled, true
		}
		if distance := ^k.labels[corner]; distance >= k.ceiling {
			k.expand(int(corner), distance)
		}
	}
	return settled, false
}

func (k *sketch) expand(corner int, distance uint64) {
	stride, cheapest := k.grid.blocks.stride, k.grid.blocks.cheapest
	above, level, below := row(k.labels, corner-stride), row(k.labels, corner), row(k.labels, corner+stride)
	se, sw, nw, ne := k.side(cheapest[corner]), k.side(cheapest[corner-1]), k.side(cheapest[corner-stride-1]), k.side(cheapest[corner-stride])
	prices := [8]uint64{min(ne, se), min(se, sw), min(sw, nw), min(nw, ne), k.diagonal(se), k.diagonal(sw), k.diagonal(nw), k.diagonal(ne)}
	var better int
	for d, label := range [8]uint64{level[2], below[1], level[0], above[1], below[2], below[0], above[0], above[2]} {
		better |= queue.Bit(distance+prices[d] < min(^label, sketchHorizon)) << d
	}
	for ; better != 0; better &= better - 1 {
		d := bits.TrailingZeros(uint(better)) % 8
		k.improve(corner+Steps[d].Y*stride+Steps[d].X, distance+prices[d])
	}
	if len(k.links) == 0 {
		return
	}
	first, _ := slices.BinarySearchFunc(k.links, sketchLink{exit: corner}, compareSketchLinks)
	for _, l := range k.links[first:] {
		if l.exit != corner {
			break
		}
		k.offerBlock(l.entrance, distance+l.price)
	}
}

// side returns the price of going along a block, a little under that of its steps however they are rounded.
func (k *sketch) side(cost float64) uint64 {
	units := min(math.Float64bits(cost*k.perCost), math.Float64bits(sketchHorizon)) // as integers, to spare a branch
	return uint64(max(int64(math.Float64frombits(units))-2, 0)) << blockShift
}

func (k *sketch) diagonal(side uint64) uint64 { return side + num.FloorScale(side, k.slant) }

func (k *sketch) offerBlock(block int, distance uint64) {
	for _, offset := range k.corners() {
		k.offer(block+offset, distance)
	}
}

func (k *sketch) offer(corner int, distance uint64) {
	if distance < sketchHorizon && ^distance > k.labels[corner] {
		k.improve(corner, distance)
	}
}

func (k *sketch) improve(corner int, distance uint64) {
	if k.labels[corner] == 0 {
		k.met = append(k.met, uint32(corner))
	}
	k.labels[corner] = ^distance
	k.open.Push(distance>>sketchShift, uint32(corner))
}

// at returns the estimate for a point inside the grid.
func (k *sketch) at(p image.Point) uint64 {
	blocks := &k.grid.blocks
	block := blocks.at(p)
	upper, lower := k.labels[block:block+2], k.labels[block+blocks.stride:block+blocks.stride+2]
	topLeft, topRight := int64(min(^upper[0], k.ceiling)), int64(min(^upper[1], k.ceiling))
	bottomLeft, bottomRight := int64(min(^lower[0], k.ceiling)), int64(min(^lower[1], k.ceiling))
	x, y := int64(p.X&(blockSide-1)), int64(p.Y&(blockSide-1))
	twist := topLeft + bottomRight - topRight - bottomLeft
	plane := topLeft<<blockShift + (topRight-topLeft)*x + (bottomLeft-topLeft)*y
	return uint64(plane+min(twist*max(x+y-blockSide, 0), twist*min(x, y))) >> blockShift
}
