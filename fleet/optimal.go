package fleet

import (
	"context"

	"github.com/astar/astar"
	"github.com/astar/astar/internal/limit"
)

// Optimal returns a plan with the least Cost that any can have, or [ErrNoPlan]. With NoRotations,
// it is the best of the plans that have none. It takes what [Solve] takes, up to 4,096 agents.
//
// The time grows exponentially with the number of agents that are in each other's way. Tens of
// agents often take less than a second, but a few more can put it out of reach, so set a deadline.
// If the context ends or MaxMemory runs out, it returns no plan: any that it does return is proved.
// For a good plan in a fixed time, use [Solve] and [Improve].
func Optimal[N comparable, C astar.Cost](ctx context.Context, g astar.Graph[N, C], agents []AgentOf[N], o Options) (PlanOf[N], error) {
	const maxAgents = 1 << 12 // the search holds a bit for each pair
	if err := limit.Count("agents", len(agents), maxAgents); err != nil {
		return PlanOf[N]{}, err
	}
	n, err := newNetwork(g, o)
	if err != nil {
		return PlanOf[N]{}, err
	}
	return request[N]{network: n, agents: agents, needsProof: true, attempt: func(j job[N]) (PlanOf[N], error) {
		plan, err := j.optimal(ctx)
		if err == nil && plan.Cost-plan.Bound > j.minDelayOutside { // a plan that leaves the window might cost less
			return PlanOf[N]{}, errWindowTooSmall
		}
		return plan, err
	}}.run(ctx)
}
