package polyanya

import (
	"math"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/astar/astar/internal/fault"
	"github.com/astar/astar/internal/limit"
	"github.com/astar/astar/internal/plane"
)

// Link is a way between two positions, besides walking.
type Link struct {
	From, To       plane.Position
	Cost           float64
	TwoWay, Closed bool
}

// links are a mesh's links, and where they are among its cells.
type links struct {
	list *linkList // nil until there is a link; the mesh's views share it
	linkIndex
}

// linkList changes only under the mesh's lock.
type linkList struct {
	given   []Link
	ends    []plane.Position // of link i, at 2i and 2i+1, each with the height of its floor
	version uint64           // it grows with each change

	building  sync.Mutex
	shortcuts atomic.Pointer[shortcuts]
	table     linkTable
}

// AddLink returns the link's number. Its ends must be on the mesh, though the ground there may be closed or covered.
func (m *Mesh) AddLink(l Link) (int, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	from, err := m.placeEnd(&l.From)
	if err != nil {
		return 0, m.endError("the link's start", l.From, err)
	}
	to, err := m.placeEnd(&l.To)
	if err != nil {
		return 0, m.endError("the link's end", l.To, err)
	}
	if m.list == nil {
		m.list = new(linkList)
	}
	list := m.list
	if err := limit.Count("links", len(list.given)+1, limit.Links); err != nil {
		return 0, err
	}
	list.given, list.ends = append(list.given, l), append(list.ends, from, to)
	list.version++
	return len(list.given) - 1, nil
}

// placeEnd returns where a link's end is. On an inflated mesh it first moves one that is too near a wall.
func (m *Mesh) placeEnd(at *plane.Position) (plane.Position, error) {
	end, err := m.ground().onGround(*at)
	if err == nil && m.inflation != nil {
		if fit := m.fit(end); fit != end {
			*at, end = fit, fit
		}
	}
	return end, err
}

// onGround moves a position up or down to the nearest base cell.
func (m *Mesh) onGround(at plane.Position) (plane.Position, error) {
	p := at.Flat().Flushed()
	if !m.bounds.Grown(m.tolerance).Contains(p) || !(math.Abs(at.Height) <= plane.Largest) {
		return at, fault.ErrOutOfBounds
	}
	var heights []float64
	for _, base := range m.appendNear(nil, p) {
		heights = append(heights, m.heightAt(base, p))
	}
	if len(heights) == 0 {
		return at, fault.ErrBlocked
	}
	slices.Sort(heights) // halfway between two floors, the lower one counts
	nearest := heights[0]
	for _, height := range heights {
		if math.Abs(height-at.Height) < math.Abs(nearest-at.Height) {
			nearest = height
		}
	}
	return p.At(nearest), nil
}

// SetLinks closes or opens some links, as one change, unless check objects when it is told how many there are.
func (m *Mesh) SetLinks(numbers []int, closed bool, check func(count int) error) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	if err := check(len(m.Links())); err != nil {
		return err
	}
	for _, i := range numbers {
		if l := &m.list.given[i]; l.Closed != closed {
			l.Closed = closed
			m.list.version++
		}
	}
	return nil
}

// Links returns the links as they were given, and whether each is closed now. It is for use within Read.
func (m *Mesh) Links() []Link {
	if m.list == nil {
		return nil
	}
	return m.list.given
}
