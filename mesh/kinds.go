package mesh

import (
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/astar/astar"
)

// kindSet is the kinds of a mesh's ground. It never changes. The zero value is plain ground everywhere.
type kindSet struct {
	kindNames  []string           // of the kinds that some polygon has, by number
	kindCosts  []float64          // by number, where a query does not say
	kindOf     []int32            // by polygon
	givenCosts map[string]float64 // as given, so it may have kinds that no polygon has
}

// Kind returns the kind of a polygon's ground. It is "" for plain ground, and if there is no such polygon.
func (m *Mesh) Kind(polygon int) string {
	if uint(polygon) >= uint(len(m.kindOf)) {
		return ""
	}
	return m.kindNames[m.kindOf[polygon]]
}

// setKinds finishes a new mesh. It takes a kind for each polygon or none at all, and the costs of those kinds that do not cost 1.
func (m *Mesh) setKinds(kinds []string, costs map[string]float64) error {
	if len(kinds) != 0 && len(kinds) != m.Len() {
		return fmt.Errorf("there are %d kinds for %d polygons: want one for each, or none", len(kinds), m.Len())
	}
	for _, kind := range slices.Sorted(maps.Keys(costs)) {
		if err := checkCost(kind, costs[kind]); err != nil {
			return err
		}
		if math.IsInf(costs[kind], 1) {
			return fmt.Errorf("%w: kind %q costs +Inf: close a kind in a query's Terrain, or close its polygons", astar.ErrInvalidCost, kind)
		}
	}
	if len(costs) == 0 && !slices.ContainsFunc(kinds, func(kind string) bool { return kind != "" }) {
		return nil
	}
	if len(kinds) == 0 {
		kinds = make([]string, m.Len())
	}
	k := kindSet{kindNames: slices.Compact(slices.Sorted(slices.Values(kinds))), givenCosts: maps.Clone(costs)}
	k.kindNames = slices.Clone(k.kindNames) // the rest of that array is garbage
	for _, kind := range k.kindNames {
		cost, isGiven := costs[kind]
		if !isGiven {
			cost = 1
		}
		k.kindCosts = append(k.kindCosts, cost)
	}
	for _, kind := range kinds {
		number, _ := slices.BinarySearch(k.kindNames, kind)
		k.kindOf = append(k.kindOf, int32(number))
	}
	m.kindSet = k
	m.engine.SetKinds(k.kindCosts, func(base int32) int32 { return k.kindOf[m.polygonOf[base]] })
	return nil
}

// checkCost keeps costs in a range where no product with a length overflows or vanishes.
func checkCost(kind string, cost float64) error {
	if cost >= 1e-30 && cost <= 1e30 || math.IsInf(cost, 1) {
		return nil
	}
	return fmt.Errorf("%w: kind %q costs %v: want a number from 10⁻³⁰ to 10³⁰", astar.ErrInvalidCost, kind, cost)
}

// costsFor returns the cost of each kind, by number, under a query's Terrain. Nil stands for the mesh's own costs.
func (k *kindSet) costsFor(terrain map[string]float64) ([]float64, error) {
	if len(terrain) == 0 {
		return nil, nil
	}
	costs, names := slices.Clone(k.kindCosts), k.kindNames
	if costs == nil {
		costs, names = []float64{1}, []string{""}
	}
	var firstErr error // that of the first kind by name, so that it does not depend on the map's order
	var firstKind string
	for kind, cost := range terrain {
		err := checkCost(kind, cost)
		if number, isUsed := slices.BinarySearch(names, kind); isUsed {
			costs[number] = cost
		} else if _, isKnown := k.givenCosts[kind]; !isKnown && kind != "" {
			err = fmt.Errorf("the mesh has no ground of kind %q: its kinds include %q", kind, names[:min(len(names), 20)])
		}
		if err != nil && (firstErr == nil || kind < firstKind) {
			firstErr, firstKind = err, kind
		}
	}
	return costs, firstErr
}

// saveKinds copies the kinds to data that has its polygons.
func (m *Mesh) saveKinds(d *Data) {
	for i := range d.Polygons {
		d.Polygons[i].Kind = m.Kind(i)
	}
	d.Costs = maps.Clone(m.givenCosts)
}

// loadKinds undoes saveKinds.
func (m *Mesh) loadKinds(d *Data) error {
	kinds := make([]string, len(d.Polygons))
	for i, p := range d.Polygons {
		kinds[i] = p.Kind
	}
	return m.setKinds(kinds, d.Costs)
}
