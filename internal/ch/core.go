package ch

import "math"

// maxHubs ends labelling early, with a smaller core, on graphs that are nothing like maps.
const maxHubs = 1 << 23

// cheapHubs take 16 MB, and about a fifth of a second to make.
const cheapHubs = 1 << 20

// coreSize is how many nodes get labels: the least, and then up to the most while there are under cheapHubs.
type coreSize struct{ least, most int32 }

// chooseCore weighs the time that labels take to make against what they save. They save most
// in a dense graph, such as the corners of a city, where a short climb meets hundreds of access nodes.
func chooseCore(nodes, arcs int) coreSize {
	const labelAll, denseDegree, mostIfDense = 8000, 16, 16_000
	least := nodes
	if nodes > labelAll {
		least = min(nodes, max(labelAll/2, 4*int(math.Sqrt(float64(arcs)))))
	}
	most := least
	if arcs/denseDegree >= nodes {
		most = max(least, min(nodes, mostIfDense))
	}
	return coreSize{int32(least), int32(most)}
}

// hasRoom reports whether a core of so many nodes and hubs should grow.
func (c coreSize) hasRoom(nodes int32, hubs int) bool {
	return nodes < c.least && hubs < maxHubs || nodes < c.most && hubs < cheapHubs
}
