package mapgen

import "github.com/astar/astar/road"

// Town returns a street plan of side×side crossings, about 100 m apart, with
// costs in seconds×100. Some streets are missing and some one-way. Every 8th is
// faster, every 64th faster still, and those are all there.
func Town(side int) *road.Graph {
	r := Rand(4)
	locations := make([]road.Location, side*side)
	var arcs []road.Arc
	street := func(from, to, line int) {
		cost, fate := int64(900+r.IntN(600)), r.IntN(20)
		for _, every := range []int{8, 64} {
			if line%every == 0 {
				cost, fate = cost/2, 19
			}
		}
		if fate > 6 || fate == 0 {
			arcs = append(arcs, road.Arc{From: from, To: to, Cost: cost})
		}
		if fate > 5 {
			arcs = append(arcs, road.Arc{From: to, To: from, Cost: cost})
		}
	}
	for node := range locations {
		x, y := node%side, node/side
		locations[node] = road.Location{Lat: 50 + (float64(y)+r.Float64()/3)*0.0009, Lon: 4 + (float64(x)+r.Float64()/3)*0.0014}
		if x+1 < side {
			street(node, node+1, y)
		}
		if y+1 < side {
			street(node, node+side, x)
		}
	}
	return must(must(road.NewGraph(side*side, arcs)).WithLocations(locations))
}

func must(g *road.Graph, err error) *road.Graph {
	if err != nil {
		panic(err)
	}
	return g
}
