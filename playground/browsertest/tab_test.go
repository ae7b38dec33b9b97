package browsertest

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var views = []string{"compare", "knight", "routes", "flow", "agents", "angle"}

// tab is the playground, open in the browser.
type tab struct {
	*testing.T
	ctx context.Context
}

// open loads the page with a fragment. The test fails if the page throws, logs an error or asks anything of another place.
func open(t *testing.T, fragment string) tab {
	ctx, closeTab := chromedp.NewContext(browser)
	t.Cleanup(closeTab)
	ctx, cancel := context.WithTimeout(ctx, giveUp)
	t.Cleanup(cancel)

	var lock sync.Mutex
	var faults []string
	chromedp.ListenTarget(ctx, func(event any) {
		lock.Lock()
		defer lock.Unlock()
		switch e := event.(type) {
		case *runtime.EventExceptionThrown:
			faults = append(faults, e.ExceptionDetails.Error())
		case *log.EventEntryAdded:
			if e.Entry.Level == log.LevelError {
				faults = append(faults, e.Entry.Text)
			}
		case *network.EventRequestWillBeSent:
			if !strings.HasPrefix(e.Request.URL, origin+subPath) {
				faults = append(faults, "a request for "+e.Request.URL)
			}
		}
	})
	t.Cleanup(func() {
		lock.Lock()
		defer lock.Unlock()
		assert.Empty(t, faults)
	})

	p := tab{t, ctx}
	p.do(chromedp.EmulateViewport(1366, 900), chromedp.Navigate(origin+subPath+fragment), page.BringToFront())
	p.settle()
	return p
}

func (p tab) do(actions ...chromedp.Action) {
	p.Helper()
	require.NoError(p, chromedp.Run(p.ctx, actions...))
}

// eval returns the value of some JavaScript as a string, after awaiting it. There, $ finds an element.
func (p tab) eval(format string, args ...any) (value string) {
	p.Helper()
	script := "(async ($) => String(await (" + fmt.Sprintf(format, args...) + ")))((s) => document.querySelector(s))"
	p.do(chromedp.Evaluate(script, &value, func(e *runtime.EvaluateParams) *runtime.EvaluateParams { return e.WithAwaitPromise(true) }))
	return value
}

// waitFor returns after the first frame in which a condition holds.
func (p tab) waitFor(format string, args ...any) {
	p.Helper()
	p.eval("(async () => { do await new Promise(requestAnimationFrame); while (!(%s)) })()", fmt.Sprintf(format, args...))
}

// settle waits until the answer for the latest scene has been drawn.
func (p tab) settle() {
	p.Helper()
	p.waitFor(`$("main").ariaBusy === "false"`)
}

func (p tab) text(selector string) string {
	p.Helper()
	return p.eval("$(%q).textContent", selector)
}

func (p tab) cost(side string) string { return p.text("#" + side + " dd") }

// point returns the place on the screen of a fraction of an element's width and height.
func (p tab) point(selector string, across, down float64) (x, y float64) {
	p.Helper()
	var width, height float64
	box := p.eval(`($(%q).scrollIntoView({block: "center"}), (b => [b.x, b.y, b.width, b.height].join(" "))($(%[1]q).getBoundingClientRect()))`, selector)
	_, err := fmt.Sscan(box, &x, &y, &width, &height)
	require.NoError(p, err)
	require.Positive(p, width, "%s is hidden", selector)
	return x + across*width, y + down*height
}

func (p tab) click(selector string) {
	p.Helper()
	p.do(chromedp.MouseClickXY(p.point(selector, 0.5, 0.5)))
}

// choose sets a control as its user would, and does not wait for the answer.
func (p tab) choose(selector, value string) {
	p.Helper()
	chosen := p.eval(`($(%q).value = %q, ["input", "change"].map(e => $(%[1]q).dispatchEvent(new Event(e))), $(%[1]q).value)`, selector, value)
	require.Equal(p, value, chosen)
}

