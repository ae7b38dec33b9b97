package browsertest

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestTheCopiedProgramPrintsTheCostShown(t *testing.T) {
	p := open(t, "")
	module, shown := t.TempDir(), map[string]string{}
	write := func(name, content string) {
		require.NoError(t, os.MkdirAll(filepath.Dir(filepath.Join(module, name)), 0o700))
		require.NoError(t, os.WriteFile(filepath.Join(module, name), []byte(content), 0o600))
	}
	keep := func(name, side string) {
		shown[name] = p.cost(side)
		write(name+"/main.go", p.copied("#"+side+" .copy"))
	}
	p.dragMouse(12, 2, 12, 7)
	p.set("right.algorithm", "astar", "right.heuristic", "manhattan")
	for _, algorithm := range []string{"breadth", "dijkstra", "greedy", "astar", "weighted", "gridpath"} {
		p.set("right.algorithm", algorithm)
		keep(algorithm, "right")
	}
	p.set("moves", "cut")
	for _, view := range views[1:] {
		p.set("view", view)
		keep(view, "left")
	}
	p.set("view", "agents")
	p.click("[name=turns]")
	p.settle()
	keep("turns", "left")

	library, err := filepath.Abs(checkout)
	require.NoError(t, err)
	sums, err := os.ReadFile(filepath.Join(library, "go.sum"))
	require.NoError(t, err)
	write("go.sum", string(sums))
	write("go.mod", "module copied\ngo 1.24.0\nrequire github.com/astar/astar v0.0.0\nreplace github.com/astar/astar => \""+filepath.ToSlash(library)+"\"\n")
	programs := t.TempDir()
	build := exec.Command("go", "build", "-mod=mod", "-ldflags=-s -w", "-o", programs, "./...")
	build.Dir = module
	output, err := build.CombinedOutput()
	require.NoError(t, err, "%s", output)
	for name, cost := range shown {
		output, err := exec.Command(filepath.Join(programs, name)).CombinedOutput()
		require.NoError(t, err, "%s: %s", name, output)
		assert.Contains(t, string(output), "cost: "+cost+"\n", name)
	}
}

func TestALinkRestoresTheMapAndTheSettings(t *testing.T) {
	p := open(t, "")
	p.dragMouse(12, 2, 12, 7)
	p.set("moves", "king", "left.algorithm", "weighted", "left.weight", "1.5", "view", "routes", "routes", "3")
	const settings = `[...document.querySelectorAll("[data-setting]")].map(c => c.type === "radio" ? c.checked : c.value)`
	cost, chosen, program := p.cost("left"), p.eval(settings), p.copied("#left .copy")

	fragment, ok := strings.CutPrefix(p.copied("#share"), origin+subPath)
	require.True(t, ok)
	restored := open(t, fragment)
	assert.Equal(t, cost, restored.cost("left"))
	assert.Equal(t, chosen, restored.eval(settings))
	assert.Equal(t, program, restored.copied("#left .copy"))
}

func TestABadFileOrLinkGivesAMessageAndKeepsTheMap(t *testing.T) {
	p := open(t, "#v1.damaged")
	assert.Contains(t, p.text("#message"), "The link could not be opened: it is damaged")

	p.openFile("own.map", "type octile\r\nheight 2\r\nwidth 3\r\nmap\r\n.@.\r\n.3.\r\n")
	assert.Equal(t, "true", p.eval(`$("#message").hidden`))
	assert.Equal(t, "5.00", p.cost("left"))

	p.openFile("<b>bold.map", "type <i>slanted</i>\n")
	assert.Regexp(t, "<b>bold.map could not be opened: .*line 1.*<i>slanted</i>", p.text("#message"))
	assert.Equal(t, "0", p.eval(`$("#message p").childElementCount`))
	p.openFile("huge.map", strings.Repeat(".", 5<<20))
	assert.Contains(t, p.text("#message"), "larger than 4 MiB")

	p.eval(`location.hash = "<b>bold"`)
	p.waitFor(`$("#message").textContent.includes("is not a link to a scene")`)
	assert.Equal(t, "0", p.eval(`$("#message p").childElementCount`))
	p.settle()
	assert.Equal(t, "5.00", p.cost("left"))
}
