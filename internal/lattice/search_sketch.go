package lattice

import (
	"image"
	"math"
	"os"
	"strconv"
)

func env(n string, d float64) float64 {
	if v, err := strconv.ParseFloat(os.Getenv(n), 64); err == nil {
		return v
	}
	return d
}

var A, B = env("A", 0.2), env("B", 1.12)
var C, D = env("C", 1), env("D", 1)
var Stat [8]int

// planSketch lets the search do without one until it has done about the work that one would take.
func (s *search) planSketch(length float64) {
	g := s.grid
	s.sketchAt, s.sketching = math.MaxInt, false
	if cheapest, dearest := g.CostRange(); cheapest < dearest && g.shape.Period == (image.Point{}) {
		radius := length/g.metric.Long/blockSide + 4
		s.sketchAt = int(A * min(3*radius*radius, float64(len(g.blocks.cheapest))))
	}
}

func (s *search) drawSketch(limit int) {
	if !s.sketching {
		s.sketch.start(s.grid, &s.prices, s.way, s.source, s.targets)
		s.sketching = true
	}
	settled, finished := s.sketch.run(limit - s.work)
	s.work += settled
	Stat[0] += settled
	if !finished {
		return
	}
	s.sketchAt = math.MaxInt
Stat[5]+=int(1000*float64(s.sketch.at(s.source))/float64(s.estimate.at(s.source)+1));Stat[7]+=1000
	if s.found != noCell || float64(s.sketch.at(s.source)+s.slack) < B*float64(s.estimate.at(s.source)) {
		return
	}
	s.estimate.sketch, s.estimate.direct = &s.sketch, false
	s.slack = 0
	s.prices.paysExit = false
	s.resetQueue()
	s.queued = 0
	s.enqueue()
}
