package polyanya

import (
	"math"
	"slices"

	"github.com/astar/astar/internal/plane"
	"github.com/astar/astar/internal/watch"
)

// A standIn is the place in a cell that is nearest to a goal which cannot be reached.
type standIn struct {
	at       plane.Point
	distance float64
	cell     int32
}

// addClosest adds the places that can be reached and are nearest in space to any goal. It adds
// all that are equally near, so that the search can find the cheapest.
func addClosest[P plane.AnyPosition](clock *watch.Watch, s *search, goals []P) error {
	s.Radius, s.standIns = 0, s.standIns[:0]
	limit, island := math.Inf(1), s.smallIsland()
	for _, p := range goals {
		goal := plane.Position(p)
		for _, c := range island {
			limit = s.tryStandIn(c, goal, limit)
		}
		if island == nil {
			limit = s.tree.Least(limit, plane.BoxOf(goal.Flat()).Distance, func(base int32, limit float64) float64 {
				for _, c := range s.piecesOf(base) {
					if s.isOpen(c) && s.canReach(c) {
						limit = s.tryStandIn(c, goal, limit)
					}
				}
				return limit
			})
		}
		if err := clock.Err(); err != nil {
			return err
		}
	}
	for _, near := range s.standIns {
		if near.distance <= limit {
			s.addGoalCell(near.cell, int32(len(s.targets)))
			at := s.nudged(near.at, near.cell)
			s.targets = append(s.targets, target{at: at, given: at})
		}
	}
	return nil
}

// tryStandIn returns the new limit, beyond which a place is surely not the nearest.
func (s *search) tryStandIn(c int32, goal plane.Position, limit float64) float64 {
	at := goal.Flat().Flushed()
	if s.surfaces != nil || !s.contains(c, at) {
		at, _ = s.nearestOn(c, goal)
	}
	distance := at.At(s.heightAt(c, at)).Distance(goal)
	if distance <= limit {
		s.standIns = append(s.standIns, standIn{at, distance, c})
	}
	return min(limit, distance+s.rounding(distance))
}

// smallIsland returns all the cells that can be reached, if they are few. Looking outward from a distant goal would pass most of the mesh.
func (s *search) smallIsland() []int32 {
	const mostCells = 64
	s.located = append(s.located[:0], s.starts...)
	island := s.located
	for i := 0; i < len(island); i++ {
		if len(island) > mostCells || len(s.arcsFrom(island[i])) > 0 {
			s.located = island
			return nil
		}
		for _, out := range s.sidesOf(island[i]) {
			if out.across != wall && !slices.Contains(island, s.sides[out.across].cell) {
				island = append(island, s.sides[out.across].cell)
			}
		}
	}
	s.located = island
	return island
}
