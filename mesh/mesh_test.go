package mesh_test

import (
	"context"
	"encoding/json"
	"math"
	"os"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/astar/astar"
	"github.com/astar/astar/internal/testkit/oracle"
	"github.com/astar/astar/mesh"
)

// twoDoors has a wall down its middle, with a door at each end, and a fence.
func twoDoors() *mesh.Mesh {
	return must(mesh.FromOutlines(mesh.Outlines{
		Boundary:  mesh.Rectangle(0, 0, 10, 10),
		Obstacles: [][]pt{mesh.Rectangle(4, 2, 5, 8), ring(7, 3, 7, 6)},
		Doors:     [][]pt{mesh.Rectangle(4, 0, 5, 2), mesh.Rectangle(4, 8, 5, 10)},
	}))
}

var west, east = mesh.Pt(1, 4), mesh.Pt(9, 5)

func TestEndsAreChecked(t *testing.T) {
	m, inWall := twoDoors(), mesh.Pt(4.5, 5)
	for _, c := range []struct {
		from, to pt
		want     error
		text     string
	}{
		{inWall, east, astar.ErrBlocked, "start (4.5,5) is blocked"},
		{west, inWall, astar.ErrBlocked, "goal (4.5,5) is blocked"},
		{inWall, mesh.Pt(11, 0), astar.ErrOutOfBounds, "goal (11,0) is out of bounds: the mesh spans (0,0) to (10,10)"},
		{mesh.Pt(math.NaN(), 0), east, astar.ErrOutOfBounds, "start (NaN,0)"},
	} {
		points, _, err := m.AppendPath([]pt{west}, c.from, c.to)
		require.ErrorIs(t, err, c.want)
		require.ErrorContains(t, err, c.text)
		assert.Equal(t, []pt{west}, points)
	}
	_, err := m.Search(t.Context(), west)
	require.ErrorIs(t, err, astar.ErrNoPath)
	_, err = m.Raycast(west, mesh.Pt(math.Inf(1), 0))
	require.ErrorIs(t, err, astar.ErrOutOfBounds)
	_, err = m.Snap(mesh.Pt(0, math.NaN()))
	require.ErrorIs(t, err, astar.ErrOutOfBounds)
	assert.Equal(t, []pt{west}, must(m.Path(west, west)).Nodes)
	assert.Equal(t, mesh.Pt(0, 4), must(m.Raycast(west, mesh.Pt(-1e15, 4))).End)
}

func TestABadChangeChangesNothing(t *testing.T) {
	m := twoDoors()
	before := m.Data()
	require.ErrorIs(t, m.CloseDoors(0, 2), astar.ErrOutOfBounds)
	require.ErrorIs(t, m.ClosePolygons(0, -1), astar.ErrOutOfBounds)
	assert.Equal(t, before, m.Data())
	assert.True(t, m.IsDoorOpen(0))
	assert.False(t, m.IsDoorOpen(2))
}

func TestNoMeshAndNoGround(t *testing.T) {
	var zero mesh.Mesh
	_, err := zero.Path(west, east)
	require.ErrorContains(t, err, "not from")
	require.ErrorContains(t, zero.OpenDoors(), "not from")
	_, err = mesh.FromGrid(nil)
	require.Error(t, err)

	walls := throughJSON(t, must(mesh.FromGrid(must(astar.ParseGrid("##", nil, astar.GridOptions{})))))
	require.ErrorIs(t, walls.Validate(mesh.Pt(1, 1)), astar.ErrBlocked)
	require.Zero(t, throughJSON(t, must(mesh.FromPolygons(nil, mesh.PolygonOptions{}))).Len())
}

func TestSearchStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := twoDoors().Search(ctx, west, east)
	require.ErrorIs(t, err, context.Canceled)
}

func TestAppendPathAllocatesNothing(t *testing.T) {
	m, points := twoDoors(), make([]pt, 0, 8)
	assert.Zero(t, testing.AllocsPerRun(100, func() {
		_, _, _ = m.AppendPath(points, west, east)
		_, _ = m.Raycast(west, mesh.Pt(99, 99))
	}))
}

