package saving_test

import (
	"encoding/gob"
	"encoding/json"
	"encoding/xml"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"io"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.yaml.in/yaml/v3"

	"github.com/astar/astar"
	"github.com/astar/astar/fleet"
	"github.com/astar/astar/gridindex"
	"github.com/astar/astar/hex"
	"github.com/astar/astar/mapio"
	"github.com/astar/astar/mesh"
	"github.com/astar/astar/nav"
	"github.com/astar/astar/road"
	"github.com/astar/astar/search"
	"github.com/astar/astar/streets"
)

// private holds a value of each exported type that has private state, by the advice that its refusal gives.
var private = map[string][]any{
	"its Data method": {new(astar.Grid), new(hex.Grid), new(nav.Links), new(nav.Barriers), new(mesh.Mesh)},
	"its Save method": {new(gridindex.Index), new(road.Hierarchy), new(road.Live), new(streets.Router)},
	"make it again": {
		new(astar.Route[int, int]), new(fleet.FleetOf[int]), new(hex.FlowField), new(mapio.ROSMap),
		new(search.Finder[int, int]), new(search.FlowField[int, int]), new(nav.Finder), new(nav.FlowField), new(nav.View), new(road.Graph), new(road.Numbering[int]),
		new(search.Area[int, int]), new(search.PathSet[int, int]), new(search.Replanner[int, int]),
	},
	"unsupported type": {new(astar.Searcher[int, int])}, // JSON meets its exported function first
}

func TestEncodersRefusePrivateState(t *testing.T) {
	for advice, values := range private {
		for _, value := range values {
			for _, form := range []any{value, reflect.ValueOf(value).Elem().Interface(), struct{ Field any }{value}} {
				_, err := json.Marshal(form)
				require.ErrorContains(t, err, advice, "%T", value)
			}
			require.Error(t, gob.NewEncoder(io.Discard).Encode(value), "%T", value)
			require.Error(t, xml.NewEncoder(io.Discard).Encode(value), "%T", value)
			if advice != "unsupported type" {
				require.ErrorContains(t, yaml.NewEncoder(io.Discard).Encode(value), advice, "%T", value)
			}
		}
	}
}

func TestEveryTypeWithPrivateStateIsListed(t *testing.T) {
	var listed []string
	for _, values := range private {
		for _, value := range values {
			name, _, _ := strings.Cut(fmt.Sprintf("%T", value), "[")
			listed = append(listed, name)
		}
	}
	top, _ := filepath.Glob("../../*.go")
	below, _ := filepath.Glob("../../*/*.go")
	found := []string{"*astar.Grid", "*hex.FlowField"} // each has the state of another type
	for _, path := range slices.Concat(top, below) {
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution)
		require.NoError(t, err)
		if strings.HasSuffix(path, "_test.go") || file.Name.Name == "main" {
			continue
		}
		ast.Inspect(file, func(n ast.Node) bool {
			if spec, ok := n.(*ast.TypeSpec); ok && spec.Name.IsExported() && hasPrivateField(spec.Type) {
				found = append(found, "*"+file.Name.Name+"."+spec.Name.Name)
			}
			return true
		})
	}
	assert.ElementsMatch(t, found, listed)
}

func hasPrivateField(typ ast.Expr) bool {
	s, ok := typ.(*ast.StructType)
	return ok && slices.ContainsFunc(s.Fields.List, func(f *ast.Field) bool { return len(f.Names) > 0 && !f.Names[0].IsExported() })
}

func TestEmbeddedMapsAreRefused(t *testing.T) {
	type level struct {
		*mesh.Mesh
		Name string
	}
	type parts struct {
		nav.Links
		nav.Barriers
	}
	for _, value := range []any{level{new(mesh.Mesh), "Harbour"}, parts{}, struct{ *astar.Grid }{new(astar.Grid)}} {
		_, err := json.Marshal(value)
		require.ErrorContains(t, err, "its Data method")
	}
	require.ErrorContains(t, json.Unmarshal([]byte(`{"Name":"Harbour"}`), new(level)), "its Data method")
	require.ErrorContains(t, json.Unmarshal([]byte(`{"Name":"Harbour"}`), &level{Mesh: new(mesh.Mesh)}), `unknown field "Name"`)
}

func TestDecodingLeavesNoMapEmpty(t *testing.T) {
	for _, value := range private["its Data method"] {
		require.Error(t, json.Unmarshal([]byte(`{"Version":1,"Width":1}`), value), "%T", value)
	}
}
