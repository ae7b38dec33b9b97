package lifelong

import (
	"context"
	"iter"
	"math/rand/v2"
	"slices"

	"github.com/astar/astar/internal/parallel"
	"github.com/astar/astar/internal/roadmap"
)

// waitWeight is what a tick weighs, if it goes in waiting or turning, or in a step where there is no traffic.
const waitWeight = roadmap.MaxTurnWeight

// toll is what the distances add for entering an avoided node. A longer way round is not taken.
const toll = 512 * waitWeight

// one is 1 in the fixed-point numbers of this package. Integers give the same moves on every machine.
const one = 1 << 10

// guidance weighs the arcs by the traffic that they are expected to carry: a guidance graph (Zhang and others, 2024).
// An arc against the flow weighs more, so that agents keep to lanes and seldom meet head on.
type guidance struct {
	graph        *roadmap.Graph
	flows        []int32 // by index in graph.Exits.Items, in agents a tick
	weights      []int32 // by the same
	entryWeights []int32 // by index in graph.Entries.Items, with the tolls
	entryOf      []int32 // by exit, the same arc as an entry
	reverseOf    []int32 // by exit, the exit that goes the other way, or none
	// crowding goes from 0 to one as the node where a typical agent is gets busier.
	crowding int64
	// Only the distances count the tolls, so an agent still takes an avoided node that it finds free.
	isAvoided map[roadmap.Node]bool
	agents    int // how many the flows were learned for
}

// setGraph carries the flows over to the arcs that a new graph still has.
func (gd *guidance) setGraph(g *roadmap.Graph) {
	arcs := len(g.Exits.Items)
	flows, entered := make([]int32, arcs), make([]int32, g.Len())
	for _, list := range []*[]int32{&gd.weights, &gd.entryWeights, &gd.entryOf, &gd.reverseOf} {
		*list = slices.Grow((*list)[:0], arcs)[:arcs]
	}
	for from := range roadmap.Node(g.Len()) {
		for i := g.Exits.First[from]; i < g.Exits.First[from+1]; i++ {
			to := g.Exits.Items[i].To
			gd.entryOf[i], gd.reverseOf[i] = g.Entries.First[to]+entered[to], g.Find(to, from)
			entered[to]++
			if gd.agents > 0 && int(from) < gd.graph.Len() {
				if old := gd.graph.Find(from, to); old != none {
					flows[i] = gd.flows[old]
				}
			}
		}
	}
	gd.graph, gd.flows = g, flows
	gd.weigh()
}

func (gd *guidance) avoid(v roadmap.Node, isAvoided bool) {
	if gd.isAvoided == nil {
		gd.isAvoided = map[roadmap.Node]bool{}
	}
	switch {
	case isAvoided && !gd.isAvoided[v]:
		gd.isAvoided[v] = true
		gd.charge(v, toll)
	case !isAvoided && gd.isAvoided[v]:
		delete(gd.isAvoided, v)
		gd.charge(v, -toll)
	}
}

func (gd *guidance) charge(v roadmap.Node, weight int32) {
	for i := gd.graph.Entries.First[v]; i < gd.graph.Entries.First[v+1]; i++ {
		gd.entryWeights[i] += weight
	}
}

// Flows are in agents a tick, and the weights that they add are in waits. All are times one.
// The values are a compromise between open maps, rooms, mazes and warehouses, from nearly empty to packed.
const (
	calmFlow, crowdedFlow = 22 * one / 100, 62 * one / 100 // into a typical agent's node, at the two ends of crowding
	slightFlow, fullFlow  = 4 * one / 100, one / 2         // along an arc

	crowdedStep                       = 5 * one / 2 // in place of waitWeight
	busyNode                          = one / 10    // for each unit of flow into an arc's end
	calmContraflow, crowdedContraflow = 8 * one / 10, 18 * one / 10
	crowdedOneWay, corridorOneWay     = 4 * one / 10, one / 2 // for the share of an arc's traffic that comes the other way
)

