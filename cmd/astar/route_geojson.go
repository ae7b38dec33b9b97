package main

import (
	"encoding/json"
	"io"
	"math"

	"github.com/astar/astar"
	"github.com/astar/astar/mapio"
	"github.com/astar/astar/road"
)

// feature is a route in GeoJSON (RFC 7946). One that does not exist has a null geometry.
type feature struct {
	Type       string           `json:"type"`
	Geometry   *geometry        `json:"geometry"`
	Properties map[string]int64 `json:"properties"`
}

// geometry is a LineString, or a MultiLineString for a route that is cut.
type geometry struct {
	Type        string `json:"type"`
	Coordinates any    `json:"coordinates"` // a line, or a list of them
}

// line is a list of positions, each with its longitude first.
type line [][2]float64

func newFeature(g *road.Graph, q mapio.RoadQuery, path astar.Path[int, int64]) feature {
	f := feature{Type: "Feature", Properties: map[string]int64{"from": int64(q.From + 1), "to": int64(q.To + 1), "cost": path.Cost}}
	if len(path.Nodes) == 0 {
		return f
	}
	if len(path.Nodes) == 1 { // a LineString needs two positions
		path.Nodes = append(path.Nodes, path.Nodes[0])
	}
	shape := make([]road.Location, len(path.Nodes))
	for i, node := range path.Nodes {
		shape[i], _ = g.Location(node)
	}
	f.Geometry = newGeometry(shape)
	return f
}

// newGeometry takes two locations or more.
func newGeometry(shape []road.Location) *geometry {
	parts := cutAtAntimeridian(shape)
	if len(parts) == 1 {
		return &geometry{"LineString", parts[0]}
	}
	return &geometry{"MultiLineString", parts}
}

// cutAtAntimeridian starts a new line wherever a shape crosses longitude 180, as
// RFC 7946 3.1.9 asks. A map would otherwise draw that step right round the world.
func cutAtAntimeridian(shape []road.Location) (parts []line) {
	last := shape[0]
	part := line{{last.Lon, last.Lat}}
	for _, at := range shape[1:] {
		edge := math.Copysign(180, last.Lon)
		switch {
		case math.Abs(at.Lon-last.Lon) <= 180:
		case at.Lon == -edge: // it only touches, so it can stay on this side
			at.Lon = edge
		default:
			// GeoJSON's lines are straight in degrees.
			share := (edge - last.Lon) / (at.Lon + 2*edge - last.Lon)
			lat := last.Lat + share*(at.Lat-last.Lat)
			if last.Lon != edge {
				part = append(part, [2]float64{edge, lat})
			}
			if len(part) > 1 {
				parts = append(parts, part)
			}
			part = line{{-edge, lat}}
		}
		part = append(part, [2]float64{at.Lon, at.Lat})
		last = at
	}
	return append(parts, part)
}

func writeGeoJSON(w io.Writer, features []feature) error {
	return json.NewEncoder(w).Encode(struct {
		Type     string    `json:"type"`
		Features []feature `json:"features"`
	}{"FeatureCollection", features})
}
