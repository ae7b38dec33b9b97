package timed

import (
	"slices"

	"github.com/astar/astar/internal/lns"
	"github.com/astar/astar/internal/queue"
	"github.com/astar/astar/internal/roadmap"
)

// sipp is safe-interval path planning (Phillips and Likhachev, 2011): A* over poses and the gaps between holds.
// A long wait or a slow step costs it no more than a short one.
type sipp struct {
	reservations
	*lns.Trial[Path]
	labels    []label
	maxLabels int
	open      queue.Heap[uint64, int32]

	agent            agentID
	field            *field
	earliest, latest int32 // the bounds on the last arrival
}

// label is an arrival in a safe interval.
type label struct {
	pose           roadmap.Pose
	interval       int32 // the index of the hold that ends it
	tick           int32
	parent, before int32 // before is the label that was made before it in the same interval
	isDominated    bool
	isExpanded     bool
}

// labelBytes is the memory of a label and its place in the open set, with room to grow.
const labelBytes = 96

// heuristicWeights has, for each effort, the weight of the heuristic in sixteenths.
var heuristicWeights = [lns.Efforts]int64{48, 24, 16}

// Replan implements [lns.Engine].
func (s *sipp) Replan(a agentID, slack int) Path {
	start, goal := s.starts[a], s.goals[a]
	s.agent, s.field, s.labels = a, &s.fields[a], s.labels[:0]
	s.earliest, s.latest = s.freeFrom(goal), int32(min(int64(s.distances[a])+int64(slack), roadmap.Far-1))
	if s.earliest > s.latest {
		return nil
	}
	s.open.Reset()
	s.add(label{pose: start, parent: none}, int32(s.distances[a]))
	for s.open.Len() > 0 && len(s.labels) < s.maxLabels && s.Clock.Err() == nil {
		_, i := s.open.Pop()
		switch l := &s.labels[i]; {
		case l.isDominated:
		case l.pose.Node == goal && s.holds[goal][l.interval].from == forever:
			return s.trace(i)
		default:
			l.isExpanded = true
			s.expand(i)
		}
	}
	return nil
}

func (s *sipp) expand(i int32) {
	const work = 4
	s.Work += work
	l := s.labels[i]
	for _, arc := range s.graph.Exits.Row(l.pose.Node) {
		if arc.Heading != roadmap.AnyHeading || !s.graph.Turns {
			s.step(i, arc, arc.Arrive(l.pose.Heading))
			continue
		}
		for quarters := range 4 { // there may be time to turn before a lift, and none after it
			s.step(i, arc, arc.Arrive(l.pose.Heading.Turn(quarters)))
		}
	}
}

// step takes an arc from a label, as early as it can, into each safe interval that is within reach.
func (s *sipp) step(i int32, arc roadmap.Arc, to roadmap.Pose) {
	from, ticks, distance := s.labels[i], int32(arc.Ticks), s.field.estimate(to)
	mustLeaveBy := s.holds[from.pose.Node][from.interval].from
	setOff, lastSetOff := from.tick+from.pose.Heading.TurnsTo(to.Heading), min(mustLeaveBy, s.latest-distance)-ticks
	if setOff > lastSetOff {
		return
	}
	holds := s.holds[to.Node]
	for j := firstAfter(holds, setOff+ticks); j < len(holds); j++ {
		if j > 0 {
			setOff = max(setOff, holds[j-1].until-1)
		}
		if arc.Crossing != none && setOff <= lastSetOff {
			setOff = s.firstClear(arc, setOff)
		}
		if setOff > lastSetOff {
			return
		}
		arrival := setOff + ticks
		if arrival < holds[j].from && (arrival < mustLeaveBy || !s.closesBadCycle(from.pose.Node, to.Node, arrival)) {
			s.add(label{pose: to, interval: int32(j), tick: arrival, parent: i}, distance)
		}
	}
}

// firstClear returns the first tick, from some tick on, at which an arc's crossing lets an agent set off.
func (s *sipp) firstClear(arc roadmap.Arc, setOff int32) int32 {
	holds := s.holds[arc.Crossing]
	for j := firstAfter(holds, setOff+1); ; j++ {
		if j > 0 {
			setOff = max(setOff, holds[j-1].until-1)
		}
		if setOff+int32(arc.Ticks) < holds[j].from {
			return setOff
		}
	}
}

// add keeps a label, unless one in the same interval could turn to its heading in time. A weighted search expands no pose in an interval twice.
func (s *sipp) add(l label, distance int32) {
	s.Work++
	end, i := &s.holds[l.pose.Node][l.interval], int32(len(s.labels))
	l.before = none
	if end.label < i && s.labels[end.label].pose.Node == l.pose.Node && s.labels[end.label].interval == l.interval {
		l.before = end.label
	}
	for j := l.before; j != none; j = s.labels[j].before {
		other := &s.labels[j]
		turns := other.pose.Heading.TurnsTo(l.pose.Heading)
		if other.tick+turns <= l.tick || other.isExpanded && turns == 0 && s.Effort < lns.Efforts-1 {
			return
		}
		other.isDominated = other.isDominated || l.tick+turns <= other.tick
	}
	s.labels, end.label = append(s.labels, l), i
	// Ties go to the label that is nearest the goal, and then by chance.
	tieBreak := uint64(min(distance, 1<<20))<<8 | s.Source.Uint64()%128
	if old := s.Paths[s.agent]; s.PreferOld && old[min(int(l.tick), cost(old))].Node != l.pose.Node {
		tieBreak += 128
	}
	total := max(int64(l.tick)+int64(distance)*heuristicWeights[s.Effort]/16, int64(s.earliest))
	s.open.Push(uint64(total)<<30|tieBreak, i)
}

func (s *sipp) trace(last int32) Path {
	var steps []int32
	for i := last; s.labels[i].parent != none; i = s.labels[i].parent {
		steps = append(steps, i)
	}
	path := append(make(Path, 0, s.labels[last].tick+1), s.starts[s.agent])
	for _, i := range slices.Backward(steps) {
		path = roadmap.AppendStep(path, s.labels[i].pose, int(s.labels[i].tick))
	}
	return path
}
