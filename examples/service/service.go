package main

import (
	"context"
	"embed"
	"fmt"
	"time"

	"github.com/astar/astar/streets"
)

//go:embed town.osm
var town embed.FS

// townTrip crosses the town, from the station to the harbour.
const townTrip = "from=1.01,2&to=1.01,2.02"

var (
	profiles = map[string]func() streets.Profile{"car": streets.Car, "bike": streets.Bike, "foot": streets.Foot}
	measures = map[string]streets.Measure{"time": streets.Time, "distance": streets.Distance}
)

// A service needs no lock: any number of requests may query and update its router at once.
type service struct {
	router   *streets.Router
	by       streets.Measure
	credit   string
	deadline time.Duration
}

func newService(ctx context.Context, o settings) (*service, error) {
	profile, isProfile := profiles[o.profile]
	by, isMeasure := measures[o.by]
	switch {
	case !isProfile:
		return nil, fmt.Errorf("-profile is %q: want car, bike or foot", o.profile)
	case !isMeasure:
		return nil, fmt.Errorf("-by is %q: want time or distance", o.by)
	case o.deadline <= 0:
		return nil, fmt.Errorf("-deadline is %v: want more than 0", o.deadline)
	}

	s := &service{by: by, deadline: o.deadline}
	options := streets.Options{Profile: profile(), By: by}
	var err error
	if o.extract == "" {
		s.router, err = streets.OpenFS(ctx, town, "town.osm", options)
	} else {
		s.router, err = streets.Open(ctx, o.extract, options)
		s.credit = streets.Credit
	}
	return s, err
}
