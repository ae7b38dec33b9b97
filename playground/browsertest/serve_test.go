package browsertest

import (
	"bufio"
	"net/http"
	"os"
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestTheCommandServesOnLoopbackUntilInterrupted(t *testing.T) {
	command := inCheckout(playground)
	stdout, err := command.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, command.Start())
	defer func() { _ = command.Process.Kill() }()

	line, err := bufio.NewReader(stdout).ReadString('\n')
	require.NoError(t, err)
	address := regexp.MustCompile(`http://127\.0\.0\.1:\d+/`).FindString(line)
	require.NotEmpty(t, address, line)
	for _, name := range []string{"", "main.js", "wasm_exec.js", "astar.wasm"} {
		response, err := http.Head(address + name)
		require.NoError(t, err)
		assert.Equal(t, http.StatusOK, response.StatusCode, name)
		require.NoError(t, response.Body.Close())
	}

	require.NoError(t, command.Process.Signal(os.Interrupt))
	assert.NoError(t, command.Wait())
}
