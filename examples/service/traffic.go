package main

import (
	"cmp"
	"context"
	"net/http"

	"github.com/astar/astar/streets"
)

// change names a way, or the two nodes from and to.
type change struct {
	Way       int64    `json:"way"`
	Direction string   `json:"direction"`
	From      int64    `json:"from"`
	To        int64    `json:"to"`
	Speed     *float64 `json:"speed"` // a pointer, because a missing speed taken for 0 would close the road
}

var directions = map[string]streets.Direction{
	"": streets.Both, "both": streets.Both, "forward": streets.Forward, "backward": streets.Backward,
}

// traffic answers POST /traffic. It applies all of the changes, or none.
func (s *service) traffic(ctx context.Context, r *http.Request) (reply, error) {
	var body struct {
		Changes []change `json:"changes"`
	}
	if err := readBody(r, &body); err != nil {
		return reply{}, err
	}
	switch {
	case body.Changes == nil:
		return reply{}, refuse(http.StatusBadRequest, "want a list of changes")
	case len(body.Changes) > maxChanges:
		return reply{}, refuse(http.StatusRequestEntityTooLarge, "there are more than %d changes", maxChanges)
	}

	changes := make([]streets.Change, len(body.Changes))
	for i, c := range body.Changes {
		direction, isDirection := directions[c.Direction]
		switch {
		case !isDirection:
			return reply{}, refuse(http.StatusBadRequest, "change %d: direction is %q: want both, forward or backward", i, c.Direction)
		case c.Speed == nil || *c.Speed < streets.Usual:
			return reply{}, refuse(http.StatusBadRequest, "change %d: want a speed in km/h, or 0 to close the road, or -1 for its usual speed", i)
		}
		changes[i] = streets.Change{Way: c.Way, Direction: direction, From: c.From, To: c.To, Speed: cmp.Or(*c.Speed, streets.Closed)}
	}
	unmatched, err := s.router.Update(ctx, changes)
	return reply{Unmatched: orEmpty(unmatched)}, err
}
