package lattice

import "image"

// Map is any of nav's maps.
type Map interface{ Bounds() image.Rectangle }

// SurfaceOf returns the surface of a grid or a view, up to date, and the side of its unit.
// The surface is nil for any other Map, and a nil one is an error.
// Package nav sets this, so that it need export neither.
var SurfaceOf func(m Map) (surface *Grid, unitSize int, err error)
