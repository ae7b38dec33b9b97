package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
)

var routeCommand = command{
	name:      "route",
	arguments: "(STREETS | GRAPH) (FROM TO... | QUERIES)",
	summary:   "find routes on a road network",
	help: `STREETS is an OpenStreetMap extract (.osm.pbf, .osm or .osm.gz), or a .streets file
that "astar index" made from one. FROM and each TO are LATITUDE,LONGITUDE. Prints the
metres, the seconds and the directions of the route through them, in their order.

QUERIES is then a table with two positions in each row. For each it prints
"d FROM TO METRES SECONDS", with -1 for both if there is no route.

  astar route -profile bike porto.osm.pbf 41.1496,-8.6109 41.1579,-8.6291
  astar route -within 5m porto.streets 41.1496,-8.6109

GRAPH is a DIMACS .gr. FROM and TO are each a node, counting from 1, or, with -co,
LATITUDE,LONGITUDE for the nearest node. Prints the cost and the nodes of the route.

QUERIES is a DIMACS .p2p, or any other file with "FROM TO" on each line. For each
it prints "d FROM TO COST", where the cost is -1 if there is no route.

  astar route -co NY.co.gz -geojson NY.gr.gz 40.70,-74.01 40.80,-73.95

In a table of positions, commas, semicolons, spaces or tabs may part the columns, and
cells may be in double quotes. A decimal comma needs quotes, or another separator. A
title, a "sep=;" line and comments, which start with "# ", are skipped. A header lets
the columns come in any order, among any others. Each name says its axis, such as lat
or Longitude, and its end: from and to, pickup and dropoff, 1 and 2, and the like.
With no header, the order is from_lat, from_lon, to_lat, to_lon, and one column of IDs
may come first or last.

-json prints metres, seconds, the OpenStreetMap IDs of the nodes passed, directions
and any last_resort. Each direction has manoeuvre, metres and seconds, and any exit,
name, ref and last_resort. A trip has such an object for each of its legs. With
-alternatives a line is a list of them, and a query with no route prints null.

-geojson prints a LineString for each route, a MultiLineString if it crosses longitude
180, or a null geometry for a query of a file that has no route. On a GRAPH the
properties are from, to and cost. On STREETS they are from, to, metres, seconds,
streets, rank (1 for the best) and any leg and last_resort, and the collection has the
credit in its attribution. With -within they are way, name, metres, from_seconds and
to_seconds. -alternatives and -within take no heading, turning or avoiding.

Without -index, 50 queries or more on a GRAPH are answered with landmarks, which take
several times the memory of the graph. Fewer need about 20 bytes for each arc and 45
for each node that a search meets, and -co adds 40 for each node.`,
	setUp: func(flags *flag.FlagSet) action {
		r := declareRouteFlags(flags)
		return func(ctx context.Context, c console, args []string) error {
			switch {
			case len(args) < 2:
				return errArguments
			case !(r.radius >= 0):
				return fmt.Errorf("-radius is %v, want 0 or more metres", r.radius)
			case isExtract(args[0]) || isSavedRouter(args[0]):
				return (&extractRouter{routeFlags: r}).run(ctx, c, args[0], args[1:])
			case len(args) > 3:
				return errArguments
			case isGiven(flags, "radius") && r.coordinates == "":
				return errors.New("-radius needs -co")
			}
			if err := allowOnly(flags, "a DIMACS graph", "co", "index", "geojson", "radius"); err != nil {
				return fmt.Errorf("%w, only to streets, whose name ends in .osm.pbf, .osm, .osm.gz or .streets", err)
			}
			return (&dimacsRouter{routeFlags: r}).run(ctx, c, args)
		}
	},
}
