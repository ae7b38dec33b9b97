// Package docs_test keeps the manual true: it runs the programs, type-checks the snippets and follows the links.
package docs_test

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// root is the top of the repository, from which the manual's programs run.
const root = ".."

type page struct {
	name   string // the path from root, with slashes
	prose  string // all that is outside the blocks
	blocks []block
}

// A block is fenced code, or a "<!-- given ... -->" comment, whose language is "given".
type block struct {
	language, text string
	line           int // where its text starts
}

func (b block) isProgram() bool {
	return b.language == "go" && strings.Contains("\n"+b.text, "\npackage main\n")
}

var blockPattern = regexp.MustCompile("(?ms)^```(\\w*)\n(.*?)^```$|^<!-- (given)\\s(.*?)-->$")

func parsePage(name, text string) page {
	p := page{name: name, prose: blockPattern.ReplaceAllString(text, "")}
	for _, at := range blockPattern.FindAllStringSubmatchIndex(text, -1) {
		groups := at[2:6]
		if groups[0] < 0 {
			groups = at[6:]
		}
		p.blocks = append(p.blocks, block{
			language: text[groups[0]:groups[1]],
			text:     text[groups[2]:groups[3]],
			line:     1 + strings.Count(text[:groups[2]], "\n"),
		})
	}
	return p
}

func readPage(t *testing.T, name string) page {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(root, name))
	require.NoError(t, err)
	return parsePage(name, strings.ReplaceAll(string(text), "\r\n", "\n"))
}

func readManual(t *testing.T) []page {
	t.Helper()
	var pages []page
	for _, pattern := range []string{"README.md", "docs/*.md", "examples/README.md", "examples/*/README.md"} {
		names, err := fs.Glob(os.DirFS(root), pattern)
		require.NoError(t, err)
		require.NotEmpty(t, names, pattern)
		for _, name := range names {
			pages = append(pages, readPage(t, name))
		}
	}
	return pages
}

func needGoTool(t *testing.T) {
	t.Helper()
	if runtime.GOARCH == "wasm" {
		t.Skip("WebAssembly cannot start programs")
	}
	if _, err := exec.LookPath("go"); err != nil {
		t.Skip(err)
	}
}

// run runs a program from the top of the repository, and returns what it printed.
func run(t *testing.T, program string, args ...string) string {
	t.Helper()
	var complaints strings.Builder
	command := exec.CommandContext(t.Context(), program, args...)
	command.Dir = root
	command.Stderr = &complaints
	output, err := command.Output()
	require.NoError(t, err, complaints.String())
	return string(output)
}
