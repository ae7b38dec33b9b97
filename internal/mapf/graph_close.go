package mapf

import "image"

// Close removes the steps into and out of a cell within the bounds. The graph is then only part of the map, as a window is.
func (g *Graph) Close(p image.Point) {
	c := g.Cell(p)
	for d := range wait {
		neighbour := g.step(c, d)
		g.setExits(neighbour, g.exits[neighbour]&^uint8(setOf(d.opposite())))
	}
	g.setExits(c, 0)
	g.isWindow = true
}
