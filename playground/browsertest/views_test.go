package browsertest

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
)

func TestAFileThatIsNoMapIsToldWhatCanBeOpened(t *testing.T) {
	p := open(t, "")
	for name, content := range map[string]string{
		"picture.png":    "\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR",
		"arena.map.scen": "version 1\n0\tarena.map\t49\t49\t1\t11\t1\t12\t1\n",
		"letter.txt":     "Hello,\n",
	} {
		p.openFile(name, content)
		assert.Regexp(t, name+" could not be opened: it is not a map .* opens Moving AI .map files, and text", p.text("#message"))
		assert.NotContains(t, p.text("#message"), "legend")
	}
}

// holdSearches keeps each search from its worker while window.holding is true, so that it is slow on any machine.
func (p tab) holdSearches() {
	p.eval(`(post => {
		window.holding = true;
		Worker.prototype.postMessage = function (request) { if (!holding || request.op !== "solve") post.call(this, request); };
	})(Worker.prototype.postMessage)`)
}

func TestALongSearchCanBeStoppedAndEndsWithAdvice(t *testing.T) {
	p := open(t, "")
	cost := p.cost("left")
	p.holdSearches()
	p.click("[name=view][value=agents]")
	p.waitFor(`!$("#progress").hidden`)
	p.screenshot("searching")
	p.click("#progress button")
	p.settle()
	assert.Regexp(t, "^You stopped the search. Try fewer agents", p.text("#left .note"))
	assert.Equal(t, "true", p.eval(`$("#progress").hidden && $("#message").hidden`))

	// The page's seconds now pass a hundred times as fast.
	p.eval(`(real => { window.realInterval = real; window.setInterval = (job, ms) => real(job, ms / 100); })(setInterval)`)
	p.set("view", "compare")
	assert.Regexp(t, "^The search had no answer after 30 seconds. Try a smaller map", p.text("#right .note"))
	p.eval(`window.setInterval = realInterval`)

	p.click("[name=view][value=routes]")
	p.waitFor(`!$("#progress").hidden`)
	p.press(kb.Escape)
	assert.Contains(t, p.text("#left .note"), "Try fewer routes")

	p.eval(`holding = false`)
	p.set("view", "compare")
	assert.Equal(t, cost, p.cost("left"))
}

func TestACrowdInTheMazeGetsAPlanThatPlays(t *testing.T) {
	p := open(t, "")
	p.load("#ready-made", "maze")
	p.set("agents", "100", "view", "agents")
	assert.Regexp(t, `^\d+$`, p.cost("left"))
	p.click("#play")
	p.waitFor(`$("#scrub").value > 3`)
	p.screenshot("crowd")
}

func TestAgentsGlideOverSlowStepsAndTurnTheShortWay(t *testing.T) {
	p := open(t, "")
	assert.Equal(t, "0.5,0.5,1,1.25,1.5,1.5", p.eval(`import("./paint-agents.js").then(({ placeAt }) =>
		[0, 1, 3, 4, 5, 9].map((time) => placeAt({ width: 2 }, { cells: [0, 0, -1, -1, -1, 1] }, time).X))`))
	assert.Equal(t, "-45,270,315,45,90", p.eval(`import("./paint-agents.js").then(({ angleAt }) =>
		[0.5, 1, 1.5, 2.5, 9].map((time) => Math.round(angleAt({ headings: [0, 3, 0, 1] }, time) * 180 / Math.PI)))`))
}

func TestTurningIsKeptByLinksAndPrograms(t *testing.T) {
	p := open(t, "")
	p.set("view", "agents")
	without := p.cost("left")
	p.click("[name=turns]")
	p.settle()
	assert.NotEqual(t, without, p.cost("left"))
	assert.Equal(t, "four true", p.eval(`$("[name=moves]").value + " " + $("[name=moves]").disabled`))
	assert.Regexp(t, "(?s)astar.Four.*Turns: true", p.copied("#left .copy"))
	p.choose("#scrub", "6")
	p.settle()
	p.screenshot("turning")

	cost := p.cost("left")
	p = open(t, strings.TrimPrefix(p.copied("#share"), origin+subPath))
	assert.Equal(t, cost, p.cost("left"))
	p.click("[name=turns]")
	p.settle()
	assert.Equal(t, without, p.cost("left"), "the moves that were chosen come back")
}

func TestKShortestOpensOnTheCheapestLooplessRouteAndShowsTheChosenCost(t *testing.T) {
	p := open(t, "")
	p.load("#ready-made", "maze")
	p.set("view", "routes")
	assert.Equal(t, "loopless", p.eval(`$("[name=ranking]").value`))
	cheapest := p.cost("left")
	assert.Equal(t, "Route 1 of 2: "+cheapest, p.text("#position"))
	p.click("#forward")
	p.settle()
	assert.NotEqual(t, cheapest, p.cost("left"))
	assert.Equal(t, "Route 2 of 2: "+p.cost("left"), p.text("#position"))
}

func TestNumbersSayWhyTheyAreMissingAndWhatTheyCount(t *testing.T) {
	p := open(t, "")
	p.set("numbers", "g", "left.algorithm", "breadth")
	assert.Equal(t, "Here g counts steps, whatever they cost.", p.text("#left .hint"))
	assert.Empty(t, p.text("#right .hint"))
	assert.Contains(t, p.inspect(4, 6), "g = 2 steps")
	p.screenshot("numbers")

	p.load("#size", "129×87")
	assert.Contains(t, p.text("#right .hint"), "too small for numbers")
	p.set("numbers", "none")
	assert.Empty(t, p.text("#right .hint"))
}

func TestATypedNumberBecomesTheNearestAllowed(t *testing.T) {
	p := open(t, "")
	p.set("view", "agents")
	for typed, want := range map[string]string{"500": "200", "0": "1", "7.6": "8"} {
		p.eval(`$("#message button").click()`)
		p.do(chromedp.Focus("[name=agents]", chromedp.ByQuery))
		p.eval(`$("[name=agents]").select()`)
		p.press(typed + kb.Tab)
		assert.Equal(t, want, p.eval(`$("[name=agents]").value`))
		assert.Contains(t, p.text("#left dl"), "Agents"+want+"Ticks")
		assert.Contains(t, p.text("#message"), typed+" became "+want+": this setting takes whole numbers from 1 to 200.")
	}
}
