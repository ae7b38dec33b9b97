package main

import (
	"bytes"
	"compress/gzip"
	"errors"
	"image/png"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// inMeshSamples adds a zipped mesh, some small maps and a ROS map turned by a right angle to the samples.
func inMeshSamples(t *testing.T) {
	inSamples(t)
	yard, yardErr := os.ReadFile("yard.mesh")
	room, roomErr := os.ReadFile("room.yaml")
	var zipped bytes.Buffer
	w := gzip.NewWriter(&zipped)
	_, err := w.Write(yard)
	require.NoError(t, errors.Join(yardErr, roomErr, err, w.Close()))
	for name, content := range map[string]string{
		"YARD.MESH.gz": zipped.String(),
		"cut.mesh":     string(yard[:len(yard)-4]),
		"turned.yaml":  strings.Replace(string(room), "0.0]", "1.5707963267948966]", 1),
		"slow.txt":     ".999.\n.....",
		"ramp.obj":     "v 0 0 0\nv 4 0 1\nv 4 3 1\nv 0 3 0\nf 1 2 3 4",
		"pinch.txt":    ".#\n#.",
		"gap.txt":      "...#...\n...#...\n.......\n...#...\n...#...",
	} {
		require.NoError(t, os.WriteFile(name, []byte(content), 0o600))
	}
}

func TestPathsOnMeshes(t *testing.T) {
	inMeshSamples(t)
	for _, c := range []struct{ line, stdout, stderr string }{
		{"yard.mesh -1.5,-1 1.5,-1", "cost 3.605551275\npath -1.5,-1 0,0 1.5,-1\n", ""},
		{"YARD.MESH.gz -1.5,-2 -json 1.5,-2 -mesh", `{"cost":5,"path":[[-1.5,-2],[0,0],[1.5,-2]]}` + "\n", ""},
		{"yard.mesh -.5,1 -.5,1", "cost 0\npath -0.5,1\n", ""},
		{"-mesh pond.map 0,0 3,0", "cost 4.702459174\npath 0.5,0.5 1,2 2,2 3.5,0.5\n", ""},
		{"-mesh slow.txt 0,0 4,0", "cost 4.414213562\npath 0.5,0.5 1,1 4,1 4.5,0.5\n", ""},
		{"bridge.obj 5,0.2,7 5,3.2,7", "cost 14.26129717\npath 5,0,7 2,0,6 2,0,2 4,0,2 5,3,7\n", ""},
		{"-json -slopes bridge.obj 5,0,1 5,3,7", `{"cost":6,"path":[[5,0,1],[5,0,2],[5,3,5],[5,3,7]]}` + "\n", ""},
		{"-radius 0.5 bridge.obj 5,0,1 5,3,7", "cost 6\npath 5,0,1 5,3,7\n", ""},
		{"ramp.obj 0,0,0 4,3,1", "cost 5\npath 0,0,0 4,3,1\n", "astar: this file has z up, so the third number of a position is its height\n"},
		{"-mesh -metres room.yaml -0.25,2.7 0.75,2.7", "cost 1.207106781\npath -0.25,2.75 0,2.5 0.5,2.5 0.75,2.75\n", ""},
		{"-mesh -metres turned.yaml -1.7,2.75 -1.7,3.75", "cost 1.207106781\npath -1.75,2.75 -1.5,3 -1.5,3.5 -1.75,3.75\n", ""},
		{"-mesh -metres -unknown 1 room.yaml -0.25,2.7 0.75,2.7", "cost 1\npath -0.25,2.75 0.75,2.75\n", ""},
		{"-mesh -radius 0.49 gap.txt 1,2 5,2", "cost 4\npath 1.5,2.5 5.5,2.5\n", ""},
		{"-mesh -radius 0.24 room.yaml 0,2 4,2", "cost 4\npath 0.5,2.5 4.5,2.5\n", ""},
	} {
		status, stdout, stderr := call(t, "", strings.Fields("path "+c.line)...)
		assert.Equal(t, []string{c.stdout, c.stderr}, []string{stdout, stderr}, c.line)
		assert.Equal(t, statusDone, status, c.line)
	}
}

func TestFailuresOnMeshes(t *testing.T) {
	inMeshSamples(t)
	for _, c := range []struct {
		line   string
		status int
		want   string
	}{
		{"path hall.mesh 1,1 4,1", 1, "no path"},
		{"path hall.mesh 1,1 2.5,1", 1, "goal (2.5,1) is blocked"},
		{"path hall.mesh 1,1 -1,1", 2, "out of bounds"},
		{"path hall.mesh 1,1 inf,1", 2, "out of bounds"},
		{"path hall.mesh nan,1 1,1", 2, `"nan,1" is not X,Y`},
		{"path hall.mesh 1 1,1", 2, `"1" is not X,Y`},
		{"path cut.mesh 1,1 1,1", 2, "cut.mesh: line 16: the file ends"},
		{"path -png hall.mesh hall.mesh 1,1 1,1", 2, "would be overwritten"},
		{"index hall.mesh hall.idx", 2, `only "astar path" takes one`},
		{"path bridge.obj 5,0,1 3,0,4", 1, "goal 3,0,4 is blocked: no path; the nearest ground is at 2,0,4"},
		{"path bridge.obj 5,0,1 30,1,4", 2, "goal 30,1,4 is out of bounds: the level spans 0,0,0 to 10,3,14"},
		{"path bridge.obj 5,1 5,1", 2, `"5,1" is not X,Y,Z`},
		{"path -up z bridge.obj 5,0,1 5,0,1", 2, "the other axis up"},
		{"path -up x bridge.obj 5,0,1 5,0,1", 2, "want y or z"},
		{"path -slopes yard.mesh 1,1 1,1", 2, "-slopes"},
		{"path -step 1 pond.map 0,0 1,0", 2, "need an .obj file"},
		{"path -mesh pinch.txt 0,0 1,1", 1, "no path"},
		{"path -mesh pond.map 0,0 2,0", 1, "is blocked"},
		{"path -mesh pond.map 0,0 5,0", 2, "out of bounds"},
		{"path -mesh pond.map 0,0 0.5,0", 2, "not a cell"},
		{"path -mesh -radius 0.5 gap.txt 1,2 5,2", 1, "no path"},
		{"path -mesh -radius 0.26 room.yaml 0,2 4,2", 1, "within -radius"},
		{"path -mesh -radius 99 gap.txt 1,2 5,2", 1, "within -radius"},
	} {
		status, stdout, stderr := call(t, "", strings.Fields(c.line)...)
		assert.Equal(t, c.status, status, c.line)
		assert.Empty(t, stdout, c.line)
		assert.Contains(t, stderr, c.want, c.line)
	}
}

func TestFlagsThatDoNotApplyToMeshes(t *testing.T) {
	const onNeither = "-any-angle -draw -gif=a.gif -index=a.idx -moves=4 -diagonal=1"
	for _, c := range []struct{ line, input, flags string }{
		{"path -mesh pond.map 0,0 1,0 ", "-mesh", onNeither},
		{"path yard.mesh 0,0 1,0 ", "a .mesh file", onNeither + " -metres -radius=1 -legend=T=1 -unknown=1"},
	} {
		for flag := range strings.FieldsSeq(c.flags) {
			status, _, stderr := call(t, "", strings.Fields(c.line+flag)...)
			name, _, _ := strings.Cut(flag, "=")
			assert.Equal(t, statusBadInput, status)
			assert.Equal(t, "astar: "+name+" does not apply to "+c.input+"\n", stderr)
		}
	}
}

func TestPicturesOfMeshes(t *testing.T) {
	inMeshSamples(t)
	for line, height := range map[string]int{"yard.mesh -1,-1 1,-1": 1000, "-mesh pond.map 0,0 3,0": 608} {
		status, _, stderr := call(t, "", strings.Fields("path -png out.png "+line)...)
		require.Equal(t, statusDone, status, stderr)
		data, err := os.ReadFile("out.png")
		require.NoError(t, err)
		picture, err := png.DecodeConfig(bytes.NewReader(data))
		require.NoError(t, err)
		assert.Equal(t, []int{1000, height}, []int{picture.Width, picture.Height})
	}
}
