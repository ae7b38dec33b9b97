//go:build unix

package main

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func writeNew(w io.Writer) error {
	_, err := io.WriteString(w, "new")
	return err
}

func assertHolds(t *testing.T, path, want string) {
	content, err := os.ReadFile(path)
	require.NoError(t, err)
	assert.Equal(t, want, string(content), path)
}

func TestSaveHeedsTheUmaskAndKeepsAnOldMode(t *testing.T) {
	inSamples(t)
	defer syscall.Umask(syscall.Umask(0))
	require.NoError(t, os.WriteFile("old", nil, 0o640))
	for _, c := range []struct {
		name  string
		umask int
		want  os.FileMode
	}{{"private", 0o077, 0o600}, {"usual", 0o022, 0o644}, {"old", 0o077, 0o640}, {"old", 0, 0o640}} {
		syscall.Umask(c.umask)
		status, _, stderr := call(t, "", "index", "pond.map", c.name)
		require.Equal(t, statusDone, status, stderr)
		info, err := os.Stat(c.name)
		require.NoError(t, err)
		assert.Equal(t, c.want, info.Mode(), c.name)
	}
}

func TestSaveWritesThroughLinks(t *testing.T) {
	t.Chdir(t.TempDir())
	require.NoError(t, os.MkdirAll("site/maps", 0o700))
	require.NoError(t, os.WriteFile("site/old", []byte("old"), 0o600))
	links := map[string]string{
		"folder": "site/maps", "to-old": "site/old", "chain": "folder/dangling", "site/maps/dangling": "../fresh",
		"loop": "loop", "nowhere": "gone/file",
	}
	for link, target := range links {
		require.NoError(t, os.Symlink(target, link))
	}
	for path, target := range map[string]string{"to-old": "site/old", "chain": "site/fresh", "folder/../beside": "site/beside"} {
		require.NoError(t, save(path, writeNew))
		assertHolds(t, target, "new")
	}
	require.ErrorContains(t, save("loop", writeNew), "too many levels")
	require.ErrorIs(t, save("nowhere", writeNew), os.ErrNotExist)
	for link, want := range links {
		target, err := os.Readlink(link)
		require.NoError(t, err)
		assert.Equal(t, want, target)
	}
}

// The test runs itself again as a program that saves until its input ends.
func TestSignalWhileSavingLeavesNoDraft(t *testing.T) {
	const variable = "ASTAR_TEST_SAVE_TO"
	if path := os.Getenv(variable); path != "" {
		require.NoError(t, save(path, func(w io.Writer) error {
			fmt.Println("saving")
			_, err := io.Copy(w, os.Stdin)
			return err
		}))
		return
	}
	for _, s := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP} {
		if signal.Ignored(s) { // the program would inherit that
			continue
		}
		path := filepath.Join(t.TempDir(), "kept")
		require.NoError(t, os.WriteFile(path, []byte("old"), 0o600))
		program := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$", "-test.timeout=1m")
		program.Env = append(os.Environ(), variable+"="+path)
		_, err := program.StdinPipe()
		require.NoError(t, err)
		output, err := program.StdoutPipe()
		require.NoError(t, err)
		require.NoError(t, program.Start())
		_, err = bufio.NewReader(output).ReadString('\n')
		require.NoError(t, err)

		require.NoError(t, program.Process.Signal(s))
		require.Error(t, program.Wait())
		assert.Equal(t, s, program.ProcessState.Sys().(syscall.WaitStatus).Signal())
		files, err := os.ReadDir(filepath.Dir(path))
		require.NoError(t, err)
		assert.Len(t, files, 1)
		assertHolds(t, path, "old")
	}
}
