package roadmap_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/astar/astar/internal/roadmap"
	"github.com/astar/astar/internal/roadmap/roadmaptest"
)

func TestScheduleKeepsTheRules(t *testing.T) {
	for seed := range uint64(300) {
		random := rand.New(rand.NewPCG(seed, 0))
		g := roadmaptest.Random(random, 4+random.IntN(40), seed%2 == 0)
		var starts []roadmap.Pose
		var at []roadmap.Node
		for _, v := range random.Perm(g.Len())[:1+random.IntN(g.Len()-1)] {
			starts, at = append(starts, roadmap.Pose{Node: roadmap.Node(v)}), append(at, roadmap.Node(v))
		}
		var moves []roadmap.Move
		for range 1 << random.IntN(9) {
			agent := random.IntN(len(at))
			if exits := g.Exits.Row(at[agent]); len(exits) > 0 {
				if to := exits[random.IntN(len(exits))].To; !slices.Contains(at, to) {
					at[agent], moves = to, append(moves, roadmap.Move{Agent: int32(agent), To: to})
				}
			}
		}
		timetable := roadmap.Schedule(g, starts, moves)
		paths := timetable.Paths()
		if err := roadmaptest.Replay(g, paths, true); err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
		for agent, path := range paths {
			if path[0] != starts[agent] || path[len(path)-1].Node != at[agent] || int64(len(path)-1) != timetable.Costs[agent] {
				t.Fatalf("seed %d: agent %d has the path %v", seed, agent, path)
			}
		}
	}
}

func TestScheduleIsEarliest(t *testing.T) {
	for name, c := range map[string]struct {
		rows   string
		starts []roadmap.Pose
		moves  []roadmap.Move
		want   []int64
	}{
		"a train":              {"...", []roadmap.Pose{{1, 0}, {0, 0}}, []roadmap.Move{{0, 2}, {1, 1}}, []int64{1, 1}},
		"a turn while waiting": {"..5", []roadmap.Pose{{1, 0}, {0, 2}}, []roadmap.Move{{0, 2}, {1, 1}}, []int64{5, 5}},
		"a rotation":           {"../..", []roadmap.Pose{{0, 0}, {1, 0}, {2, 1}, {3, 2}}, []roadmap.Move{{0, 1}, {3, 2}, {1, 3}, {2, 0}}, []int64{3, 3, 3, 3}},
	} {
		g, _ := roadmaptest.Grid(strings.Split(c.rows, "/"), true)
		timetable := roadmap.Schedule(g, c.starts, c.moves)
		if err := roadmaptest.Replay(g, timetable.Paths(), false); err != nil || !slices.Equal(timetable.Costs, c.want) {
			t.Errorf("%s: got %v and %v, want %v", name, timetable.Costs, err, c.want)
		}
	}
}
