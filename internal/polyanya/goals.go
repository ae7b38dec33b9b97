package polyanya

import (
	"cmp"
	"math"
	"slices"

	"github.com/astar/astar/internal/plane"
)

// goals are those of a query that are in the start's region.
type goals struct {
	targets   []target
	goalCells []goalCell // in order of cell
	preorders []uint32   // the preorder numbers of those cells, sorted
	nearby    plane.Tree
	located   []int32
}

type target struct {
	at    plane.Point
	index int // in the query's list
}

// goalCell is a cell that holds a target.
type goalCell struct{ cell, target int32 }

// fewTargets is as many as it is quicker to try in turn than to look up in a tree.
const fewTargets = 4

// addGoal locates a goal, and adds it unless it is cut off from the start.
func (s *search) addGoal(goal plane.Position, index int) (err error) {
	var p plane.Point
	s.located, p, err = s.locate(s.located[:0], goal)
	before := len(s.goalCells)
	for _, c := range s.located {
		if slices.ContainsFunc(s.starts, func(start int32) bool { return s.cells[start].region == s.cells[c].region }) {
			s.goalCells, s.preorders = append(s.goalCells, goalCell{c, int32(len(s.targets))}), append(s.preorders, s.cells[c].preorder)
		}
	}
	if len(s.goalCells) > before {
		s.targets = append(s.targets, target{p, index})
	}
	return err
}

// prepare readies the goals for look-ups, once all have been added.
func (g *goals) prepare() {
	slices.SortFunc(g.goalCells, func(a, b goalCell) int { return cmp.Or(cmp.Compare(a.cell, b.cell), cmp.Compare(a.target, b.target)) })
	slices.Sort(g.preorders)
	if len(g.targets) > fewTargets {
		g.nearby.Build(len(g.targets), func(i int32) plane.Box { return plane.BoxOf(g.targets[i].at) })
	}
}

// reachGoals tries the paths to those goals in a cell that lie between the rays.
func (s *search) reachGoals(cell int32, v *coneRays) {
	if cell >= s.goalCells[0].cell && cell <= s.goalCells[len(s.goalCells)-1].cell {
		s.reachGoalsIn(cell, v)
	}
}

// goalsIn returns the goals that a path may end at in a cell.
func (s *search) goalsIn(cell int32) []goalCell {
	first, _ := slices.BinarySearchFunc(s.goalCells, cell, func(h goalCell, cell int32) int { return cmp.Compare(h.cell, cell) })
	end := first
	for end < len(s.goalCells) && s.goalCells[end].cell == cell {
		end++
	}
	return s.goalCells[first:end]
}

// endIn returns the place in a goal's cell where a path may end that is nearest to a point of that cell.
func (s *search) endIn(g goalCell, _ plane.Point) (plane.Point, bool) {
	return s.targets[g.target].at, true
}

// costToGo returns a lower bound on the cost from a point to the end of the path.
func (s *search) costToGo(p plane.Point) float64 {
	least := math.Inf(1)
	for i := range s.targets {
		least = min(least, p.Distance(s.targets[i].at))
	}
	return float64(s.leastCost * least)
}

func (s *search) reachGoalsIn(cell int32, v *coneRays) {
	for _, g := range s.goalsIn(cell) {
		goal, r := g.target, &s.roots[v.root]
		at := s.targets[goal].at
		if v.right.vertex != unbounded && (v.right.orientation(at) < 0 || v.left.orientation(at) > 0) {
			continue
		}
		if length := r.g + r.at.Distance(at); length < s.best.length {
			s.best = solution{length, v.root, goal, cell}
		}
	}
}
