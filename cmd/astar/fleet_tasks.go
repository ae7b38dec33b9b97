package main

import (
	"io"
	"math"

	"github.com/astar/astar"
	"github.com/astar/astar/internal/fault"
	"github.com/astar/astar/internal/limit"
	"github.com/astar/astar/internal/lines"
)

// taskList is the input of "astar fleet".
type taskList struct {
	ticks         int
	starts, tasks []listedCell
}

type listedCell struct {
	cell astar.Point
	line int
}

// readTasks reads "AGENTS TICKS", and then "X Y" for each start and each task. If the run is to be recorded, it must fit in memory.
func readTasks(r io.Reader, grid *astar.Grid, isRecorded bool) (list taskList, err error) {
	const mostTasks, mostPoses = 1 << 24, 1 << 26
	in := lines.NewReader(r)
	if !in.Next() {
		in.Fail(`the file is empty: want "AGENTS TICKS"`)
	}
	in.Want(2, "AGENTS TICKS")
	agents := in.Int(0, "the number of agents", 0, limit.Agents)
	list.ticks = in.Int(1, "the number of ticks", 0, math.MaxInt32-1)
	if isRecorded && agents > mostPoses/(list.ticks+1) {
		in.Fail("%d agents for %d ticks is over the limit of %d positions for -json and -gif", agents, list.ticks, mostPoses)
	}
	read := func(role string) listedCell {
		in.Want(2, "X Y")
		cell := astar.Pt(in.Int(0, "x", 0, grid.Bounds().Dx()-1), in.Int(1, "y", 0, grid.Bounds().Dy()-1))
		in.Check(fault.End(grid, role, cell))
		return listedCell{cell, in.Number()}
	}
	in.Records(agents, "starts", in.Next, func() { list.starts = append(list.starts, read("start")) })
	for in.Next() {
		list.tasks = append(list.tasks, read("task"))
		in.Check(limit.Count("tasks", len(list.tasks), mostTasks))
	}
	if agents > 0 && len(list.tasks) == 0 {
		in.Fail("the file ends after the %d starts, with no tasks", agents)
	}
	return list, in.Err()
}
