package nodes

import "reflect"

// EqualsItself reports whether n can be a node. It cannot if it holds a NaN, or
// an interface with a value on which == panics.
func EqualsItself[N comparable](n N) (equal bool) {
	defer func() { _ = recover() }()
	same := n
	return n == same
}

// Risky reports whether some values of N fail EqualsItself.
func Risky[N comparable]() bool { return risky(reflect.TypeFor[N]()) }

func risky(kind reflect.Type) bool {
	switch kind.Kind() {
	case reflect.Float32, reflect.Float64, reflect.Complex64, reflect.Complex128, reflect.Interface:
		return true
	case reflect.Array:
		return risky(kind.Elem())
	case reflect.Struct:
		for i := range kind.NumField() {
			if risky(kind.Field(i).Type) {
				return true
			}
		}
	}
	return false
}
