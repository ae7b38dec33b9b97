package lattice

import (
	"image"
	"math"
)

const maxAnchors = 8

// estimator is the heuristic of one search, in its units: the least, over a few
// anchors, of the way across open ground to the anchor and what remains from there.
// The anchors are the targets, and the entrances of links that lead toward them.
type estimator struct {
	straight uint64      // the price of a straight step
	saving   uint64      // of a diagonal one, over two of those
	direct   bool        // there is one target, no useful link and no joined edge
	target   image.Point // if so

	sketch    *sketch // takes the place of the anchors, once it is drawn
	keepsLine bool    // the straight line to the target still counts, where it is above the sketch
	shape     *Geometry
	anchors   []anchor
	ceiling   uint64 // no estimate is higher, because links that were not weighed may help
}

type anchor struct {
	box    image.Rectangle
	beyond uint64
}

func (e *estimator) reset(g *Grid, p *prices, targets []uint32) {
	long, short := p.ruler()
	e.straight, e.saving = long, long-short
	e.sketch = nil
	e.shape, e.anchors, e.ceiling = &g.shape, e.anchors[:0], math.MaxUint64
	for _, cell := range targets {
		e.addAnchor(g.Point(int(cell)), 0)
	}
	e.target = e.anchors[0].box.Min
	e.direct = len(targets) == 1 && g.shape.Period == image.Point{}
}

// length measures open ground across so many columns and rows, neither below 0.
func (e *estimator) length(dx, dy int) uint64 {
	return uint64(dx+dy)*e.straight - uint64(min(dx, dy))*e.saving
}

func (e *estimator) toTarget(p image.Point) uint64 {
	dx, dy := p.X-e.target.X, p.Y-e.target.Y
	return e.length(max(dx, -dx), max(dy, -dy))
}

func (e *estimator) at(p image.Point) uint64 {
	if e.direct {
		return e.toTarget(p)
	}
	return e.byAnchors(p)
}

func (e *estimator) byAnchors(p image.Point) uint64 {
	switch {
	case e.sketch != nil && e.keepsLine:
		return max(e.sketch.at(p), e.toTarget(p))
	case e.sketch != nil:
		return e.sketch.at(p)
	}
	least := e.ceiling
	for i := range e.anchors {
		least = min(least, e.toBox(p, e.anchors[i].box)+e.anchors[i].beyond)
	}
	return least
}

func (e *estimator) toBox(p image.Point, box image.Rectangle) uint64 {
	gap := e.shape.Gap(p, box)
	return e.length(gap.X, gap.Y)
}

// addAnchor lowers the estimate at p to beyond. Once there are enough anchors, the nearest grows to take it in.
func (e *estimator) addAnchor(p image.Point, beyond uint64) {
	e.direct = false
	added := anchor{Footprint(p, 1), beyond}
	if len(e.anchors) < maxAnchors {
		e.anchors = append(e.anchors, added)
		return
	}
	nearest, least := &e.anchors[0], uint64(math.MaxUint64)
	for i, a := range e.anchors {
		if gap := e.toBox(p, a.box) + max(a.beyond, beyond) - min(a.beyond, beyond); gap < least {
			nearest, least = &e.anchors[i], gap
		}
	}
	*nearest = anchor{nearest.box.Union(added.box), min(nearest.beyond, beyond)}
}
