package nav

import (
	"context"
	"errors"
	"math"
	"slices"

	"github.com/astar/astar"
	"github.com/astar/astar/internal/fault"
	"github.com/astar/astar/internal/lattice"
)

// genericSearch answers a Query on a Map of the user's own, as a lattice.Trip does on a surface.
type genericSearch struct {
	m        Map
	unit     unit
	goal     lattice.Goal
	slack    float64 // no cell in range is estimated to be farther than this from its goal
	searcher *astar.Searcher[astar.Point, float64]

	end     astar.Point
	failure error // ErrNoPath or ErrOverflow, once the search has run out of cells
	reached bool
}

// maxEstimates is the most goals for which estimating saves more time than it takes.
const maxEstimates = 32

func newGenericSearch(m Map, u unit, q Query) *genericSearch {
	s := &genericSearch{m: m, unit: u, goal: q.goal(u), end: q.From}
	corner := m.Bounds().Min
	// The conversion forbids a fused multiply-add, which would round differently on some processors.
	if reach := float64(q.Radius*astar.Diagonal) + float64(2*(s.goal.Size-1)); reach > 0 {
		step := max(s.distance(corner, corner.Add(astar.Pt(1, 0))), s.distance(corner, corner.Add(astar.Pt(0, 1))))
		s.slack = reach * (1 + tolerance) * step
	}
	s.searcher = astar.NewSearcher(avoid(m, u, q.From, q.Obstacles), nil)
	s.searcher.StartFunc([]astar.Point{q.From}, s.goalTest(), s.estimate)
	return s
}

func (s *genericSearch) goalTest() func(astar.Point) bool {
	if s.goal.Radius > 0 || s.goal.Size > 1 {
		return func(p astar.Point) bool { return s.goal.Accepts(&s.unit.shape, p) }
	}
	isGoal := map[astar.Point]bool{}
	for _, p := range s.goal.Cells {
		isGoal[p] = true
	}
	return func(p astar.Point) bool { return isGoal[p] }
}

func (s *genericSearch) estimate(p astar.Point) float64 {
	if len(s.goal.Cells) > maxEstimates {
		return 0
	}
	least := math.Inf(1)
	for _, goal := range s.goal.Cells {
		least = min(least, s.m.Estimate(p, goal))
	}
	if s.slack == 0 {
		return least
	}
	return max(0, least-s.slack)
}

// distance is the map's Estimate, leaving links aside.
func (s *genericSearch) distance(from, to astar.Point) float64 {
	if surface := linksOf(s.m); surface != nil {
		return surface.Distance(from, to)
	}
	return s.m.Estimate(from, to)
}

// run expands up to so many cells, or any number for 0. It reports whether the search has finished.
func (s *genericSearch) run(ctx context.Context, work int) (finished bool, err error) {
	s.searcher.MaxExpanded = work
	s.end, err = s.searcher.Run(ctx)
	switch {
	case err == nil:
		s.reached = true
	case fault.IsPaused(err):
		return false, nil
	case !fault.IsExhausted(err):
		return false, err
	case s.goal.Closest && errors.Is(err, astar.ErrNoPath):
		s.end = s.closest()
	default:
		s.failure = err
	}
	return true, nil
}

func (s *genericSearch) closest() (best astar.Point) {
	least := [2]float64{math.Inf(1), math.Inf(1)}
	for p, cost := range s.searcher.Reached() {
		for _, goal := range s.goal.Cells {
			from, to := p, goal
			if s.goal.Size > 1 {
				from, to = astar.Point{}, s.unit.shape.Gap(p, lattice.Footprint(goal, s.goal.Size))
			}
			if rank := [2]float64{s.distance(from, to), cost}; slices.Compare(rank[:], least[:]) < 0 {
				best, least = p, rank
			}
		}
	}
	return best
}

func (s *genericSearch) Work() int     { return s.searcher.Stats().Expanded }
func (s *genericSearch) Reached() bool { return s.reached }

func (s *genericSearch) AppendPath(dst []astar.Point) ([]astar.Point, float64, error) {
	if s.failure != nil {
		return dst, 0, s.failure
	}
	cells, cost, _ := s.searcher.AppendPath(dst, s.end)
	return cells, cost, nil
}
