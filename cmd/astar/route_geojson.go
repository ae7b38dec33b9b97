package main

import (
	"iter"
	"math"

	"github.com/astar/astar/road"
)

// feature is a route in GeoJSON (RFC 7946). One that does not exist has a null geometry.
type feature[P any] struct {
	Type       string    `json:"type"`
	Geometry   *geometry `json:"geometry"`
	Properties P         `json:"properties"`
}

// geometry is a LineString, or a MultiLineString for a route that is cut.
type geometry struct {
	Type        string `json:"type"`
	Coordinates any    `json:"coordinates"` // a line, or a list of them
}

// line is a list of positions, each with its longitude first.
type line [][2]float64

func newFeature[P any](shape []road.Location, properties P) feature[P] {
	return feature[P]{"Feature", newGeometry(shape), properties}
}

func newGeometry(shape []road.Location) *geometry {
	switch len(shape) {
	case 0:
		return nil
	case 1: // a LineString needs two positions
		shape = []road.Location{shape[0], shape[0]}
	}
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

// printGeoJSON prints a FeatureCollection, and holds only one feature at a time. The attribution may be empty.
func printGeoJSON[P any](c console, attribution string, features iter.Seq[feature[P]]) error {
	c.printf(`{"type":"FeatureCollection",`)
	if attribution != "" {
		if err := printJSON(c, `"attribution":`, attribution, ","); err != nil {
			return err
		}
	}
	c.printf(`"features":[`)
	separator := ""
	for f := range features {
		if err := printJSON(c, separator, f, ""); err != nil {
			return err
		}
		separator = ","
	}
	c.printf("]}\n")
	return nil
}
