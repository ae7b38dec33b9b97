package alternative

import (
	"cmp"
	"slices"
)

// candidate is a via node whose route is still packed. The lower its penalty, the sooner it is tried.
type candidate struct {
	site    int32
	penalty int64
}

// plateau is a part of a route on which every node has that same route, between two costs from the sources.
// A long one shows that the route is a natural one, since a pointless detour would have to span it.
type plateau struct{ begin, end int64 }

// listCandidates finds the via nodes that are worth a try, the most promising first.
func (q *query) listCandidates() {
	q.measurePlateaus()
	for r, route := range q.chosen {
		for _, v := range route.Nodes {
			q.sites[q.siteOf[q.engine.Rank(int32(v))]].routes |= 1 << r
		}
	}
	q.candidates = q.candidates[:0]
	for i := range int32(len(q.sites)) {
		s := &q.sites[i]
		if !q.isInRange(i) || s.isTried {
			continue
		}
		turnsRound := s.parents[up] == s.parents[down] && s.parents[up] != none
		shared := q.knownSharing(i)
		if turnsRound || shared > q.mostShared || q.hasKnownDetour(i, up) || q.hasKnownDetour(i, down) {
			continue
		}
		// Abraham and others' measure, but a plateau counts for more, since it tells which routes will pass.
		p := q.plateaus[q.peakOf(i)]
		q.candidates = append(q.candidates, candidate{i, 2*s.total() + shared - 4*min(p.end-p.begin, q.window)})
	}
	slices.SortFunc(q.candidates, func(a, b candidate) int {
		return cmp.Or(cmp.Compare(a.penalty, b.penalty), cmp.Compare(a.site, b.site))
	})
}

// measurePlateaus finds as much of each as the survey has seen.
func (q *query) measurePlateaus() {
	q.plateaus = q.plateaus[:0]
	for _, s := range q.sites {
		q.plateaus = append(q.plateaus, plateau{s.costs[up], s.costs[up]})
	}
	for i := range int32(len(q.sites)) {
		if q.isInRange(i) {
			p, cost := &q.plateaus[q.peakOf(i)], q.sites[i].costs[up]
			*p = plateau{min(p.begin, cost), max(p.end, cost)}
		}
	}
}

// peakOf returns the highest site of a plateau.
func (s *survey) peakOf(i int32) int32 {
	for _, parent := range s.sites[i].parents {
		if parent != none && s.sites[parent].rank > s.sites[i].rank && s.sites[parent].total() == s.sites[i].total() {
			return s.peakOf(parent)
		}
	}
	return i
}

// knownSharing adds up the edges of a site's route that have both ends on one chosen route.
func (s *survey) knownSharing(i int32) (shared int64) {
	for direction := range s.sites[i].parents {
		for at := &s.sites[i]; at.parents[direction] != none; at = &s.sites[at.parents[direction]] {
			if parent := &s.sites[at.parents[direction]]; at.routes&parent.routes != 0 {
				shared += at.costs[direction] - parent.costs[direction]
			}
		}
	}
	return shared
}

// hasKnownDetour reports whether the search in one direction already shows that a route is not locally optimal.
// It does if a site past the via node has a cheaper way, which leaves the route within a window's length of that site.
func (q *query) hasKnownDetour(via int32, direction int) bool {
	sites, onward := q.sites, 1-direction
	total := sites[via].total()
	for past := sites[via].parents[onward]; past != none; past = sites[past].parents[onward] {
		earliest := total - sites[past].costs[onward] - q.window
		if earliest > sites[via].costs[direction] {
			return false
		}
		if sites[past].total() < total && q.forkSince(via, past, direction, earliest) {
			return true
		}
	}
	return false
}

// forkSince reports whether the ways to two sites run together until they have cost at least so much.
func (s *survey) forkSince(a, b int32, direction int, cost int64) bool {
	for a != none && b != none && s.sites[a].costs[direction] >= cost {
		switch {
		case a == b:
			return true
		case s.sites[a].costs[direction] > s.sites[b].costs[direction]:
			a = s.sites[a].parents[direction]
		default:
			b = s.sites[b].parents[direction]
		}
	}
	return false
}
