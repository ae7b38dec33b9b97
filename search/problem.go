package search

import (
	"context"
	"errors"
	"fmt"
	"iter"

	"github.com/astar/astar"
	"github.com/astar/astar/internal/fault"
	"github.com/astar/astar/internal/limit"
	"github.com/astar/astar/internal/pool"
)

// Problem describes a search for a plan: actions of type A, with costs of type C,
// that lead through states of type S to a goal. Unlike a node of a graph, a state
// may hold slices, maps or continuous values, because it is known by a key of type K.
//
// States with the same key are merged: the cheapest to reach stands for them all,
// and the others are dropped. If equal keys mean equal futures (the same actions, at
// the same costs, to the same keys and goals), nothing is lost, and the plan is a
// cheapest one. If a key is coarser, such as the cell that a car is in, the plan is
// still valid, but it may be costlier, and the search may find none although one exists.
// A goal is never dropped in favour of a state that is not one.
//
// With a coarse key, make each action long enough to change it: one that does not is dropped, unless it reaches a goal.
// Include what matters to later costs or actions, such as the gear that a car is in. Estimate should differ little between states with one key.
//
// Where part of a state is a resource, such as fuel or time, leave it out of the key and set Dominates.
// Costs may depend on a time that the state holds, as on a timetable. If the cost is the time taken, and
// coming early never hurts, the place alone is an exact key. That holds for roads with rush hours too,
// so long as to set off later never means to arrive sooner. With the stop as the key, a timetable's Actions is:
//
//	func(m moment, add func(train, moment, int)) {
//		for _, t := range trains {
//			if t.from == m.stop && t.leaves >= m.time {
//				add(t, moment{t.to, t.arrives}, t.arrives-m.time)
//			}
//		}
//	}
type Problem[S any, K comparable, A any, C astar.Cost] struct {
	// Key tells which states count as the same. It must not hold a NaN.
	Key func(S) K
	// Actions calls add for each action that can be taken in a state, always in the
	// same order. An action that costs +Inf is left out. The search keeps the states,
	// so copy a slice or map before changing it. Do not keep add.
	Actions func(from S, add func(action A, to S, cost C))
	// Goal reports whether a plan may end in a state. It is asked of every state met.
	Goal func(S) bool
	// Estimate guesses the cost from a state to the nearest goal, and may be nil.
	// For a cheapest plan it must never guess too high. Where states are merged, it is asked
	// once for each key, and the answer also serves the states that take over that key later.
	Estimate func(S) C
	// Dominates, if set, reports whether a can do all that b can, at no more cost from there on, as
	// a car with at least as much fuel does. States with one key are then kept side by side. One is
	// dropped only if another costs no more and dominates it. Each state must dominate itself.
	Dominates func(a, b S) bool

	// MaxExpanded stops the search with [astar.ErrBudget] after so many calls of
	// Actions. 0 is unlimited.
	MaxExpanded int
	// Weight multiplies Estimate, as in [astar.Searcher], except that 0 means 1.
	// Above 1 the search is usually quicker, and the plan up to Weight times as costly.
	Weight float64
}

// Plan is a solution to a [Problem]. Actions[i] leads from States[i] to exactly States[i+1].
type Plan[S, A any, C astar.Cost] struct {
	States  []S // the start first, and a goal last unless the search was stopped
	Actions []A // one fewer than States
	Cost    C   // the sum of the actions' costs
}

// Solve returns a plan from a state to a goal, by A*, or [astar.ErrNoPath] if it
// finds none. Where the keys are endless, set MaxExpanded or a deadline.
//
// When those stop it, the error comes with the best plan so far. That leads to the cheapest goal met or, if
// there is none, to the state that is nearest to one by Estimate.
//
// A callback that fails should cancel ctx with the reason, as package astar describes.
// Any number of goroutines may call Solve, if the callbacks allow it.
func (p Problem[S, K, A, C]) Solve(ctx context.Context, from S) (plan Plan[S, A, C], err error) {
	if err := p.check(); err != nil {
		return plan, err
	}
	idle := pool.Shared[stateSpace[S, K, A, C]]()
	space := idle.Get().(*stateSpace[S, K, A, C])
	if err = space.start(ctx, p, from, nil); err == nil {
		var last node
		last, err = space.run(ctx)
		if err == nil || fault.IsPaused(err) || errors.Is(err, context.DeadlineExceeded) {
			plan = space.planTo(last)
		}
	}
	space.forget()
	idle.Put(space) // not deferred, so that one that a callback's panic interrupted is dropped
	return plan, err
}

// TradeOffs yields the plans that are worth choosing between when a second cost counts too, such as tolls beside time.
// The cheapest comes first, and each later one costs more, and has less of the second cost. Between them they match or beat every plan.
//
// The state keeps the total of the second cost, and second reads it. No action may lower it. Leave it out of Key and
// Dominates, since TradeOffs compares it itself. MaxExpanded counts for the whole list, and Weight must be left at 1.
// An error, such as [astar.ErrNoPath] where there is no plan at all, is the last thing yielded.
func (p Problem[S, K, A, C]) TradeOffs(ctx context.Context, from S, second func(S) float64) iter.Seq2[Plan[S, A, C], error] {
	return func(yield func(Plan[S, A, C], error) bool) {
		space, err := new(stateSpace[S, K, A, C]), p.check()
		switch {
		case err != nil:
		case second == nil:
			err = errors.New("the second cost is nil")
		case p.Weight != 0 && p.Weight != 1:
			err = fmt.Errorf("the problem's Weight is %v, but trade-offs need an exact search", p.Weight)
		default:
			err = space.start(ctx, p, from, second)
		}
		if err == nil {
			err = space.listTradeOffs(ctx, func(last node) bool { return yield(space.planTo(last), nil) })
		}
		if err != nil {
			yield(Plan[S, A, C]{}, err)
		}
	}
}

func (p Problem[S, K, A, C]) check() error {
	switch {
	case p.Key == nil:
		return errors.New("the problem's Key is nil")
	case p.Actions == nil:
		return errors.New("the problem's Actions is nil")
	case p.Goal == nil:
		return errors.New("the problem's Goal is nil")
	}
	_, err := limit.Budget(p.MaxExpanded)
	return err
}
