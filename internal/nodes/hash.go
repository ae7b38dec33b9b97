package nodes

import (
	"hash/maphash"
	"math/bits"
	"math/rand/v2"
	"reflect"
	"unsafe"
)

// hasher hashes nodes. One or two 64-bit integers, which is what most nodes are,
// take a multiplication in place of the runtime's general hash.
type hasher[N comparable] struct {
	seed  maphash.Seed
	words bool
	salts [2]uint64
}

func newHasher[N comparable]() hasher[N] {
	kind := reflect.TypeFor[N]()
	words := (kind.Size() == 8 || kind.Size() == 16) && kind.Align() == 8 && onlyIntegers(kind)
	return hasher[N]{maphash.MakeSeed(), words, [2]uint64{rand.Uint64(), rand.Uint64()}}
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

func (h *hasher[N]) hash(n N) uint32 {
	if !h.words {
		return uint32(maphash.Comparable(h.seed, n))
	}
	const golden = 0x9e3779b97f4a7c15
	first, last := *(*uint64)(unsafe.Pointer(&n)), *(*uint64)(unsafe.Add(unsafe.Pointer(&n), int(unsafe.Sizeof(n))-8))
	high, low := bits.Mul64(first^h.salts[0], last^h.salts[1])
	return uint32((high ^ low) * golden >> 32)
}
