package lattice

import "math"

// blockCells is the number of cells that share a leaf of the tree of extremes.
const blockCells = 32

// terrain holds the costs of cells. It stays empty while all open cells cost 1.
type terrain struct {
	costs []float64 // +Inf for a wall
	// tree is a tournament over blocks of cells, with its root at 1. It keeps the
	// heuristic tight and notices a grid becoming uniform, without rescanning.
	tree []costRange
}

type costRange struct{ cheapest, dearest float64 }

func (a costRange) join(b costRange) costRange {
	return costRange{min(a.cheapest, b.cheapest), max(a.dearest, b.dearest)}
}

func (t *terrain) cost(cell int) float64 {
	if t.costs == nil {
		return 1
	}
	return t.costs[cell]
}

func (t *terrain) extremes() (cheapest, dearest float64) {
	if t.costs == nil || t.tree[1].dearest == 0 {
		return 1, 1
	}
	return t.tree[1].cheapest, t.tree[1].dearest
}

func (t *terrain) allocate(cells int, isWall func(cell int) bool) {
	blocks := (cells + blockCells - 1) / blockCells
	t.costs, t.tree = make([]float64, blocks*blockCells), make([]costRange, 2*blocks)
	for cell := range t.costs {
		t.costs[cell] = 1
		if cell >= cells || isWall(cell) {
			t.costs[cell] = math.Inf(1)
		}
	}
	t.measureAll()
}

func (t *terrain) measureAll() {
	for i := len(t.tree) - 1; i > 0; i-- {
		t.tree[i] = t.measure(i)
	}
}

func (t *terrain) set(cell int, cost float64) {
	t.costs[cell] = cost
	for i := len(t.tree)/2 + cell/blockCells; i > 0; i /= 2 {
		r := t.measure(i)
		if r == t.tree[i] {
			return
		}
		t.tree[i] = r
	}
}

// measure computes a node of the tree from its children or its cells.
func (t *terrain) measure(i int) costRange {
	block := i - len(t.tree)/2
	if block < 0 {
		return t.tree[2*i].join(t.tree[2*i+1])
	}
	r := costRange{cheapest: math.Inf(1)}
	for _, cost := range t.costs[block*blockCells:][:blockCells] {
		if cost < r.cheapest {
			r.cheapest = cost
		}
		if cost > r.dearest && cost <= math.MaxFloat64 {
			r.dearest = cost
		}
	}
	return r
}
