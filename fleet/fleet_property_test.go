package fleet_test

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/astar/astar"
	"github.com/astar/astar/fleet"
	"github.com/astar/astar/internal/testkit/mapgen"
	"github.com/astar/astar/internal/testkit/oracle"
	"github.com/astar/astar/nav"
)

// chaos does everything to a fleet that a user may, at random.
type chaos[N comparable] struct {
	*yard[N]
	random  *rand.Rand
	anyNode func() N
	edit    func()
}

func (c chaos[N]) changeSomething() {
	r, node := c.random, c.anyNode()
	agents := slices.Sorted(maps.Keys(maps.Collect(c.Agents())))
	_, isTaken := c.AgentAt(node)
	change := r.IntN(48)
	switch {
	case change < 7 && !isTaken && c.isOpen(node):
		heading := fleet.East
		if c.options.Turns {
			heading = fleet.Heading(r.IntN(4))
		}
		agent := c.joinFacing(node, heading)
		require.NotContains(c.t, agents, agent)
		require.Equal(c.t, heading, c.Heading(agent))
		return
	case change < 10:
		c.replay()
		c.edit()
		return
	case len(agents) == 0:
		return
	}
	switch agent := pick(r, agents...); {
	case change == 10:
		c.leave(agent)
	case change == 11:
		c.dismiss(agent)
	case change < 16:
		c.setBroken(agent, change == 15)
	case change < 22:
		c.hold(agent, pick(r, 0, 0, 1, 3, 9, 30, fleet.UntilReleased))
	case change < 30:
		c.checkStatus(agent)
	case change < 39:
		c.checkSend(agent, c.position(pick(r, agents...)))
	default:
		c.checkSend(agent, node)
	}
}

func (c chaos[N]) position(agent int) N {
	if ahead, isInStep := c.Entering(agent); isInStep {
		return ahead
	}
	return c.At(agent)
}

func (c chaos[N]) checkSend(agent int, goal N) {
	_, hasWay := oracle.Distances(c.g, c.position(agent))[goal]
	if err := c.send(agent, goal); c.isOpen(c.position(agent)) {
		require.Equal(c.t, !hasWay, errors.Is(err, astar.ErrNoPath), err)
	}
}

func (c chaos[N]) checkStatus(agent int) {
	goal, hasGoal := c.goals[agent]
	at := c.position(agent)
	_, hasWay := c.reachable(at)[goal]
	_, hasWayBack := c.reachable(goal)[at]
	allowed := []fleet.Status{fleet.UnderWay, fleet.Queuing, fleet.Blocked}
	switch {
	case c.broken[agent]:
		allowed = []fleet.Status{fleet.Broken}
	case c.held[agent] > 0:
		allowed = []fleet.Status{fleet.Held}
	case !hasGoal:
		allowed = []fleet.Status{fleet.Idle}
	case goal == at && at == c.At(agent):
		allowed = []fleet.Status{fleet.AtGoal, fleet.Queuing}
	case !c.isOpen(at):
		return
	case !hasWay:
		allowed = []fleet.Status{fleet.CutOff}
	case !hasWayBack:
		allowed = append(allowed, fleet.CutOff)
	}
	require.Contains(c.t, allowed, c.Status(agent), "tick %d: agent %d is %v", c.tick, agent, c.Status(agent))
}

// stepAndWatch sees that nobody begins a step that loses its goal or, if it is idle and on a cycle, has no way back.
func (c chaos[N]) stepAndWatch() {
	before := map[int]N{}
	for agent := range c.Agents() {
		before[agent] = c.position(agent)
	}
	for _, agent := range c.step() {
		if c.random.IntN(2) == 0 {
			c.hold(agent, c.random.IntN(12))
		}
	}
	for agent, from := range before {
		to := c.position(agent)
		leadsTo := func(node N) func(astar.Edge[N, float64]) bool {
			return func(e astar.Edge[N, float64]) bool {
				_, ok := c.reachable(e.To)[node]
				return ok && e.To != from && !c.isBrokenAt(e.To)
			}
		}
		isTwoWay := slices.ContainsFunc(c.g.AppendEdges(nil, to), func(e astar.Edge[N, float64]) bool { return e.To == from })
		if to == from || isTwoWay || !c.isOpen(from) || leadsTo(from)(astar.Edge[N, float64]{To: to}) {
			require.True(c.t, to == from || c.isOpen(to))
			continue
		}
		goal, hasGoal := c.goals[agent]
		isOnCycle := slices.ContainsFunc(c.g.AppendEdges(nil, from), leadsTo(from))
		require.True(c.t, !isOnCycle || hasGoal && leadsTo(goal)(astar.Edge[N, float64]{To: to}), "tick %d: agent %d goes from %v to %v", c.tick, agent, from, to)
	}
}

