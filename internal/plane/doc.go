// Package plane is the geometry under package mesh. point.go and box.go have the basic types, orientation.go the
// exact predicates (Shewchuk, 1997), and tree.go an R-tree, which is packed in the order that hilbert.go gives.
// slanted.go and buckets.go find shapes where that tree is slow, and surface.go gives polygons heights.
//
// Left and counter-clockwise are meant with y up. Each product is converted to
// float64, which stops a compiler from fusing it, so every processor rounds alike.
package plane
