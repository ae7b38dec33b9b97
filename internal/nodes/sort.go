package nodes

import (
	"cmp"
	"reflect"
	"sort"
)

// Sort puts nodes of any type in order of their values. Pointers and channels go
// by address; the order of all else is the same in every run.
func Sort[N comparable](list []N) {
	values := reflect.ValueOf(list)
	sort.Slice(list, func(i, j int) bool { return compare(values.Index(i), values.Index(j)) < 0 })
}

// compare orders two values of one comparable type.
func compare(a, b reflect.Value) int {
	switch kind := a.Kind(); {
	case a.CanInt():
		return cmp.Compare(a.Int(), b.Int())
	case a.CanUint():
		return cmp.Compare(a.Uint(), b.Uint())
	case a.CanFloat():
		return cmp.Compare(a.Float(), b.Float())
	case a.CanComplex():
		x, y := a.Complex(), b.Complex()
		return cmp.Or(cmp.Compare(real(x), real(y)), cmp.Compare(imag(x), imag(y)))
	case kind == reflect.String:
		return cmp.Compare(a.String(), b.String())
	case kind == reflect.Bool:
		return compareBools(a.Bool(), b.Bool())
	case kind == reflect.Struct:
		return compareParts(a, b, a.NumField(), reflect.Value.Field)
	case kind == reflect.Array:
		return compareParts(a, b, a.Len(), reflect.Value.Index)
	case kind == reflect.Interface:
		return compareHeld(a.Elem(), b.Elem())
	}
	return cmp.Compare(a.Pointer(), b.Pointer())
}

func compareBools(a, b bool) int {
	switch {
	case a == b:
		return 0
	case b:
		return -1
	}
	return 1
}

// compareParts orders two structs or arrays by the first part in which they differ.
func compareParts(a, b reflect.Value, count int, part func(reflect.Value, int) reflect.Value) int {
	for i := range count {
		if order := compare(part(a, i), part(b, i)); order != 0 {
			return order
		}
	}
	return 0
}

// compareHeld orders what two interfaces hold: nil first, then by type, then by value.
func compareHeld(a, b reflect.Value) int {
	if !a.IsValid() || !b.IsValid() {
		return compareBools(a.IsValid(), b.IsValid())
	}
	if x, y := a.Type(), b.Type(); x != y {
		return cmp.Or(cmp.Compare(x.String(), y.String()), cmp.Compare(x.PkgPath(), y.PkgPath()))
	}
	return compare(a, b)
}
