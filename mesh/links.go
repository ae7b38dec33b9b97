package mesh

import (
	"fmt"

	"github.com/astar/astar"
	"github.com/astar/astar/internal/num"
	"github.com/astar/astar/internal/plane"
	"github.com/astar/astar/internal/polyanya"
)

// Link is a way from one point to another besides walking, such as a ladder, a jump or a teleporter.
// A path can take it while both of its ends are walkable: not in a closed polygon or kind, nor under an obstacle.
type Link struct {
	// From and To each find the floor nearest their height, and stay on it.
	From, To Point
	// Cost is all that it costs, whatever its length and the terrain. It may be 0.
	Cost   float64
	TwoWay bool `json:",omitempty"`
	Closed bool `json:",omitempty"`
}

// AddLink adds a link and returns its number. Links count from 0, and there may be 2²⁰.
// An end must be in a polygon, open or closed; otherwise the error matches [astar.ErrBlocked] or [astar.ErrOutOfBounds].
//
// The mesh is not rebuilt. A change waits for the queries that are under way, and the next query takes one quick pass over the links.
// On a mesh of up to a few thousand polygons, with links that cost less than their length, that query also floods the mesh once from each
// new end, which takes a millisecond or two. So make one query after loading a level. If its context stops it, the next goes on from there.
func (m *Mesh) AddLink(l Link) (int, error) {
	if m.engine == nil {
		return 0, errNotMade
	}
	if !num.Valid(l.Cost) || l.Cost > maxLinkCost {
		return 0, fmt.Errorf("%w: the link from %v to %v costs %v; want a number from 0 to 10¹⁰⁰", astar.ErrInvalidCost, l.From, l.To, l.Cost)
	}
	return m.engine.AddLink(polyanya.Link{From: plane.Position(l.From), To: plane.Position(l.To), Cost: l.Cost, TwoWay: l.TwoWay, Closed: l.Closed})
}

// maxLinkCost keeps the square of a path's cost finite.
const maxLinkCost = 1e100

// CloseLinks keeps paths from taking some links, with no rebuilding or flooding.
func (m *Mesh) CloseLinks(links ...int) error { return m.setLinks(links, true) }

// OpenLinks undoes [Mesh.CloseLinks].
func (m *Mesh) OpenLinks(links ...int) error { return m.setLinks(links, false) }

func (m *Mesh) setLinks(links []int, closed bool) error {
	if m.engine == nil {
		return errNotMade
	}
	return m.engine.SetLinks(links, closed, func(count int) error { return checkNumbers("link", links, count) })
}

// Links returns a copy of the links as they are now, by number.
func (m *Mesh) Links() (links []Link) {
	if m.engine != nil {
		m.engine.Read(func() { links = m.copyLinks() })
	}
	return links
}

// copyLinks needs the engine's lock.
func (m *Mesh) copyLinks() (links []Link) {
	for _, l := range m.engine.Links() {
		links = append(links, Link{Point(l.From), Point(l.To), l.Cost, l.TwoWay, l.Closed})
	}
	return links
}

func (m *Mesh) addLinks(links []Link) error {
	for i, l := range links {
		if _, err := m.AddLink(l); err != nil {
			return fmt.Errorf("link %d: %w", i, err)
		}
	}
	return nil
}
