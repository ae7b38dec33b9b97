package polyanya

import (
	"context"
	"math"
	"slices"
	"sync"

	"github.com/astar/astar/internal/plane"
	"github.com/astar/astar/internal/watch"
)

// This file keeps the cost from a few landmarks to every edge, for the estimates of ALT (Goldberg and Harrelson, 2005).
// The costs are those of the base cells that have ever been open. Doors and obstacles only raise them, and so leave them valid.

// landmarkCache has the tables for the costs that queries have used lately, the latest first. A mesh and its views share it.
type landmarkCache struct {
	whole  *Mesh
	mu     sync.Mutex
	bare   *Mesh // its base cells, with no doors or obstacles
	tables []*landmarkTable
}

// A landmarkTable is for one list of costs.
type landmarkTable struct {
	costs   []float64
	lock    chan struct{} // a query that waits for it can be cancelled
	islands []*island     // by base cell; nil until a query starts there
	rows    []int32       // by base side, the number of its edge in its island
}

// An island is a connected part of the ground.
type island struct {
	edges     []int32 // the lower side of each
	count     int     // of the landmarks that it is to have
	landmarks []int32 // their cells, so far
	next      int32   // the cell of the next
	bands     []band  // by edge, and then by landmark
}

// A band holds the cost from a landmark to each point of an edge between two parallel lines.
type band struct{ low, high, slope float64 }

const (
	mostTables      = 8
	mostLandmarks   = 16
	fewestLandmarks = 8       // that repay their floods
	mostBands       = 1 << 18 // of an island, which bounds the memory and the time that its first query takes
)

// forget is for when a cell first opens. No query is running then.
func (c *landmarkCache) forget() {
	if c != nil {
		c.bare, c.tables = nil, nil
	}
}

func (c *landmarkCache) tableFor(costs []float64) *landmarkTable {
	c.mu.Lock()
	defer c.mu.Unlock()
	if m := c.whole; c.bare == nil {
		c.bare = &Mesh{cells: slices.Clone(m.cells[:len(m.identity)]), sides: slices.Clone(m.sides[:len(m.twins)])}
		for i, twin := range m.twins {
			if twin != wall && (!m.cells[m.sides[i].cell].hasBeenOpen || !m.cells[m.sides[twin].cell].hasBeenOpen) {
				twin = wall
			}
			c.bare.sides[i].across, c.bare.sides[i].beyond = twin, allCells
		}
	}
	i := slices.IndexFunc(c.tables, func(t *landmarkTable) bool { return slices.Equal(t.costs, costs) })
	if i < 0 {
		i = min(len(c.tables), mostTables-1)
		c.tables = append(c.tables[:i], &landmarkTable{
			slices.Clone(costs), make(chan struct{}, 1), make([]*island, len(c.bare.cells)), make([]int32, len(c.bare.sides)),
		})
	}
	t := c.tables[i]
	copy(c.tables[1:], c.tables[:i])
	c.tables[0] = t
	return t
}

// islandAt returns the finished island of a base cell. If it is cancelled, the next call goes on from the last landmark.
func (t *landmarkTable) islandAt(ctx context.Context, bare *Mesh, cell int32) (*island, error) {
	select {
	case t.lock <- struct{}{}:
	default:
		select {
		case t.lock <- struct{}{}:
		case <-ctx.Done():
			return nil, watch.Err(ctx)
		}
	}
	defer func() { <-t.lock }()
	if t.islands[cell] == nil {
		t.addIsland(bare, cell)
	}
	land := t.islands[cell]
	if len(land.landmarks) == land.count {
		return land, nil
	}
	s, clock := &search{Mesh: bare, costs: t.costs, goals: goals{preorders: []uint32{0}}}, watch.New(ctx)
	for len(land.landmarks) < land.count {
		if err := s.addLandmark(&clock, land); err != nil {
			return nil, err
		}
	}
	return land, nil
}

