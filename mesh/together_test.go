package mesh_test

import (
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/astar/astar"
	"github.com/astar/astar/mesh"
)

// fullLevel is a building with kinds of ground, links and obstacles, as a mesh and as the oracle sees it.
type fullLevel struct {
	building
	*mesh.Mesh
	links     []levelLink
	obstacles map[int]int // by number, the tile that it covers
}

type levelLink struct {
	mesh.Link
	from, to spot
}

// kindOfRow makes stripes, which merged tiles do not cross.
func kindOfRow(polygon []pt) string {
	return fmt.Sprint("row ", int(min(polygon[0].Y, polygon[1].Y, polygon[2].Y))%4)
}

// cheapest takes the tiles that are covered or closed out of the building, and searches over the ends of the links.
func (l *fullLevel) cheapest(from, to spot, closedKind string) float64 {
	var open building
	numbers := map[int]int{}
	for tile, ring := range l.tiles {
		isCovered := false
		for _, covered := range l.obstacles {
			isCovered = isCovered || covered == tile
		}
		if !isCovered && kindOfRow(ring) != closedKind {
			numbers[tile], open.tiles = len(open.tiles), append(open.tiles, ring)
		}
	}
	walk := func(a, b spot) float64 {
		first, isFirstOpen := numbers[a.tile]
		second, isSecondOpen := numbers[b.tile]
		if !isFirstOpen || !isSecondOpen {
			return math.Inf(1)
		}
		return open.shortest(spot{a.at, first}, spot{b.at, second})
	}
	path, err := astar.Search(astar.GraphFunc(func(a spot, add func(spot, float64)) {
		add(to, walk(a, to))
		for _, link := range l.links {
			if _, isOpen := numbers[link.to.tile]; isOpen && !link.Closed {
				add(link.to, walk(a, link.from)+link.Cost)
			}
			if _, isOpen := numbers[link.from.tile]; isOpen && !link.Closed && link.TwoWay {
				add(link.from, walk(a, link.to)+link.Cost)
			}
		}
	}), from, to, nil)
	if err != nil || math.IsInf(walk(from, from), 1) {
		return math.Inf(1)
	}
	return path.Cost
}

func (l *fullLevel) change(t *testing.T, r *rand.Rand) {
	switch r.IntN(6) {
	case 0:
		from, to := l.randomSpot(r), l.randomSpot(r)
		link := mesh.Link{From: from.at, To: to.at, Cost: 3 * r.Float64(), TwoWay: r.IntN(2) == 0}
		if len(l.links) < 3 {
			_, err := l.AddLink(link)
			require.NoError(t, err)
			l.links = append(l.links, levelLink{link, from, to})
		}
	case 1:
		if i := r.IntN(3); i < len(l.links) {
			l.links[i].Closed = !l.links[i].Closed
			require.NoError(t, map[bool]func(...int) error{true: l.CloseLinks, false: l.OpenLinks}[l.links[i].Closed](i))
		}
	case 2, 3:
		// An obstacle as tall as a whole ramp would block the ground under it too.
		if tile := r.IntN(len(l.tiles)); len(l.tiles[tile]) == 4 && l.tiles[tile][0].Height == l.tiles[tile][2].Height {
			number, err := l.AddObstacle(mesh.Obstacle{Outline: slices.Clone(l.tiles[tile])})
			require.NoError(t, err)
			l.obstacles[number] = tile
		}
	case 4:
		if number := r.IntN(4); l.RemoveObstacle(number) == nil {
			require.Contains(t, l.obstacles, number)
			delete(l.obstacles, number)
		}
	case 5:
		text, err := json.Marshal(l.Data())
		require.NoError(t, err)
		var saved mesh.Data
		require.NoError(t, json.Unmarshal(text, &saved))
		l.Mesh, err = saved.Mesh()
		require.NoError(t, err)
	}
}

func TestFloorsLinksObstaclesAndKindsTogether(t *testing.T) {
	paths, linked := 0, 0
	seeds := []uint64{54} // its path turns right back at the top of a ramp
	for seed := range uint64(20 * *rounds) {
		seeds = append(seeds, seed)
	}
	for _, seed := range seeds {
		r := rand.New(rand.NewPCG(seed, 24))
		l, o := fullLevel{building: randomBuilding(r, 4, 2+r.IntN(2)), obstacles: map[int]int{}}, mesh.PolygonOptions{}
		for _, polygon := range l.polygons {
			o.Kinds = append(o.Kinds, kindOfRow(polygon))
		}
		var err error
		l.Mesh, err = mesh.FromPolygons(l.polygons, o)
		require.NoError(t, err)
		for step := range 16 {
			l.change(t, r)
			from, to, closedKind, costlyKind := l.randomSpot(r), l.randomSpot(r), "none", o.Kinds[r.IntN(len(o.Kinds))]
			q, where := mesh.Query{From: from.at, Goals: []pt{to.at}, Terrain: map[string]float64{}}, fmt.Sprintf("seed %d, step %d", seed, step)
			if kind := o.Kinds[r.IntN(len(o.Kinds))]; r.IntN(3) == 0 && kind != costlyKind {
				closedKind, q.Terrain[kind] = kind, math.Inf(1)
			}
			want := l.cheapest(from, to, closedKind)
			route, _, err := l.Find(t.Context(), q)
			if math.IsInf(want, 1) {
				require.ErrorIs(t, err, astar.ErrNoPath, where)
				continue
			}
			require.NoError(t, err, where)
			require.InDelta(t, want, route.Cost, 1e-9, where)
			paths, linked = paths+1, linked+min(len(route.Links), 1)

			// Ground that costs a tenth more raises the cheapest path by no more than that.
			q.Terrain[costlyKind] = 1.1
			route, _, err = l.Find(t.Context(), q)
			require.NoError(t, err, where)
			require.True(t, want-1e-9 <= route.Cost && route.Cost <= 1.1*1.02*want+1e-9, "%s: %v against %v", where, route.Cost, want)
		}
	}
	require.Greater(t, paths, 60)
	require.Greater(t, linked, 5)
}
