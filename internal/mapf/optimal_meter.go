package mapf

import "github.com/astar/astar/internal/watch"

// meter is what the parts of the optimal search share. They ration
// their effort by work that is counted, not timed, so that the result repeats.
type meter struct {
	*Problem
	clock watch.Watch
	work  int64 // a unit is about what it takes to step one patch
	held  int64 // the bytes of scratch and cores
	err   error // once it is set, every part gives up, and what they return means nothing
}

func (m *meter) spend(work int) { m.work += int64(work) }

// isLive reports whether the search may go on: its context lasts, and its memory has not run out.
func (m *meter) isLive() bool {
	if m.err == nil {
		m.err = m.clock.Err()
	}
	return m.err == nil
}

// need ends the search unless there is room for so many bytes beyond those held.
func (m *meter) need(bytes int64) {
	if m.err == nil {
		m.err = m.checkMemory(m.held + bytes)
	}
}
