package browsertest

import (
	"fmt"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
)

func (p tab) useScreen(width, height int64) {
	p.do(chromedp.EmulateViewport(width, height, chromedp.EmulateScale(2), chromedp.EmulateMobile, chromedp.EmulateTouch))
	p.settle()
}

func (p tab) overlap(a, b string) bool {
	return p.eval(`((a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom)
		($(%q).getBoundingClientRect(), $(%q).getBoundingClientRect())`, a, b) == "true"
}

func TestAFingerDrawsBesideTheStart(t *testing.T) {
	p := openEmpty(t)
	p.useScreen(320, 568)
	p.dragFinger(3, 8, 3, 10)
	assert.Equal(t, "22.00", p.cost("left"))
	assert.Contains(t, p.inspect(2, 8), "Start")
}

func TestLookScrollsThePageAndLeavesTheGoalAlone(t *testing.T) {
	p := openEmpty(t)
	p.useScreen(360, 640)
	p.click("[name=tool][value=look]")
	p.dragFinger(22, 8, 15, 8)
	assert.Equal(t, "20.00", p.cost("left"))

	x, y := p.cell(22, 8)
	before := p.eval("scrollY")
	p.do(input.DispatchTouchEvent(input.TouchStart, []*input.TouchPoint{{X: x, Y: y}}))
	for _, up := range []float64{30, 60, 90} {
		p.do(input.DispatchTouchEvent(input.TouchMove, []*input.TouchPoint{{X: x, Y: y - up}}))
	}
	p.do(input.DispatchTouchEvent(input.TouchEnd, []*input.TouchPoint{}))
	p.waitFor("scrollY > %s", before)
	p.settle()
	assert.Equal(t, "20.00", p.cost("left"))
}

func TestSmallScreensCoverNothingAndNeverScrollSideways(t *testing.T) {
	p := open(t, "#v1.damaged")
	assert.False(t, p.overlap("#message", ".tabs"))
	p.set("left.algorithm", "weighted")
	for _, screen := range [][2]int64{{320, 568}, {360, 640}, {740, 360}} {
		p.useScreen(screen[0], screen[1])
		for _, view := range views {
			p.set("view", view)
			p.eval("scrollTo(0, 0)")
			name := fmt.Sprintf("%dx%d-%s", screen[0], screen[1], view)
			assert.Equal(t, fmt.Sprint(screen[0]), p.eval("document.documentElement.scrollWidth"), name)
			assert.False(t, p.overlap("#message", ".tabs"), name)
			assert.False(t, p.overlap("#timeline", "#left"), name)
		}
	}
}
