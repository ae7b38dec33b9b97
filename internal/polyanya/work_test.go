package polyanya

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/astar/astar/internal/fault"
	"github.com/astar/astar/internal/partition"
	"github.com/astar/astar/internal/plane"
)

func at(x, y float64) plane.Point { return plane.Point{X: x, Y: y} }

// field has a square boundary, and rectangles given by two corners.
func field(t *testing.T, side float64, walls []plane.Box) *Mesh {
	var lw partition.Linework
	lw.AddRing([]plane.Point{{}, at(0, side), at(side, side), at(side, 0)}, 0, true)
	for _, w := range walls {
		lw.AddRing([]plane.Point{w.Min, at(w.Max.X, w.Min.Y), w.Max, at(w.Min.X, w.Max.Y)}, 0, true)
	}
	lw, err := lw.Noded(1e-9, true)
	require.NoError(t, err)
	cells, err := lw.Cells(func(f partition.Face) (bool, error) { return f.WindingNumber(0) < 0, nil })
	require.NoError(t, err)
	return New(cells, make([]int32, len(cells.Faces)), plane.Box{Max: at(side, side)}, 1e-9)
}

func pillars(side int) (walls []plane.Box) {
	r := rand.New(rand.NewPCG(1, 1))
	for i := range side * side {
		corner := at(float64(i%side)+0.1+0.4*r.Float64(), float64(i/side)+0.1+0.4*r.Float64())
		walls = append(walls, plane.BoxOf(corner, corner.Plus(at(0.45, 0.45))))
	}
	return walls
}

func crossings(t *testing.T, m *Mesh, from plane.Point, goals ...plane.Point) (int, error) {
	s := m.borrowSearch()
	var positions []plane.Position
	for _, goal := range goals {
		positions = append(positions, goal.At(0))
	}
	_, err := find(t.Context(), s, from.At(0), positions, Options{})
	return s.crossings, err
}

func TestWorkFollowsThePath(t *testing.T) {
	m := field(t, 60, pillars(60))
	short, err := crossings(t, m, at(30, 30), at(32, 33))
	require.NoError(t, err)
	long, err := crossings(t, m, at(1, 1), at(59, 50))
	require.NoError(t, err)
	assert.Less(t, short, 100)
	assert.Less(t, long, 5500, "dominated cones are dropped")
}

func TestDeadEndsAreNotEntered(t *testing.T) {
	// The goal is behind a long wall. The start faces it across a hall of pillars with one narrow door.
	walls := append(pillars(20), plane.BoxOf(at(0, 20), at(9, 21)), plane.BoxOf(at(10, 20), at(21, 21)), plane.BoxOf(at(20, 0), at(21, 90)))
	count, err := crossings(t, field(t, 100, walls), at(9.5, 25), at(30, 1))
	require.NoError(t, err)
	assert.Less(t, count, 20)
}

func TestADoorCostsItsSmallerSide(t *testing.T) {
	walls := append(pillars(20), plane.BoxOf(at(21, 0), at(22, 10)), plane.BoxOf(at(21, 11), at(22, 25)))
	m := field(t, 25, walls)
	door, _ := m.CellAt(at(21.5, 10.5).At(0))
	for _, blockers := range []int32{1, -1, 1} {
		m.Change(func(block func(cell, blockers int32)) { block(door, blockers) })
	}
	assert.Less(t, cap(m.regions.floods[0])+cap(m.regions.floods[1]), len(m.cells)/10)
	count, err := crossings(t, m, at(1, 1), at(24, 1))
	require.ErrorIs(t, err, fault.ErrNoPath)
	assert.Zero(t, count)
}

func TestRegionsMatchAFreshFlood(t *testing.T) {
	m, r := field(t, 6, pillars(6)), rand.New(rand.NewPCG(2, 2))
	for range 300 {
		c := r.Int32N(int32(len(m.cells)))
		m.Change(func(block func(cell, blockers int32)) { block(c, 1-2*m.cells[c].blockers) })
		requireSound(t, m)
	}
}
