package mapf

import (
	"math/big"
	"slices"
)

// answer tells whether some agents can all keep within their delays. It has no plan and no culprits if the work ran out.
type answer struct {
	isPlan   bool
	paths    []Path   // the plan, or else the last attempt at one; nil for an agent not yet routed
	culprits []demand // some that cannot all be met, even with no other agent about
	rivals   []pair   // places in the demands, with those that gave the most trouble first
}

// deadlineSearch looks for a plan that meets a deadline for each agent. Like conflict-based search
// with disjoint splitting (Li and others, 2019), it branches on whether an agent is at the place of
// a conflict. But with no cost to minimise it can go depth first, reconcile the MDDs of the agents
// that collide, and jump back over guesses that had no part in a failure (Prosser, 1993).
type deadlineSearch struct {
	*drafter
	limit    int64        // of work
	rivals   []pair       // the entrants whose conflicts were not simply bypassed
	failures map[pair]int // how often each of those has ended a branch
	plan     []Path
}

// meet answers for some demands. hints holds a path to try first, or nil, for every agent of the problem.
func (d *drafter) meet(demands []demand, hints []Path, work int64) answer {
	root := d.firstDraft(demands, hints)
	if root == nil {
		return answer{}
	}
	s := &deadlineSearch{drafter: d, failures: map[pair]int{}}
	end := d.work + work
	var because *big.Int
	// A restart keeps what was proved at the root, and turns first to the pairs that have failed most.
	for run := int64(firstRun); because == nil && s.plan == nil && d.work < end && d.isLive(); run += run / 2 {
		s.limit = min(end, d.work+run)
		because = s.search(root, len(demands))
	}
	if s.plan != nil {
		return answer{isPlan: true, paths: s.plan}
	}
	slices.SortStableFunc(s.rivals, func(a, b pair) int { return s.failures[b] - s.failures[a] })
	result := answer{paths: root.paths(), rivals: s.rivals}
	for i, dm := range demands {
		if because != nil && because.Bit(i) != 0 {
			result.culprits = append(result.culprits, dm)
		}
	}
	return result
}

// firstDraft gives each entrant every path within its delay, and its hint if that is one. It returns nil if it had to stop.
func (d *drafter) firstDraft(demands []demand, hints []Path) *draft {
	d.forgetIfFull()
	root := &draft{}
	for i, dm := range demands {
		d.need(d.bytes)
		if !d.isLive() {
			return nil
		}
		m := entrant{mdd: d.allPaths(dm.agent, dm.delay), because: withBit(new(big.Int), i, 1)}
		if m.mdd.allows(hints[dm.agent]) {
			m.path, m.checked = hints[dm.agent], m.mdd
			root.conflicts = append(root.conflicts, d.conflictsOf(i, m.path, root.entrants)...)
		}
		root.entrants = append(root.entrants, m)
	}
	return root
}

func withBit(set *big.Int, i int, bit uint) *big.Int { return new(big.Int).SetBit(set, i, bit) }
func unionOf(a, b *big.Int) *big.Int                 { return new(big.Int).Or(a, b) }

// search returns the deadlines and guesses that rule out a draft, or nil if it found a plan or had to stop.
// guess is the bit that stands for its own guesses.
func (s *deadlineSearch) search(dr *draft, guess int) (because *big.Int) {
	for s.work < s.limit && s.isLive() {
		s.forgetIfFull()
		s.need(s.bytes + dr.bytes())
		because = s.propagate(dr)
		if because != nil {
			return because
		}
		s.repair(dr)
		if s.err != nil {
			return nil
		}
		spots, changed := s.nextClash(dr)
		if changed {
			continue
		}
		if spots == nil {
			s.plan = dr.paths()
			return nil
		}
		at, width := dr.narrowest(spots)
		if width == 1 {
			return dr.blame(spots)
		}
		// Guess that the entrant stays where it is, so that the others must give way.
		m, child := &dr.entrants[at.entrant], dr.child()
		cell := m.path.at(at.tick)
		child.entrants[at.entrant].mdd = s.narrowed(m.mdd, at.tick, layerOf(cell))
		child.entrants[at.entrant].because = withBit(m.because, guess, 1)
		because = s.search(child, guess+1)
		if because == nil || because.Bit(guess) == 0 {
			return because
		}
		// The guess was wrong, so the entrant must be elsewhere.
		m.mdd = s.narrowed(m.mdd, at.tick, m.mdd.at(at.tick).without(cell))
		m.because = unionOf(m.because, withBit(because, guess, 0))
	}
	return nil
}

// nextClash returns the spots of the conflict or rotation to branch on, or nil if the draft is a plan.
// But if it can do something cheaper than to branch, it does that and reports a change.
func (s *deadlineSearch) nextClash(dr *draft) (spots []spot, changed bool) {
	for _, c := range dr.conflicts {
		if _, areRivals := s.failures[c.entrants]; areRivals {
			continue
		}
		bypassed := s.bypass(dr, c.entrants)
		if !bypassed {
			s.rivals = append(s.rivals, c.entrants)
			s.failures[c.entrants] = 0
		}
		return nil, true
	}
	switch {
	case len(dr.conflicts) > 0:
		c := s.tightest(dr)
		bypassed := s.bypass(dr, c.entrants)
		return c.appendSpots(nil), bypassed
	case s.options.NoRotations:
		return dr.rotation(), false
	}
	return nil, false
}

// propagate reconciles all rivals until nothing changes. If two cannot both arrive, it returns why.
func (s *deadlineSearch) propagate(dr *draft) (because *big.Int) {
	for changed := true; changed && s.isLive(); {
		changed = false
		s.spend(2 * len(s.rivals))
		for _, r := range slices.Backward(s.rivals) {
			a, b := &dr.entrants[r[0]], &dr.entrants[r[1]]
			leftA, leftB := s.reconcile(a.mdd, b.mdd)
			if leftA == a.mdd && leftB == b.mdd {
				continue
			}
			both := unionOf(a.because, b.because)
			if leftA == nil {
				s.failures[r]++
				return both
			}
			if leftA != a.mdd {
				a.mdd, a.because = leftA, both
			}
			if leftB != b.mdd {
				b.mdd, b.because = leftB, both
			}
			changed = true
		}
	}
	return nil
}

// tightest returns the conflict that leaves the fewest choices, for the failures that its entrants have caused.
func (s *deadlineSearch) tightest(dr *draft) (best conflict) {
	bestWidth, bestWeight := 1, 0
	for _, c := range dr.conflicts {
		var spots [4]spot
		_, width := dr.narrowest(c.appendSpots(spots[:0]))
		if weight := 1 + s.failures[c.entrants]; width*bestWeight < bestWidth*weight {
			best, bestWidth, bestWeight = c, width, weight
		}
	}
	return best
}
