package traffic

import (
	"image"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/astar/astar/internal/roadmap"
	"github.com/astar/astar/internal/roadmap/roadmaptest"
	"github.com/astar/astar/internal/testkit/mapgen"
)

// reachable is the transitive closure of a graph.
func reachable(g *roadmap.Graph) map[Step]bool {
	ways := map[Step]bool{}
	var visit func(from, v Node)
	visit = func(from, v Node) {
		for _, a := range g.Exits.Row(v) {
			if !ways[Step{from, a.To}] {
				ways[Step{from, a.To}] = true
				visit(from, a.To)
			}
		}
	}
	for v := range Node(g.Len()) {
		visit(v, v)
	}
	return ways
}

func TestPatchesKeepTheComponentsRight(t *testing.T) {
	patches, updates := 0, 0
	for seed := range uint64(120) {
		r := mapgen.Rand(seed)
		whole := roadmaptest.Random(r, 4+r.IntN(16), false)
		isClosed := make([]bool, whole.Len())
		isClosed[0] = true
		hasEscapes := seed%2 == 0 // as the walls of a grid do
		open := func() *roadmap.Graph {
			return whole.Filter(func(from Node, a roadmap.Arc) bool { return (hasEscapes || !isClosed[from]) && !isClosed[a.To] })
		}
		var p pockets
		g := open()
		p.update(g)
		for range 20 {
			for range 1 + r.IntN(2) {
				isClosed[r.IntN(len(isClosed))] = r.IntN(3) == 0
			}
			old := g
			g = open()
			changed := changesBetween(old, g)
			if !p.patch(&localSearch{graph: g}, changed) {
				updates++
				p.update(g)
			} else if len(changed) > 0 {
				patches++
			}
			ways := reachable(g)
			for u := range Node(g.Len()) {
				require.Equal(t, ways[Step{u, u}], p.standings[u] == onCycle)
				require.Equal(t, len(g.Entries.Row(u)) == 0 && len(g.Exits.Row(u)) > 0, p.standings[u] == source)
				for v := range Node(g.Len()) {
					if ways[Step{u, u}] && ways[Step{v, v}] && (ways[Step{u, v}] && ways[Step{v, u}]) != (p.zones[u] == p.zones[v]) {
						t.Fatalf("seed %d: nodes %d and %d have the wrong zones", seed, u, v)
					}
				}
			}
		}
	}
	require.Greater(t, min(patches, updates), 100)
}

func TestALaneThatWasOpenedByAPatchCanBecomeAPocket(t *testing.T) {
	whole, nodes := roadmaptest.Grid([]string{".>>>.", ".###.", "....."}, false)
	without := func(closed ...Node) *roadmap.Graph {
		return whole.Filter(func(from Node, a roadmap.Arc) bool {
			return !slices.Contains(closed, from) && !slices.Contains(closed, a.To)
		})
	}
	var p pockets
	p.update(without(1, 2, 3))
	require.True(t, p.patch(&localSearch{graph: whole}, changesBetween(without(1, 2, 3), whole)))
	require.False(t, p.traps(nodes[image.Pt(0, 2)], 1))
	p.update(without(3))
	require.True(t, p.traps(nodes[image.Pt(0, 2)], 1))
}

func TestADoorNeedsOnlyAPatch(t *testing.T) {
	open, nodes := roadmaptest.Grid([]string{"...", "...", "..."}, false)
	shut := open.Filter(func(_ Node, a roadmap.Arc) bool { return a.To != nodes[image.Pt(1, 1)] })
	var p pockets
	p.update(open)
	require.True(t, p.patch(&localSearch{graph: shut}, changesBetween(open, shut)))
	require.True(t, p.patch(&localSearch{graph: open}, changesBetween(shut, open)))
}
