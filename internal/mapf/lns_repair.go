package mapf

import (
	"math"

	"github.com/astar/astar/internal/lns"
)

// beamWidths has the beam width of the space-time search for each effort.
var beamWidths = [lns.Efforts]int{12, 32, 0}

// Replan implements [lns.Engine].
func (w *worker) Replan(a agentID, slack int) Path {
	fd, distance := w.fields[a], w.distances[a]
	earliest, latest := max(distance, w.freeFrom(fd.goal)), distance+slack
	if earliest > latest {
		return nil
	}
	w.work, w.beamWidth = 0, beamWidths[w.Effort]
	arrival, ok := w.search(w.starts[a], fd, earliest, latest)
	w.Work += w.work
	if !ok {
		return nil
	}
	return w.trace(a, arrival)
}

// trace picks one of the quickest paths that the last search found, working back from the goal.
func (w *worker) trace(a agentID, arrival int) Path {
	path := make(Path, arrival+1)
	path[arrival] = w.goals[a]
	for tick := arrival - 1; tick >= 0; tick-- {
		least, chance := math.MaxInt, w.Source.Uint64()
		for rest := w.incoming(path[tick+1], tick); rest != 0; rest = rest.rest() {
			d := rest.first()
			from := w.graph.source(path[tick+1], d)
			if penalty := w.penalty(a, from, d, tick) + int(chance%128); penalty < least {
				least, path[tick] = penalty, from
			}
			chance /= 128
		}
	}
	return path
}

// penalty breaks ties between equally quick paths, by how likely a move is to get in the way of other agents.
func (w *worker) penalty(a agentID, from Cell, d direction, tick int) (penalty int) {
	if owner := w.goalOwners.at(from); owner != none && owner != a && tick >= w.distances[owner] {
		penalty += 512 // the owner could be parked here by now
	}
	if w.PreferOld && from != w.Paths[a].at(tick) {
		penalty += 256
	}
	if d == wait {
		penalty += 64 // trace works backward, so this moves the waits to the start
	}
	return penalty
}
