package scene

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestReadyMadeMapsHaveAPathAtEverySize(t *testing.T) {
	for name := range readyMade {
		for _, size := range [][2]int{{11, 11}, {15, 11}, {24, 18}, {25, 17}, {129, 87}, {512, 512}} {
			s := First()
			var err error
			s.Map, err = ReadyMade(name, size[0], size[1])
			require.NoError(t, err)
			s.Moves = "four"
			grid, err := s.Grid()
			require.NoError(t, err)
			_, err = grid.Path(s.Ends())
			assert.NoError(t, err, "%s at %v", name, size)
		}
	}
	_, err := ReadyMade("maze", 3, 3)
	assert.ErrorContains(t, err, "want sides of 11 to 1024")
}

func TestALinkRestoresTheScene(t *testing.T) {
	s := First()
	s.Map = Map{MaxSide, MaxSide, strings.Repeat(".#39", MaxSide*MaxSide/4), 0, 2}
	s.View, s.Left.Weight, s.Seed, s.Turns = "agents", 1.25, 7, true
	link, err := s.Link()
	require.NoError(t, err)
	restored, err := FromLink(link)
	require.NoError(t, err)
	assert.True(t, s == restored)
}

func TestALinkCutShortIsRefused(t *testing.T) {
	link, err := First().Link()
	require.NoError(t, err)
	for n := range len(link) {
		_, err := FromLink(link[:n])
		assert.Error(t, err, "%d letters", n)
	}
}

func TestALinkToABadSceneNamesTheFault(t *testing.T) {
	for want, spoil := range map[string]func(*Scene){
		`the view is "<b>"`:          func(s *Scene) { s.View = "<b>" },
		"the heuristic is":           func(s *Scene) { s.Right.Heuristic = "os.Exit(1)" },
		"the weight is 0":            func(s *Scene) { s.Left.Weight = 0 },
		"number of agents is 201":    func(s *Scene) { s.Agents = 201 },
		"the map's width is 0":       func(s *Scene) { s.Width = 0 },
		"cannot have 424 cells":      func(s *Scene) { s.Cells = s.Cells[1:] },
		"a cell is \"`\"":            func(s *Scene) { s.Cells = s.Cells[:9] + "`" + s.Cells[10:] },
		"must be on open cells":      func(s *Scene) { s.Goal = strings.Index(s.Cells, "#") },
		"the start and the goal":     func(s *Scene) { s.Start = -1 },
		"more than a map of 1024×10": func(s *Scene) { s.Cells = strings.Repeat(".", 2<<20) },
	} {
		s := First()
		spoil(&s)
		link, err := s.Link()
		require.NoError(t, err)
		_, err = FromLink(link)
		assert.ErrorContains(t, err, want)
	}
}

func TestReadMapPutsTheEndsInTheLargestRegion(t *testing.T) {
	m, err := ReadMap("\uFEFFtype octile\r\nheight 2\r\nwidth 5\r\nmap\r\n.@.3T\r\n@@.G@\r\n")
	require.NoError(t, err)
	assert.Equal(t, Map{5, 2, ".#.3###..#", 2, 8}, m)
}

func TestReadMapTakesManyRegions(t *testing.T) {
	m, err := ReadMap(strings.Repeat(strings.Repeat(".#", 256)+"\n"+strings.Repeat("#.", 256)+"\n", 256))
	require.NoError(t, err)
	assert.Equal(t, m.Start, m.Goal)
}

func TestReadMapNamesTheFault(t *testing.T) {
	for text, want := range map[string]string{
		"":                        "holds no map",
		"...\n.?.":                "not a map (line 2: unknown letter '?' at cell (1,1)). The playground opens",
		"\uFFFDPNG\r\n\x1a\n\x00": "not a map (it is not plain text)",
		"version 1\n0\tarena.map": "not a map (it looks like a scenario",
		"##\n##":                  "no open cell",
		strings.Repeat(".", 1025): "width is 1025",
	} {
		_, err := ReadMap(text)
		assert.ErrorContains(t, err, want)
	}
}
