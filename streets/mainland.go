package streets

import (
	"slices"

	"github.com/astar/astar/internal/csr"
)

// segmentKinds finds the islands, such as a yard behind a barrier or a one-way stub at the edge of the extract.
func segmentKinds(n *network, g *turnGraph, rows *csr.Graph) []segmentKind {
	parts, isMainland := n.mainlands(g, rows)
	kinds := make([]segmentKind, len(n.polyline))
	for i, e := range n.edges {
		var kind segmentKind
		if parts[i] == noPart || !isMainland(parts[i]) {
			kind = onIsland
		}
		if n.ways[e.way].traits&(isTunnel|isFerry) != 0 {
			kind |= offStreet
		}
		for segment := e.vertices[0]; segment < e.vertices[1]; segment++ {
			kinds[segment] = kind
		}
	}
	return kinds
}

const noPart = -1

// mainlands returns the part of the map that each edge is in, and a test for the parts that are worth snapping to.
// Parts are sized by their edges, as one long road that the extract cuts off is no town.
func (n *network) mainlands(g *turnGraph, rows *csr.Graph) (parts []int32, isMainland func(part int32) bool) {
	const (
		townEdges    = 100 // a part with so many stands for itself, however large the others are
		networkEdges = 30  // a map with fewer in each part has no mainland to be cut off from
		leastShare   = 0.1 // of the longest part's road, on such a map
	)
	reversed := rows.Reverse()
	component := csr.StrongComponents(&rows.Rows, &reversed.Rows, csr.Arc.Head)
	parts, edges := make([]int32, len(n.edges)), make([]int32, rows.Len())
	for e := range int32(len(n.edges)) {
		moves := g.moves.Items[g.moves.First[arcOf(e, forward)]:g.moves.First[arcOf(e+1, forward)]]
		parts[e] = noPart
		if i := slices.IndexFunc(moves, func(m move) bool { return component[m.from] == component[m.to] }); i >= 0 {
			parts[e] = component[moves[i].from]
			edges[parts[e]]++
		}
	}
	if most := slices.Max(edges); most >= networkEdges {
		return parts, func(part int32) bool { return edges[part] >= min(townEdges, most/2) }
	}
	parts, metres := n.joinedParts(), make([]float64, n.junctions)
	for e, part := range parts {
		metres[part] += n.length(int32(e))
	}
	enough := leastShare * slices.Max(metres)
	return parts, func(part int32) bool { return metres[part] >= enough }
}

// joinedParts returns the part of each edge, with no regard to the direction of traffic.
func (n *network) joinedParts() []int32 {
	joined := csr.NewGraph(int(n.junctions), func(add func(from, to int32, cost int64)) {
		for a := range n.arcs() {
			add(n.tail(a), n.head(a), 0)
		}
	})
	component, parts := csr.StrongComponents(&joined.Rows, &joined.Rows, csr.Arc.Head), make([]int32, len(n.edges))
	for i, e := range n.edges {
		parts[i] = component[e.junctions[0]]
	}
	return parts
}
