package browsertest

import (
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
)

// openEmpty has its start at (2,8) and its goal at (22,8), with 4-way moves.
func openEmpty(t *testing.T) tab {
	p := open(t, "")
	p.load("#ready-made", "empty")
	p.set("moves", "four")
	assert.Equal(t, "20.00", p.cost("left"))
	return p
}

func TestMouseDrawsAndDragsAndEachStrokeIsUndone(t *testing.T) {
	p := openEmpty(t)
	p.dragMouse(10, 6, 10, 10)
	assert.Equal(t, "26.00", p.cost("left"))
	assert.Equal(t, "26.00", p.cost("right"))
	p.dragMouse(22, 8, 20, 8)
	assert.Equal(t, "24.00", p.cost("left"))

	p.press("z", input.ModifierCtrl)
	assert.Equal(t, "26.00", p.cost("left"))
	p.click("#undo")
	p.settle()
	assert.Equal(t, "20.00", p.cost("left"))
	p.click("#redo")
	p.settle()
	assert.Equal(t, "26.00", p.cost("left"))

	p.dragMouse(15, 0, 15, 16)
	assert.Equal(t, "no path", p.cost("left"))
	p.click("[name=tool][value='9']")
	p.dragMouse(15, 0, 15, 16)
	assert.Equal(t, "34.00", p.cost("left"))
}

func TestFingerDrawsAndDrags(t *testing.T) {
	p := openEmpty(t)
	p.usePhone()
	p.dragFinger(10, 6, 10, 10)
	assert.Equal(t, "26.00", p.cost("left"))
	p.dragFinger(2, 8, 12, 8)
	assert.Equal(t, "10.00", p.cost("left"))
}

func TestKeyboardDrawsAndPlaces(t *testing.T) {
	p := openEmpty(t)
	p.do(chromedp.Focus("#left canvas", chromedp.ByQuery))
	p.press(kb.ArrowRight + " ")
	assert.Equal(t, "(3, 8) · wall", p.text("#left .cell"))
	assert.Equal(t, "22.00", p.cost("left"))
	p.press(kb.ArrowUp, input.ModifierShift)
	p.press(kb.ArrowRight + "g")
	assert.Equal(t, "5.00", p.cost("left"))
	p.press(kb.ArrowRight + "s")
	assert.Equal(t, "1.00", p.cost("left"))
}
