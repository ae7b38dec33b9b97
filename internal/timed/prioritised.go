package timed

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/astar/astar/internal/lns"
	"github.com/astar/astar/internal/watch"
)

// prioritised is prioritised planning: it plans the agents one by one, each round those before it. Unlike PIBT it sees a queue
// or a slow step from afar, so its plans are far better. But it may fail, and in a dense crowd it is slow, so it works in slices.
type prioritised struct {
	worker
	waiting    []agentID // the agents with no path, in order
	failures   int
	cost       int // of the paths so far, with the distances of the rest
	spareBytes int64
}

// newPrioritised returns nil if it has too little memory to begin.
func newPrioritised(p *Problem, spareBytes int64) *prioritised {
	s := &prioritised{cost: p.LowerBound, spareBytes: spareBytes - reservationBytes*int64(p.graph.Places)}
	if s.spareBytes < 0 {
		return nil
	}
	s.Problem, s.Trial = p, &lns.Trial[Path]{Paths: make([]Path, len(p.goals))}
	s.Source.Seed(p.options.Seed, 0)
	s.Random = rand.New(&s.Source)
	s.Reset()
	for a := range agentID(len(p.goals)) {
		s.waiting = append(s.waiting, a)
		s.holdStart(a)
	}
	slices.SortStableFunc(s.waiting, func(a, b agentID) int { return p.distances[a] - p.distances[b] })
	return s
}

// holdStart keeps an agent's start clear for a while when it has no path, so that it can turn and get away.
func (s *prioritised) holdStart(a agentID) {
	h := hold{until: 4, agent: a, next: none}
	for _, first := range s.quickestWay(a, s.starts[a], s.Random) {
		h.until += int32(first.Ticks)
		break
	}
	h.until = min(h.until, s.holds[s.starts[a].Node][0].from)
	s.toggle(s.starts[a].Node, h)
}

// advance plans agents until Work reaches some amount. It reports whether a plan that costs less than some other is still in sight.
// If so, and no agent is waiting, that plan is in Paths.
func (s *prioritised) advance(ctx context.Context, work, toBeat int) bool {
	const minLabels = 1 << 12
	maxFailures := 16 + max(len(s.Paths), min(4*len(s.Paths), 256)) // a small fleet can afford more for each agent
	for s.Clock = watch.New(ctx); len(s.waiting) > 0 && s.Work < work && s.cost < toBeat; {
		a := s.waiting[0]
		if h := s.holdAt(s.starts[a].Node, 0); h != nil {
			s.toggle(s.starts[a].Node, *h)
		}
		// A search that must fail would visit every interval, so it is stopped to look for a cause.
		s.maxLabels = max(2*s.maxLabels, minLabels+4*(s.Work/len(s.Paths)))
		if int64(s.maxLabels)*labelBytes > s.spareBytes || s.failures > maxFailures {
			return false
		}
		path := s.Replan(a, toBeat)
		if s.Clock.Err() != nil {
			return false
		}
		if path != nil {
			s.setPath(a, path)
			s.waiting, s.maxLabels = s.waiting[1:], 0
			continue
		}
		blockers := s.blockers(a)
		for _, b := range blockers {
			s.setPath(b, nil)
		}
		for _, b := range blockers {
			s.holdStart(b)
		}
		if s.waiting = append(s.waiting, blockers...); len(blockers) > 0 || len(s.labels) < s.maxLabels {
			s.failures, s.maxLabels = s.failures+1, 1
		}
	}
	return s.cost < toBeat
}

// setPath gives an agent a path, or takes its path away.
func (s *prioritised) setPath(a agentID, path Path) {
	sign, changed := 1, path
	if path == nil {
		sign, changed = -1, s.Paths[a]
	}
	s.Toggle(a, changed)
	s.Paths[a] = path
	s.cost += sign * (cost(changed) - s.distances[a])
	s.spareBytes -= int64(sign*len(changed)) * (poseBytes + holdBytes)
}

// blockers returns some agents to plan again after a, whose search has just failed. Those are
// the agents that park on its quickest way, or else a few of those that closed in on it.
func (s *prioritised) blockers(a agentID) (agents []agentID) {
	const maxTrapLabels = 256
	add := func(h *hold) {
		if h != nil && h.agent != none && s.Paths[h.agent] != nil && !slices.Contains(agents, h.agent) {
			agents = append(agents, h.agent)
		}
	}
	canStay := func(l label) bool { return s.holds[l.pose.Node][l.interval].from == forever }
	if len(s.labels) > maxTrapLabels || slices.ContainsFunc(s.labels, canStay) {
		for _, arc := range s.quickestWay(a, s.starts[a], s.Random) {
			add(s.holdAt(arc.To, forever-1))
		}
		slices.Reverse(agents) // an aisle must fill from its far end
	}
	if len(agents) == 0 && len(s.labels) > 0 && len(s.labels) < s.maxLabels {
		for range 1 + s.Random.IntN(2) {
			l := s.labels[s.Random.IntN(len(s.labels))]
			add(&s.holds[l.pose.Node][l.interval])
		}
	}
	return agents
}
