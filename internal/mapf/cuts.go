package mapf

// cuts knows the sides into which any one cell would cut a connected part of the floor,
// from one depth-first search (Hopcroft and Tarjan, 1973). It ignores the direction of steps.
type cuts struct {
	floor *Floor
	nodes []cutNode // by cell
	cells []Cell    // of the part, in the order of the search
}

type cutNode struct {
	number int32 // from 1, in that order; 0 outside the part
	size   int32 // of its subtree
	low    int32 // the least number that its subtree has a step to
	parent Cell
}

func (k *cuts) forget() {
	for _, c := range k.cells {
		k.nodes[c] = cutNode{}
	}
	k.cells = k.cells[:0]
}

// cover makes the part the one that holds a cell.
func (k *cuts) cover(root Cell) {
	if k.holds(root) {
		return
	}
	k.forget()
	k.enter(root, noCell)
	for c := root; c != noCell; {
		n, child := &k.nodes[c], noCell
		for joins := k.floor.joins(c); joins != 0 && child == noCell; joins = joins.rest() {
			if next := k.floor.step(c, joins.first()); k.holds(next) {
				n.low = min(n.low, k.nodes[next].number)
			} else {
				child = next
			}
		}
		if child != noCell {
			k.enter(child, c)
			c = child
			continue
		}
		n.size = int32(len(k.cells)) + 1 - n.number
		c = n.parent
		k.nodes[c].low = min(k.nodes[c].low, n.low)
	}
}

func (k *cuts) enter(c, parent Cell) {
	k.cells = append(k.cells, c)
	k.nodes[c] = cutNode{number: int32(len(k.cells)), low: int32(len(k.cells)), parent: parent}
}

func (k *cuts) holds(c Cell) bool { return k.nodes[c].number != 0 }

// side names and measures the side of a cut that some other cell of the part is on.
func (k *cuts) side(cut, c Cell) (name Cell, size int) {
	size = len(k.cells) - 1
	for joins := k.floor.joins(cut); joins != 0; joins = joins.rest() {
		child := k.floor.step(cut, joins.first())
		n := &k.nodes[child]
		if n.parent != cut || n.low < k.nodes[cut].number {
			continue
		}
		if uint32(k.nodes[c].number-n.number) < uint32(n.size) {
			return child, int(n.size)
		}
		size -= int(n.size)
	}
	return noCell, size
}
