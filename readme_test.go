package astar_test

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// The program's own test checks its output.
func TestReadmeShowsTheFirstExample(t *testing.T) {
	readme, err := os.ReadFile("README.md")
	require.NoError(t, err)
	program, err := os.ReadFile("examples/first/main.go")
	require.NoError(t, err)
	require.Contains(t, string(readme), string(program[strings.Index(string(program), "func main"):]))
}