func TestQueriesSeeWholeChanges(t *testing.T) {
	m := twoDoors()
	open := must(m.Path(west, east))
	var changer sync.WaitGroup
	changer.Add(1)
	go func() {
		defer changer.Done()
		for range 300 {
			assert.NoError(t, m.CloseDoors(0, 1))
			assert.NoError(t, m.OpenDoors(1, 0))
		}
	}()
	oracle.Together(func() {
		for range 300 {
			if path, err := m.Path(west, east); err == nil { // never the way through door 1 alone
				assert.Equal(t, open, path)
			}
			doors := m.Data().Doors
			assert.Equal(t, doors[0].Closed, doors[1].Closed)
		}
	})
	changer.Wait()
}

// The file is from the first release with meshes. Never write it again.
func TestVersion1StillOpens(t *testing.T) {
	text := must(os.ReadFile("testdata/level.v1.json"))
	var m mesh.Mesh
	require.NoError(t, json.Unmarshal(text, &m))
	assert.JSONEq(t, strings.NewReplacer(`"Version":1`, `"Version":2`, `"Version": 1`, `"Version": 2`).Replace(string(text)), string(must(json.Marshal(m.Data()))))
	corner := mesh.Pt(0.5, 9.9)
	require.ErrorIs(t, m.Validate(corner), astar.ErrBlocked, "a closed polygon")
	closed, _ := m.PolygonAt(corner)
	require.NoError(t, m.OpenPolygons(closed))
	assert.Equal(t, ring(1, 4, 4, 8, 5, 8, 9, 5), must(m.Path(west, east)).Nodes, "door 0 is closed")
	require.NoError(t, m.OpenDoors(0))
	assert.Equal(t, ring(1, 4, 4, 2, 5, 2, 7, 3, 9, 5), must(m.Path(west, east)).Nodes, "round the fence")
	oracle.RoundTrips(t, m.Data())
}

// The file is from the first release with floors. Never write it again.
func TestVersion2StillOpens(t *testing.T) {
	text := must(os.ReadFile("testdata/bridge.v2.json"))
	var saved mesh.Data
	require.NoError(t, json.Unmarshal(text, &saved))
	m := must(saved.Mesh())
	assert.JSONEq(t, string(text), string(must(json.Marshal(m.Data()))))
	below, deck, beyond := mesh.Pt(5, 7), mesh.Point{X: 5, Y: 7, Height: 3}, mesh.Point{X: 5, Y: 8.5, Height: 3}
	assert.InDelta(t, 4, must(m.Path(mesh.Point{X: 5, Y: 5, Height: 3}, deck)).Cost, 1e-9, "the bridge costs 2")
	require.ErrorIs(t, m.Validate(mesh.Pt(0.1, 1)), astar.ErrBlocked, "it is within the radius of a wall")
	assert.False(t, must(m.Reachable(below, beyond)), "a crate blocks the bridge, and the ladder is closed")
	require.NoError(t, m.OpenLinks(0))
	assert.InDelta(t, 4, must(m.Path(below, beyond)).Cost, 1e-9)
	require.NoError(t, m.CloseLinks(0))
	require.NoError(t, m.RemoveObstacle(1))
	assert.True(t, must(m.Reachable(below, beyond)))
}

func TestBadDataIsRefused(t *testing.T) {
	for want, spoil := range map[string]func(*mesh.Data){
		"unknown Version 3":               func(d *mesh.Data) { d.Version = 3 },
		"has no Version":                  func(d *mesh.Data) { *d = mesh.Data{} },
		"polygon 1: vertex 99 is out of":  func(d *mesh.Data) { d.Polygons[1].Vertices[0] = 99 },
		"polygon 1: fence -1 is out of":   func(d *mesh.Data) { d.Polygons[1].Fences = []int{-1} },
		"door 1: polygon 99 is out of":    func(d *mesh.Data) { d.Doors[1].Polygons[0] = 99 },
		"vertex 3: (NaN,0)":               func(d *mesh.Data) { d.Vertices[3] = mesh.Pt(math.NaN(), 0) },
		"the bounds: vertex 0: (+Inf,0)":  func(d *mesh.Data) { d.Bounds[0].X = math.Inf(1) },
		"polygons 0 and 1: they overlap ": func(d *mesh.Data) { d.Polygons[1] = d.Polygons[0] },
	} {
		data := twoDoors().Data()
		spoil(&data)
		_, err := data.Mesh()
		require.ErrorContains(t, err, want)
	}
}
