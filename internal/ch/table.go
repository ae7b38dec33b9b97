package ch

import (
	"context"
	"slices"
)

// Table returns the distance from each source to each target, or Infinity.
// It searches once from each end, not once for each pair.
func (h *Hierarchy) Table(ctx context.Context, sources, targets []int) ([][]int64, error) {
	q := h.borrow()
	gates, passing := make([][]End, len(targets)), map[int32][]End{} // by rank, the targets below it
	for column, target := range targets {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		gates[column] = slices.Clone(q.climb(down, []End{{Node: int32(target)}}))
		for _, r := range q.lower[down] {
			passing[r] = append(passing[r], End{int32(column), q.labels[down][r].cost})
		}
	}
	rows, toCore := make([][]int64, len(sources)), make([]int64, h.coreLen())
	for i, source := range sources {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		h.reachCore(toCore, q.climb(up, []End{{Node: int32(source)}}))
		row := slices.Repeat([]int64{Infinity}, len(targets))
		for column := range row {
			for _, gate := range gates[column] {
				row[column] = min(row[column], toCore[h.slot(gate.Node)]+gate.Cost)
			}
		}
		for _, r := range q.lower[up] {
			for _, target := range passing[r] {
				row[target.Node] = min(row[target.Node], q.labels[up][r].cost+target.Cost)
			}
		}
		rows[i] = row
	}
	h.queries.Put(q)
	return rows, nil
}

// reachCore sets the least cost to each node of the core through some gates.
func (h *Hierarchy) reachCore(costs []int64, gates []End) {
	for i := range costs {
		costs[i] = Infinity
	}
	for _, gate := range gates {
		for i, rest := range h.distancesFrom(gate.Node) {
			costs[i] = min(costs[i], gate.Cost+rest)
		}
	}
}
