package render_test

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"io"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/astar/astar"
	"github.com/astar/astar/fleet"
	"github.com/astar/astar/internal/testkit/mapgen"
	"github.com/astar/astar/render"
)

// play returns what a viewer sees at each frame.
func play(t *testing.T, scene render.FleetScene) (seen []*image.RGBA) {
	var file bytes.Buffer
	require.NoError(t, scene.WriteGIF(&file))
	animation, err := gif.DecodeAll(&file)
	require.NoError(t, err)
	for i, frame := range animation.Image {
		picture := image.NewRGBA(animation.Image[0].Rect)
		if i > 0 {
			copy(picture.Pix, seen[i-1].Pix)
		}
		draw.Draw(picture, picture.Rect, frame, image.Point{}, draw.Over)
		seen = append(seen, picture)
	}
	return seen
}

func TestAgentsGlideToTheirGoals(t *testing.T) {
	paths := [][]astar.Point{{{X: 0}, {X: 1}, {X: 2}}, {{Y: 1}}}
	seen := play(t, render.FleetScene{Grid: mapgen.Blank(3, 2, astar.GridOptions{}), Paths: paths, Scale: scale})
	require.Len(t, seen, 11)
	first, last := seen[0], seen[10]
	agent, goal, floor := at(first, 0, 0), at(first, 2, 0), at(first, 1, 0)
	assert.True(t, agent.G < goal.G && goal.G < floor.G, "the goal is a paler shade of the agent")
	assert.Equal(t, agent, seen[2].RGBAAt(scale, scale/2), "between two cells")
	assert.Equal(t, agent, at(seen[5], 1, 0))
	assert.Equal(t, []color.RGBA{floor, floor, agent}, []color.RGBA{at(last, 0, 0), at(last, 1, 0), at(last, 2, 0)})
	assert.Equal(t, at(first, 0, 1), at(last, 0, 1), "the other stays at its goal")
}

func TestAgentsTurnTheShortWay(t *testing.T) {
	const side, middle, reach = 41, 20, 8
	seen := play(t, render.FleetScene{
		Grid: mapgen.Blank(1, 1, astar.GridOptions{}), Scale: side,
		Paths: [][]astar.Point{{{}, {}}}, Headings: [][]fleet.Heading{{fleet.North, fleet.East}},
	})
	disc := seen[0].RGBAAt(middle-reach, middle)
	isMarked := func(frame, x, y int) bool { return seen[frame].RGBAAt(middle+x, middle+y) != disc }
	assert.True(t, isMarked(0, 0, -reach) && !isMarked(0, reach, 0), "north")
	assert.True(t, isMarked(2, 5, -7) && !isMarked(2, -reach, 0), "north-east")
	assert.True(t, isMarked(5, reach, 0) && !isMarked(5, 0, -reach), "east")
}

func TestTerrainShowsRoundAGoal(t *testing.T) {
	g, err := astar.ParseGrid(".55", nil, astar.GridOptions{})
	require.NoError(t, err)
	first := play(t, render.FleetScene{Grid: g, Paths: [][]astar.Point{{{}, {X: 1}}}, Scale: 30})[0]
	assert.Equal(t, first.RGBAAt(62, 2), first.RGBAAt(32, 2))
	assert.NotEqual(t, first.RGBAAt(2, 2), first.RGBAAt(32, 2))
	assert.NotEqual(t, first.RGBAAt(75, 15), first.RGBAAt(45, 15))
}

func TestAgentsDifferInColour(t *testing.T) {
	scene := render.FleetScene{Grid: mapgen.Blank(24, 1, astar.GridOptions{}), Scale: scale}
	for x := range 24 {
		scene.Paths = append(scene.Paths, []astar.Point{{X: x}})
	}
	seen, colours := play(t, scene), map[color.RGBA]bool{}
	require.Len(t, seen, 1)
	for x := range 24 {
		colours[at(seen[0], x, 0)] = true
	}
	assert.Len(t, colours, 24)
}

func TestALongPlanHasBoundedFrames(t *testing.T) {
	path := append(make([]astar.Point, 5000), astar.Pt(1, 0))
	seen := play(t, render.FleetScene{Grid: mapgen.Blank(2, 1, astar.GridOptions{}), Paths: [][]astar.Point{path}, Scale: scale})
	require.Len(t, seen, 600)
	assert.Equal(t, at(seen[0], 0, 0), at(seen[599], 1, 0), "the last frame shows the end")
}

func TestBadFleetScenes(t *testing.T) {
	g := mapgen.Blank(2, 1, astar.GridOptions{})
	for want, scene := range map[string]render.FleetScene{
		"headings for 1 agents":                {Grid: g, Headings: [][]fleet.Heading{nil}},
		"0 headings for 1 cells":               {Grid: g, Paths: [][]astar.Point{{{}}}, Headings: [][]fleet.Heading{nil}},
		"cannot face any heading":              {Grid: g, Paths: [][]astar.Point{{{}}}, Headings: [][]fleet.Heading{{fleet.AnyHeading}}},
		"no grid":                              {},
		"limit":                                {Grid: g, Scale: 1 << 20},
		"agent 0: the path is empty":           {Grid: g, Paths: [][]astar.Point{nil}},
		"agent 1: cell (2,0) is out of bounds": {Grid: g, Paths: [][]astar.Point{{{}}, {{X: 2}, {X: 1}}}},
	} {
		require.ErrorContains(t, scene.WriteGIF(io.Discard), want)
	}
}

func TestHiddenGoalsLeaveTheFloorBare(t *testing.T) {
	scene := render.FleetScene{Grid: mapgen.Blank(3, 1, astar.GridOptions{}), Paths: [][]astar.Point{{{X: 0}, {X: 1}, {X: 2}}}, Scale: scale}
	for _, scene.HideGoals = range []bool{false, true} {
		first := play(t, scene)[0]
		assert.Equal(t, scene.HideGoals, first.At(scale+scale/2, scale/2) == first.At(2*scale+scale/2, scale/2))
	}
}
