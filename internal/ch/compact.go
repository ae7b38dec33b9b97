package ch

// compact sets aside the nodes that have gone, and numbers the others afresh, in the same order.
// Otherwise the late rounds would read a few nodes scattered over all the memory of a large map.
func (b *builder) compact(remaining []int32) {
	numbers := make([]int32, len(b.nodes))
	for number, v := range remaining {
		numbers[v] = int32(number)
	}
	b.setAside(b.removed.out, b.out)
	b.out = repack(pick(b.out, remaining), numbers, shortcutRoom)
	if b.symmetric {
		b.in = b.out
	} else {
		b.setAside(b.removed.in, b.in)
		b.in = repack(pick(b.in, remaining), numbers, shortcutRoom)
	}
	b.nodes = pick(b.nodes, remaining)
	b.names = pick(b.names, remaining)
	if b.plane != nil {
		b.plane = &Plane{pick(b.plane.Points, remaining), b.plane.Long, b.plane.Short}
	}
}

// shortcutRoom is the percentage by which a list can grow before it must move.
const shortcutRoom = 50

// setAside copies the lists of the nodes that have gone, under the graph's own numbers.
func (b *builder) setAside(dst, lists [][]link) {
	var gone []int32
	for v, n := range b.nodes {
		if n.gone {
			gone = append(gone, int32(v))
		}
	}
	for i, list := range repack(pick(lists, gone), b.names, 0) {
		dst[b.names[gone[i]]] = list
	}
}

// repack moves some lists into one block, each with a percentage of room to grow, and renumbers their ends.
func repack(lists [][]link, numbers []int32, room int) [][]link {
	capacity := func(list []link) int { return len(list) + int(int64(len(list))*int64(room)/100) }
	total := 0
	for _, list := range lists {
		total += capacity(list)
	}
	block := make([]link, total)
	for i, list := range lists {
		lists[i] = block[:len(list):capacity(list)]
		block = block[capacity(list):]
		for j, l := range list {
			l.To = numbers[l.To]
			lists[i][j] = l
		}
	}
	return lists
}

func pick[T any](items []T, places []int32) []T {
	picked := make([]T, len(places))
	for i, place := range places {
		picked[i] = items[place]
	}
	return picked
}
