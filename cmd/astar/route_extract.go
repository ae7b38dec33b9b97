package main

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/astar/astar/streets"
)

// answer is what was found for a trip: its routes with the best first, or none.
type answer struct {
	trip
	routes []streets.Route
}

// routeOnExtract answers queries on OpenStreetMap data. It reads them first, since the import may take minutes.
func routeOnExtract(ctx context.Context, c console, r *routeFlags, args []string) error {
	if r.json && r.geoJSON {
		return errors.New("-json and -geojson cannot be used together")
	}
	trips, err := readTrips(args[1:])
	if err != nil {
		return err
	}
	router, err := openExtract(ctx, c, args[0], r.options)
	if err != nil {
		return err
	}
	c.warnf("%s: %v\nMap data %s\n", args[0], router.Report(), streets.Credit)

	find := func(t trip) (answer, error) {
		route, err := router.Route(t.from, t.to)
		if err != nil {
			return answer{trip: t}, err
		}
		return answer{t, []streets.Route{route}}, nil
	}
	if len(args) == 3 {
		a, err := find(trips[0])
		if err != nil && !r.json {
			return err
		}
		return cmp.Or(r.printAnswers(c, slices.Values([]answer{a})), err)
	}
	// The positions were checked, so a trip can fail only by having no route or no road near it.
	err = r.printAnswers(c, func(yield func(answer) bool) {
		for _, t := range trips {
			a, err := find(t)
			if err != nil {
				c.warnf("astar: %s: line %d: %v\n", args[1], t.line, err)
			}
			if ctx.Err() != nil || !yield(a) {
				return
			}
		}
	})
	return cmp.Or(err, context.Cause(ctx))
}

// openExtract leaves Ctrl-C to end the process, which is prompt and loses nothing.
func openExtract(ctx context.Context, c console, path string, o streets.Options) (*streets.Router, error) {
	status := newStatusLine(c)
	defer status.clear()
	status.show("importing the extract")
	router, err := streets.Open(ctx, path, o)
	if err != nil {
		return nil, errors.New(escapeControls(err.Error())) // it may quote the file
	}
	return router, nil
}
