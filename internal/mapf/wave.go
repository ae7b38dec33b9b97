package mapf

import (
	"math/bits"

	"github.com/astar/astar/internal/lattice"
	"github.com/astar/astar/internal/queue"
)

// The cells along two sides of a tile.
const (
	firstColumn = 0x0101_0101_0101_0101
	lastColumn  = firstColumn << 7
)

// patch is some cells of one tile. A list of them is a set of cells.
type patch struct {
	tile  int
	cells uint64
}

// wave gathers a set of cells, a patch at a time.
type wave struct {
	cells []uint64 // by tile
	tiles []int32  // those that have any
	count int
}

func newWave(f *Floor) *wave {
	return &wave{cells: make([]uint64, len(f.gates)), tiles: make([]int32, len(f.gates)+1)}
}

// add has no branch, because whether there are any cells is hard to predict.
func (w *wave) add(tile int, cells uint64) {
	old := w.cells[tile]
	w.cells[tile] = old | cells
	w.tiles[w.count] = int32(tile)
	w.count += queue.Bit(old == 0) & queue.Bit(cells != 0)
}

// drain appends the set to dst, and empties the wave.
func (w *wave) drain(dst []patch) []patch {
	for _, tile := range w.tiles[:w.count] {
		dst = append(dst, patch{int(tile), w.cells[tile]})
		w.cells[tile] = 0
	}
	w.count = 0
	return dst
}

func (w *wave) empty() {
	for _, tile := range w.tiles[:w.count] {
		w.cells[tile] = 0
	}
	w.count = 0
}

// slide moves the cells of a tile that one diagonal step takes into the same tile as each other.
type slide struct {
	way      direction
	from     uint64 // those cells
	rotation int
	tiles    int // from their tile to that one
}

func (s *slide) move(cells uint64) uint64 { return bits.RotateLeft64(cells&s.from, s.rotation) }

func (f *Floor) diagonalSlides() (slides []slide) {
	for d := firstDiagonal; d < wait; d++ {
		var byTile [4]slide
		for place := range 64 {
			p := f.inFirstTile(place)
			from, to := f.Cell(p), f.Cell(p.Add(lattice.Steps[d]))
			beyond := p.Add(lattice.Steps[d]).Sub(f.bounds.Min)
			s := &byTile[beyond.X>>3&1|beyond.Y>>3&1<<1]
			*s = slide{d, s.from | from.bit(), int(to.place()) - place, to.tile() - from.tile()}
		}
		slides = append(slides, byTile[:]...)
	}
	return slides
}
