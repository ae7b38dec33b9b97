package mesh_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/astar/astar"
	"github.com/astar/astar/fleet"
	"github.com/astar/astar/mesh"
)

type edges = []astar.Edge[int, float64]

// fourRooms has polygons 0 and 1 above 2 and 3. Polygon 1 costs 3.
func fourRooms() *mesh.Mesh {
	rooms := [][]pt{mesh.Rectangle(0, 0, 2, 2), mesh.Rectangle(2, 0, 4, 2), mesh.Rectangle(0, 2, 2, 4), mesh.Rectangle(2, 2, 4, 4)}
	d := must(mesh.FromPolygons(rooms, mesh.PolygonOptions{Kinds: []string{"", "mud", "", ""}})).Data()
	d.Costs = map[string]float64{"mud": 3}
	return must(d.Mesh())
}

func TestGraphFollowsTheMesh(t *testing.T) {
	m := fourRooms()
	g := m.Graph()
	require.ElementsMatch(t, edges{{To: 1, Cost: 4}, {To: 2, Cost: 2}}, g.AppendEdges(nil, 0))
	require.NoError(t, m.ClosePolygons(2))
	require.Equal(t, edges{{To: 1, Cost: 4}}, g.AppendEdges(nil, 0))
	require.Empty(t, g.AppendEdges(nil, 2))
	require.Empty(t, g.AppendEdges(nil, -1))
	require.ErrorIs(t, g.(astar.Validator[int]).Validate(2), astar.ErrBlocked)
	require.ErrorIs(t, g.(astar.Validator[int]).Validate(4), astar.ErrOutOfBounds)
	require.Equal(t, 4, g.(astar.Indexer[int]).Len())
	require.Empty(t, new(mesh.Mesh).Graph().AppendEdges(nil, 0))
}

func TestAFleetSwapsPlacesOnAGraph(t *testing.T) {
	agents := []fleet.AgentOf[int]{{Start: 0, Goal: 2}, {Start: 2, Goal: 0}}
	plan, err := fleet.Solve(t.Context(), fourRooms().Graph(), agents, fleet.Options{})
	require.NoError(t, err)
	require.Len(t, plan.Paths, 2)
	require.GreaterOrEqual(t, max(len(plan.Paths[0]), len(plan.Paths[1])), 4, "one goes round")
}

func TestGraphFollowsLinksAndObstacles(t *testing.T) {
	m := fourRooms()
	g := m.Graph()
	must(m.AddLink(mesh.Link{From: mesh.Pt(1, 1), To: mesh.Pt(3, 3), Cost: 7}))
	must(m.AddObstacle(mesh.Obstacle{Outline: mesh.Rectangle(1.9, -1, 2.1, 2.1)}))
	list := g.AppendEdges(nil, 0)
	require.Len(t, list, 2)
	require.Contains(t, list, astar.Edge[int, float64]{To: 3, Cost: 7})
	require.NotContains(t, []int{list[0].To, list[1].To}, 1)
}
