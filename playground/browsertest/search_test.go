package browsertest

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestStepScrubAndPlayShowEachCellsNumbers(t *testing.T) {
	p := openEmpty(t)
	p.set("left.algorithm", "astar", "right.algorithm", "dijkstra")
	p.choose("#scrub", "0")
	assert.Equal(t, "(3, 8) · not seen", p.inspect(3, 8))
	p.click("#forward")
	assert.Equal(t, "(3, 8) · open · g = 1 · h = 19 · f = 20", p.inspect(3, 8))
	p.click("#forward")
	assert.Equal(t, "(3, 8) · closed · g = 1 · h = 19 · f = 20", p.inspect(3, 8))
	assert.Equal(t, "(2, 7) · open · g = 1 · h = 21 · f = 22", p.inspect(2, 7))
	assert.Contains(t, p.text("#left dl"), "Expanded2 / 20")
	p.click("#back")
	assert.Contains(t, p.inspect(3, 8), "open")

	p.choose("#speed", "0.15")
	p.click("#play")
	p.waitFor(`$("#scrub").value > 3`)
	p.click("#play")
	p.settle()
	assert.Equal(t, "Play", p.text("#play"))
	paused := p.text("#position")
	p.set("numbers", "f")
	assert.Equal(t, paused, p.text("#position"))

	p.choose("#speed", "4")
	p.click("#play")
	p.waitFor(`$("#play").textContent === "Play" && $("#scrub").value === $("#scrub").max`)
}

func TestItSaysWhenAPathIsNotACheapestOne(t *testing.T) {
	p := open(t, "")
	p.change(func() { p.click("#experiments [value=overestimate]") })
	p.settle()
	assert.Regexp(t, "Not a cheapest path.*The heuristic overestimates", p.text("#left .note"))
	assert.NotEqual(t, p.cost("right"), p.cost("left"))
	p.screenshot("overestimate")

	p.set("moves", "four", "right.algorithm", "gridpath")
	assert.Equal(t, p.cost("right"), p.cost("left"))
	assert.NotContains(t, p.text("#left .note"), "overestimates")
}

func TestGridPathIsReplayedWithItsJumps(t *testing.T) {
	p := openEmpty(t)
	p.set("left.algorithm", "gridpath", "right.algorithm", "astar")
	assert.Contains(t, p.text("#left dl"), "Expanded1Seen")
	assert.Contains(t, p.text("#left dl"), "Time")
	assert.Contains(t, p.text("#right dl"), "Time")
	assert.Equal(t, "(3, 8) · not seen", p.inspect(3, 8), "it jumps over the cells between")
	assert.Equal(t, "Goal (22, 8) · open · g = 20 · h = 0 · f = 20", p.inspect(22, 8))

	for _, name := range []string{"trap", "swamp"} {
		p.load("#ready-made", name)
		assert.Equal(t, p.cost("right"), p.cost("left"))
		p.screenshot("jumps-" + name)
		p.choose("#scrub", "5")
		p.settle()
		assert.Contains(t, p.text("#left dl"), "Expanded5 / ")
	}
	assert.Contains(t, p.text("#left .note"), "from the goal")
}

func TestALargeMapIsSearchedWhileThePageGoesOn(t *testing.T) {
	p := open(t, "")
	p.load("#ready-made", "maze")
	p.load("#size", "512×512")
	cheapest := p.cost("left")
	assert.Equal(t, cheapest, p.cost("right"))
	for _, step := range []string{"50000", "1000"} {
		p.choose("#scrub", step)
		p.settle()
		assert.Contains(t, p.text("#left dl"), "Expanded"+step+" / ")
	}

	for _, view := range views[1:] {
		p.set("view", view)
		assert.Regexp(t, `^[\d.]+$`, p.cost("left"), view)
		p.screenshot("large-" + view)
	}

	// Frames are drawn during a long search, and its answer never overwrites that of a later one.
	p.choose("[name=agents]", "200")
	assert.Equal(t, "true …", p.eval(`($("[name=view][value=agents]").click(), await new Promise(requestAnimationFrame),
		$("main").ariaBusy + " " + $("#left dd").textContent)`))
	p.set("view", "flow")
	assert.Equal(t, cheapest, p.cost("left"))
}