// weigh works out the weights from the flows.
func (gd *guidance) weigh() {
	g := gd.graph
	through := make([]int64, g.Len())
	var total, squares int64
	for i, arc := range g.Exits.Items {
		through[arc.To] += int64(gd.flows[i])
	}
	for _, flow := range through {
		total, squares = total+flow, squares+flow*flow
	}
	gd.crowding = min(max(one*(squares/max(total, 1)-calmFlow)/(crowdedFlow-calmFlow), 0), one)
	between := func(calm, crowded int64) int64 { return calm + (crowded-calm)*gd.crowding/one }
	// In a crowd a wait holds up those behind, so a step counts for less beside it.
	step := between(waitWeight*one, crowdedStep)
	for i, arc := range g.Exits.Items {
		extra := between(0, busyNode) * min(through[arc.To], 4*one) / one
		if back := gd.reverseOf[i]; back != none && gd.flows[back] > 0 {
			against, oneWay := int64(gd.flows[back]), between(0, crowdedOneWay)
			if len(g.Exits.Row(arc.To)) <= 2 && len(g.Exits.Row(g.Exits.Items[back].To)) <= 2 { // two agents cannot pass here
				oneWay = corridorOneWay
			}
			extra += between(calmContraflow, crowdedContraflow)*min(against, fullFlow)/one + oneWay*against/(against+int64(gd.flows[i])+slightFlow)
		}
		gd.weights[i] = int32((step*int64(arc.Ticks) + waitWeight*extra + one/2) / one)
		gd.entryWeights[gd.entryOf[i]] = gd.weights[i]
	}
	for v := range gd.isAvoided {
		gd.charge(v, toll)
	}
}

// route yields the arcs of a lightest way to a goal, as indexes in graph.Exits.Items. The distances must be those of the present weights.
func (gd *guidance) route(d *roadmap.Distances, at roadmap.Pose) iter.Seq[int32] {
	return func(yield func(int32) bool) {
		exits := &gd.graph.Exits
		for at.Node != d.Goal {
			best, least := int32(none), int32(roadmap.Far)
			for i := exits.First[at.Node]; i < exits.First[at.Node+1]; i++ {
				arc := exits.Items[i]
				if weight := waitWeight*at.Heading.TurnsTo(arc.Heading) + gd.entryWeights[gd.entryOf[i]] + d.At(arc.To, arc.Arrive(at.Heading).Heading); weight < least {
					best, least = i, weight
				}
			}
			if best == none || !yield(best) {
				return
			}
			at = exits.Items[best].Arrive(at.Heading)
		}
	}
}

// isDue reports whether the fleet has changed so much in size that the flows should be learned afresh.
// A few agents on a large map seldom meet, and should not pay for all of it.
func (gd *guidance) isDue(agents int) bool {
	const minAgents, nodesAnAgent = 8, 256
	return agents >= max(minAgents, gd.graph.Len()/nodesAnAgent, 3*gd.agents/2) || agents < gd.agents/2
}

// Prepare learns where the traffic of the agents that have joined will go, by the method of successive averages.
// Each round sends trips along their lightest ways, and weighs the arcs by the flows so far. Two opposed
// flows thus drift apart into lanes. Trips go between any nodes, and more often to and from the present goals.
func (s *Stepper) Prepare(ctx context.Context) error {
	const maxRounds, tablesARound, tripsATable, maxNodesMeasured = 100, 4, 50, 1 << 25
	gd, g := &s.guidance, s.graph
	if g.Len() == 0 || len(s.agents) == 0 {
		gd.agents = 0
		clear(gd.flows)
		gd.weigh()
		return ctx.Err()
	}
	random := rand.New(rand.NewPCG(s.options.Seed, uint64(s.now)))
	anyNode := func() roadmap.Node {
		if t := s.agents[random.IntN(len(s.agents))].table; t != nil && random.IntN(2) == 0 {
			return t.Goal
		}
		return random.Int32N(int32(g.Len()))
	}
	var distances [tablesARound]roadmap.Distances
	visits, total := make([]int64, len(gd.flows)), int64(0)
	gd.agents = len(s.agents)
	s.tables.weightsVersion++
	for round := range min(maxRounds, max(maxNodesMeasured/tablesARound/g.Len(), 1)) {
		for i := range distances {
			distances[i].Goal = anyNode()
		}
		err := parallel.For(ctx, len(s.tables.measurers), tablesARound, func(worker, i int) {
			s.tables.measurers[worker].Measure(&distances[i], distances[i].Goal, none, roadmap.Far)
		})
		if err != nil {
			return err
		}
		share := int64(round + 2) // later rounds count for more, since they knew more
		for trip := range tablesARound * tripsATable {
			for arc := range gd.route(&distances[trip%tablesARound], roadmap.Pose{Node: anyNode(), Heading: roadmap.Heading(random.IntN(4))}) {
				visits[arc] += share
				total += share * int64(g.Exits.Items[arc].Ticks)
			}
		}
		for i, count := range visits {
			gd.flows[i] = int32(min(count*one*int64(gd.agents)/max(total, 1), 64*one))
		}
		gd.weigh()
	}
	return nil
}
