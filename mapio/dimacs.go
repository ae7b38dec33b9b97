package mapio

import (
	"io"

	"github.com/astar/astar/internal/fault"
	"github.com/astar/astar/internal/limit"
	"github.com/astar/astar/internal/lines"
	"github.com/astar/astar/road"
)

// dimacs reads the files of the 9th DIMACS Implementation Challenge.
type dimacs struct{ *lines.Reader }

// next skips comments.
func (in dimacs) next() bool {
	for in.Next() {
		if !in.StartsWith('c') {
			return true
		}
	}
	return false
}

// problem reads the line that starts a file: some words, then so many counts.
func (in dimacs) problem(form string, counts int, words ...string) {
	if !in.next() {
		in.Fail("the file ends before the line %q", form)
	}
	in.Want(len(words)+counts, form)
	if !in.Is(words...) {
		in.Unexpected(form)
	}
}

// record checks that a line is the form's letter and then numbers.
func (in dimacs) record(form string, fields int) {
	in.Want(fields, form)
	if !in.Is(form[:1]) {
		in.Unexpected(form)
	}
}

// records reads the rest of a file, in which each line is a record.
func (in dimacs) records(count int, things, form string, fields int, read func()) error {
	in.Records(count, things, in.next, func() {
		in.record(form, fields)
		read()
	})
	in.End(count, things, in.next)
	return in.Err()
}

// ReadRoads reads a DIMACS .gr file. The file's node n is the graph's node n-1,
// and its arcs are numbered from 0 in the order of their lines.
//
// Reading takes under 20 bytes for each arc at the peak, and 4 for each node.
func ReadRoads(r io.Reader) (*road.Graph, error) {
	in := dimacs{lines.NewReader(r)}
	in.problem("p sp NODES ARCS", 2, "p", "sp")
	nodes, count := in.Int(2, "the count of nodes", 0, limit.Nodes), in.Int(3, "the count of arcs", 0, limit.Arcs)
	g, err := readGraph(in.Reader, nodes, count, "arcs", in.next, func() road.Arc {
		in.record("a FROM TO WEIGHT", 4)
		return readArc(in.Reader, 1, 1, nodes)
	})
	if err != nil {
		return nil, err
	}
	in.End(count, "arcs", in.next)
	if in.Err() != nil {
		return nil, in.Err()
	}
	return g, nil
}

// ReadCoordinates reads a DIMACS .co file, and returns g with those locations.
//
// A longitude in a .co file must be within ±180 degrees. One outside that range is refused, since it usually means
// that the file is in other units.
func ReadCoordinates(r io.Reader, g *road.Graph) (*road.Graph, error) {
	if g == nil {
		return nil, fault.ErrNilGraph
	}
	const perDegree = 1_000_000
	in := dimacs{lines.NewReader(r)}
	in.problem("p aux sp co NODES", 1, "p", "aux", "sp", "co")
	nodes := in.Int(4, "the count of nodes", 0, limit.Nodes)
	if nodes != g.Len() {
		in.Fail("the file is for another graph: it has %d nodes, not %d", nodes, g.Len())
	}
	if in.Err() != nil {
		return nil, in.Err()
	}
	locations, placed := make([]road.Location, nodes), make([]bool, nodes)
	if err := in.records(nodes, "nodes", "v NODE LONGITUDE LATITUDE", 4, func() {
		node := readNode(in.Reader, 1, 1, nodes)
		if placed[node] {
			in.Fail("node %d is placed twice", node+1)
		}
		placed[node] = true
		locations[node] = road.Location{
			Lon: float64(in.Int(2, "the longitude in millionths of a degree", -180*perDegree, 180*perDegree)) / perDegree,
			Lat: float64(in.Int(3, "the latitude in millionths of a degree", -90*perDegree, 90*perDegree)) / perDegree,
		}
	}); err != nil {
		return nil, err
	}
	return g.WithLocations(locations)
}

// ReadRoadQueries reads a DIMACS .p2p file of queries on g.
func ReadRoadQueries(r io.Reader, g *road.Graph) ([]RoadQuery, error) {
	if g == nil {
		return nil, fault.ErrNilGraph
	}
	in := dimacs{lines.NewReader(r)}
	in.problem("p aux sp p2p QUERIES", 1, "p", "aux", "sp", "p2p")
	var queries []RoadQuery
	if err := in.records(in.Int(4, "the count of queries", 0, limit.Nodes), "queries", "q SOURCE TARGET", 3, func() {
		queries = append(queries, RoadQuery{readNode(in.Reader, 1, 1, g.Len()), readNode(in.Reader, 2, 1, g.Len()), 1})
	}); err != nil {
		return nil, err
	}
	return queries, nil
}
