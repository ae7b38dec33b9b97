package traffic

import (
	"slices"

	"github.com/astar/astar/internal/lifelong"
	"github.com/astar/astar/internal/roadmap"
)

// General is the [Engine] for any graph. It keeps the arcs at frozen agents out of the Stepper's graph.
type General struct {
	*lifelong.Stepper
	whole    *roadmap.Graph
	open     *roadmap.Graph // without those arcs; nil if it must be worked out again
	reported *roadmap.Graph // open, at the last TakeChanges
	isFrozen []bool         // by agent
	search   localSearch
}

// NewGeneral returns an engine with no agents.
func NewGeneral(g *roadmap.Graph, o lifelong.Options) *General {
	return &General{Stepper: lifelong.NewStepper(g, o), whole: g, open: g, reported: g}
}

// SetGraph changes the graph to one with the same nodes, and perhaps more. It reports whether the two differ.
func (e *General) SetGraph(g *roadmap.Graph) (isChanged bool) {
	if g == e.whole || slices.Equal(g.Exits.First, e.whole.Exits.First) && slices.Equal(g.Exits.Items, e.whole.Exits.Items) {
		return false
	}
	e.whole, e.open = g, nil
	e.graph()
	return true
}

// Whole returns the graph that was last set.
func (e *General) Whole() *roadmap.Graph { return e.whole }

// Connects reports whether there is a way from one node to another, frozen agents aside.
func (e *General) Connects(from, to Node) bool {
	if components := e.whole.Components(); components[from] == components[to] {
		return true
	}
	e.search.graph = e.whole
	return e.search.reaches([]Node{from}, []Node{to}, unlimited, never)
}

// graph brings the Stepper up to date, so that many breakdowns at once cost no more than one.
func (e *General) graph() *roadmap.Graph {
	if e.open == nil {
		e.open = e.withoutFrozen()
		e.Stepper.SetGraph(e.open)
	}
	return e.open
}

func (e *General) withoutFrozen() *roadmap.Graph {
	if !slices.Contains(e.isFrozen, true) {
		return e.whole
	}
	isHeld, steps := make([]bool, e.whole.Places), map[Node]Node{}
	for a, isFrozen := range e.isFrozen {
		if !isFrozen {
			continue
		}
		at, ahead := e.Pose(a).Node, e.Entering(a)
		if isHeld[at] = true; ahead != none {
			isHeld[ahead], steps[at] = true, ahead
		}
		if i := e.whole.Find(at, ahead); i != none && e.whole.Exits.Items[i].Crossing != none {
			isHeld[e.whole.Exits.Items[i].Crossing] = true
		}
	}
	return e.whole.Filter(func(from Node, a roadmap.Arc) bool {
		if isHeld[from] {
			ahead, isInStep := steps[from]
			return isInStep && ahead == a.To
		}
		return !isHeld[a.To] && (a.Crossing == none || !isHeld[a.Crossing])
	})
}

// Add implements [Engine].
func (e *General) Add(at roadmap.Pose) {
	e.Stepper.Add(at)
	e.isFrozen = append(e.isFrozen, false)
}

// Remove implements [Engine].
func (e *General) Remove(a int) {
	if e.isFrozen[a] {
		e.open = nil
	}
	e.Stepper.Remove(a)
	last := len(e.isFrozen) - 1
	e.isFrozen[a] = e.isFrozen[last]
	e.isFrozen = e.isFrozen[:last]
}

// Freeze implements [Engine]. The graph follows when it is next looked at, as [Controller.Settle] does.
func (e *General) Freeze(a int, isFrozen bool) {
	e.Stepper.Freeze(a, isFrozen)
	e.isFrozen[a], e.open = isFrozen, nil
}

// Len implements [Graph].
func (e *General) Len() int { return e.graph().Len() }

// AppendExits implements [Graph].
func (e *General) AppendExits(dst []Node, v Node) []Node { return e.graph().AppendExits(dst, v) }

// AppendEntries implements [Graph].
func (e *General) AppendEntries(dst []Node, v Node) []Node { return e.graph().AppendEntries(dst, v) }

// HasOneWaySteps implements [Engine].
func (e *General) HasOneWaySteps() bool { return true }

// TakeChanges implements [Engine].
func (e *General) TakeChanges() (changed []Step, areAll bool) {
	old := e.reported
	if e.reported = e.graph(); old.Len() != e.reported.Len() {
		return nil, false
	}
	return changesBetween(old, e.reported), true
}

// changesBetween returns the steps that only one of two graphs has. They have the same nodes.
func changesBetween(g, other *roadmap.Graph) (steps []Step) {
	for v := range Node(g.Len()) {
		if slices.Equal(g.Exits.Row(v), other.Exits.Row(v)) {
			continue
		}
		for _, a := range slices.Concat(g.Exits.Row(v), other.Exits.Row(v)) {
			if g.Find(v, a.To) == none || other.Find(v, a.To) == none {
				steps = append(steps, Step{v, a.To})
			}
		}
	}
	return steps
}
