package num

import (
	"math"
	"math/big"
	"math/bits"
)

// FloorHypot returns ⌊√(long² + short²)⌋ exactly, or the largest uint64.
// long must be at least short.
func FloorHypot(long, short uint64) uint64 {
	// Below this, the sum of squares is under 2⁵² and its float root never rounds up to a whole number.
	const exactInFloats = 1 << 25
	if long < exactInFloats {
		return uint64(math.Sqrt(float64(long*long + short*short)))
	}
	x, y := new(big.Int).SetUint64(long), new(big.Int).SetUint64(short)
	x.Sqrt(x.Add(x.Mul(x, x), y.Mul(y, y)))
	if x.IsUint64() {
		return x.Uint64()
	}
	return math.MaxUint64
}

// FloorScale returns ⌊x × fraction / 2⁶⁴⌋.
func FloorScale(x, fraction uint64) uint64 {
	high, _ := bits.Mul64(x, fraction)
	return high
}
