package timed

import (
	"cmp"
	"context"
	"maps"
	"math"
	"slices"

	"github.com/astar/astar/internal/queue"
	"github.com/astar/astar/internal/watch"
)

// Optimal returns a plan with the least sum of costs.
func (p *Problem) Optimal(ctx context.Context) ([]Path, error) {
	// Without a plan in hand, the costs might rise for ever.
	first, err := p.Solve(ctx)
	if err != nil || sumOfCosts(first) == p.LowerBound {
		return first, err
	}
	return newCBS(ctx, p, first).run(firstEffort)
}

// firstEffort is how many states a conflict-based search may make before it first tries to merge two groups.
const firstEffort = 1 << 13

// cbs is conflict-based search (Sharon and others, 2015). It splits first on the conflicts that raise the cost most, and takes
// bypasses, as in ICBS (Boyarski and others, 2015). Agents that keep meeting, as in a corridor, are merged into a group, and it starts again.
type cbs struct {
	jointSearch
	fallback []Path  // a plan; the search looks only for better ones
	groupOf  []int32 // by agent, the first member of its group
	roots    []*groupPlan
	splits   map[[2]int32]int // by pair of groups
	nodes    queue.Heap[uint64, *cbsNode]
}

// groupPlan holds the best paths of a group under some constraints.
type groupPlan struct {
	agents      []agentID
	constraints []constraint
	paths       []Path
	rises       map[constraint]int // what one more constraint adds to the cost, where that is known
}

type cbsNode struct {
	plans       []*groupPlan // by the first member of each group
	cost, bound int
	conflicts   int
}

// noWay is the rise in cost that a constraint brings if it leaves no plan that beats the fallback.
const noWay = math.MaxInt32 / 4

func newCBS(ctx context.Context, p *Problem, fallback []Path) *cbs {
	return &cbs{jointSearch: jointSearch{Problem: p, clock: watch.New(ctx), others: occupancy{}}, fallback: fallback}
}

func (s *cbs) run(effort int) ([]Path, error) {
	for a := range agentID(len(s.goals)) {
		paths, err := s.search([]agentID{a}, nil, s.distances[a], math.MaxInt)
		if err != nil {
			return nil, err
		}
		eachHold(s.graph, a, paths[0], func(place node, h hold) { s.others[place] = append(s.others[place], h) })
		s.groupOf, s.roots = append(s.groupOf, a), append(s.roots, &groupPlan{agents: []agentID{a}, paths: paths})
	}
	for s.restart(); s.nodes.Len() > 0; {
		_, n := s.nodes.Pop()
		if paths, err := s.expandNode(n); paths != nil || err != nil {
			return paths, err
		}
		if s.work > effort {
			hasMerged, err := s.merge(effort / 4)
			if err != nil {
				return nil, err
			}
			if hasMerged {
				s.restart()
			} else {
				effort = 2 * min(effort, math.MaxInt/2)
			}
		}
	}
	return s.fallback, nil
}

func (s *cbs) restart() {
	s.nodes, s.work, s.heldBytes, s.splits = queue.Heap[uint64, *cbsNode]{}, 0, 0, map[[2]int32]int{}
	s.push(s.newNode(s.roots, 0))
}

// merge joins the two groups that have been split most often, if their joint search needs no more than so many states.
func (s *cbs) merge(maxStates int) (bool, error) {
	if len(s.splits) == 0 {
		return false, nil
	}
	pair := slices.MaxFunc(slices.Collect(maps.Keys(s.splits)), func(a, b [2]int32) int {
		return cmp.Or(s.splits[a]-s.splits[b], slices.Compare(a[:], b[:]))
	})
	agents := slices.Concat(s.roots[pair[0]].agents, s.roots[pair[1]].agents)
	paths, err := s.search(agents, nil, sumOfCosts(s.fallback), maxStates)
	if paths == nil {
		return false, err
	}
	s.roots[pair[0]], s.roots[pair[1]] = &groupPlan{agents: agents, paths: paths}, &groupPlan{}
	for _, a := range agents {
		s.groupOf[a] = pair[0]
	}
	return true, nil
}

func (s *cbs) pathsOf(plans []*groupPlan) []Path {
	paths := make([]Path, len(plans))
	for _, plan := range plans {
		for member, a := range plan.agents {
			paths[a] = plan.paths[member]
		}
	}
	return paths
}

func (s *cbs) newNode(plans []*groupPlan, bound int) *cbsNode {
	paths := s.pathsOf(plans)
	total := sumOfCosts(paths)
	return &cbsNode{plans, total, max(total, bound), len(s.findConflicts(s.others, paths))}
}

