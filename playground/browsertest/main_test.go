package browsertest

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
)

const (
	checkout = "../.."
	subPath  = "/some/folder/"
	// giveUp only turns a hang into a failure. Tests wait on conditions.
	giveUp = 3 * time.Minute
)

var (
	browser    context.Context
	origin     string
	playground string // the command
)

func TestMain(m *testing.M) {
	if err := run(m); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run(m *testing.M) error {
	work, err := os.MkdirTemp("", "playground")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(work) }()
	site := filepath.Join(work, "site")
	playground = filepath.Join(work, "playground.exe")
	if err := inCheckout("go", "build", "-o", playground, "./playground").Run(); err != nil {
		return fmt.Errorf("building the command: %w", err)
	}
	if err := inCheckout(playground, "-out", site).Run(); err != nil {
		return fmt.Errorf("building the page: %w", err)
	}
	server := httptest.NewServer(carelessHost(site))
	defer server.Close()
	origin = server.URL

	// chromedp's defaults turn off background networking, and the sandbox only for root.
	options := append(slices.Clone(chromedp.DefaultExecAllocatorOptions[:]),
		chromedp.DisableGPU, chromedp.WSURLReadTimeout(giveUp),
		chromedp.Flag("disable-component-update", true), chromedp.Flag("disable-quic", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"))
	if path := os.Getenv("ASTAR_BROWSER"); path != "" {
		options = append(options, chromedp.ExecPath(path))
	}
	allocator, stop := chromedp.NewExecAllocator(context.Background(), options...)
	defer stop()
	// chromedp complains of each event that is newer than itself.
	browser, stop = chromedp.NewContext(allocator, chromedp.WithErrorf(func(string, ...any) {}))
	defer stop()
	if err := chromedp.Run(browser); err != nil {
		return fmt.Errorf("starting Chromium, which .ci/browser installs: %w", err)
	}
	m.Run()
	return nil
}

func inCheckout(name string, args ...string) *exec.Cmd {
	command := exec.Command(name, args...)
	command.Dir, command.Stderr = checkout, os.Stderr
	return command
}

// carelessHost serves a folder under a sub-path, with the wrong type for WebAssembly.
func carelessHost(dir string) http.Handler {
	files := http.StripPrefix(subPath, http.FileServer(http.Dir(dir)))
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.HasSuffix(r.URL.Path, ".wasm") {
			w.Header().Set("Content-Type", "text/plain")
		}
		files.ServeHTTP(w, r)
	})
}
