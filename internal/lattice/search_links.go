package lattice

import (
	"image"
	"math"
)

// A link can beat the way across open ground, so the estimates must allow for it. Weighing each
// link gives sharp ones, but takes time for all of them. So a search among many links starts with
// estimates that are scaled to the quickest, and weighs them only once it has done as much work.

const (
	fewLinks    = 16 // to weigh at once
	workPerLink = 4
	// These bound the time that weighing takes: its rounds, and the links that they look at in all.
	maxLinkRounds = 32
	maxLinkLooks  = 4096
)

// countPace adds a link to the census of what links cost for each unit of length, or takes it away.
func (g *Grid) countPace(from, to image.Point, cost float64, links int) {
	if offset := g.shape.Offset(from, to); offset != (image.Point{}) {
		g.paces.add(cost/g.metric.Length(offset.X, offset.Y), links)
	}
}

func (s *search) planLinks() {
	const margin = 1 - 1.0/(1<<20) // for the rounding of prices
	g := s.grid
	s.weighAt = math.MaxInt
	if len(g.paces) == 0 {
		return
	}
	switch share := float64(g.paces[0].cost / s.prices.rate * margin); {
	case share >= 1: // no link is a shortcut
	case len(g.links.out) <= fewLinks:
		s.estimate.weighLinks(g, &s.prices, s.way, s.source)
	default:
		s.estimate.scale(share)
		s.weighAt = workPerLink * len(g.links.out)
	}
}

// weighLinksLate takes up the weighed estimates if they are the better ones.
func (s *search) weighLinksLate() {
	s.weighAt = math.MaxInt
	s.spare.reset(s.grid, &s.prices, s.targets)
	s.spare.weighLinks(s.grid, &s.prices, s.way, s.source)
	if s.spare.at(s.source) > s.estimate.at(s.source) {
		s.estimate, s.spare = s.spare, s.estimate
		s.requeue()
	}
}

// scale lowers the price of every step to a share of it.
func (e *estimator) scale(share float64) {
	long, short := uint64(float64(e.straight)*share), uint64(float64(e.straight-e.saving)*share)
	e.straight, e.saving = long, long-short
}

// weighLinks lowers the estimates until no link beats them, as Dijkstra's algorithm would,
// from the link nearest the targets on. Those that leave far more to go than the source has get a ceiling instead.
func (e *estimator) weighLinks(g *Grid, p *prices, way Way, source image.Point) {
	for rounds := min(maxLinkLooks/len(g.links.out), maxLinkRounds); ; rounds-- {
		entrance, least := image.Point{}, e.ceiling
		for _, l := range g.links.all(way) {
			near := g.Point(int(l.near))
			if via := whole(p.units(l.cost)) + e.at(g.Point(int(l.far))); via < least && via < e.at(near) {
				entrance, least = near, via
			}
		}
		switch {
		case least == e.ceiling:
			return
		case rounds == 0 || least > 2*e.at(source):
			e.ceiling, e.direct = least, false
			return
		}
		e.addAnchor(entrance, least)
	}
}
