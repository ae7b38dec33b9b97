package polyanya

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/astar/astar/internal/fault"
	"github.com/astar/astar/internal/plane"
	"github.com/astar/astar/internal/watch"
)

// Options are those of a query. Package mesh has checked them, and says what each means.
type Options struct {
	Radius          float64
	Closest, Slopes bool
	Costs           []float64 // by kind; nil means the mesh's own
}

// Result is what a query finds, besides the points of its path.
type Result struct {
	Cost    float64
	Reached bool
}

// A waypoint is an end of a path, a bend, or an end of a link.
type waypoint struct {
	at   plane.Point
	cell int32 // one that holds it
	link int32 // the arc that is taken from here to the next waypoint, or noLink
}

const noLink = -1

// AppendPath appends the points of the cheapest path to any of some goals. Goals in walls are passed over, unless all are.
// P is the caller's own point type, so that a path needs no copying. If took is not nil, it is told of each link
// that the path takes, and of the index in the path at which that begins.
func AppendPath[P plane.AnyPosition](ctx context.Context, m *Mesh, dst []P, from P, goals []P, o Options, took func(link, index int)) ([]P, Result, error) {
	m.mu.RLock()
	defer m.mu.RUnlock()
	s := m.borrowSearch()
	result, err := find(ctx, s, from, goals, o)
	if err == nil {
		dst = appendWaypoints(s, dst, took)
	}
	m.searches.Put(s)
	return dst, result, err
}

func (m *Mesh) borrowSearch() *search {
	s := m.searches.Get()
	s.reset()
	s.Mesh = m
	return s
}

// setUp moves the search to the view of the mesh that a query needs, and reports whether all of its ground costs the same.
func (s *search) setUp(o Options) (isUniform bool) {
	s.Options = o
	isUniform = s.resolveCosts()
	s.Mesh = s.viewFor(s.costs)
	s.hasLinks, s.lengthPerCost = s.indexLinks(), 1/s.leastCost
	s.makeRoom(len(s.points) + len(s.arcs))
	return isUniform
}

// moveTo readies a search for a walk with no links and no options.
func (s *search) moveTo(m *Mesh) {
	s.reset()
	s.Mesh = m
	s.makeRoom(len(s.points))
}

func (s *search) makeRoom(vertices int) {
	for len(s.shortest) < vertices {
		s.shortest, s.turns = append(s.shortest, math.Inf(1)), append(s.turns, 0)
	}
}

// Reachable reports whether there is a path between two positions. It looks up regions, and searches no cells.
func (m *Mesh) Reachable(from, to plane.Position) (bool, error) {
	m.mu.RLock()
	defer m.mu.RUnlock()
	s, clock := m.borrowSearch(), watch.New(context.Background())
	s.setUp(Options{})
	_, err := addEnds(&clock, s, from, []plane.Position{to})
	m.searches.Put(s)
	if errors.Is(err, fault.ErrOutOfBounds) {
		return false, err
	}
	return err == nil, nil
}

// find leaves the path in the search's waypoints.
func find[P plane.AnyPosition](ctx context.Context, s *search, from P, goals []P, o Options) (Result, error) {
	clock := watch.New(ctx)
	whole := s.Mesh
	isUniform := s.setUp(o)
	isReached, err := addEnds(&clock, s, from, goals)
	if err != nil {
		return Result{}, err
	}
	s.prepare()
	s.hasOtherAims = s.hasLinks || len(s.preorders) > 1
	if !isUniform {
		cost, err := s.runWeighted(ctx, &clock)
		return Result{cost, isReached && err == nil}, err
	}
	isFound := false
	if s.Mesh == whole {
		if isFound, err = s.lookUp(&clock); err != nil {
			return Result{}, err
		}
	}
	if !isFound {
		if err := s.run(&clock); err != nil {
			return Result{}, err
		}
		s.traceBest()
	}
	return Result{s.pathCost(plane.Position(from).Flat()), isReached}, nil
}

// resolveCosts sets the cost of each kind, and reports whether all that are open cost the same.
func (s *search) resolveCosts() (isUniform bool) {
	if s.costs = s.Costs; s.costs == nil {
		s.costs = s.ownCosts()
	}
	least, most := math.Inf(1), 0.0
	for _, cost := range s.costs {
		if !math.IsInf(cost, 1) {
			least, most = min(least, cost), max(most, cost)
		}
	}
	if s.leastCost = least; least > most {
		s.leastCost = 1
	}
	return least >= most
}

