package astar

import (
	"github.com/astar/astar/internal/fault"
	"github.com/astar/astar/internal/num"
)

// costLimit keeps a search within MaxCost, and within what its cost type can hold.
type costLimit struct {
	most       num.Total
	pruned     bool // some way was dearer than most
	overflowed bool // and that was the limit of the type
}

func (s *Searcher[N, C]) setLimit(most num.Total) {
	if most > s.limit.most && s.limit.pruned {
		for id := range s.records {
			s.records[id].state = open // any of them may have an edge that now fits
		}
	}
	s.limit.most = most
}

// prune notes an edge that leads past the limit.
func (s *Searcher[N, C]) prune(edge int32) {
	if num.IsInf(s.edges[edge].Cost) {
		return
	}
	s.limit.pruned = true
	// Under a lower MaxCost the edge is too dear whether or not it overflows.
	if s.limit.most == num.Limit(num.Max[C]()) {
		s.limit.overflowed = true
	}
}

// exhausted returns the error of a search that has no open node left.
func (s *Searcher[N, C]) exhausted() error {
	if s.goal.refusal != nil {
		return s.goal.refusal
	}
	return fault.Exhausted(s.limit.overflowed)
}
