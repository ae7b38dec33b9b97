package traffic

import (
	"slices"

	"github.com/astar/astar/internal/roadmap"
)

// Step is an arc of a graph, by its two ends.
type Step = [2]Node

// standing is how a node is joined to the rest.
type standing uint8

const (
	isolated standing = iota
	source            // it has exits but no entries, as a cell that has become a wall does
	offCycle
	onCycle
)

// patch follows the opening or closing of some steps without reading the whole graph. It reports false unless it finds
// that they have only taken nodes out of a component or put isolated ones or sources into it. Then the pockets need an update.
//
// Changed steps that touch form a group. If all of a group's nodes that were joined to anything lay in one component, and all that
// now are reach each other, then every path through the group has a way round, and no new path joins two components.
func (p *pockets) patch(s *localSearch, changed []Step) bool {
	if len(p.homes) != s.graph.Len() {
		return false
	}
	for _, group := range groupsOf(changed) {
		if !p.patchGroup(s, group) {
			return false
		}
	}
	for _, step := range changed {
		if s.hasStep(step[0], step[1]) && !slices.Contains(p.layout.Row(step[0]), step[1]) {
			p.opened[step] = true
		}
	}
	return true
}

func (p *pockets) patchGroup(s *localSearch, group []Node) bool {
	var joined, sources, beyond []Node
	anchor := Node(none) // it was in the component, and still is
	for _, v := range group {
		if len(s.neighbours(v)) == 0 {
			continue
		}
		isSource := len(s.graph.AppendEntries(nil, v)) == 0
		if isSource || p.standings[v] == source {
			beyond = s.graph.AppendExits(beyond, v)
		}
		if isSource {
			sources = append(sources, v)
		} else if joined = append(joined, v); p.standings[v] >= offCycle {
			anchor = v
		}
	}
	isElsewhere := func(v Node) bool {
		return p.standings[v] == offCycle || p.standings[v] == onCycle && p.zones[v] != p.zones[anchor]
	}
	ends := slices.Compact(slices.Sorted(slices.Values(slices.Concat(joined, beyond))))
	if anchor == none || slices.ContainsFunc(slices.Concat(group, beyond), isElsewhere) || !s.isOnCyclesWith(anchor, ends) {
		return false
	}
	for _, v := range group {
		p.standings[v] = isolated
	}
	for _, v := range joined {
		p.standings[v], p.zones[v], p.homes[v], p.isInPocket[v] = onCycle, p.zones[anchor], p.homes[anchor], p.isInPocket[anchor]
	}
	for _, v := range sources {
		p.standings[v], p.zones[v], p.homes[v], p.isInPocket[v] = source, p.homes[anchor], p.homes[anchor], p.isInPocket[anchor]
	}
	return true
}

// groupsOf returns the nodes of each connected set of steps.
func groupsOf(steps []Step) [][]Node {
	touching, starts := map[Node][]Node{}, make([]Node, len(steps))
	for i, s := range steps {
		touching[s[0]], touching[s[1]], starts[i] = append(touching[s[0]], s[1]), append(touching[s[1]], s[0]), s[0]
	}
	return roadmap.TakeGroups(touching, starts)
}
