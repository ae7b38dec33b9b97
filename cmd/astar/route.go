package main

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"runtime/debug"
	"strings"

	"github.com/astar/astar"
	"github.com/astar/astar/internal/lines"
	"github.com/astar/astar/mapio"
	"github.com/astar/astar/road"
)

var routeCommand = command{
	name:      "route",
	arguments: "GRAPH (FROM TO | QUERIES)",
	summary:   "find routes on a road network",
	help: `GRAPH is a DIMACS .gr. FROM and TO are each a node, counting from 1, or, with -co,
LATITUDE,LONGITUDE for the nearest node. Prints the cost and the nodes of the route.

QUERIES is a DIMACS .p2p, or any other file with "FROM TO" on each line. For each
it prints "d FROM TO COST", where the cost is -1 if there is no route.

  astar route -co NY.co.gz -geojson NY.gr.gz 40.70,-74.01 40.80,-73.95`,
	setUp: func(flags *flag.FlagSet) action {
		r := new(router)
		flags.StringVar(&r.coordinates, "co", "", "read the nodes' coordinates from this DIMACS .co `file`")
		flags.StringVar(&r.index, "index", "", "answer from this `file`, made by \"astar index\" with the same graph")
		flags.Float64Var(&r.radius, "radius", 0, "refuse a position that is over so many `metres` from every road; 0 is no limit")
		flags.BoolVar(&r.geoJSON, "geojson", false, "print the routes as a GeoJSON FeatureCollection; needs -co")
		return r.run
	},
}

type router struct {
	coordinates, index string
	radius             float64
	geoJSON            bool
	graph              *road.Graph
}

type roadFinder func(from, to int) (astar.Path[int, int64], error)

func (r *router) run(ctx context.Context, c console, args []string) error {
	switch {
	case len(args) != 2 && len(args) != 3:
		return errArguments
	case r.geoJSON && r.coordinates == "":
		return errors.New("-geojson needs -co")
	case !(r.radius >= 0):
		return fmt.Errorf("-radius is %v, want 0 or more metres", r.radius)
	case r.radius > 0 && r.coordinates == "":
		return errors.New("-radius needs -co")
	}
	if err := r.loadGraph(args[0]); err != nil {
		return err
	}
	queries, err := r.readQueries(args[1:])
	if err != nil {
		return err
	}
	find, err := r.finder(ctx, len(queries))
	if err != nil {
		return err
	}
	return r.answer(c, find, queries, len(args) == 3)
}

func (r *router) loadGraph(path string) (err error) {
	r.graph, err = load(path, mapio.ReadRoads)
	if err != nil || r.coordinates == "" {
		return err
	}
	r.freeScratch()
	r.graph, err = load(r.coordinates, func(in io.Reader) (*road.Graph, error) { return mapio.ReadCoordinates(in, r.graph) })
	if err != nil {
		return err
	}
	r.freeScratch()
	return nil
}

// freeScratch gives back what a reader left behind. Beside a large graph, the collector would not run again for long.
func (r *router) freeScratch() {
	if r.graph.Len() >= leanFromNodes {
		debug.FreeOSMemory()
	}
}

func (r *router) answer(c console, find roadFinder, queries []mapio.RoadQuery, single bool) error {
	features := []feature{}
	for _, q := range queries {
		path, err := find(q.From, q.To)
		if errors.Is(err, astar.ErrNoPath) && !single {
			path.Cost = -1
		} else if err != nil {
			return fmt.Errorf("from node %d to node %d: %w", q.From+1, q.To+1, err)
		}
		switch {
		case r.geoJSON:
			features = append(features, newFeature(r.graph, q, path))
		case single:
			c.printf("cost %d\npath", path.Cost)
			printNodes(c, path.Nodes, 1)
		default:
			c.printf("d %d %d %d\n", q.From+1, q.To+1, path.Cost)
		}
	}
	if r.geoJSON {
		return writeGeoJSON(c.out, features)
	}
	return nil
}

func (r *router) readQueries(args []string) ([]mapio.RoadQuery, error) {
	if len(args) == 2 {
		q, err := r.parseQuery(args[0], args[1])
		return []mapio.RoadQuery{q}, err
	}
	return load(args[0], func(file io.Reader) (queries []mapio.RoadQuery, err error) {
		if hasExtension(args[0], ".p2p") {
			return mapio.ReadRoadQueries(file, r.graph)
		}
		in := lines.NewReader(file)
		for in.Next() {
			in.Want(2, "FROM TO")
			q, err := r.parseQuery(in.Field(0), in.Field(1))
			in.Check(err)
			queries = append(queries, q)
		}
		if len(queries) == 0 {
			in.Fail("the file holds no queries")
		}
		return queries, in.Err()
	})
}

func (r *router) parseQuery(fromText, toText string) (mapio.RoadQuery, error) {
	from, fromErr := r.parsePlace(fromText)
	to, toErr := r.parsePlace(toText)
	return mapio.RoadQuery{From: from, To: to}, cmp.Or(fromErr, toErr)
}

func (r *router) parsePlace(text string) (node int, err error) {
	switch lat, lon, ok := parsePair(text); {
	case !strings.Contains(text, ","):
		return parseNode(r.graph, text, 1)
	case !ok:
		return 0, fmt.Errorf("%.60q is not LATITUDE,LONGITUDE", text)
	case r.coordinates == "":
		return 0, fmt.Errorf("the position %.60q needs -co", text)
	default:
		return r.nearest(road.Location{Lat: lat, Lon: lon})
	}
}

// nearest holds -radius against the nearest road, not the nearest node, since a long road has few nodes.
func (r *router) nearest(at road.Location) (node int, err error) {
	if r.radius > 0 {
		snap, err := r.graph.Snap(at, road.SnapOptions{}) // at any distance, so that the error can give it
		if err != nil {
			return 0, err
		}
		if snap.Metres > r.radius {
			return 0, fmt.Errorf("latitude %v, longitude %v is %.1f m from the nearest road, and -radius is %v", at.Lat, at.Lon, snap.Metres, r.radius)
		}
	}
	return r.graph.Nearest(at)
}

// finder uses the index if there is one, and else the best heuristic that so many queries repay.
func (r *router) finder(ctx context.Context, queries int) (find roadFinder, err error) {
	const landmarks, landmarksRepaidAfter = 8, 50
	var h astar.Heuristic[int, int64]
	switch {
	case r.index != "":
		return load(r.index, func(file io.Reader) (roadFinder, error) {
			hierarchy, err := road.Load(file, r.graph)
			return hierarchy.Path, named(r.index, err)
		})
	case queries >= landmarksRepaidAfter:
		h, err = r.graph.Landmarks(ctx, landmarks)
	case r.coordinates != "":
		h, err = r.graph.GreatCircle()
	}
	search := astar.NewSearcher(r.graph, h).Search
	if r.graph.Len() >= leanFromNodes && queries < landmarksRepaidAfter {
		search = newLeanSearch(r.graph, h).search
	}
	return func(from, to int) (astar.Path[int, int64], error) { return search(ctx, from, to) }, err
}
