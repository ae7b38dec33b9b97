package main

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"image/gif"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/astar/astar"
	"github.com/astar/astar/fleet"
	"github.com/astar/astar/internal/testkit/dataset"
)

type printedPlan struct {
	Cost  int        `json:"cost"`
	Bound int        `json:"bound"`
	Paths [][][2]int `json:"paths"`
}

// depotPlan replays the JSON of a plan for all the depot's agents.
func depotPlan(t *testing.T, text string) (printed printedPlan) {
	require.NoError(t, json.Unmarshal([]byte(text), &printed))
	s, err := loadAgentScenario(new(agentFlags), []string{"depot.map", "depot.scen"}, -1)
	require.NoError(t, err)
	plan := fleet.Plan{Paths: make([][]astar.Point, len(printed.Paths))}
	for agent, path := range printed.Paths {
		for _, cell := range path {
			plan.Paths[agent] = append(plan.Paths[agent], astar.Pt(cell[0], cell[1]))
		}
		plan.Cost += len(path) - 1
	}
	require.NoError(t, fleet.Check(s.grid, s.agents(), plan))
	require.Equal(t, plan.Cost, printed.Cost)
	return printed
}

// writeAgents writes NAME.map, of one row, and NAME.scen, with each agent's first and last x.
func writeAgents(t *testing.T, name, row string, ends ...[2]int) {
	text := "version 1\n"
	for _, x := range ends {
		text += fmt.Sprintf("0 %s.map %d 1 %d 0 %d 0 n/a\n", name, len(row), x[0], x[1])
	}
	require.NoError(t, os.WriteFile(name+".map", []byte(row), 0o600))
	require.NoError(t, os.WriteFile(name+".scen", []byte(text), 0o600))
}

func TestAgentsOutput(t *testing.T) {
	t.Chdir(t.TempDir())
	writeAgents(t, "lane", "....", [2]int{1, 3}, [2]int{0, 1})
	for flags, want := range map[string]string{
		"":                         "agents 2\ncost 3\nbound 3\nratio 1.000\nlast arrival 2\n",
		"-n 0":                     "agents 0\ncost 0\nbound 0\nratio 1.000\nlast arrival 0\n",
		"-json":                    `{"cost":3,"bound":3,"paths":[[[1,0],[2,0],[3,0]],[[0,0],[1,0]]]}` + "\n",
		"-json -n 1 -time 1h":      `{"cost":2,"bound":2,"paths":[[[1,0],[2,0],[3,0]]]}` + "\n",
		"-json -n 1 -turns":        `{"cost":2,"bound":2,"paths":[[[1,0,0],[2,0,0],[3,0,0]]]}` + "\n",
		"-json -n 0 -no-rotations": `{"cost":0,"bound":0,"paths":[]}` + "\n",
	} {
		status, stdout, stderr := call(t, "", strings.Fields("agents lane.map lane.scen "+flags)...)
		assert.Equal(t, []any{statusDone, want, ""}, []any{status, stdout, stderr}, flags)
	}
}

func TestAgentsPlanIsSafeAndDrawn(t *testing.T) {
	inSamples(t)
	_, stdout, _ := call(t, "", "agents", "-json", "-seed", "7", "-gif", "depot.gif", "depot.map", "depot.scen")
	printed := depotPlan(t, stdout)
	assert.Greater(t, printed.Cost, printed.Bound)
	animation, err := gif.DecodeAll(dataset.Open(t, "depot.gif"))
	require.NoError(t, err)
	assert.Greater(t, len(animation.Image), len(printed.Paths[0]))
}

func TestAgentsOptimal(t *testing.T) {
	t.Chdir(t.TempDir())
	require.NoError(t, os.WriteFile("bay.map", []byte(".....\n@@.@@"), 0o600))
	require.NoError(t, os.WriteFile("bay.scen", []byte("0 bay.map 5 2 0 0 4 0 0\n0 bay.map 5 2 4 0 0 0 0"), 0o600))
	_, stdout, _ := call(t, "", "agents", "-optimal", "-time", "1h", "bay.map", "bay.scen")
	assert.Equal(t, "agents 2\ncost 11\nbound 8\nratio 1.375\nlast arrival 6\n", stdout)
}