// addIsland gives the same island whichever cell it starts from, but for the order of its edges.
func (t *landmarkTable) addIsland(bare *Mesh, cell int32) {
	land := &island{next: cell}
	t.islands[cell] = land
	for cells := []int32{cell}; len(cells) > 0; cells = cells[1:] {
		land.next = min(land.next, cells[0])
		for i := bare.cells[cells[0]].first; i < bare.cells[cells[0]].end; i++ {
			twin := bare.sides[i].across
			if twin == wall || t.costs[bare.cells[bare.sides[twin].cell].kind] == never {
				continue
			}
			if i < twin {
				t.rows[i], t.rows[twin] = int32(len(land.edges)), int32(len(land.edges))
				land.edges = append(land.edges, i)
			}
			if next := bare.sides[twin].cell; t.islands[next] == nil {
				t.islands[next], cells = land, append(cells, next)
			}
		}
	}
	if land.count = min(mostLandmarks, len(land.edges)/2, mostBands/max(1, len(land.edges))); land.count < fewestLandmarks {
		land.count, land.edges = 0, nil
	}
	land.bands = make([]band, land.count*len(land.edges))
}

// addLandmark floods an island from the middle of its next cell, and chooses the cell that is farthest from all landmarks to follow it.
func (s *search) addLandmark(clock *watch.Watch, land *island) error {
	w, cell, middle := &s.weighted, land.next, plane.Point{}
	for _, side := range s.sidesOf(cell) {
		middle = middle.Plus(side.at.Times(1 / float64(len(s.sidesOf(cell)))))
	}
	w.reset(len(s.sides))
	w.best = ending{cost: never}
	s.addPoint(front{origin: middle, cell: cell, arc: noLink}, 0, 0)
	for w.open.Len() > 0 {
		if err := clock.Err(); err != nil {
			return err
		}
		key, i := w.open.Pop()
		s.advance(i, key)
	}
	land.landmarks = append(land.landmarks, cell)
	farthest, most := int32(0), -never
	for row, edge := range land.edges {
		bands, nearest := land.bands[row*land.count:][:len(land.landmarks)], never
		bands[len(bands)-1] = s.bandOf(edge)
		for _, b := range bands {
			nearest = min(nearest, b.low)
		}
		if nearest > most || nearest == most && edge < farthest {
			farthest, most = edge, nearest
		}
	}
	land.next = w.fronts[w.latest[farthest]].cell
	return nil
}

// bandOf returns a band round the least of the fronts on an edge.
func (s *search) bandOf(edge int32) band {
	const parts = 4
	w, length := &s.weighted, s.sides[edge].at.Distance(s.end(&s.sides[edge]))
	costAt := func(f *front, part int) float64 {
		if f.side != edge {
			part = parts - part
		}
		return w.profileOf(f).at(mul(length, float64(part)/parts)).cost
	}
	first, last := never, never
	for i := w.latest[edge]; i != 0; i = w.fronts[i].rival {
		first, last = min(first, costAt(&w.fronts[i], 0)), min(last, costAt(&w.fronts[i], parts))
	}
	if first == never {
		return band{low: -never, high: never}
	}
	b, highs := band{low: never, slope: (last - first) / length}, [parts]float64{never, never, never, never}
	for i := w.latest[edge]; i != 0; i = w.fronts[i].rival {
		f := &w.fronts[i]
		if f.side == edge {
			b.low = min(b.low, w.profileOf(f).lowest(-b.slope, 0, length))
		} else {
			b.low = min(b.low, w.profileOf(f).lowest(b.slope, 0, length)-(last-first))
		}
		before := costAt(f, 0)
		for part := range parts { // a convex function is highest at an end
			after := costAt(f, part+1) - mul(last-first, float64(part+1)/parts)
			highs[part], before = min(highs[part], max(before, after)), after
		}
	}
	rounding := mul(1e-9, first+last)
	b.low, b.high = b.low-rounding, slices.Max(highs[:])+rounding
	return b
}

// landmarkBound is what one query needs of the landmarks.
type landmarkBound struct {
	*island // nil if it does not use them
	rows    []int32
	toGoals [mostLandmarks]struct{ low, high float64 } // the range of the costs from each to where the path may end
}

