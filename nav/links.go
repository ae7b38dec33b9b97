package nav

import (
	"fmt"
	"math"

	"github.com/astar/astar"
	"github.com/astar/astar/internal/journal"
	"github.com/astar/astar/internal/limit"
	"github.com/astar/astar/internal/num"
	"github.com/astar/astar/internal/saving"
)

// Links holds ways between cells that need not be neighbours, such as teleporters,
// stairs and jumps, for any number of views. The zero value has none, and the limit is 2²⁰.
//
// A link costs just what it is given, whatever the terrain. It goes from one position
// to another, so a unit can take it only if it can stand at both. Barriers do not stop it.
//
// To save them, encode [Links.Data].
type Links struct {
	linksNoEncoding `yaml:",inline"`

	costs map[linkEnds]float64
	edits *journal.Of[linkEnds] // a pointer, so that a copy shares it along with costs
}

// linksNoEncoding makes encoders refuse a Links.
type linksNoEncoding struct {
	LinksAreSavedByData saving.UseData
	saving.NotData
}

type linkEnds struct{ from, to astar.Point }

// Add adds a one-way link, or changes its cost, which may be 0.
// The cost must be finite, and the two cells must differ.
func (l *Links) Add(from, to astar.Point, cost float64) error {
	ends := linkEnds{from, to}
	_, known := l.costs[ends]
	switch {
	case !num.Valid(cost) || math.IsInf(cost, 1):
		return fmt.Errorf("%w: the link from %v to %v costs %v; want a finite number of 0 or more", astar.ErrInvalidCost, from, to, cost)
	case from == to:
		return fmt.Errorf("the link from %v leads back to it", from)
	case !known && len(l.costs) == limit.Links:
		return limit.Count("links", len(l.costs)+1, limit.Links)
	case l.costs == nil:
		l.costs, l.edits = map[linkEnds]float64{}, new(journal.Of[linkEnds])
	}
	l.costs[ends] = math.Abs(cost) // not -0
	l.edits.Record(ends, editsKept+len(l.costs))
	return nil
}

// AddTwoWay adds a link in each direction.
func (l *Links) AddTwoWay(a, b astar.Point, cost float64) error {
	if err := l.Add(a, b, cost); err != nil {
		return err
	}
	return l.Add(b, a, cost)
}

// Remove takes away the link from one cell to another, and reports whether there was one. A link the other way stays.
func (l *Links) Remove(from, to astar.Point) bool {
	ends := linkEnds{from, to}
	_, known := l.costs[ends]
	if known {
		delete(l.costs, ends)
		l.edits.Record(ends, editsKept+len(l.costs))
	}
	return known
}

// RemoveTwoWay takes away the links in both directions, and reports whether there was either.
func (l *Links) RemoveTwoWay(a, b astar.Point) bool {
	there, back := l.Remove(a, b), l.Remove(b, a)
	return there || back
}

// cost returns +Inf if there is no such link.
func (l *Links) cost(ends linkEnds) float64 {
	if cost, known := l.costs[ends]; known {
		return cost
	}
	return math.Inf(1)
}

func (l *Links) journal() *journal.Of[linkEnds] {
	if l == nil {
		return nil
	}
	return l.edits
}
