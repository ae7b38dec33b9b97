package docs_test

import (
	"encoding/json"
	"fmt"
	"go/format"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	// With these imports, a change to the library discards the cached results of these tests.
	_ "github.com/astar/astar/fleet"
	_ "github.com/astar/astar/gridindex"
	_ "github.com/astar/astar/hex"
	_ "github.com/astar/astar/mapio"
	_ "github.com/astar/astar/render"
	_ "github.com/astar/astar/search"
	_ "github.com/astar/astar/streets"
)

type program struct {
	place, source, output string
}

// programsOf pairs each whole program with the text block that follows it.
func programsOf(t *testing.T, pages []page) []program {
	t.Helper()
	var programs []program
	for _, p := range pages {
		for i, b := range p.blocks {
			if !b.isProgram() {
				continue
			}
			place := fmt.Sprintf("%s:%d", p.name, b.line)
			hasOutput := i+1 < len(p.blocks) && p.blocks[i+1].language == "text"
			require.True(t, hasOutput, "%s: no text block with the output follows this program", place)
			programs = append(programs, program{place, b.text, p.blocks[i+1].text})
		}
	}
	return programs
}

// build compiles all the programs at once, and returns the path of each.
// An overlay makes them packages of this module without writing to the repository.
func build(t *testing.T, programs []program) []string {
	t.Helper()
	work := t.TempDir()
	replace := map[string]string{}
	var packages, binaries []string
	for i, p := range programs {
		name := fmt.Sprint("program", i)
		file := filepath.Join(work, name+".go")
		require.NoError(t, os.WriteFile(file, []byte("//line "+p.place+"\n"+p.source), 0o600))
		replace[filepath.Join("docs", name, "main.go")] = file
		packages = append(packages, "./docs/"+name)
		binaries = append(binaries, filepath.Join(work, name))
	}
	overlay, err := json.Marshal(struct{ Replace map[string]string }{replace})
	require.NoError(t, err)
	overlayFile := filepath.Join(work, "overlay.json")
	require.NoError(t, os.WriteFile(overlayFile, overlay, 0o600))
	run(t, "go", append([]string{"build", "-buildvcs=false", "-ldflags=-s -w", "-overlay", overlayFile, "-o", work}, packages...)...)
	return binaries
}

func TestProgramsPrintWhatThePagesShow(t *testing.T) {
	needGoTool(t)
	programs := programsOf(t, readManual(t))
	require.NotEmpty(t, programs)
	binaries := build(t, programs)
	for i, p := range programs {
		t.Run(p.place, func(t *testing.T) {
			assert.Equal(t, p.output, run(t, binaries[i]))

			formatted, err := format.Source([]byte(p.source))
			require.NoError(t, err)
			assert.Equal(t, string(formatted), p.source, "it is not as gofmt writes it")
		})
	}
}

func TestEachJobStartsWithAWholeProgram(t *testing.T) {
	for _, job := range []string{"tutorial", "game", "robots", "fleet", "streets", "meshes", "planning", "k-shortest"} {
		blocks := readPage(t, "docs/"+job+".md").blocks
		first := slices.IndexFunc(blocks, func(b block) bool { return b.language == "go" })
		assert.True(t, first >= 0 && blocks[first].isProgram(), job)
	}
}