// addEnds locates the start and the goals. It reports false if it has had to settle for the closest places.
func addEnds[P plane.AnyPosition](clock *watch.Watch, s *search, from P, goals []P) (isReached bool, err error) {
	var startErr error
	s.starts, s.start, startErr = s.locate(s.starts[:0], plane.Position(from))
	if startErr != nil && errors.Is(startErr, fault.ErrOutOfBounds) {
		return false, s.endError("start", plane.Position(from), startErr)
	}
	blocked := 0
	for _, goal := range goals {
		switch err := s.addGoal(plane.Position(goal)); {
		case err == nil || s.Options.Closest:
		case errors.Is(err, fault.ErrBlocked):
			blocked++
		default:
			return false, s.endError("goal", plane.Position(goal), err)
		}
		if err := clock.Err(); err != nil {
			return false, err
		}
	}
	switch {
	case startErr != nil:
		return false, s.endError("start", plane.Position(from), startErr)
	case len(s.targets) > 0:
		return true, nil
	case len(goals) == 0:
		return false, fmt.Errorf("%w: there is no goal", fault.ErrNoPath)
	case s.Options.Closest:
		return false, addClosest(clock, s, goals)
	case blocked == len(goals):
		return false, s.endError("goal", plane.Position(goals[0]), fault.ErrBlocked)
	}
	return false, fault.ErrNoPath
}

func (m *Mesh) endError(role string, p plane.Position, err error) error {
	return fmt.Errorf("%s %v is %w", role, p, m.explain(p, err))
}

// traceBest sets the waypoints to the best path that was found, without the corners that it only grazes.
func (s *search) traceBest() {
	after := s.best.at
	if s.Radius > 0 {
		after = s.nudged(after, s.best.cell)
	}
	s.waypoints = append(s.waypoints[:0], waypoint{after, s.best.cell, noLink})
	for i := s.best.root; i != 0; i = s.roots[i].parent {
		switch r, arc := &s.roots[i], s.arcTo(&s.roots[i]); {
		case arc != noLink:
			after = s.arcs[arc].from
			s.waypoints = append(s.waypoints, waypoint{r.at, s.cellsAfter(arc)[0], noLink}, waypoint{after, r.cell, arc})
		case plane.Orientation(s.roots[r.parent].at, r.at, after) != 0 || s.direction(r, straightOn).Dot(after.Minus(r.at)) < 0:
			s.waypoints, after = append(s.waypoints, waypoint{r.at, r.cell, noLink}), r.at
		}
	}
	s.waypoints = append(s.waypoints, waypoint{s.start, s.starts[0], noLink})
	slices.Reverse(s.waypoints)
}

// pathCost puts the ends back as they were given, and returns the cost of the waypoints on uniform ground.
func (s *search) pathCost(from plane.Point) (cost float64) {
	if s.waypoints[0].at = from; s.Radius == 0 {
		s.waypoints[len(s.waypoints)-1].at = s.targets[s.best.goal].given
	}
	for i, next := range s.waypoints[1:] {
		if w := &s.waypoints[i]; w.link == noLink {
			cost += float64(s.leastCost * w.at.Distance(next.at))
		} else {
			cost += s.arcs[w.link].cost
		}
	}
	return cost
}

func appendWaypoints[P plane.AnyPosition](s *search, dst []P, took func(link, index int)) []P {
	dst = slices.Grow(dst, len(s.waypoints))
	first := len(dst)
	for i, w := range s.waypoints {
		if w.link == noLink && i+1 < len(s.waypoints) && w.at == s.waypoints[i+1].at { // no walk at all
			continue
		}
		dst = append(dst, P(w.at.At(s.heightAt(w.cell, w.at))))
		if w.link != noLink && took != nil {
			took(int(w.link/2), len(dst)-1-first)
		}
		if s.Slopes && w.link == noLink && i+1 < len(s.waypoints) {
			for _, p := range s.appendSlopes(nil, w.at, w.cell, s.waypoints[i+1].at, s.waypoints[i+1].cell) {
				dst = append(dst, P(p))
			}
		}
	}
	return dst
}
