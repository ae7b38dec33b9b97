package browsertest

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/gobwas/ws"
	"github.com/gobwas/ws/wsutil"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestFirefoxShowsEveryViewAndDraws(t *testing.T) {
	chromium, costs := open(t, ""), map[string]string{}
	for _, view := range views {
		chromium.set("view", view)
		costs[view] = chromium.cost("left")
	}

	f := openFirefox(t)
	for _, view := range views {
		f.settled(`$("[name=view][value=` + view + `]").click()`)
		assert.Equal(t, costs[view], f.settled(`$("#left dd").textContent`), view)
	}
	assert.Equal(t, "255", f.settled(`$("canvas").getContext("2d").getImageData(20, 20, 1, 1).data[3]`), "the map is painted")

	// A wall down the middle cuts off the goal.
	var x, top, bottom int
	_, err := fmt.Sscan(f.settled(`(b => [b.x + b.width / 2, b.top + 3, b.bottom - 3].map(Math.round).join(" "))($("canvas").getBoundingClientRect())`), &x, &top, &bottom)
	require.NoError(t, err)
	f.call("input.performActions", `{"context": %q, "actions": [{"type": "pointer", "id": "mouse", "actions": [
		{"type": "pointerMove", "x": %d, "y": %d}, {"type": "pointerDown", "button": 0},
		{"type": "pointerMove", "x": %[2]d, "y": %[4]d}, {"type": "pointerUp", "button": 0}]}]}`, f.tab, x, top, bottom)
	assert.Equal(t, "no path", f.settled(`$("#left dd").textContent`))
	assert.Equal(t, "true", f.settled(`$("#message").hidden`))
}

// firefox is the playground, open in Firefox. It speaks WebDriver BiDi, which chromedp does not.
type firefox struct {
	*testing.T
	conn net.Conn
	tab  string
}

// offline keeps Firefox from asking anything of another machine.
const offline = `user_pref("network.dns.disabled", true);
user_pref("network.proxy.type", 0);
user_pref("network.captive-portal-service.enabled", false);
user_pref("network.connectivity-service.enabled", false);
`

func openFirefox(t *testing.T) firefox {
	address := startFirefox(t)
	conn, _, _, err := ws.Dial(t.Context(), address+"/session")
	require.NoError(t, err)
	require.NoError(t, conn.SetDeadline(time.Now().Add(giveUp)))
	f := firefox{T: t, conn: conn}
	f.call("session.new", `{"capabilities": {}}`)
	t.Cleanup(func() {
		f.call("browser.close", `{}`)
		_ = conn.Close()
	})
	f.tab = f.call("browsingContext.create", `{"type": "tab"}`).Context
	f.call("browsingContext.setViewport", `{"context": %q, "viewport": {"width": 1366, "height": 900}}`, f.tab)
	f.call("browsingContext.navigate", `{"context": %q, "url": %q, "wait": "complete"}`, f.tab, origin+subPath)
	return f
}

// startFirefox returns the address at which a new browser listens.
func startFirefox(t *testing.T) string {
	home := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(home, "user.js"), []byte(offline), 0o600))
	ctx, cancel := context.WithTimeout(context.Background(), giveUp)
	command := exec.CommandContext(ctx, cmp.Or(os.Getenv("ASTAR_FIREFOX"), "firefox"),
		"--headless", "--no-remote", "--profile", home, "--remote-debugging-port", "0")
	command.Env = append(os.Environ(), "HOME="+home)
	stderr, err := command.StderrPipe()
	require.NoError(t, err)
	require.NoError(t, command.Start(), "starting Firefox, which .ci/browser installs")
	t.Cleanup(func() {
		if t.Failed() {
			cancel()
		}
		_ = command.Wait() // its folder cannot be removed while it writes there
		cancel()
	})

	var said strings.Builder
	for lines := bufio.NewScanner(stderr); lines.Scan(); {
		if address, ok := strings.CutPrefix(lines.Text(), "WebDriver BiDi listening on "); ok {
			go func() { _, _ = io.Copy(io.Discard, stderr) }()
			return address
		}
		said.WriteString(lines.Text() + "\n")
	}
	require.FailNow(t, "Firefox ended before it listened", said.String())
	return ""
}

// bidiResult has the fields that the test reads, of all the commands' results.
type bidiResult struct {
	Context          string
	Result           struct{ Value string }
	ExceptionDetails struct{ Text string }
}

// call sends a command. Nothing subscribes to events, so the next message is its reply.
func (f firefox) call(method, params string, args ...any) bidiResult {
	f.Helper()
	require.NoError(f, wsutil.WriteClientText(f.conn, fmt.Appendf(nil, `{"id": 1, "method": %q, "params": %s}`, method, fmt.Sprintf(params, args...))))
	message, err := wsutil.ReadServerText(f.conn)
	require.NoError(f, err)
	var reply struct {
		Type   string
		Result bidiResult
	}
	require.NoError(f, json.Unmarshal(message, &reply))
	require.Equal(f, "success", reply.Type, "%s", message)
	require.Empty(f, reply.Result.ExceptionDetails.Text)
	return reply.Result
}

// settled waits until the latest answer has been drawn, and then returns the value of some JavaScript as a string.
func (f firefox) settled(script string) string {
	f.Helper()
	script = `(async ($) => {
		do await new Promise(requestAnimationFrame); while ($("main").ariaBusy !== "false");
		return String(` + script + `);
	})((s) => document.querySelector(s))`
	return f.call("script.evaluate", `{"expression": %q, "target": {"context": %q}, "awaitPromise": true}`, script, f.tab).Result.Value
}