// useLandmarks sharpens the estimates from now on.
func (s *search) useLandmarks(ctx context.Context) error {
	t := s.landmarks.tableFor(s.costs)
	bare := s.landmarks.bare
	land, err := t.islandAt(ctx, bare, s.cells[s.starts[0]].base)
	if err != nil || land.count == 0 {
		return err
	}
	l := &s.weighted.byLandmarks
	l.island, l.rows = land, t.rows
	for i := range l.toGoals {
		l.toGoals[i].low, l.toGoals[i].high = never, -never
	}
	for _, g := range s.goalCells {
		base, cost := s.cells[g.cell].base, s.costOf(g.cell)
		var lows, highs [mostLandmarks]float64
		for i, cell := range land.landmarks {
			if lows[i], highs[i] = never, never; cell == base {
				lows[i] = 0
			}
		}
		// Any end in this cell is within the slack of this one.
		goal, slack := s.targets[g.target].at, 0.0
		if s.Radius > 0 {
			goal, _ = s.endIn(g, s.sides[s.cells[g.cell].first].at)
			slack = mul(cost, s.Radius+goal.Distance(s.targets[g.target].at))
		}
		for i := bare.cells[base].first; i < bare.cells[base].end; i++ {
			twin := bare.sides[i].across
			if twin == wall || s.costOf(bare.sides[twin].cell) == never {
				continue
			}
			edge := &bare.sides[min(i, twin)]
			step, way := bare.end(edge).Minus(edge.at), goal.Minus(edge.at)
			length := step.Length()
			x, y := step.Dot(way)/length, math.Abs(step.Cross(way))/length
			for j, b := range l.bandsOf(i) {
				from := clamp(x-mul(y, leanOf(b.slope/cost)), 0, length)
				onward := mul(b.slope, from) + mul(cost, plane.Point{X: x - from, Y: y}.Length())
				lows[j], highs[j] = min(lows[j], b.low+onward), min(highs[j], b.high+onward)
			}
		}
		for i := range land.count {
			l.toGoals[i].low, l.toGoals[i].high = min(l.toGoals[i].low, lows[i]-slack), max(l.toGoals[i].high, highs[i]+slack)
		}
	}
	return nil
}

func (l *landmarkBound) bandsOf(side int32) []band {
	return l.bands[int(l.rows[side])*l.count:][:l.count]
}

// leastByLandmarks returns a lower bound on the cost of a whole path through a part of a front on a base side.
func (s *search) leastByLandmarks(f *front, low, high sample) float64 {
	l, isSameWay := &s.weighted.byLandmarks, f.side < s.twins[f.side]
	from, to := low.t, high.t
	if !isSameWay {
		from, to = f.length-from, f.length-to
	}
	// Each landmark gives two lines that the cost to go is above. The highest at each end of the part are kept.
	type line struct{ cost, slope float64 }
	atLow, atHigh := line{cost: -never}, line{cost: -never}
	for i, b := range l.bandsOf(f.side) {
		ahead, behind, first, last := b.low-l.toGoals[i].high, l.toGoals[i].low-b.high, mul(b.slope, from), mul(b.slope, to)
		if ahead+first > atLow.cost {
			atLow = line{ahead + first, b.slope}
		}
		if behind-first > atLow.cost {
			atLow = line{behind - first, -b.slope}
		}
		if ahead+last > atHigh.cost {
			atHigh = line{ahead + last, b.slope}
		}
		if behind-last > atHigh.cost {
			atHigh = line{behind - last, -b.slope}
		}
	}
	if !isSameWay {
		atLow.slope, atHigh.slope = -atLow.slope, -atHigh.slope
	}
	p := s.weighted.profileOf(f)
	least := func(at sample, toGo line, low, high float64) float64 {
		return p.lowest(toGo.slope, low, high) + toGo.cost - mul(toGo.slope, at.t)
	}
	if atLow.slope >= atHigh.slope {
		return least(low, atLow, low.t, high.t)
	}
	meet := clamp(low.t+(atHigh.cost-mul(atHigh.slope, high.t-low.t)-atLow.cost)/(atLow.slope-atHigh.slope), low.t, high.t)
	return min(least(low, atLow, low.t, meet), least(high, atHigh, meet, high.t))
}
