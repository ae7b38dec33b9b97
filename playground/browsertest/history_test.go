package browsertest

import (
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
)

func (p tab) undo() { p.press("z", input.ModifierCtrl) }

func (p tab) canUndo() bool { return p.eval(`$("#undo").disabled`) == "false" }

func TestAToolDoesWhatItsNameSays(t *testing.T) {
	p := openEmpty(t)
	p.dragMouse(10, 8, 10, 8)
	p.dragMouse(10, 8, 10, 10)
	p.press(kb.Enter)
	assert.Equal(t, "(10, 8) · wall", p.inspect(10, 8))
	assert.Equal(t, "(10, 10) · wall", p.inspect(10, 10))
	p.click("[name=tool][value='.']")
	p.dragMouse(10, 8, 10, 10)
	assert.Equal(t, "20.00", p.cost("left"))
}

func TestALineDrawnByKeyboardIsUndoneWhole(t *testing.T) {
	p := openEmpty(t)
	p.do(chromedp.Focus("#left canvas", chromedp.ByQuery))
	p.press(kb.ArrowRight + kb.ArrowUp)
	p.press(kb.ArrowDown+kb.ArrowDown, input.ModifierShift)
	assert.Equal(t, "24.00", p.cost("left"))
	p.do(input.DispatchKeyEvent(input.KeyUp).WithKey("Shift"))
	p.press(strings.Repeat(kb.ArrowUp, 4), input.ModifierShift)
	assert.Equal(t, "(3, 5) · wall", p.inspect(3, 5))

	p.undo()
	assert.NotContains(t, p.inspect(3, 6), "wall")
	assert.Equal(t, "24.00", p.cost("left"), "letting go of Shift ended the first line")
	p.undo()
	assert.Equal(t, "20.00", p.cost("left"))
}

func TestUndoTakesBackTheSettingsThatCameWithAMap(t *testing.T) {
	p := openEmpty(t)
	const settings = `["moves", "left.algorithm"].map(name => $("[name='" + name + "']").value)`
	p.dragMouse(10, 6, 10, 10)
	p.set("left.algorithm", "astar")
	p.change(func() { p.click("#experiments [value=trap]") })
	p.undo()
	assert.Equal(t, "four,astar", p.eval(settings))
	assert.Equal(t, "26.00", p.cost("left"))
	p.undo()
	assert.Equal(t, "four,astar", p.eval(settings), "a stroke came with none")
	p.press("yy", input.ModifierCtrl)
	assert.Equal(t, "eight,greedy", p.eval(settings))
}

func TestANewSizeStretchesTheUsersMap(t *testing.T) {
	p := open(t, "")
	p.openFile("own.txt", "..#..\n..#..\n..#..\n.....\n")
	p.load("#size", "15×11")
	assert.Equal(t, "Your map", p.eval(`$("#ready-made").selectedOptions[0].text`))
	assert.Equal(t, "(7, 7) · wall", p.inspect(7, 7))
	assert.NotContains(t, p.inspect(7, 8), "wall")
	assert.Contains(t, p.inspect(1, 1), "Start")
	assert.Contains(t, p.inspect(13, 9), "Goal")
}

func TestAPageOpenedFromALinkHasNothingToUndo(t *testing.T) {
	link := openEmpty(t).copied("#share")
	p := open(t, strings.TrimPrefix(link, origin+subPath))
	assert.False(t, p.canUndo())
	p.undo()
	assert.Equal(t, "20.00", p.cost("left"))
}

func TestAReloadKeepsAStrokeThatTheAddressLacks(t *testing.T) {
	p := openEmpty(t)
	p.waitFor(`location.hash !== ""`)
	p.eval(`history.replaceState = () => {}`) // so the address lags, however slow this test is
	p.dragMouse(10, 6, 10, 10)
	stale := p.eval("location.hash")
	p.do(chromedp.Reload())
	p.settle()
	assert.Equal(t, "26.00", p.cost("left"))
	p.waitFor(`location.hash !== %q`, stale)
}
