package fleet

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"

	"github.com/astar/astar"
	"github.com/astar/astar/internal/watch"
)

// ImproveOptions are the [ImproveOptionsOf] a grid.
type ImproveOptions = ImproveOptionsOf[astar.Point]

// ImproveOptionsOf are the settings of [Improve]. The zero value works.
type ImproveOptionsOf[N comparable] struct {
	Options
	// Rounds is the most rounds to run. Each tries 16 changes. With a Seed, it fixes the result,
	// whatever the Workers. 0 means until many rounds in a row gain nothing, and far more of them if the context has a deadline.
	Rounds int
	// Workers is the most goroutines to use, up to 16. 0 means GOMAXPROCS.
	Workers int
	// OnBetter, if set, is called with each better plan, on the goroutine that called Improve.
	// It may keep the plan, but not change it: plans share the paths that have not changed.
	OnBetter func(PlanOf[N])
}

// Improve returns the best plan that it finds for the same agents, which is never worse than the
// one given. It keeps the rules of the plan, and those of the options too. It stops early at a plan that costs its Bound.
//
// If the plan is not safe, the error is that of [Check]. Turns for a plan without Headings is an error, and so is another TickCost than the plan's.
//
// The end of the context is the usual way to stop it, and is no error. If that comes before
// Improve has measured the map, the result keeps the Bound that was given. It is an error only while [Check] has yet to find the default TickCost.
func Improve[N comparable, C astar.Cost](ctx context.Context, g astar.Graph[N, C], plan PlanOf[N], o ImproveOptionsOf[N]) (PlanOf[N], error) {
	if err := o.check(plan); err != nil {
		return PlanOf[N]{}, err
	}
	plan.NoRotations, plan.TickCost = plan.NoRotations || o.NoRotations, cmp.Or(plan.TickCost, o.TickCost)
	n, err := checkPlan(ctx, g, nil, plan, o.Options)
	if err != nil {
		return PlanOf[N]{}, err
	}
	o.Workers = cmp.Or(o.Workers, runtime.GOMAXPROCS(0))
	best, agents := plan.trimmed(), make([]AgentOf[N], len(plan.Paths))
	for a, path := range best.Paths {
		agents[a] = AgentOf[N]{path[0], path[len(path)-1], best.Heading(a, 0)}
	}
	isDone := false
	_, err = request[N]{network: n, agents: agents, given: &best, attempt: func(j job[N]) (PlanOf[N], error) {
		err := j.improve(ctx, &best, &o)
		if err == nil && j.lacksSlowCells && o.Rounds == 0 && best.Cost > best.Bound {
			isDone, err = true, errNeedsRoadmap // a crowd may gain by them, though no agent does alone
		}
		return best, err
	}}.run(ctx)
	if err != nil && !watch.Ended(err) && !isDone {
		return PlanOf[N]{}, err
	}
	return best, nil
}

func (o *ImproveOptionsOf[N]) check(plan PlanOf[N]) error {
	switch {
	case o.Rounds < 0 || o.Workers < 0:
		return fmt.Errorf("want 0 or more, but Rounds is %d and Workers is %d", o.Rounds, o.Workers)
	case o.Turns && plan.Headings == nil:
		return errors.New("the options have Turns, but the plan has no Headings: solve it with Turns too")
	case o.TickCost != 0 && plan.TickCost != 0 && o.TickCost != plan.TickCost:
		return fmt.Errorf("the options have a TickCost of %v, but the plan was made with %v", o.TickCost, plan.TickCost)
	}
	return nil
}

func (o *ImproveOptionsOf[N]) shouldContinue(ctx context.Context, rounds, sinceLastGain int) bool {
	const stallRounds = 200
	if o.Rounds > 0 {
		return rounds < o.Rounds
	}
	if _, hasDeadline := ctx.Deadline(); hasDeadline {
		return sinceLastGain < max(10*stallRounds, rounds-sinceLastGain)
	}
	return sinceLastGain < stallRounds
}
