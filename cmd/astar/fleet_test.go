package main

import (
	"encoding/json"
	"fmt"
	"image/gif"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/astar/astar/internal/testkit/dataset"
	"github.com/astar/astar/internal/testkit/mapgen"
)

// replayRun holds the JSON of a run to the competition's rules, and counts its tasks again. It uses none of the library.
func replayRun(t *testing.T, mapPath, tasksPath, output string, turns bool) (tasks int) {
	var run struct {
		Tasks int        `json:"tasks"`
		Paths [][][3]int `json:"paths"`
	}
	require.NoError(t, json.Unmarshal([]byte(output), &run))
	read := func(path string) []string {
		text, err := os.ReadFile(path)
		require.NoError(t, err)
		return strings.Split(strings.TrimSpace(string(text)), "\n")
	}
	type cell = [2]int
	var pairs []cell
	for _, line := range read(tasksPath) {
		var c cell
		_, err := fmt.Sscan(line, &c[0], &c[1])
		require.NoError(t, err)
		pairs = append(pairs, c)
	}
	rows, agents, ticks := read(mapPath)[4:], pairs[0][0], pairs[0][1]
	list, done := pairs[1+agents:], make([]int, agents)
	require.Len(t, run.Paths, agents)
	for k, path := range run.Paths {
		require.Len(t, path, ticks+1)
		require.Equal(t, [3]int{pairs[1+k][0], pairs[1+k][1], 0}, path[0])
	}
	for tick := 1; tick <= ticks; tick++ {
		cameFrom := map[cell]cell{}
		for k, path := range run.Paths {
			from, to, before, after := cell(path[tick-1][:2]), cell(path[tick][:2]), path[tick-1][2], path[tick][2]
			step, ahead := cell{to[0] - from[0], to[1] - from[1]}, []cell{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}[after]
			isLegal := after == 0 && step[0]*step[0]+step[1]*step[1] <= 1
			if turns {
				isLegal = from == to && after != (before+2)%4 || step == ahead && after == before
			}
			_, isTaken := cameFrom[to]
			other, isEntered := cameFrom[from]
			if !isLegal || isTaken || isEntered && other == to || rows[to[1]][to[0]] != '.' {
				t.Fatalf("agent %d at tick %d goes from %v to %v", k, tick, path[tick-1], path[tick])
			}
			if cameFrom[to] = from; to == list[(done[k]*agents+k)%len(list)] {
				done[k]++
				tasks++
			}
		}
	}
	require.Equal(t, tasks, run.Tasks)
	return tasks
}

const yardMap = "type octile\nheight 5\nwidth 7\nmap\n.......\n.@.@.T.\n.......\n.@.@.@.\n.......\n"

func inYard(t *testing.T, tasks string) {
	t.Chdir(t.TempDir())
	require.NoError(t, os.WriteFile("yard.map", []byte(yardMap), 0o600))
	require.NoError(t, os.WriteFile("tasks.txt", []byte(tasks), 0o600))
}

func TestFleetKeepsToTheRules(t *testing.T) {
	tasks, r := "7 60\n", mapgen.Rand(1)
	for x := range 7 {
		tasks += fmt.Sprintln(x, 0)
	}
	for range 7 * 61 {
		tasks += fmt.Sprintln(r.IntN(7), 2*r.IntN(3))
	}
	inYard(t, tasks)
	for _, flags := range []string{"", "-turns", "-turns -rounds 2 -no-rotations", "-rounds 2 -seed 3", "-turns -time 1ms"} {
		args := strings.Fields("fleet -json yard.map tasks.txt " + flags)
		status, stdout, stderr := call(t, "", args...)
		require.Equal(t, []any{statusDone, ""}, []any{status, stderr}, flags)
		assert.Greater(t, replayRun(t, "yard.map", "tasks.txt", stdout, strings.Contains(flags, "-turns")), 20, flags)
		if !strings.Contains(flags, "-time") {
			_, again, _ := call(t, "", args...)
			assert.Equal(t, stdout, again, flags)
		}
	}
}

func TestFleetCountsOneTaskATickAndWrapsRound(t *testing.T) {
	inYard(t, "1 4\n0 0\n0 0\n0 0\n0 1\n")
	status, stdout, stderr := call(t, "", "fleet", "-turns", "-json", "yard.map", "tasks.txt")
	assert.Equal(t, []any{statusDone, ""}, []any{status, stderr})
	assert.Equal(t, 3, replayRun(t, "yard.map", "tasks.txt", stdout, true))

	status, stdout, stderr = call(t, "", "fleet", "-gif", "run.gif", "yard.map", "tasks.txt")
	assert.Equal(t, statusDone, status)
	assert.Contains(t, stdout, "agents 1\nticks 4\ntasks 4\ntasks a tick 1.000\npreparation ")
	assert.Contains(t, stderr, "the 3 tasks of tasks.txt ran out")
	_, err := gif.DecodeAll(dataset.Open(t, "run.gif"))
	require.NoError(t, err)
}

func TestFleetNamesWhatIsWrong(t *testing.T) {
	for _, c := range []struct {
		tasks, flags string
		status       int
		want         string
	}{
		{"", "", statusBadInput, "tasks.txt: line 1: the file is empty"},
		{"version 1\n", "", statusBadInput, `line 1: the number of agents is "version"`},
		{"2 5\n0 0\n", "", statusBadInput, "line 2: the file ends after 1 of 2 starts"},
		{"1 5\n0 0\n", "", statusBadInput, "with no tasks"},
		{"1 5\n0 0\n\n7 0\n", "", statusBadInput, `line 4: x is "7", want a whole number from 0 to 6`},
		{"1 5\n0 0\n1,0\n", "", statusBadInput, `line 3: want "X Y"`},
		{"1 5\n0 0\n5 1\n", "", statusNoAnswer, "line 3: task (5,1) is blocked"},
		{"2 5\n0 0\n0 0\n1 0\n", "", statusBadInput, "line 3: agent 1: start (0,0) is where agent 0 is"},
		{"1000 1000000\n", "-json", statusBadInput, "line 1: 1000 agents for 1000000 ticks is over the limit"},
		{"0 0\n", "-time 1s -rounds 1", statusBadInput, "cannot go together"},
		{"0 0\n", "-time 50", statusBadInput, "want a duration"},
		{"0 0\n", "-gif tasks.txt", statusBadInput, "is an input"},
	} {
		inYard(t, c.tasks)
		status, stdout, stderr := call(t, "", strings.Fields("fleet yard.map tasks.txt "+c.flags)...)
		assert.Equal(t, []any{c.status, ""}, []any{status, stdout}, c.want)
		assert.Contains(t, stderr, c.want)
	}
}

func TestFleetOnTheCompetitionsInstance(t *testing.T) {
	mapPath, tasksPath := dataset.Path(t, "runners/random-32-32-20.map"), dataset.Path(t, "runners/random-100.txt")
	status, stdout, stderr := call(t, "", "fleet", "-turns", "-json", mapPath, tasksPath)
	require.Equal(t, []any{statusDone, ""}, []any{status, stderr})
	assert.Greater(t, replayRun(t, mapPath, tasksPath, stdout, true), 1000)
}
