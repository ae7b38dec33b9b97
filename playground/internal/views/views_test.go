package views

import (
	"encoding/binary"
	"go/format"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/astar/astar"
	"github.com/astar/astar/playground/internal/scene"
)

func solve(t *testing.T, s scene.Scene) []Panel {
	panels, err := Solve(t.Context(), s)
	require.NoError(t, err)
	return panels
}

func decode[T int32 | float64](t *testing.T, encoded []byte) []T {
	numbers := make([]T, len(encoded)/binary.Size(T(0)))
	_, err := binary.Decode(encoded, binary.LittleEndian, numbers)
	require.NoError(t, err)
	return numbers
}

func randomScene(random *rand.Rand) scene.Scene {
	pick := func(names []string) string { return names[random.IntN(len(names))] }
	cells := make([]byte, 12*9)
	for i := range cells {
		cells[i] = "......##39"[random.IntN(10)]
	}
	s := scene.First()
	start, goal := random.IntN(len(cells)), random.IntN(len(cells))
	cells[start], cells[goal] = '.', '.'
	s.Map = scene.Map{Width: 12, Height: 9, Cells: string(cells), Start: start, Goal: goal}
	s.Moves = pick(slices.Sorted(maps.Keys(scene.Moves)))
	s.Left = scene.Search{Algorithm: pick(scene.Algorithms[:5]), Heuristic: pick(slices.Sorted(maps.Keys(scene.Heuristics))), Weight: 2}
	return s
}

// The oracle stops a Searcher after every step, and asks it about every cell.
func TestATraceReplaysToWhatTheSearcherKnew(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		s := randomScene(random)
		p, err := newProblem(s)
		require.NoError(t, err)
		how := p.strategy(s.Left)
		oracle := astar.NewSearcher(how.graph, how.heuristic)
		oracle.Weight, oracle.MaxExpanded = how.weight, 1
		oracle.Start(p.start, p.goal)

		panel := solve(t, s)[0]
		events, gs := decode[int32](t, panel.Trace.Events.Int32), decode[float64](t, panel.Trace.G.Float64)
		replayed, steps := map[int]float64{}, 0
		for i, event := range events {
			replayed[int(event/eventKinds)] = gs[i]
			if event%eventKinds == expanded {
				steps++
				_, _ = oracle.Run(t.Context())
			}
			if steps == 0 || i+1 < len(events) && events[i+1]%eventKinds != expanded {
				continue
			}
			known := map[int]float64{}
			for place := range p.grid.Len() {
				if g, met := oracle.Cost(p.Point(place)); met {
					known[place] = g
				}
			}
			require.True(t, maps.Equal(known, replayed), "step %d of %+v", steps, s)
		}
		require.Equal(t, panel.Steps, steps)
	}
}

func TestEveryCostlierPathIsExplained(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	costlier := 0
	for range 1000 {
		s := randomScene(random)
		panels := solve(t, s)
		if panels[0].Cost != panels[1].Cost {
			costlier++
			require.True(t, panels[0].Warning)
			require.Regexp(t, "^Not a cheapest path: the dashed one costs "+panels[1].Cost+`\. \w`, panels[0].Note)
		} else {
			require.NotContains(t, panels[0].Note, "Not a cheapest")
		}
	}
	assert.Greater(t, costlier, 100)
}

func TestEachExperimentShowsItsFault(t *testing.T) {
	reasons := map[string]string{
		"trap": "ignores the cost so far", "swamp": "counts steps", "overestimate": "guesses 2 for a diagonal", "weight": "Multiplied by 3",
	}
	require.Len(t, reasons, len(scene.Experiments))
	for name, reason := range reasons {
		s, err := scene.Experiment(name)
		require.NoError(t, err)
		panels := solve(t, s)
		assert.True(t, panels[0].Warning, name)
		assert.Contains(t, panels[0].Note, reason)
		assert.False(t, panels[1].Warning, name)
	}
}

func TestCostsInEveryView(t *testing.T) {
	for _, c := range []struct {
		cells string
		goal  int
		want  []string // in the order of scene.Views
	}{
		{"....." + "..3.." + ".....", 14, []string{"4.83", "2", "4.83", "4.83", "4", "4.67"}},
		{"....." + "..3.." + ".....", 0, []string{"0.00", "0", "0.00", "0.00", "0", "0.00"}},
		{".###." + ".###." + ".###.", 14, slices.Repeat([]string{"no path"}, 6)},
	} {
		s := scene.First()
		s.Map, s.Routes, s.Agents = scene.Map{Width: 5, Height: 3, Cells: c.cells, Goal: c.goal}, 2, 1
		s.Moves, s.Right.Algorithm = "eight", "gridpath"
		assert.Equal(t, c.want[0], solve(t, s)[1].Cost, "Grid.Path on %s", c.cells)
		for i, view := range scene.Views {
			s.View = view
			assert.Equal(t, c.want[i], solve(t, s)[0].Cost, "%s of %s", view, c.cells)
		}
	}
}

func TestAgentsThatCannotPassAreToldSo(t *testing.T) {
	s := scene.First()
	s.Map, s.View = scene.Map{Width: 3, Height: 1, Cells: "...", Goal: 2}, "agents"
	panel := solve(t, s)[0]
	assert.Equal(t, "no plan", panel.Cost)
	assert.True(t, panel.Warning)
}

func TestAnAgentTurnsOnACellAndIsBetweenCellsDuringASlowStep(t *testing.T) {
	s := scene.First()
	s.Map, s.View, s.Agents, s.Turns = scene.Map{Width: 2, Height: 2, Cells: "..#3", Goal: 3}, "agents", 1, true
	agent := solve(t, s)[0].Agents[0]
	assert.Equal(t, []int32{0, 1, 1, betweenCells, betweenCells, 3}, decode[int32](t, agent.Cells.Int32))
	assert.Equal(t, []int32{0, 0, 1, 1, 1, 1}, decode[int32](t, agent.Headings.Int32))

	s.Turns, s.Moves, s.Cells = false, "squeeze", ".##3"
	agent = solve(t, s)[0].Agents[0]
	assert.Equal(t, []int32{0, betweenCells, betweenCells, betweenCells, 3}, decode[int32](t, agent.Cells.Int32))
	assert.Zero(t, agent.Headings)
}

func TestAnyAngleClaimsTheShortestLineOnlyWithoutTerrain(t *testing.T) {
	s := scene.First()
	s.Map, s.View = scene.Map{Width: 4, Height: 1, Cells: "...#", Goal: 2}, "angle"
	assert.Contains(t, solve(t, s)[0].Note, "The shortest line there is")
	s.Cells = ".3.#"
	assert.Contains(t, solve(t, s)[0].Note, "within about 2%")
}

// The browser tests compile and run the programs.
func TestProgramsAreFormatted(t *testing.T) {
	s := scene.First()
	for _, s.View = range scene.Views {
		for _, s.Right.Algorithm = range scene.Algorithms {
			program, err := Program(s, 1)
			require.NoError(t, err)
			formatted, err := format.Source([]byte(program))
			require.NoError(t, err)
			assert.Equal(t, string(formatted), program)
		}
	}
}
