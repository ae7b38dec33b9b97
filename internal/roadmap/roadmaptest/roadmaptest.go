// Package roadmaptest makes graphs for the tests of the planners, and replays their moves by the rules alone.
package roadmaptest

import (
	"fmt"
	"image"
	"math/rand/v2"
	"slices"

	"github.com/astar/astar/internal/csr"
	"github.com/astar/astar/internal/roadmap"
)

// Grid returns the 4-way graph of some rows of text, and the node of each cell. A dot takes one tick
// to enter and a digit so many. One of the arrows >v<^ cannot be left or entered against its way. All else is a wall.
func Grid(rows []string, turns bool) (*roadmap.Graph, map[image.Point]roadmap.Node) {
	const arrows = ">v<^"
	nodes, cells := map[image.Point]roadmap.Node{}, []image.Point{}
	for y, row := range rows {
		for x, letter := range []byte(row) {
			if letter == '.' || '1' <= letter && letter <= '9' || slices.Contains([]byte(arrows), letter) {
				nodes[image.Pt(x, y)] = roadmap.Node(len(cells))
				cells = append(cells, image.Pt(x, y))
			}
		}
	}
	var exits csr.Rows[roadmap.Arc]
	for _, p := range cells {
		for h, step := range []image.Point{{1, 0}, {0, 1}, {-1, 0}, {0, -1}} {
			q, against := p.Add(step), arrows[h^2]
			to, isOpen := nodes[q]
			if !isOpen || rows[p.Y][p.X] == against || rows[q.Y][q.X] == against {
				continue
			}
			a := roadmap.Arc{To: to, Crossing: roadmap.None, Ticks: 1, Heading: roadmap.AnyHeading}
			if digit := rows[q.Y][q.X] - '0'; digit <= 9 {
				a.Ticks = uint16(digit)
			}
			if turns {
				a.Heading = roadmap.Heading(h)
			}
			exits.Items = append(exits.Items, a)
		}
		exits.EndRow()
	}
	return roadmap.New(exits, turns), nodes
}

// Random returns a graph with every feature: one-way and slow arcs, crossings and, if agents turn, arcs at every heading and at any.
// It need not be connected.
func Random(random *rand.Rand, nodes int, turns bool) *roadmap.Graph {
	rows := make([][]roadmap.Arc, nodes)
	add := func(from, to int) {
		if from == to || slices.ContainsFunc(rows[from], func(a roadmap.Arc) bool { return int(a.To) == to }) {
			return
		}
		a := roadmap.Arc{To: roadmap.Node(to), Crossing: roadmap.None, Ticks: 1, Heading: roadmap.AnyHeading}
		if random.IntN(4) == 0 {
			a.Ticks += uint16(random.IntN(4))
		}
		if random.IntN(8) == 0 {
			a.Crossing = roadmap.Node(nodes + random.IntN(2))
		}
		if turns {
			a.Heading = roadmap.Heading(random.IntN(5))
		}
		rows[from] = append(rows[from], a)
	}
	for range nodes + random.IntN(nodes+1) {
		from, to := random.IntN(nodes), random.IntN(nodes)
		add(from, to)
		if random.IntN(5) > 0 {
			add(to, from)
		}
	}
	var exits csr.Rows[roadmap.Arc]
	for _, row := range rows {
		exits.Items = append(exits.Items, row...)
		exits.EndRow()
	}
	return roadmap.New(exits, turns)
}

type moment struct {
	place roadmap.Node
	tick  int
}

// Replay returns the first rule that some paths break. A path is an agent's pose at each tick, and it stays at the last.
func Replay[P ~[]roadmap.Pose](g *roadmap.Graph, paths []P, noRotations bool) error {
	holders, steps, ticks := map[moment]int{}, map[moment]roadmap.Node{}, 0
	for _, path := range paths {
		ticks = max(ticks, len(path))
	}
	for agent, path := range paths {
		var held []moment
		for tick := range ticks {
			held = append(held, moment{path[min(tick, len(path)-1)].Node, tick})
		}
		for tick := 1; tick < len(path); tick++ {
			from, to := path[tick-1], path[tick]
			if from.Node == to.Node {
				if quarters := from.Heading.TurnsTo(to.Heading); quarters > 1 || quarters > 0 && !g.Turns {
					return fmt.Errorf("agent %d turns from %v to %v at tick %d", agent, from, to, tick)
				}
				continue
			}
			i := g.Find(from.Node, to.Node)
			if i == roadmap.None || g.Exits.Items[i].Arrive(from.Heading) != to || from.Heading != to.Heading {
				return fmt.Errorf("agent %d has no step from %v to %v at tick %d", agent, from, to, tick)
			}
			a := g.Exits.Items[i]
			for t := tick - int(a.Ticks); t < tick; t++ {
				if t < 0 || path[t] != from {
					return fmt.Errorf("agent %d is too quick from %v to %v at tick %d", agent, from, to, tick)
				}
				held = append(held, moment{to.Node, t + 1}, moment{a.Crossing, t + 1})
			}
			steps[moment{from.Node, tick}] = to.Node
		}
		for _, m := range held {
			if other, isHeld := holders[m]; isHeld && other != agent && m.place != roadmap.None {
				return fmt.Errorf("agents %d and %d both hold %d at tick %d", other, agent, m.place, m.tick)
			}
			holders[m] = agent
		}
	}
	return findCycle(steps, noRotations)
}

// findCycle looks for a swap or a forbidden rotation. steps has where each step leads, by the node that it leaves and the tick at which it ends.
func findCycle(steps map[moment]roadmap.Node, noRotations bool) error {
	for m := range steps {
		at, length := m.place, 0
		for to, moves := steps[m]; moves && (length == 0 || at != m.place); to, moves = steps[moment{at, m.tick}] {
			at, length = to, length+1
		}
		if at == m.place && (length == 2 || noRotations) {
			return fmt.Errorf("%d agents go round a cycle through %d at tick %d", length, m.place, m.tick)
		}
	}
	return nil
}