// impatientUser watches a terminal, and interrupts at the first sight of a cost.
type impatientUser struct {
	terminal
	interrupt func()
}

func (u *impatientUser) Write(text []byte) (int, error) {
	if bytes.Contains(text, []byte("cost")) {
		u.interrupt()
	}
	return u.terminal.Write(text)
}

func TestAgentsPrintsTheBestSoFarWhenInterrupted(t *testing.T) {
	inSamples(t)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var out bytes.Buffer
	user := &impatientUser{interrupt: cancel}
	require.Equal(t, statusDone, run(ctx, strings.Fields("agents -json -time 1h depot.map depot.scen"), nil, &out, user))
	assert.Contains(t, user.String(), fmt.Sprintf("\rcost %d, ", depotPlan(t, out.String()).Cost))
	assert.True(t, strings.HasSuffix(user.String(), " \r"), "the line is cleared")
}

func TestAgentsFailures(t *testing.T) {
	inSamples(t)
	writeAgents(t, "swap", "...", [2]int{0, 2}, [2]int{2, 0})
	writeAgents(t, "twins", "...", [2]int{0, 2}, [2]int{1, 2})
	writeAgents(t, "wall", ".@.", [2]int{0, 0}, [2]int{2, 1})
	writeAgents(t, "far", "...", [2]int{0, 3})
	for _, c := range []struct {
		line   string
		status int
		want   string
	}{
		{"swap.map swap.scen", 1, "there is no plan"},
		{"-optimal swap.map swap.scen", 1, "there is no plan"},
		{"-optimal -time 1ns depot.map depot.scen", 1, "out of time"},
		{"-time 1ns depot.map depot.scen", 1, "out of time after 1ns"},
		{"wall.map wall.scen", 1, "wall.scen: line 3: agent 1: goal (1,0) is blocked"},
		{"wall.map swap.scen", 1, "swap.scen: line 2: agent 0: goal (2,0) is cut off"},
		{"wall.map twins.scen", 2, "twins.scen: line 3: agent 1 is for another map"},
		{"twins.map twins.scen", 2, "twins.scen: line 3: agent 1: goal (2,0) is that of agent 0 too"},
		{"far.map far.scen", 2, "far.scen: line 2: goalX"},
		{"pond.map depot.scen", 2, "another map"},
		{"depot.scen depot.map", 2, "depot.scen is not a map"},
		{"-n 9 depot.map depot.scen", 2, "ends after 8 of the 9 agents"},
		{"-n -1 depot.map depot.scen", 2, "want a whole number"},
		{"-time 10 depot.map depot.scen", 2, "such as 10s"},
		{"-time -1s depot.map depot.scen", 2, "such as 10s"},
		{"-gif depot.scen depot.map depot.scen", 2, "would be overwritten"},
		{"-gif gone/a.gif depot.map depot.scen", 2, "gone"},
		{"depot.map", 2, "Usage: astar agents [flags] MAP SCEN"},
	} {
		status, stdout, stderr := call(t, "", strings.Fields("agents "+c.line)...)
		assert.Equal(t, c.status, status, c.line)
		assert.Contains(t, stderr, c.want, c.line)
		assert.Empty(t, stdout, c.line)
	}
}

func TestPlanJSONIsThatOfTheStandardEncoder(t *testing.T) {
	const side = 1 << 20
	plan, want := fleet.Plan{Paths: make([][]astar.Point, 3), Cost: 5, Bound: 4}, printedPlan{5, 4, make([][][2]int, 3)}
	for x := side - 1; x >= 0; x -= 55 {
		plan.Paths[x%3] = append(plan.Paths[x%3], astar.Pt(x, x%200))
		want.Paths[x%3] = append(want.Paths[x%3], [2]int{x, x % 200})
	}
	var got, standard bytes.Buffer
	c := console{out: bufio.NewWriter(&got)}
	printPathsJSON(c, fmt.Sprintf(`"cost":%d,"bound":%d`, plan.Cost, plan.Bound), plan, astar.Pt(side, 200))
	require.NoError(t, c.out.Flush())
	require.NoError(t, json.NewEncoder(&standard).Encode(want))
	assert.Equal(t, standard.String(), got.String())
}