// set chooses settings, as pairs of a name and a value, and waits for the answer.
func (p tab) set(pairs ...string) {
	p.Helper()
	for i := 0; i < len(pairs); i += 2 {
		if pairs[i] == "view" {
			p.click("[name=view][value=" + pairs[i+1] + "]")
		} else {
			p.choose("[name='"+pairs[i]+"']", pairs[i+1])
		}
	}
	p.settle()
}

// change does something that replaces the map a little later, and waits for that map to arrive.
func (p tab) change(action func()) {
	p.Helper()
	p.eval(`(window.changed = false, new MutationObserver(() => window.changed = true).observe($("#size"), {childList: true, subtree: true}))`)
	action()
	p.waitFor(`window.changed || !$("#message").hidden`)
}

func (p tab) load(selector, value string) {
	p.Helper()
	p.change(func() { p.choose(selector, value) })
	p.settle()
}

func (p tab) openFile(name, content string) {
	p.Helper()
	path := filepath.Join(p.TempDir(), name)
	require.NoError(p, os.WriteFile(path, []byte(content), 0o600))
	p.eval(`$("#message button").click()`)
	p.change(func() { p.do(chromedp.SetUploadFiles("#file", []string{path}, chromedp.ByQuery)) })
	p.settle()
}

// copied presses a button, and returns the text that it offers.
func (p tab) copied(button string) string {
	p.Helper()
	p.click(button)
	p.waitFor(`$("dialog").open`)
	text := p.eval(`$("textarea").value`)
	p.click("dialog button")
	return text
}

// cell returns the place on the screen of a cell of the first map.
func (p tab) cell(column, row int) (x, y float64) {
	p.Helper()
	var width, height float64
	_, err := fmt.Sscanf(p.eval(`$("#size").selectedOptions[0].text`), "%f×%f", &width, &height)
	require.NoError(p, err)
	return p.point("#left canvas", (float64(column)+0.5)/width, (float64(row)+0.5)/height)
}

func (p tab) dragMouse(column, row, toColumn, toRow int) {
	p.Helper()
	x, y := p.cell(column, row)
	toX, toY := p.cell(toColumn, toRow)
	p.do(chromedp.MouseEvent(input.MousePressed, x, y, chromedp.ButtonLeft, chromedp.ClickCount(1)),
		chromedp.MouseEvent(input.MouseMoved, (x+toX)/2, (y+toY)/2, chromedp.ButtonLeft),
		chromedp.MouseEvent(input.MouseMoved, toX, toY, chromedp.ButtonLeft),
		chromedp.MouseEvent(input.MouseReleased, toX, toY, chromedp.ButtonLeft, chromedp.ClickCount(1)))
	p.settle()
}

func (p tab) dragFinger(column, row, toColumn, toRow int) {
	p.Helper()
	x, y := p.cell(column, row)
	toX, toY := p.cell(toColumn, toRow)
	p.do(input.DispatchTouchEvent(input.TouchStart, []*input.TouchPoint{{X: x, Y: y}}),
		input.DispatchTouchEvent(input.TouchMove, []*input.TouchPoint{{X: toX, Y: toY}}),
		input.DispatchTouchEvent(input.TouchEnd, []*input.TouchPoint{}))
	p.settle()
}

func (p tab) press(keys string, modifiers ...input.Modifier) {
	p.Helper()
	p.do(chromedp.KeyEvent(keys, chromedp.KeyModifiers(modifiers...)))
	p.settle()
}

// inspect points at a cell, and returns what the first panel says of it.
func (p tab) inspect(column, row int) string {
	p.Helper()
	x, y := p.cell(column, row)
	p.do(chromedp.MouseEvent(input.MouseMoved, x, y))
	p.waitFor(`$("#left .cell").textContent.includes("(%d, %d)")`, column, row)
	p.settle()
	return p.text("#left .cell")
}

func (p tab) usePhone() {
	p.do(chromedp.EmulateViewport(375, 760, chromedp.EmulateScale(2), chromedp.EmulateMobile, chromedp.EmulateTouch))
	p.settle()
}
