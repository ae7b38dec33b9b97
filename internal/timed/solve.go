package timed

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"sort"

	"github.com/astar/astar/internal/mapf"
	"github.com/astar/astar/internal/pebble"
	"github.com/astar/astar/internal/roadmap"
)

// moveBytes is the memory of a move, with its place in a timetable and room to grow.
const moveBytes = 24

// Solve returns a first plan, or mapf.ErrNoPlan if there is none. One agent alone gets a quickest path.
//
// LaCAM finds moves, or the rules of package pebble do if it drowns. Prioritised planning then tries for a short while to do better.
func (p *Problem) Solve(ctx context.Context) ([]Path, error) {
	s, steps := newLaCAM(p), p.mostSteps()
	moves, err := s.run(ctx, int(2*steps+min(32*(32+steps), (1<<22)/int64(1+len(p.goals)))))
	if errors.Is(err, errDrowned) || errors.Is(err, mapf.ErrMemory) {
		moves, err = s.handOver(ctx, steps)
	}
	if errors.Is(err, pebble.ErrUndecided) {
		if paths := p.beat(ctx, roadmap.Far, p.spareMemory-s.bytes()); paths != nil {
			return paths, nil
		}
		moves, err = s.run(ctx, math.MaxInt)
	}
	if err != nil {
		return nil, err
	}
	timetable, total, bytes := roadmap.Schedule(p.graph, p.starts, moves), int64(0), moveBytes*int64(len(moves))
	for _, cost := range timetable.Costs {
		total += cost
	}
	if paths := p.beat(ctx, int(min(total, roadmap.Far)), p.spareMemory-bytes); paths != nil {
		return paths, nil
	}
	if bytes+poseBytes*total > p.spareMemory || total >= roadmap.Far {
		return nil, mapf.ErrMemory
	}
	return timetable.Paths(), nil
}

// mostSteps returns the number of steps on the longest of the agents' quickest ways.
func (p *Problem) mostSteps() (steps int64) {
	for a, distance := range p.distances {
		if distance == p.MaxDistance {
			for range p.quickestWay(agentID(a), p.starts[a], rand.New(rand.NewPCG(0, 0))) {
				steps++
			}
			break
		}
	}
	return steps
}

// handOver has the rules finish from the state that seems nearest to the end. The search has often brought most agents home,
// and far sooner than the rules would. One-way steps may have led it into a trap, though, so the rules also try from the start.
func (s *lacam) handOver(ctx context.Context, steps int64) ([]roadmap.Move, error) {
	depths, best, least := make([]int64, len(s.states)), int32(0), int64(len(s.goals))*(1+steps/8)
	for i := 1; i < len(s.states); i++ {
		at := &s.states[i]
		depths[i] = depths[at.parent] + 1
		away := sort.Search(len(at.order), func(j int) bool { return at.config[at.order[j]] == s.goals[at.order[j]] })
		if length := depths[i] + int64(away)*(1+steps/8); length < least {
			best, least = int32(i), length
		}
	}
	moves, config := s.movesTo(best), s.states[best].config
	if s.bytes() > s.spareMemory/2 { // the rules need the memory more
		s.restart()
	}
	bytes := s.spareMemory - s.bytes() - moveBytes*int64(len(moves))
	rest, err := s.solveByRules(ctx, config, bytes)
	if best > 0 && (errors.Is(err, pebble.ErrUndecided) || errors.Is(err, mapf.ErrNoPlan)) {
		return s.solveByRules(ctx, s.states[0].config, bytes)
	}
	return append(moves, rest...), err
}

// maxWork keeps a count of work far from overflow.
const maxWork = 1 << 30

// beat returns a plan that costs less than some other, if prioritised planning finds one soon and before the context ends.
func (p *Problem) beat(ctx context.Context, toBeat int, spareBytes int64) []Path {
	const leastWork, workPerTick, slices = 12 << 20, 32, 32
	if toBeat-p.LowerBound <= p.LowerBound/64 {
		return nil
	}
	s, budget := newPrioritised(p, spareBytes), min(leastWork+workPerTick*int64(p.LowerBound), maxWork)
	for slice := int64(1); s != nil && s.advance(ctx, int(budget*slice/slices), toBeat); slice++ {
		if len(s.waiting) == 0 {
			return s.Paths
		}
		// Each agent takes more work than the last, so a slow start shows that the budget will not do.
		if done := int64(len(p.goals)-len(s.waiting)) * slices / int64(len(p.goals)); slice > done*done/slices {
			break
		}
	}
	return nil
}
