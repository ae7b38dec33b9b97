package browsertest

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/chromedp/cdproto/accessibility"
	"github.com/chromedp/cdproto/cdp"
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

func TestEveryControlHasANameForScreenReaders(t *testing.T) {
	p := open(t, "")
	p.set("left.algorithm", "weighted")
	controls := []string{"button", "radio", "combobox", "slider", "spinbutton", "application"}
	for _, view := range views {
		p.set("view", view)
		// The driver's own types refuse properties that are newer than it.
		var tree struct {
			Nodes []struct {
				Role struct {
					Value string `json:"value"`
				} `json:"role"`
				Name struct {
					Value string `json:"value"`
				} `json:"name"`
			} `json:"nodes"`
		}
		require.NoError(t, cdp.Execute(cdp.WithExecutor(p.ctx, chromedp.FromContext(p.ctx).Target), accessibility.CommandGetFullAXTree, nil, &tree))
		named := 0
		for _, node := range tree.Nodes {
			if slices.Contains(controls, node.Role.Value) {
				assert.NotEmpty(t, node.Name.Value, "a %s in %s", node.Role.Value, view)
				named++
			}
		}
		assert.Greater(t, named, 15)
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
