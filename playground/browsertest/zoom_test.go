package browsertest

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
)

// inSight returns the zoom, and the corner of what the maps show, in cells.
func (p tab) inSight() string {
	p.settle()
	return p.eval(`import("./viewport.js").then(({viewport: v}) => "×" + +v.zoom.toFixed(1) + " from " + [v.left, v.top].map(Math.round))`)
}

// hasColour says whether the first map has a colour of the theme at a place, in CSS pixels from its corner.
func hasColour(name string, x, y float64) string {
	return fmt.Sprintf(`"#" + [...$("canvas").getContext("2d").getImageData(%f * devicePixelRatio, %f * devicePixelRatio, 1, 1).data]
		.slice(0, 3).map(n => n.toString(16).padStart(2, 0)).join("") === getComputedStyle($("html")).getPropertyValue("--%s")`, x, y, name)
}

// openLarge has its start and its goal in the corners of a map whose cells are under a pixel.
func openLarge(t *testing.T) tab {
	p := open(t, "")
	p.set("left.algorithm", "astar")
	p.openFile("large.txt", strings.Repeat(strings.Repeat(".", 600)+"\n", 600))
	return p
}

func TestTheWheelZoomsAboutThePointerAndEditsFollow(t *testing.T) {
	p := openEmpty(t)
	x, y := p.cell(12, 8)
	p.do(input.DispatchMouseEvent(input.MouseWheel, x, y).WithDeltaY(-200))
	p.waitFor(`$(".zoomed")`)
	assert.Equal(t, "×2 from 6,4", p.inSight())

	// What was the place of (16, 8) is now that of (14, 8).
	p.dragMouse(16, 8, 16, 8)
	assert.Equal(t, "(14, 8) · wall", p.text("#left .cell"))
	p.click("[name=tool][value=look]")
	p.dragMouse(16, 8, 8, 8)
	assert.Equal(t, "×2 from 10,4", p.inSight())
	p.set("view", "flow")
	assert.Equal(t, "×2 from 10,4", p.inSight())

	p.click("#zoom-fit")
	assert.Equal(t, "×1 from 0,0", p.inSight())
	p.click("#zoom-in")
	assert.Equal(t, "×2 from 6,4", p.inSight())
	p.load("#size", "49×33")
	assert.Equal(t, "×1 from 0,0", p.inSight())
}

func TestKeysZoomAndPan(t *testing.T) {
	p := openEmpty(t)
	p.do(chromedp.Focus("#left canvas", chromedp.ByQuery))
	p.press("++-")
	assert.Equal(t, "×2 from 1,4", p.inSight())
	p.press(strings.Repeat(kb.ArrowRight, 12))
	assert.Equal(t, "×2 from 4,4", p.inSight(), "the map follows the cursor")
	p.press(kb.ArrowRight, input.ModifierCtrl)
	assert.Equal(t, "×2 from 10,4", p.inSight())
	p.press("0")
	assert.Equal(t, "×1 from 0,0", p.inSight())
}

func TestAPinchZoomsAndDrawsNothing(t *testing.T) {
	p := open(t, "")
	p.usePhone()
	x, y := p.cell(12, 8)
	finger := func(id, dx float64) *input.TouchPoint { return &input.TouchPoint{ID: id, X: x + dx, Y: y} }
	p.do(input.DispatchTouchEvent(input.TouchStart, []*input.TouchPoint{finger(1, -30)}))
	p.waitFor(`!$("#undo").disabled`)
	p.do(input.DispatchTouchEvent(input.TouchStart, []*input.TouchPoint{finger(1, -30), finger(2, 30)}),
		input.DispatchTouchEvent(input.TouchMove, []*input.TouchPoint{finger(1, -60), finger(2, 60)}),
		input.DispatchTouchEvent(input.TouchEnd, []*input.TouchPoint{}))
	assert.Equal(t, "×2 from 6,4", p.inSight())
	assert.False(t, p.canUndo())
	assert.Equal(t, "garden", p.eval(`$("#ready-made").value`))
}

func TestAMarkerInACornerIsWholeAndCanBeDragged(t *testing.T) {
	p := openLarge(t)
	assert.Equal(t, "true", p.eval("%s", hasColour("path", 17, 11)))
	p.dragMouse(15, 15, 300, 300)
	assert.Regexp(t, `^Start \((299|300), (299|300)\)`, p.text("#left .cell"))
}

func TestThePathFollowsAnEditBeforeTheSearchAnswers(t *testing.T) {
	p := openLarge(t)
	p.eval(`(post => Worker.prototype.postMessage = function (m) { if (m.op !== "solve") post.call(this, m) })(Worker.prototype.postMessage)`)
	left, top := p.point("#left canvas", 0, 0)
	x, y := p.cell(590, 590)
	p.do(chromedp.MouseEvent(input.MousePressed, x, y, chromedp.ButtonLeft, chromedp.ClickCount(1)),
		chromedp.MouseEvent(input.MouseMoved, left+0.1, top+400, chromedp.ButtonLeft))
	// The goal is now straight under the start, so the dashes run down the first column.
	p.waitFor(`$("canvas").getContext("2d").getImageData(0, 100, 1, 20).data.some((n, i) => i %% 4 === 1 && n < 100)`)
	assert.Equal(t, "true", p.eval(`$("main").ariaBusy`))
}

func TestAnEditShowsWhileNoSearchAnswers(t *testing.T) {
	p := openLarge(t)
	p.eval(`Worker.prototype.postMessage = () => {}`)
	left, top := p.point("#left canvas", 0, 0)
	p.do(chromedp.MouseClickXY(left+200, top+100))
	p.waitFor("%s", hasColour("wall", 200, 100))
	assert.Equal(t, "true", p.eval(`$("main").ariaBusy`))
}
