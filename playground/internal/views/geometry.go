package views

import (
	"encoding/binary"

	"github.com/astar/astar"
	"github.com/astar/astar/mesh"
)

// Line is points in the units of a mesh, where the middle of the first cell is (0.5,0.5).
type Line []mesh.Point

// lineThrough joins the middles of some cells, and keeps only the ends and the bends.
func lineThrough(cells []astar.Point) (line Line) {
	for i, cell := range cells {
		if i == 0 || i == len(cells)-1 || cell.Sub(cells[i-1]) != cells[i+1].Sub(cell) {
			line = append(line, mesh.Centre(cell))
		}
	}
	return line
}

// Array becomes a typed array in the page. Writing a million numbers as decimals would take seconds.
type Array struct {
	Int32   []byte `json:"int32,omitzero"`
	Float64 []byte `json:"float64,omitzero"`
}

func int32s(numbers []int32) Array     { return Array{Int32: littleEndian(numbers)} }
func float64s(numbers []float64) Array { return Array{Float64: littleEndian(numbers)} }

func littleEndian[T int32 | float64](numbers []T) []byte {
	encoded, _ := binary.Append([]byte{}, binary.LittleEndian, numbers) // fails only for types of no fixed size
	return encoded
}
