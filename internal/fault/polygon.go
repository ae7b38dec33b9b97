package fault

import "fmt"

// Polygon is a fault in one polygon of a mesh, or between two. A reader of files adds their lines.
type Polygon struct {
	Numbers []int
	Problem string
}

func (e *Polygon) Error() string {
	if len(e.Numbers) == 1 {
		return fmt.Sprintf("polygon %d: %s", e.Numbers[0], e.Problem)
	}
	return fmt.Sprintf("polygons %d and %d: %s", e.Numbers[0], e.Numbers[1], e.Problem)
}
