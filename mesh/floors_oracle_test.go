package mesh_test

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/astar/astar"
	"github.com/astar/astar/mesh"
)

// building is a random level with floors. Its tiles are counter-clockwise, and are neighbours where they have two vertices in common.
// Its polygons are the same ground with some tiles merged, so they meet in T-junctions.
type building struct{ tiles, polygons [][]pt }

const storeyHeight = 4

// randomBuilding has floors of unit tiles with holes. Ramps lead from each to the next, and some have ground beneath them.
func randomBuilding(r *rand.Rand, size, storeys int) (b building) {
	isTaken := map[[3]int]bool{}
	for range size * (storeys - 1) {
		x, y, storey := r.IntN(size), r.IntN(size), r.IntN(storeys-1)
		if isTaken[[3]int{x, y, storey}] || isTaken[[3]int{x, y, storey + 1}] {
			continue
		}
		isTaken[[3]int{x, y, storey}], isTaken[[3]int{x, y, storey + 1}] = true, true
		square, foot := tileAt(x, x+1, y, storey), r.IntN(4)
		ramp := slices.Concat(square[foot:], square[:foot])
		if r.IntN(2) == 0 {
			b.tiles = append(b.tiles, slices.Clone(ramp[1:]))
		}
		ramp[2].Height, ramp[3].Height = ramp[2].Height+storeyHeight, ramp[3].Height+storeyHeight
		b.tiles = append(b.tiles, ramp)
	}
	b.polygons = slices.Clone(b.tiles)
	for row := range size * storeys {
		y, storey := row%size, row/size
		for x := 0; x < size; {
			first := x
			for ; x < size && !isTaken[[3]int{x, y, storey}] && (x == first || r.IntN(2) == 0); x++ {
				if r.IntN(6) == 0 {
					isTaken[[3]int{x, y, storey}] = true
					break
				}
				b.tiles = append(b.tiles, tileAt(x, x+1, y, storey))
			}
			if x == first {
				x++
			} else {
				b.polygons = append(b.polygons, tileAt(first, x, y, storey))
			}
		}
	}
	return b
}

func tileAt(x0, x1, y, storey int) []pt {
	return raised(mesh.Rectangle(float64(x0), float64(y), float64(x1), float64(y+1)), float64(storey*storeyHeight))
}

func raised(polygon []pt, height float64) []pt {
	for i := range polygon {
		polygon[i].Height = height
	}
	return polygon
}

// spot is a point of a tile.
type spot struct {
	at   pt
	tile int
}

// randomSpot is inside a tile, at a multiple of 1/64, so that the oracle's tests are exact.
func (b building) randomSpot(r *rand.Rand) spot {
	tile := r.IntN(len(b.tiles))
	p, q, s := b.tiles[tile][0], b.tiles[tile][1], b.tiles[tile][2]
	u, v := float64(1+r.IntN(7))/8, float64(1+r.IntN(7))/8
	mix := func(p, q, s float64) float64 { return p + u*(q+v*(s-q)-p) }
	return spot{pt{X: mix(p.X, q.X, s.X), Y: mix(p.Y, q.Y, s.Y), Height: mix(p.Height, q.Height, s.Height)}, tile}
}

// shortest searches the visibility graph, in which a line is followed from tile to tile. It gives +Inf for no path.
func (b building) shortest(from, to spot) float64 {
	owners, spots := map[[2]pt]int{}, []spot{to}
	for tile, ring := range b.tiles {
		for i, p := range ring {
			owners[[2]pt{p, ring[(i+1)%len(ring)]}], spots = tile, append(spots, spot{p, tile})
		}
	}
	var sees func(tile int, reached float64, from pt, to spot, seen []int) bool
	sees = func(tile int, reached float64, from pt, to spot, seen []int) bool {
		ring := b.tiles[tile]
		for i := 0; i < len(ring) && tile != to.tile; i++ {
			p, q := ring[i], ring[(i+1)%len(ring)]
			before, after := cross(p, q, from), cross(p, q, to.at)
			share := before / (before - after)
			if !(share >= reached && share <= 1) || cross(from, to.at, p)*cross(from, to.at, q) > 0 {
				continue
			}
			if next, found := owners[[2]pt{q, p}]; found && !slices.Contains(seen, next) && sees(next, share, from, to, append(seen, tile)) {
				return true
			}
		}
		return tile == to.tile
	}
	path, err := astar.Search(astar.GraphFunc(func(a spot, add func(spot, float64)) {
		ring := b.tiles[a.tile]
		for i, p := range ring { // round a vertex
			q := ring[(i+1)%len(ring)]
			if next, found := owners[[2]pt{q, p}]; found && (a.at == p || a.at == q) {
				add(spot{a.at, next}, 0)
			}
		}
		for _, s := range spots {
			if sees(a.tile, 0, a.at, s, nil) {
				add(s, distance(a.at, s.at))
			}
		}
	}), from, to, func(a, b spot) float64 { return distance(a.at, b.at) })
	if err != nil {
		return math.Inf(1)
	}
	return path.Cost
}
