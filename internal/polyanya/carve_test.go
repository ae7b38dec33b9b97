package polyanya

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/astar/astar/internal/plane"
	"github.com/astar/astar/internal/testkit/oracle"
)

func crate(m *Mesh, corner plane.Point, size float64) []*Shape {
	step := at(size, size/4)
	return []*Shape{m.Obstacle([]plane.Point{corner, corner.Plus(step), corner.Plus(step).Plus(step.Left()), corner.Plus(step.Left())}, 0, Heights{}, true)}
}

func carve(t *testing.T, m *Mesh, added, removed []*Shape) {
	t.Helper()
	require.NoError(t, m.Carve(added, removed, func(func(cell, blockers int32)) {}))
}

// requireSound checks the joins, vertices and corners of every cell in use, and compares the regions with a fresh flood.
func requireSound(t *testing.T, m *Mesh) {
	t.Helper()
	fresh := &Mesh{cells: slices.Clone(m.cells), sides: m.sides}
	for i := range fresh.cells {
		fresh.cells[i].region = 0
	}
	fresh.labelRegions()
	kept, flooded := map[int64]int64{}, map[int64]int64{}
	for _, base := range m.identity {
		for _, c := range m.piecesOf(base) {
			here, there := m.cells[c].region, fresh.cells[c].region
			if kept[here] == 0 && flooded[there] == 0 {
				kept[here], flooded[there] = there, here
			}
			isSound := kept[here] == there
			for i := m.cells[c].first; i < m.cells[c].end; i++ {
				s := &m.sides[i]
				isSound = isSound && m.points[s.vertex] == s.at && s.isCorner == m.isReflex(m.appendFan(nil, i)) &&
					(s.across == wall || m.sides[s.across].across == i && m.sides[s.across].vertex == m.sides[s.next].vertex)
			}
			if !isSound {
				require.Fail(t, "a cell is unsound", "%+v", m.sidesOf(c))
			}
		}
	}
}

func TestCarvingLeavesNothingBehind(t *testing.T) {
	m, r := field(t, 5, pillars(4)), rand.New(rand.NewPCG(3, 3))
	before, facing := slices.Clone(m.sides), slices.Clone(m.facing)
	var present [][]*Shape
	for range oracle.Inputs(400) {
		present = append(present, crate(m, at(float64(r.IntN(20))/4, float64(r.IntN(20))/4), 1))
		carve(t, m, present[len(present)-1], nil)
		if len(present) > 5 {
			i := r.IntN(len(present))
			carve(t, m, nil, present[i])
			present = slices.Delete(present, i, i+1)
		}
		door := r.Int32N(int32(len(m.identity)))
		m.Change(func(block func(cell, blockers int32)) { block(door, min(r.Int32N(8), 1)^1-m.cells[door].blockers) })
		requireSound(t, m)
	}
	carve(t, m, nil, slices.Concat(present...))
	m.Change(func(block func(cell, blockers int32)) {
		for _, c := range m.identity {
			block(c, -m.cells[c].blockers)
		}
	})
	assert.Equal(t, before, m.sides[:len(before)])
	assert.Equal(t, facing, m.facing[:len(facing)])
	assert.Len(t, m.spareVertices, len(m.uses))
	assert.Less(t, len(m.cells)-len(m.identity), 150, "cells are used again")
}

func TestACrateCostsOnlyItsSurroundings(t *testing.T) {
	m := field(t, 40, pillars(40))
	cells, revision := &m.cells[0], m.revision
	shapes := crate(m, at(20, 20), 1)
	carve(t, m, shapes, nil)
	carve(t, m, nil, shapes)
	boxes, ok := m.changesSince(revision)
	assert.True(t, ok)
	assert.Less(t, len(boxes), 40)
	assert.Less(t, cap(m.regions.floods[0])+cap(m.regions.floods[1]), 200)
	assert.Same(t, cells, &m.cells[0], "nothing was copied")
}

func TestACrowdedCellIsCutOnlyAtTheCrate(t *testing.T) {
	m := field(t, 60, nil)
	for i := range 400 {
		carve(t, m, crate(m, at(float64(i%20*3+1), float64(i/20*3+1)), 1), nil)
	}
	p, err := m.planCuts(crate(m, at(30, 30), 1.5), nil)
	require.NoError(t, err)
	assert.Less(t, len(p.cuts[0].cells.Points), 80)
	requireSound(t, m)
}
