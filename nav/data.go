package nav

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/astar/astar"
	"github.com/astar/astar/internal/fault"
	"github.com/astar/astar/internal/limit"
)

const (
	barriersDataVersion = 1
	linksDataVersion    = 1
)

// BarriersData is a [Barriers] as a plain value, for encoding/json, encoding/gob and the like.
// [Barriers.Data] makes one, and [BarriersData.Barriers] turns it back.
// An empty list may be null or left out. A Version that is missing, or newer than the library knows, is an error.
type BarriersData struct {
	Version int        // of this form; now 1
	Walls   []CellSide // each thin wall, as [Barriers.AddWall] was given it
	OneWays []CellSide // each one-way cell, with its exit
}

// CellSide is one side of one cell, in a [BarriersData].
type CellSide struct {
	Cell astar.Point
	Side Side
}

// Data returns a copy of the barriers, for saving. It lists them row by row,
// whatever the order in which they were added. A nil Barriers has none.
func (b *Barriers) Data() BarriersData {
	d := BarriersData{Version: barriersDataVersion}
	if b == nil {
		return d
	}
	for _, p := range slices.SortedFunc(maps.Keys(b.cells), compareByRow) {
		cell := b.cells[p]
		for side := Right; side <= Up; side++ {
			if cell.walls&side.bit() != 0 {
				d.Walls = append(d.Walls, CellSide{p, side})
			}
			if cell.noEntry&side.bit() != 0 {
				d.OneWays = append(d.OneWays, CellSide{p, side})
			}
		}
	}
	return d
}

// Barriers returns new barriers like those that were saved. The lists may be in
// any order, but an unknown side, or a wall or a one-way cell that is listed twice, is an error.
func (d BarriersData) Barriers() (*Barriers, error) {
	if err := fault.Version("BarriersData", d.Version, barriersDataVersion); err != nil {
		return nil, err
	}
	b := new(Barriers)
	for i, wall := range d.Walls {
		if b.cells[wall.Cell].walls&wall.Side.bit() != 0 {
			return nil, fmt.Errorf("in Walls[%d]: side %d of %v is listed twice", i, wall.Side, wall.Cell)
		}
		if err := b.AddWall(wall.Cell, wall.Side); err != nil {
			return nil, fmt.Errorf("in Walls[%d]: %w", i, err)
		}
	}
	for i, exit := range d.OneWays {
		if b.cells[exit.Cell].noEntry != 0 {
			return nil, fmt.Errorf("in OneWays[%d]: cell %v is listed twice", i, exit.Cell)
		}
		if err := b.SetOneWay(exit.Cell, exit.Side); err != nil {
			return nil, fmt.Errorf("in OneWays[%d]: %w", i, err)
		}
	}
	return b, nil
}

// LinksData is a [Links] as a plain value, for encoding/json, encoding/gob and the like.
// [Links.Data] makes one, and [LinksData.Links] turns it back.
// An empty list may be null or left out. A Version that is missing, or newer than the library knows, is an error.
type LinksData struct {
	Version int    // of this form; now 1
	OneWays []Link // a two-way link is two of these
}

// Link is a one-way link, in a [LinksData].
type Link struct {
	From, To astar.Point
	Cost     float64
}

// Data returns a copy of the links, for saving. It lists them row by row,
// whatever the order in which they were added. A nil Links has none.
func (l *Links) Data() LinksData {
	d := LinksData{Version: linksDataVersion}
	if l == nil {
		return d
	}
	for ends, cost := range l.costs {
		d.OneWays = append(d.OneWays, Link{ends.from, ends.to, cost})
	}
	slices.SortFunc(d.OneWays, func(a, b Link) int {
		return cmp.Or(compareByRow(a.From, b.From), compareByRow(a.To, b.To))
	})
	return d
}

// Links returns new links like those that were saved. The list may be in any order,
// but a link that [Links.Add] refuses, or one that is listed twice, is an error.
func (d LinksData) Links() (*Links, error) {
	if err := fault.Version("LinksData", d.Version, linksDataVersion); err != nil {
		return nil, err
	}
	if err := limit.Count("links", len(d.OneWays), limit.Links); err != nil {
		return nil, err
	}
	l := new(Links)
	for i, link := range d.OneWays {
		if !math.IsInf(l.cost(linkEnds{link.From, link.To}), 1) {
			return nil, fmt.Errorf("in OneWays[%d]: the link from %v to %v is listed twice", i, link.From, link.To)
		}
		if err := l.Add(link.From, link.To, link.Cost); err != nil {
			return nil, fmt.Errorf("in OneWays[%d]: %w", i, err)
		}
	}
	return l, nil
}

func compareByRow(a, b astar.Point) int { return cmp.Or(cmp.Compare(a.Y, b.Y), cmp.Compare(a.X, b.X)) }
