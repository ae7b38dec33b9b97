package mesh

import "fmt"

// costsFor returns the cost of each kind in a query, or nil for the mesh's own.
func (m *Mesh) costsFor(terrain map[string]float64) ([]float64, error) {
	for kind := range terrain {
		return nil, fmt.Errorf("the mesh has no kind %q", kind)
	}
	return nil, nil
}