func (s *cbs) push(n *cbsNode) {
	if n.bound < sumOfCosts(s.fallback) {
		s.heldBytes += int64(128 + 8*len(n.plans))
		s.nodes.Push(uint64(n.bound)<<32|uint64(n.conflicts), n)
	}
}

// expandNode returns a node's paths if they have no conflict. If not, it queues the node's children, or the node again with a higher bound.
func (s *cbs) expandNode(n *cbsNode) ([]Path, error) {
	paths := s.pathsOf(n.plans)
	conflicts := s.findConflicts(s.others, paths)
	if len(conflicts) == 0 {
		return paths, nil
	}
	worst, rise, err := s.weigh(n, conflicts)
	if err != nil {
		return nil, err
	}
	if n.cost+rise > n.bound {
		n.bound = n.cost + rise
		s.push(n)
		return nil, nil
	}
	var plans []*groupPlan
	for _, c := range worst {
		plan, err := s.constrain(n, c)
		if err != nil {
			return nil, err
		}
		if plan.paths != nil {
			plans = append(plans, plan)
		}
	}
	var children []*cbsNode
	for _, plan := range plans {
		group := s.groupOf[plan.agents[0]]
		child := s.newNode(slices.Concat(n.plans[:group], []*groupPlan{plan}, n.plans[group+1:]), n.bound)
		s.heldBytes += int64(512 + poseBytes*2*sumOfCosts(plan.paths) + 20*len(plan.constraints))
		if child.cost == n.cost && child.conflicts < n.conflicts { // a bypass: the node takes these paths, and needs no split
			plan.constraints, plan.rises = n.plans[group].constraints, n.plans[group].rises
			s.push(child)
			return nil, nil
		}
		children = append(children, child)
	}
	for i, c := range worst {
		if a, b := s.groupOf[c.agent], s.groupOf[worst[(i+1)%len(worst)].agent]; a != b {
			s.splits[[2]int32{min(a, b), max(a, b)}]++
		}
	}
	for _, child := range children {
		s.push(child)
	}
	return nil, nil
}

// weigh returns the conflict that raises the cost most, and a lower bound on what all of them add. Conflicts among different groups add up.
func (s *cbs) weigh(n *cbsNode, conflicts []conflict) (worst conflict, rise int, err error) {
	type weighed struct {
		conflict
		least, most int
	}
	const maxPerPair = 4 // agents that travel together conflict at every tick
	var all []weighed
	seen := map[[2]agentID]int{}
	for _, choices := range conflicts {
		pair := [2]agentID{choices[0].agent, choices[1].agent}
		if seen[pair]++; seen[pair] > maxPerPair {
			continue
		}
		w := weighed{choices, noWay, 0}
		for _, c := range choices {
			plan := n.plans[s.groupOf[c.agent]]
			if _, isKnown := plan.rises[c]; !isKnown {
				if _, err := s.constrain(n, c); err != nil {
					return nil, 0, err
				}
			}
			w.least, w.most = min(w.least, plan.rises[c]), max(w.most, plan.rises[c])
		}
		all = append(all, w)
	}
	slices.SortStableFunc(all, func(a, b weighed) int { return cmp.Or(b.least-a.least, b.most-a.most) })
	isCounted := make([]bool, len(n.plans))
	for _, w := range all {
		if !slices.ContainsFunc(w.conflict, func(c constraint) bool { return isCounted[s.groupOf[c.agent]] }) {
			rise = min(rise+w.least, noWay)
			for _, c := range w.conflict {
				isCounted[s.groupOf[c.agent]] = true
			}
		}
	}
	return all[0].conflict, rise, nil
}

// constrain replans a group of a node under one more constraint, and notes the rise in its cost. The paths are nil if it has no way.
func (s *cbs) constrain(n *cbsNode, c constraint) (*groupPlan, error) {
	old := n.plans[s.groupOf[c.agent]]
	plan := &groupPlan{agents: old.agents, constraints: append(slices.Clip(old.constraints), c)}
	maxCost := sumOfCosts(s.fallback) - 1 - s.LowerBound // the limit must hold in every node that shares the old plan
	for _, a := range old.agents {
		maxCost += s.distances[a]
	}
	var err error
	if plan.paths, err = s.search(plan.agents, plan.constraints, maxCost, math.MaxInt); err != nil {
		return nil, err
	}
	if old.rises == nil {
		old.rises = map[constraint]int{}
	}
	s.heldBytes += 64
	if old.rises[c] = noWay; plan.paths != nil {
		old.rises[c] = sumOfCosts(plan.paths) - sumOfCosts(old.paths)
	}
	return plan, nil
}
