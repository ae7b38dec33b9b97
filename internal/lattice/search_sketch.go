package lattice

import (
	"image"
	"math"
)

// planSketch lets the search do without one until it has done a share of the work that one would take.
func (s *search) planSketch(length float64) {
	const share = 0.2
	g := s.grid
	s.sketchAt, s.sketching = math.MaxInt, false
	if cheapest, dearest := g.CostRange(); cheapest < dearest && g.shape.Period == (image.Point{}) && !g.isNoisy() {
		radius := float64(length/g.metric.Long/blockSide) + 4
		s.sketchAt = int(share*min(3*radius*radius, float64(len(g.blocks.cheapest)))) + 2*workPerLink*len(g.links.out)
	}
}

// drawSketch goes on with the sketch until the work comes to a limit. Once it is
// drawn, the search takes it up if it is enough of a gain to be worth its slower look-ups.
func (s *search) drawSketch(limit int) {
	const leastGain = 1.12
	if !s.sketching {
		s.sketch.start(s.grid, &s.prices, s.way, s.source, s.targets)
		s.sketching = true
	}
	settled, finished := s.sketch.run(limit - s.work)
	s.work += settled
	if !finished {
		return
	}
	s.sketchAt = math.MaxInt
	if s.found != noCell || float64(s.sketch.at(s.source)+s.slack) < leastGain*float64(s.estimate.at(s.source)) {
		return
	}
	s.estimate.keepsLine = s.estimate.direct && s.slack == 0
	s.estimate.sketch, s.estimate.direct = &s.sketch, false
	s.slack = 0
	s.prices.paysExit = false
	s.requeue()
}
