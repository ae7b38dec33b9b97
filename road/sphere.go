package road

import (
	"math"
	"slices"
)

// earthRadius is the mean radius, in metres.
const earthRadius = 6_371_008.8

// noise is the length below which a vector has no direction but that of its rounding errors.
const noise = 1e-14

// roundingChord widens a search by under a micrometre, so that rounding loses no tie.
const roundingChord = 1e-13

// vector is a point on the unit sphere, where the poles and the date line are nothing special.
// A chord is the straight line between two, which grows with the distance over the globe.
type vector [3]float64

func (l Location) vector() vector {
	sinLat, cosLat := math.Sincos(l.Lat * math.Pi / 180)
	sinLon, cosLon := math.Sincos(l.Lon * math.Pi / 180)
	return vector{cosLat * cosLon, cosLat * sinLon, sinLat}
}

func (a *vector) location() Location {
	return Location{
		Lat: math.Atan2(a[2], math.Hypot(a[0], a[1])) / math.Pi * 180,
		Lon: math.Atan2(a[1], a[0]) / math.Pi * 180,
	}
}

func (a *vector) plus(b *vector) vector  { return vector{a[0] + b[0], a[1] + b[1], a[2] + b[2]} }
func (a *vector) minus(b *vector) vector { return vector{a[0] - b[0], a[1] - b[1], a[2] - b[2]} }
func (a *vector) times(k float64) vector { return vector{a[0] * k, a[1] * k, a[2] * k} }
func (a *vector) dot(b *vector) float64  { return a[0]*b[0] + a[1]*b[1] + a[2]*b[2] }
func (a *vector) length() float64        { return math.Sqrt(a.dot(a)) }

func (a *vector) cross(b *vector) vector {
	return vector{a[1]*b[2] - a[2]*b[1], a[2]*b[0] - a[0]*b[2], a[0]*b[1] - a[1]*b[0]}
}

func (a *vector) squaredChord(b *vector) float64 {
	x, y, z := a[0]-b[0], a[1]-b[1], a[2]-b[2]
	return x*x + y*y + z*z
}

// chordToOpposite returns the chord from a to the point opposite b.
func (a *vector) chordToOpposite(b *vector) float64 {
	x, y, z := a[0]+b[0], a[1]+b[1], a[2]+b[2]
	return math.Sqrt(x*x + y*y + z*z)
}

// angle returns the great-circle distance, in radians.
func (a *vector) angle(b *vector) float64 {
	return 2 * math.Asin(min(1, math.Sqrt(a.squaredChord(b))/2))
}

// preciseAngle is slower than angle, but loses no digits between opposite points.
func (a *vector) preciseAngle(b *vector) float64 {
	return 2 * math.Atan2(math.Sqrt(a.squaredChord(b)), a.chordToOpposite(b))
}

// nearestBetween returns the point nearest to p on the shorter great circle between a and b, and the
// squared chord to it. Both are the same to the bit if a and b are swapped, so that the two arcs of a road tie.
func nearestBetween(p, a, b *vector) (nearest vector, squaredChord float64) {
	if slices.Compare(a[:], b[:]) > 0 {
		a, b = b, a
	}
	nearest, squaredChord = *a, p.squaredChord(a)
	if toB := p.squaredChord(b); toB < squaredChord {
		nearest, squaredChord = *b, toB
	}
	// This is twice a×b, but keeps its digits when a and b are close.
	sum, difference := a.plus(b), b.minus(a)
	axis := sum.cross(&difference)
	length := axis.length()
	if length < noise { // the ends are the same, or opposite, so no one circle joins them
		return nearest, squaredChord
	}
	axis = axis.times(1 / length)
	headingAtA, headingAtB := axis.cross(a), axis.cross(b)
	fromA, fromB := p.minus(a), p.minus(b)
	ahead := fromA.dot(&headingAtA)
	if ahead <= 0 || fromB.dot(&headingAtB) >= 0 {
		return nearest, squaredChord
	}
	up, forward := a.times(p.dot(a)), headingAtA.times(ahead)
	foot := up.plus(&forward)
	length = foot.length()
	if length < noise { // p is on the axis, so the whole circle is equally far
		return nearest, squaredChord
	}
	foot = foot.times(1 / length)
	if toFoot := p.squaredChord(&foot); toFoot < squaredChord {
		return foot, toFoot
	}
	return nearest, squaredChord
}
