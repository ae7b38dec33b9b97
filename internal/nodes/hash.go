package nodes

import (
	"hash/maphash"
	"math/bits"
	"math/rand/v2"
	"reflect"
	"unsafe"
)

// hasher hashes nodes. One or two integers, which is what most nodes are, take a
// multiplication in place of the runtime's general hash.
type hasher[N comparable] struct {
	seed  maphash.Seed
	salts [2]uint64
	words bool // a node is one or two words, equal exactly when their bytes are
	risky bool // a node may not equal itself
}

func newHasher[N comparable]() hasher[N] {
	kind := reflect.TypeFor[N]()
	size := kind.Size()
	return hasher[N]{
		seed:  maphash.MakeSeed(),
		salts: [2]uint64{rand.Uint64(), rand.Uint64()},
		words: (size == 4 || size == 8 || size == 16) && kind.Align() >= 4 && onlyIntegers(kind),
		risky: Risky[N](),
	}
}

// onlyIntegers reports whether values of a type are equal exactly when their bytes are.
func onlyIntegers(kind reflect.Type) bool {
	switch kind.Kind() {
	case reflect.Array:
		return onlyIntegers(kind.Elem())
	case reflect.Struct:
		var filled uintptr
		for i := range kind.NumField() {
			field := kind.Field(i)
			if field.Name == "_" || !onlyIntegers(field.Type) {
				return false
			}
			filled += field.Type.Size()
		}
		return filled == kind.Size()
	}
	return reflect.Int <= kind.Kind() && kind.Kind() <= reflect.Uintptr
}

// hash is 0 for a node that cannot be hashed.
func (h *hasher[N]) hash(n N) uint32 {
	switch {
	case h.words:
		return h.hashWords(&n)
	case h.risky && !EqualsItself(n):
		return 0
	}
	return uint32(maphash.Comparable(h.seed, n))
}

// hashWords gives nodes that differ only in their lowest bits the same cache line
// of the table, since such nodes tend to be neighbours.
func (h *hasher[N]) hashWords(n *N) uint32 {
	const golden = 0x9e3779b97f4a7c15
	var first, last uint64
	switch at := unsafe.Pointer(n); unsafe.Sizeof(*n) {
	case 4:
		first = uint64(*(*uint32)(at))
	case 8:
		first = *(*uint64)(at)
	default:
		first, last = (*[2]uint64)(at)[0], (*[2]uint64)(at)[1]
	}
	high, low := bits.Mul64(first/lineBuckets^h.salts[0], last^h.salts[1])
	return uint32((high^low)*golden>>32) ^ uint32(first%lineBuckets)
}

// hashIndex gives each index a hash of its own.
func hashIndex(index int) uint32 {
	const golden = 0x9e3779b1
	line := uint32(index) / lineBuckets * golden << 3
	return line ^ line>>16&^(lineBuckets-1) ^ (uint32(index)+line>>29)%lineBuckets
}
