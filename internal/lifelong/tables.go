package lifelong

import (
	"context"
	"slices"

	"github.com/astar/astar/internal/parallel"
	"github.com/astar/astar/internal/roadmap"
)

// table holds the distances to a goal, for all the agents that have it.
type table struct {
	roadmap.Distances
	users  int
	radius int32 // about how far it reaches, unless it is whole; 0 if it has not been measured
	// These are the versions of the tables, as they were when this one was measured.
	graphVersion, weightsVersion int
	from                         roadmap.Node // while it is due to be measured, the node that it must reach
	isDue                        bool
}

// margin is how far a table must reach beyond an agent, so that there is room to push it.
const margin = 24 * waitWeight

// covers reports whether a table knows the distances round a node.
func (t *table) covers(v roadmap.Node) bool {
	return t.radius > 0 && (t.IsWhole || t.At(v, 0) <= t.radius-margin)
}

// tables shares the distances by goal. It keeps an unused table until another goal needs its memory.
type tables struct {
	byGoal     map[roadmap.Node]*table
	unused     []*table // the least recently used comes first
	capacity   int      // the most that MaxMemory allows
	plenty     int      // so many are worth keeping, however few the agents
	components []roadmap.Node
	measurers  []*roadmap.Measurer // by worker

	graphVersion, weightsVersion int

	due          []*table
	nextToRenew  agentID
	measurements int // for tests
}

func (ts *tables) setGraph(g *roadmap.Graph, guidance *guidance, o Options) {
	const cacheBytes = 64 << 20
	if len(ts.components) != g.Len() {
		for _, t := range ts.byGoal {
			t.radius = 0
		}
	}
	if ts.byGoal == nil {
		ts.byGoal = map[roadmap.Node]*table{}
	}
	bytes := max(roadmap.DistanceBytes(g.Len()), 1)
	ts.capacity = int(min(1+(o.MaxMemory-Bytes(g)-int64(o.Workers-1)*workerBytes(g))/bytes, int64(g.Len())))
	ts.plenty, ts.components, ts.measurers = int(cacheBytes/bytes), g.Components(), ts.measurers[:0]
	for range o.Workers {
		ts.measurers = append(ts.measurers, roadmap.NewMeasurer(g, roadmap.Weights{Entries: guidance.entryWeights, Turn: waitWeight}))
	}
	ts.graphVersion++
	ts.weightsVersion++
}

// exchange gives up a table, which may be nil, for that of a goal. If there is no memory for that, it keeps the old one and returns nil.
func (ts *tables) exchange(old *table, goal roadmap.Node, agents int) *table {
	t := ts.byGoal[goal]
	if t == nil && len(ts.byGoal) >= max(ts.capacity, 1) && len(ts.unused) == 0 && (old == nil || old.users > 1) {
		return nil
	}
	ts.release(old)
	switch {
	case t != nil && t.users == 0:
		i := slices.Index(ts.unused, t)
		ts.unused = slices.Delete(ts.unused, i, i+1)
		if t.weightsVersion != ts.weightsVersion {
			t.radius = 0
		}
	case t != nil:
	case len(ts.unused) > 0 && len(ts.byGoal) >= min(ts.capacity, max(agents, ts.plenty)):
		t, ts.unused = ts.unused[0], ts.unused[1:]
		delete(ts.byGoal, t.Goal)
		t.radius = 0
	default:
		t = new(table)
	}
	t.Goal, ts.byGoal[goal] = goal, t
	t.users++
	return t
}

func (ts *tables) release(t *table) {
	if t == nil {
		return
	}
	if t.users--; t.users == 0 {
		ts.unused = append(ts.unused, t)
	}
}

// update makes a table right for the graph and the weights as they now are, round a node.
func (ts *tables) update(t *table, v roadmap.Node) {
	if t.weightsVersion != ts.weightsVersion || !t.covers(v) {
		ts.measure(0, t, v)
		ts.measurements++
	}
}

// measure reaches twice as far as before if the table fell short, so that agents which share it do not have it measured again and again.
func (ts *tables) measure(worker int, t *table, from roadmap.Node) {
	const smallGraph = 1 << 12 // on which a whole table costs little, and serves every later trip
	reach := int32(3 * margin)
	switch {
	case len(ts.components) <= smallGraph || t.radius > 0 && t.IsWhole && t.users > 1:
		reach = roadmap.Far
	case t.radius > 0 && (t.users > 1 || !t.covers(from)):
		reach = max(reach, t.radius)
	}
	ts.measurers[worker].Measure(&t.Distances, t.Goal, from, reach)
	t.radius, t.graphVersion, t.weightsVersion = min(t.Least(from)+reach, roadmap.Far-1), ts.graphVersion, ts.weightsVersion
}

func (ts *tables) request(t *table, from roadmap.Node) {
	if !t.isDue {
		t.isDue, t.from, ts.due = true, from, append(ts.due, t)
	}
}

// assignGuides gives each agent that can reach its goal a table to steer by. After an edit, the tables are
// measured again over some ticks, so that no one tick is slow. An agent follows an old one until its turn comes.
func (s *Stepper) assignGuides() {
	const minRenewals, ticksForAll = 8, 16
	ts := &s.tables
	for left := s.count(); left > 0 && len(ts.due) < max(minRenewals, len(s.agents)/ticksForAll); left-- {
		ts.nextToRenew = (ts.nextToRenew + 1) % s.count()
		if ag := &s.agents[ts.nextToRenew]; ag.table != nil && !ag.isFrozen && ag.table.weightsVersion != ts.weightsVersion {
			ts.request(ag.table, s.landing(ts.nextToRenew).Node)
		}
	}
	for {
		for a := range s.count() {
			ag, at := &s.agents[a], s.landing(a).Node
			ag.guide = nil
			switch t := ag.table; {
			case t == nil, ag.isFrozen: // a frozen agent is cut off, so its table would cover the whole graph
			case !t.covers(at), t.graphVersion != ts.graphVersion && (ts.components[at] != ts.components[t.Goal] || t.At(at, 0) == roadmap.Far):
				ts.request(t, at)
			case t.At(at, 0) != roadmap.Far:
				ag.guide = t
			}
		}
		if len(ts.due) == 0 {
			return
		}
		_ = parallel.For(context.Background(), len(ts.measurers), len(ts.due), func(worker, i int) { // it fails only if the context ends
			t := ts.due[i]
			ts.measure(worker, t, t.from)
			t.isDue = false
		})
		ts.measurements += len(ts.due)
		ts.due = ts.due[:0]
	}
}
