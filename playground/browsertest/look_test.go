package browsertest

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestEveryViewFitsTheScreenInLightAndDark(t *testing.T) {
	p := open(t, "")
	for _, device := range []string{"desktop", "phone"} {
		if device == "phone" {
			p.usePhone()
		}
		for _, view := range views {
			p.set("view", view)
			pictures := map[string]bool{}
			for _, scheme := range []string{"light", "dark"} {
				p.do(emulation.SetEmulatedMedia().WithFeatures([]*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}}))
				p.settle()
				p.settle()
				pictures[p.eval(`$("canvas").getContext("2d").getImageData(5, 5, 1, 1).data`)] = true
				p.screenshot(fmt.Sprintf("%s-%s-%s", device, view, scheme))
			}
			assert.Len(t, pictures, 2, "the map follows the colour scheme in %s", view)
			assert.Equal(t, p.eval("document.documentElement.clientWidth"), p.eval("document.documentElement.scrollWidth"), "%s on a %s", view, device)
		}
	}
}

func (p tab) screenshot(name string) {
	dir := os.Getenv("ASTAR_SCREENSHOTS")
	if dir == "" {
		return
	}
	var picture []byte
	p.do(chromedp.FullScreenshot(&picture, 100))
	require.NoError(p, os.WriteFile(filepath.Join(dir, name+".png"), picture, 0o600))
}
