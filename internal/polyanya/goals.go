package polyanya

import (
	"cmp"
	"math"
	"slices"

	"github.com/astar/astar/internal/plane"
)

// goals are those of a query that can be reached.
type goals struct {
	targets   []target
	goalCells []goalCell // in order of cell
	preorders []uint32   // the preorder numbers of those cells, sorted
	nearby    plane.Tree
	located   []int32
	standIns  []standIn
}

type target struct {
	at     plane.Point
	height float64     // of the centre of a ball, if the query has a radius
	given  plane.Point // as the query has it, before it was moved out of a wall
}

// goalCell is a cell that holds a target.
type goalCell struct{ cell, target int32 }

// fewTargets is as many as it is quicker to try in turn than to look up in a tree.
const fewTargets = 4

// addGoal locates a goal, and adds it unless it is cut off from the start.
func (s *search) addGoal(goal plane.Position) (err error) {
	if s.Radius > 0 {
		s.addBall(goal)
		return nil
	}
	var p plane.Point
	s.located, p, err = s.locate(s.located[:0], goal)
	before := len(s.goalCells)
	for _, c := range s.located {
		if s.canReach(c) {
			s.addGoalCell(c, int32(len(s.targets)))
		}
	}
	if len(s.goalCells) > before {
		s.targets = append(s.targets, target{at: p, given: goal.Flat()})
	}
	return err
}

func (s *search) addGoalCell(c, target int32) {
	s.goalCells, s.preorders = append(s.goalCells, goalCell{c, target}), append(s.preorders, s.cells[c].preorder)
}

// prepare readies the goals for look-ups, once all have been added.
func (g *goals) prepare() {
	if len(g.goalCells) == 1 {
		return
	}
	slices.SortFunc(g.goalCells, func(a, b goalCell) int { return cmp.Or(cmp.Compare(a.cell, b.cell), cmp.Compare(a.target, b.target)) })
	slices.Sort(g.preorders)
	if len(g.targets) > fewTargets {
		g.nearby.Build(len(g.targets), func(i int32) plane.Box { return plane.BoxOf(g.targets[i].at) })
	}
}

// reachGoals tries the paths to those goals and links in a cell that lie between the rays.
func (s *search) reachGoals(cell int32, v *coneRays) {
	if cell >= s.goalCells[0].cell && cell <= s.goalCells[len(s.goalCells)-1].cell {
		s.reachGoalsIn(cell, v)
	}
	if s.hasLinks && s.spans[cell].end > 0 {
		s.takeLinks(cell, v)
	} else if s.flood != nil {
		s.addSighting(cell, v)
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

func (s *search) reachGoalsIn(cell int32, v *coneRays) {
	r := &s.roots[v.root]
	for _, g := range s.goalsIn(cell) {
		if r.g+r.at.Distance(s.targets[g.target].at)-s.Radius >= s.best.length {
			continue
		}
		if at, found := s.endBetween(g, r.at, v); found && r.g+r.at.Distance(at) < s.best.length {
			s.best = solution{r.g + r.at.Distance(at), at, v.root, g.target, cell}
		}
	}
}

// distanceToGoals returns the least distance from a box to where a path may end, seen from above.
func (s *search) distanceToGoals(b plane.Box) float64 {
	least := math.Inf(1)
	if len(s.targets) > fewTargets {
		least = s.nearby.Least(least, b.Distance, func(i int32, _ float64) float64 { return b.Distance(plane.BoxOf(s.targets[i].at)) })
		return max(0, least-s.Radius)
	}
	for i := range s.targets {
		if squared := squaredGap(&b, s.targets[i].at); squared < least {
			least = squared
		}
	}
	return max(0, math.Sqrt(least)-s.Radius)
}