func (c chaos[N]) isBrokenAt(node N) bool {
	agent, ok := c.AgentAt(node)
	return ok && c.broken[agent]
}

// play makes changes for a while. Then it makes none, and sees that nobody stays under way for ever.
func (c chaos[N]) play() {
	for range 150 {
		for range pick(c.random, 0, 0, 0, 0, 1, 6) {
			c.changeSomething()
		}
		c.stepAndWatch()
	}
	waiting := maps.Clone(c.awaited)
	for ticks := 0; len(waiting) > 0; ticks++ {
		require.Less(c.t, ticks, 400, "still under way: %v", waiting)
		c.step()
		maps.DeleteFunc(waiting, func(agent int, _ bool) bool { return !c.awaited[agent] || c.Status(agent) != fleet.UnderWay })
	}
}

func TestStepsAreSafeWhateverHappensBetweenThem(t *testing.T) {
	for seed := range uint64(seeds) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			r := mapgen.Rand(seed)
			o := fleet.Options{Seed: seed, NoRotations: seed%2 == 0, Turns: r.IntN(5) == 0}
			g := mapgen.Blank(2+r.IntN(14), 1+r.IntN(9), astar.GridOptions{Moves: astar.Moves(pick(r, 0, r.IntN(4)))})
			if o.Turns {
				g = mapgen.Blank(g.Bounds().Dx(), g.Bounds().Dy(), astar.GridOptions{})
			}
			anyCell := func() astar.Point { return astar.Pt(r.IntN(g.Bounds().Dx()), r.IntN(g.Bounds().Dy())) }
			for range g.Len() * r.IntN(5) / 10 {
				require.NoError(t, g.SetCost(anyCell(), math.Inf(1)))
			}
			var barriers nav.Barriers
			var links nav.Links
			for range pick(r, 0, 0, g.Len()/3) {
				require.NoError(t, barriers.SetOneWay(anyCell(), nav.Side(r.IntN(4))))
			}
			view, err := nav.NewView(g, nav.Rules{Barriers: &barriers, Links: &links})
			require.NoError(t, err)
			kinds := pick(r, 2, 3, 3, 5) // the last two need the general engine
			o.TickCost = 1
			chaos[astar.Point]{newYard(t, view, o), r, anyCell, func() {
				switch p := anyCell(); r.IntN(kinds) {
				case 0, 1:
					require.NoError(t, g.SetCost(p, pick(r, 1, 1, math.Inf(1))))
				case 2:
					_ = pick(r, barriers.AddWall, barriers.RemoveWall, barriers.SetOneWay)(p, nav.Side(r.IntN(4))) // there may be none
				case 3:
					require.NoError(t, g.SetCost(p, pick(r, 2.0, 4)))
				case 4:
					if q := anyCell(); astar.Chebyshev[int](p, q) > 1 {
						require.NoError(t, links.Add(p, q, pick(r, 1.0, 5)))
					}
				}
			}}.play()
		})
	}
}

const seeds = 36

type dock struct {
	floor string
	place int
}

// building is a user's own graph, which has no log of its edits.
type building map[dock][]astar.Edge[dock, float64]

func (b building) AppendEdges(dst []astar.Edge[dock, float64], from dock) []astar.Edge[dock, float64] {
	return append(dst, b[from]...)
}

func (b building) Heading(from, to dock) fleet.Heading {
	if from.floor != to.floor {
		return fleet.AnyHeading
	}
	return fleet.Heading((from.place + 3*to.place) % 4)
}

func TestStepsAreSafeOnAUsersOwnGraph(t *testing.T) {
	for seed := range uint64(seeds / 3) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			r, b := mapgen.Rand(seed), building{}
			places := 2 + r.IntN(12)
			anyDock := func() dock { return dock{pick(r, "cellar", "ground"), r.IntN(places)} }
			connect := func() {
				from, to, cost := anyDock(), anyDock(), pick(r, 1.0, 1, 1, 2, 4)
				if b[from] = append(b[from], astar.Edge[dock, float64]{To: to, Cost: cost}); r.IntN(3) > 0 {
					b[to] = append(b[to], astar.Edge[dock, float64]{To: from, Cost: cost})
				}
			}
			for range 3 * places {
				connect()
			}
			y := newYard(t, b, fleet.Options{Seed: seed, NoRotations: seed%2 == 0, Turns: seed%3 == 0, TickCost: 1})
			chaos[dock]{y, r, anyDock, func() {
				if connect(); r.IntN(2) == 0 {
					delete(b, anyDock())
				}
				require.NoError(t, y.Reread())
			}}.play()
		})
	}
}
