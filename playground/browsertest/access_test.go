package browsertest

import (
	_ "embed"
	"slices"
	"testing"

	"github.com/chromedp/cdproto/accessibility"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// accessible is an element as a screen reader meets it. The driver's own type refuses properties that are newer than it.
type accessible struct {
	Ignored bool `json:"ignored"`
	Role    struct {
		Value string `json:"value"`
	} `json:"role"`
	Name struct {
		Value string `json:"value"`
	} `json:"name"`
	Properties []property `json:"properties"`
}

type property struct {
	Name string `json:"name"`
}

// namesByRole returns the names of what the page shows. It fails if anything takes the focus but has no control's role.
func (p tab) namesByRole() map[string][]string {
	p.Helper()
	var tree struct {
		Nodes []accessible `json:"nodes"`
	}
	require.NoError(p, cdp.Execute(cdp.WithExecutor(p.ctx, chromedp.FromContext(p.ctx).Target), accessibility.CommandGetFullAXTree, nil, &tree))
	names := map[string][]string{}
	for _, node := range tree.Nodes {
		if node.Ignored {
			continue
		}
		names[node.Role.Value] = append(names[node.Role.Value], node.Name.Value)
		if slices.Contains(node.Properties, property{"focusable"}) {
			assert.NotContains(p, []string{"generic", "Canvas", "paragraph"}, node.Role.Value, "%q takes the focus", node.Name.Value)
			assert.NotEmpty(p, node.Name.Value, "a %s has no name", node.Role.Value)
		}
	}
	return names
}

func TestScreenReadersGetNamesAndRoles(t *testing.T) {
	p := open(t, "#v1.damaged")
	assert.Len(t, p.namesByRole()["alert"], 1)
	p.set("left.algorithm", "weighted")
	for _, view := range views {
		p.set("view", view)
		names := p.namesByRole()
		assert.Len(t, names["main"], 1, view)
		assert.Subset(t, names["radiogroup"], []string{"View", "Tool"}, view)
		assert.Subset(t, names["button"], []string{"Undo", "Copy link", "Copy as Go"}, view)
		assert.NotEmpty(t, names["application"], "the map in %s", view)
		assert.GreaterOrEqual(t, len(names["status"]), len(names["application"]), "each result is read out in %s", view)
	}

	p.holdSearches()
	p.click("[name=view][value=agents]")
	p.waitFor(`!$("#progress").hidden`)
	assert.Contains(t, p.namesByRole()["button"], "Stop")
	assert.Len(t, p.namesByRole()["checkbox"], 1)

	p.click("#share")
	p.waitFor(`$("dialog").open`)
	assert.Equal(t, []string{"A link to this scene"}, p.namesByRole()["dialog"])
}

//go:embed testdata/contrast.js
var lowContrast string

func TestContrastInLightAndDark(t *testing.T) {
	p := open(t, "#v1.damaged")
	check := func(state string) {
		for _, scheme := range []string{"light", "dark"} {
			p.do(emulation.SetEmulatedMedia().WithFeatures([]*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}}))
			assert.Empty(t, p.eval("%s", lowContrast), "%s, in %s", state, scheme)
		}
	}
	p.set("left.algorithm", "breadth", "right.algorithm", "weighted", "numbers", "g")
	for _, view := range views {
		p.set("view", view)
		check(view)
	}
	p.eval(`($("#progress").hidden = false, $("#share").click())`)
	p.waitFor(`$("dialog").open`)
	check("with a dialog and the Stop button")

	p.eval(`document.body.style.setProperty("--quiet", "#444444")`)
	assert.Contains(t, p.eval("%s", lowContrast), "Cost", "the check finds faint text")
}
