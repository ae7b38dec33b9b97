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

// AppendPath appends both ends and each bend of the shortest path to the nearest of some goals, and returns its length.
// Goals in walls are passed over, unless all are. P is the caller's own point type, so that a path needs no copying.
func AppendPath[P plane.AnyPosition](ctx context.Context, m *Mesh, dst []P, from P, goals []P) ([]P, float64, error) {
	m.mu.RLock()
	defer m.mu.RUnlock()
	s := m.borrowSearch()
	length, err := 0.0, find(ctx, s, from, goals)
	if err == nil {
		dst, length = appendBest(s, dst, from, goals[s.targets[s.best.goal].index])
	}
	m.searches.Put(s)
	return dst, length, err
}

func (m *Mesh) borrowSearch() *search {
	s := m.searches.Get()
	if s.Mesh == nil {
		s.Mesh, s.shortest = m, slices.Repeat([]float64{math.Inf(1)}, len(m.points))
	}
	s.reset()
	return s
}

func find[P plane.AnyPosition](ctx context.Context, s *search, from P, goals []P) error {
	clock := watch.New(ctx)
	starts, start, startErr := s.locate(s.starts[:0], plane.Position(from).Flat())
	s.starts = starts
	if errors.Is(startErr, fault.ErrOutOfBounds) {
		return s.endError("start", plane.Position(from).Flat(), startErr)
	}
	blocked := 0
	for i, goal := range goals {
		switch err := s.addGoal(plane.Position(goal).Flat(), i); {
		case errors.Is(err, fault.ErrBlocked):
			blocked++
		case err != nil:
			return s.endError("goal", plane.Position(goal).Flat(), err)
		}
		if err := clock.Err(); err != nil {
			return err
		}
	}
	switch {
	case startErr != nil:
		return s.endError("start", plane.Position(from).Flat(), startErr)
	case blocked > 0 && blocked == len(goals):
		return s.endError("goal", plane.Position(goals[0]).Flat(), fault.ErrBlocked)
	case len(s.targets) == 0:
		return fault.ErrNoPath
	}
	s.prepare()
	err := s.run(&clock, start)
	if err == nil && math.IsInf(s.best.length, 1) {
		return fault.ErrNoPath
	}
	return err
}

func (m *Mesh) endError(role string, p plane.Point, err error) error {
	return fmt.Errorf("%s %v is %w", role, p, m.explain(err))
}

// appendBest appends the best path that was found, without the corners that it only grazes, and returns its length.
func appendBest[P plane.AnyPosition](s *search, dst []P, from, to P) ([]P, float64) {
	count := 2
	for i := s.best.root; i != 0; i = s.roots[i].parent {
		count++
	}
	first, after := len(dst), s.targets[s.best.goal].at
	dst = append(slices.Grow(dst, count), to)
	for i := s.best.root; i != 0; i = s.roots[i].parent {
		if r := &s.roots[i]; plane.Orientation(s.roots[r.parent].at, r.at, after) != 0 || s.direction(r, straightOn).Dot(after.Minus(r.at)) < 0 {
			dst, after = append(dst, P(r.at.At(0))), r.at
		}
	}
	if len(dst) > first+1 || from != to {
		dst = append(dst, from)
	}
	slices.Reverse(dst[first:])
	length := 0.0
	for i := first + 1; i < len(dst); i++ {
		length += plane.Position(dst[i-1]).Flat().Distance(plane.Position(dst[i]).Flat())
	}
	return dst, length
}
