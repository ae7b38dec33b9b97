package streets

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/astar/astar"
	"github.com/astar/astar/internal/watch"
)

// Change gives a stretch of road a speed, until the next change to it. Name the stretch by Way, or by From and To.
//
// If more than one stretch joins From and To, the one with the fewest nodes is meant. Traffic cannot open a road
// that the profile closes, and a stop on a closed road stays where it is. A router that goes by [Distance] avoids
// closed roads, and uses the other speeds only for Seconds.
type Change struct {
	// Way is the OSM ID of a way, and Direction says which side of it is meant.
	Way       int64
	Direction Direction
	// From and To are the OSM IDs of two nodes on one way, which need not be neighbours.
	// They mean the road between them, in that direction only.
	From, To int64
	// Speed is in km/h: from 0.1 to 1000, or [Closed], or [Usual]. 0 is an error, so that a speed which was left out
	// closes nothing. Traffic takes no vehicle past its profile's top speed, and can only slow a bike or a walker down.
	Speed float64
}

// Two speeds with a meaning of their own.
const (
	Closed = -2 // the road is a last resort, which a route takes as little of as it can
	Usual  = -1 // the profile's speed applies again
)

// Direction is a side of a way. The order of its nodes says which is forward.
type Direction uint8

// The directions.
const (
	Both Direction = iota
	Forward
	Backward
)

// Update applies some traffic, all at once. Where changes overlap, the later one counts. After an error, nothing has changed.
//
// A feed covers more than one extract and one vehicle, so a change that fits no road
// of the router is no error. Update returns the indexes of those in the list.
func (r *Router) Update(ctx context.Context, changes []Change) (unmatched []int, err error) {
	if r == nil || r.live == nil {
		return nil, errNotOpen
	}
	for i, c := range changes {
		if err := c.check(); err != nil {
			return nil, fmt.Errorf("change %d: %w", i, err)
		}
	}
	if err := r.lock(ctx); err != nil {
		return nil, err
	}
	defer r.unlock()
	speeds, clock := slices.Clone(r.now.traffic), watch.New(ctx)
	var changed []arc
	var legs []leg
	for i, c := range changes {
		legs = slices.DeleteFunc(r.appendLegs(legs[:0], c), func(l leg) bool { return !r.isOpen(l.arc) })
		if len(legs) == 0 {
			unmatched = append(unmatched, i)
		}
		for _, l := range legs {
			speed := float32(r.rules.inTraffic(c.Speed, float64(r.wayOf(l.arc).speeds[l.arc.direction()])))
			for segment := int32(min(l.from, l.to)); segment < int32(max(l.from, l.to)); segment++ {
				speeds.set(r.now.traffic, segment, l.arc.direction(), speed)
			}
			changed = append(changed, l.arc)
		}
		if err := clock.Err(); err != nil {
			return nil, err
		}
	}
	next := r.now
	next.traffic = speeds
	if err := r.publish(ctx, next, changed); err != nil {
		return nil, err
	}
	return unmatched, nil
}

func (c *Change) check() error {
	switch {
	case c.Way != 0 && (c.From != 0 || c.To != 0):
		return errors.New("it has both a way and nodes: want one or the other")
	case c.Way == 0 && (c.From == 0 || c.To == 0):
		return errors.New("it names no road: want a way, or two nodes")
	case c.Way == 0 && c.Direction != Both:
		return errors.New("it has a direction, but its two nodes already give one")
	case c.Direction > Backward:
		return fmt.Errorf("want Both, Forward or Backward, but its direction is %d", c.Direction)
	case c.Speed != Closed && c.Speed != Usual && !(minSpeed <= c.Speed && c.Speed <= maxSpeed):
		return fmt.Errorf("%w: a speed of %v km/h; want %v to %v, or Closed, or Usual",
			astar.ErrInvalidCost, c.Speed, minSpeed, maxSpeed)
	}
	return nil
}

// inTraffic returns how fast the vehicle goes where traffic has some speed.
func (r *rules) inTraffic(speed, usual float64) float64 {
	switch {
	case speed == Closed:
		return 0
	case r.walker || r.cyclist:
		return min(speed, usual)
	}
	return min(speed, max(usual, cmp.Or(r.topSpeed, maxSpeed)))
}

// lock waits for the update that is under way.
func (r *Router) lock(ctx context.Context) error {
	select {
	case r.updating <- struct{}{}:
		return nil
	case <-ctx.Done():
		return watch.Err(ctx)
	}
}

func (r *Router) unlock() { <-r.updating }

// publish makes queries use a new snapshot, given the arcs onto which a move may now cost something else.
func (r *Router) publish(ctx context.Context, next snapshot, changed []arc) error {
	slices.Sort(changed)
	changed = slices.Compact(changed)
	err := r.live.Update(ctx, len(changed), next.eachMoveCost(changed))
	if err != nil {
		return err
	}
	next.costs = r.live.Read()
	r.swap.Lock()
	defer r.swap.Unlock()
	r.now.costs.Release()
	r.now = next
	return nil
}
