package mapf

import (
	"context"
	"slices"

	"github.com/astar/astar/internal/watch"
)

// optimizer finds the least sum of costs by implicit hitting sets (Davies and Bacchus, 2011).
// An agent's delay is how much later it arrives than it could alone. The search takes turns:
//
//  1. Find the least delays that all that is known so far allows: optimal_hitting.go.
//  2. Look for a plan within those delays: optimal_deadlines.go. If there is one, it is optimal.
//  3. If not, learn a core, such as "agent 3 is 2 ticks late, or agent 7 is 5": optimal_core.go.
//
// A core holds whatever the other agents do, so no jam is ever worked out twice.
// A few agents in a very tight spot need too many cores, and go to optimal_joint.go instead.
type optimizer struct {
	*drafter
	hitter *hitter
	groups []*group // by agent
	delays []int    // by agent; they hit every core
	hints  []Path   // by agent, the path that it had last
	best   []Path
	effort int64 // the work that one look for a plan may take
}

// The amounts of work to begin with. They change only the speed.
const (
	firstEffort = 2_000_000
	firstRun    = 200_000 // before a deadline search restarts
	firstJoint  = 200_000 // on a group, before a joint search is tried
	leastProbe  = 100_000 // for each attempt to strengthen a core
)

// Optimal returns a plan with the least sum of costs.
func (p *Problem) Optimal(ctx context.Context) ([]Path, error) {
	// Without a plan in hand, the delays might rise for ever.
	first, err := p.Solve(ctx)
	if err != nil {
		return nil, err
	}
	return p.newOptimizer(ctx, first).run()
}

func (p *Problem) newOptimizer(ctx context.Context, first []Path) *optimizer {
	const scratchBytes = 448 // for each tile
	m := &meter{Problem: p, clock: watch.New(ctx), held: scratchBytes * int64(len(p.floor.gates))}
	o := &optimizer{drafter: newDrafter(m), hitter: newHitter(m), best: first, effort: firstEffort}
	o.delays, o.hints = make([]int, len(first)), make([]Path, len(first))
	for a := range agentID(len(first)) {
		o.groups = append(o.groups, &group{agents: []agentID{a}, delays: []int{0}, jointAt: firstJoint})
	}
	return o
}

func (o *optimizer) run() ([]Path, error) {
	// Cores at the least delays teach the most, but those delays get dear to find. So
	// each time, the search goes on from them greedily, for some multiple of what they cost.
	const greedyShare = 30
	for {
		before := o.work
		bound := o.Bound() + o.leastDelays()
		if bound < sumOfCosts(o.best) {
			o.gatherCores(greedyShare * (o.work - before))
		}
		if o.err != nil {
			return nil, o.err
		}
		if bound == sumOfCosts(o.best) {
			return o.best, nil
		}
	}
}

// leastDelays sets the delays to the least that the cores allow, and returns a bound on their sum in any plan.
func (o *optimizer) leastDelays() (bound int) {
	for a, g := range o.groups {
		if g.agents[0] != agentID(a) {
			continue
		}
		for g.delays == nil && o.isLive() {
			g.hitOrRaiseBound(o.hitter)
		}
		for i, delay := range g.delays {
			o.delays[g.agents[i]] = delay
		}
		for i, path := range g.plan {
			o.hints[g.agents[i]] = path
		}
		bound += g.bound
	}
	return bound
}

// gatherCores looks for a plan within the delays. While there is none, it learns
// a core and hits it in the cheapest way, until it has done some amount of work.
func (o *optimizer) gatherCores(work int64) {
	demands := make([]demand, len(o.delays))
	for end := o.work + work; o.work <= end && o.isLive(); {
		for a, delay := range o.delays {
			demands[a] = demand{agentID(a), delay}
		}
		before := o.work
		result := o.meet(demands, o.hints, o.effort)
		copy(o.hints, result.paths)
		switch {
		case result.isPlan:
			if sumOfCosts(result.paths) < sumOfCosts(o.best) {
				o.best = result.paths
			}
			return
		case result.culprits == nil:
			o.effort += o.effort / 2
			if len(result.rivals) > 0 {
				o.charge(o.mergeWorst(result.rivals), o.work-before)
			}
			return
		}
		g := o.learn(o.coreOf(result.culprits, o.hints, max(leastProbe, o.work-before)))
		o.charge(g, o.work-before)
		if g.plan != nil {
			return
		}
	}
}

// learn keeps a core, hits it, and returns the group that has all its agents.
func (o *optimizer) learn(c core) *group {
	g, cheapest := o.groups[c[0].agent], c[0]
	for _, d := range c {
		g = o.merge(g, o.groups[d.agent])
		if d.delay-o.delays[d.agent] < cheapest.delay-o.delays[cheapest.agent] {
			cheapest = d
		}
	}
	o.delays[cheapest.agent] = cheapest.delay
	g.cores = append(slices.DeleteFunc(g.cores, c.implies), c)
	g.delays, g.plan = nil, nil
	o.held += c.bytes()
	return g
}
