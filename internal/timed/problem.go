package timed

import (
	"context"
	"fmt"
	"iter"
	"math/rand/v2"
	"runtime"

	"github.com/astar/astar/internal/fault"
	"github.com/astar/astar/internal/mapf"
	"github.com/astar/astar/internal/parallel"
	"github.com/astar/astar/internal/roadmap"
)

type (
	// Path is an agent's pose at each tick, from 0 to its last arrival. It is never changed once made.
	Path = []roadmap.Pose

	node    = roadmap.Node
	agentID = int32
)

const none = roadmap.None

// CutOffError says that an agent cannot reach its goal even alone. It matches fault.ErrNoPath.
type CutOffError struct{ Agent int }

func (e *CutOffError) Error() string {
	return fmt.Sprintf("agent %d: its goal is cut off from its start: %v", e.Agent, fault.ErrNoPath)
}

func (e *CutOffError) Unwrap() error { return fault.ErrNoPath }

// Problem is a graph, and agents with distinct starts and distinct goals. It serves one call at a time.
type Problem struct {
	LowerBound  int // the sum of costs if the agents could pass through each other
	MaxDistance int // the most ticks that any one agent needs alone

	graph       *roadmap.Graph
	options     mapf.Options
	starts      []roadmap.Pose
	goals       []node
	distances   []int // by agent, from its start to its goal
	fields      []field
	measurer    *roadmap.Measurer
	spareMemory int64 // what MaxMemory leaves beyond the graph and the fields
}

// field holds the distances to an agent's goal, as far as they have been needed.
type field struct {
	roadmap.Distances
	radius int32 // no pose that was left out is nearer than this
}

// firstMargin is how far beyond an agent's start its field is measured at first.
const firstMargin = 8

func (f *field) measure(m *roadmap.Measurer, goal node, from roadmap.Pose, margin int32) {
	m.Measure(&f.Distances, goal, from.Node, margin)
	f.radius = roadmap.Far
	if !f.IsWhole {
		f.radius = f.At(from.Node, from.Heading) + margin
	}
}

// estimate returns a consistent lower bound on the distance from a pose. It is Far only if there is no way.
func (f *field) estimate(p roadmap.Pose) int32 { return min(f.At(p.Node, p.Heading), f.radius) }

// Bytes returns the least memory that a Problem needs, with its graph.
func Bytes(nodes, arcs, agents int) int64 {
	const scratchBytes = 96 // for each node, in a measurer and a search
	return roadmap.Bytes(nodes, arcs) + scratchBytes*int64(nodes) + int64(agents)*roadmap.DistanceBytes(nodes)
}

// NewProblem measures each agent's distance to its goal. It returns a *CutOffError for the first that has none.
func NewProblem(ctx context.Context, g *roadmap.Graph, starts []roadmap.Pose, goals []roadmap.Node, o mapf.Options) (*Problem, error) {
	p := &Problem{graph: g, options: o, starts: starts, goals: goals}
	bytes := Bytes(g.Len(), len(g.Exits.Items), len(goals))
	if p.spareMemory = o.MaxMemory - bytes; p.spareMemory < 0 {
		return nil, fmt.Errorf("%w: %d agents on %d nodes need %d bytes, but MaxMemory is %d", fault.ErrBudget, len(goals), g.Len(), bytes, o.MaxMemory)
	}
	const measurerBytes = 40 // for each node
	weights := roadmap.TickWeights(g)
	measurers := make([]*roadmap.Measurer, min(int64(runtime.GOMAXPROCS(0)), 1+p.spareMemory/(1+measurerBytes*int64(g.Len()))))
	p.fields, p.measurer = make([]field, len(goals)), roadmap.NewMeasurer(g, weights)
	measurers[0] = p.measurer
	err := parallel.For(ctx, len(measurers), len(goals), func(worker, a int) {
		if measurers[worker] == nil {
			measurers[worker] = roadmap.NewMeasurer(g, weights)
		}
		p.fields[a].measure(measurers[worker], goals[a], starts[a], firstMargin)
	})
	if err != nil {
		return nil, err
	}
	total := int64(0)
	for a, start := range starts {
		distance := int(p.fields[a].estimate(start))
		if distance == roadmap.Far {
			return nil, &CutOffError{a}
		}
		p.distances, p.MaxDistance = append(p.distances, distance), max(p.MaxDistance, distance)
		total += int64(distance)
	}
	p.LowerBound = int(total)
	if err := p.checkMemory(poseBytes * total); err != nil {
		return nil, err
	}
	return p, nil
}

const poseBytes = 8

// checkMemory fails if a search may not hold so many bytes on top of the graph and the fields.
func (p *Problem) checkMemory(bytes int64) error {
	if bytes > p.spareMemory {
		return mapf.ErrMemory
	}
	return nil
}

// cover makes sure that an agent's field has a pose, and the way on from there. It doubles the margin each time.
func (p *Problem) cover(a agentID, at roadmap.Pose) {
	if f := &p.fields[a]; !f.IsWhole && f.At(at.Node, at.Heading) >= f.radius {
		f.measure(p.measurer, p.goals[a], at, min(f.radius-int32(p.distances[a]), roadmap.Far/4)+firstMargin)
	}
}

// mayEnter reports whether an agent can still reach its goal after a step.
func (p *Problem) mayEnter(a agentID, from, to node) bool {
	f := &p.fields[a]
	if f.At(to, 0) == roadmap.Far && !f.IsWhole {
		if components := p.graph.Components(); components[from] == components[to] {
			return true
		}
		f.measure(p.measurer, p.goals[a], p.starts[a], roadmap.Far)
	}
	return f.At(to, 0) != roadmap.Far
}

// quickestWay lists the steps of a random one of the quickest ways to an agent's goal, each with the pose before it.
// It has none from beyond the agent's field.
func (p *Problem) quickestWay(a agentID, at roadmap.Pose, random *rand.Rand) iter.Seq2[roadmap.Pose, roadmap.Arc] {
	return func(yield func(roadmap.Pose, roadmap.Arc) bool) {
		for f := &p.fields[a]; ; {
			picked, count := roadmap.Arc{}, 0
			for _, arc := range p.graph.Exits.Row(at.Node) {
				to := arc.Arrive(at.Heading)
				if at.Heading.TurnsTo(arc.Heading)+int32(arc.Ticks)+f.At(to.Node, to.Heading) == f.At(at.Node, at.Heading) {
					if count++; random.IntN(count) == 0 {
						picked = arc
					}
				}
			}
			if count == 0 || !yield(at, picked) {
				return
			}
			at = picked.Arrive(at.Heading)
		}
	}
}

func cost(p Path) int { return len(p) - 1 }

func sumOfCosts(paths []Path) (sum int) {
	for _, p := range paths {
		sum += cost(p)
	}
	return sum
}
