package nav

import (
	"errors"

	"github.com/astar/astar"
	"github.com/astar/astar/internal/fault"
)

// Customize returns a map with a rule of your own, for what [Rules] cannot express. The rule is given the moves
// out of a cell of m, and returns those that it allows, at its own costs. It may change the slice and append to it.
// A nil rule changes nothing. The result follows the edits of m. From a cell where a round body is too near a wall,
// the only move is the view's way out. The rule may close it or change its cost, and a query's obstacles may block it.
//
// The heuristic must never be above the cost under your rule. A grid's or a view's Estimate is safe
// if the rule only removes moves or makes them costlier. nil is always safe, but slower.
func Customize(m Map, rule func(from astar.Point, moves []astar.Edge[astar.Point, float64]) []astar.Edge[astar.Point, float64], h astar.Heuristic[astar.Point, float64]) Map {
	return &customized{Map: m, rule: rule, heuristic: h}
}

type customized struct {
	noEncoding `yaml:",inline"`
	Map
	rule      func(from astar.Point, moves []cellEdge) []cellEdge
	heuristic astar.Heuristic[astar.Point, float64]
}

// Unwrap returns the map beneath the rule, from which package fleet learns the size of the body.
func (c *customized) Unwrap() Map { return c.Map }

// AppendEdges leaves out the moves that the rule adds from or to a wall. A body that is too near one keeps to its way out.
func (c *customized) AppendEdges(dst []cellEdge, from astar.Point) []cellEdge {
	all := c.Map.AppendEdges(dst, from)
	if c.rule == nil || len(all) == len(dst) && c.Validate(from) != nil {
		return all
	}
	var wayOut astar.Point
	isEscaping := len(all) == len(dst)+1 && errors.Is(c.Validate(from), fault.ErrTooNear)
	if isEscaping {
		wayOut = all[len(dst)].To
	}
	moves := c.rule(from, all[len(dst):])
	all = all[:len(dst)]
	for _, move := range moves {
		if isEscaping && move.To == wayOut || !isEscaping && !errors.Is(c.Validate(move.To), astar.ErrBlocked) {
			all = append(all, move)
		}
	}
	return all
}

func (c *customized) Options() astar.GridOptions {
	r, _ := resolve(c)
	return r.Options()
}

// AppendEdits cannot know which cells the rule reads, and so which edges an edit has changed.
func (c *customized) AppendEdits(dst []astar.Point, since uint64) ([]astar.Point, uint64, bool) {
	revision := revisionOf(c.Map)
	return dst, revision, since == revision
}

// editsOf takes a map that has no log for one that is never edited.
func editsOf(m Map, since uint64) (edited []astar.Point, revision uint64, ok bool) {
	if log, ok := m.(astar.EditLog[astar.Point]); ok {
		return log.AppendEdits(nil, since)
	}
	return nil, 1, since == 1
}

func revisionOf(m Map) uint64 {
	_, revision, _ := editsOf(m, 0)
	return revision
}
