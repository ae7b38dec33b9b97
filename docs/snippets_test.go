package docs_test

import (
	"fmt"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// A snippet is a Go block that is not a whole program. It is checked as a reader would take it: as going on
// from the end of the last program's main, and from the snippets since. It may also use ctx, err, the library
// and standardPackages. A page declares anything else in a comment: <!-- given var from, to astar.Point -->.

var standardPackages = []string{"context", "encoding/json", "errors", "fmt", "io", "log", "maps", "math", "os", "slices", "strings", "time"}

var (
	declaresFunc = regexp.MustCompile(`(?m)^func `)
	// Snippets name results that they do not go on to use.
	unused = regexp.MustCompile(`declared and not used|imported and not used`)
)

type checker struct {
	files    *token.FileSet
	importer types.Importer
	imports  []string // what every snippet may use
}

func newChecker(t *testing.T) checker {
	t.Helper()
	needGoTool(t)
	c := checker{files: token.NewFileSet(), imports: slices.Clone(standardPackages)}
	for line := range strings.Lines(run(t, "go", "list", "-f", "{{.Name}} {{.ImportPath}} {{len .GoFiles}}", "./...")) {
		fields := strings.Fields(line)
		if fields[0] != "main" && !strings.Contains(fields[1], "/internal/") && fields[2] != "0" {
			c.imports = append(c.imports, fields[1])
		}
	}
	c.importer = importer.ForCompiler(c.files, "gc", func(path string) (io.ReadCloser, error) {
		return os.Open(strings.TrimSpace(run(t, "go", "list", "-export", "-f", "{{.Export}}", path)))
	})
	return c
}

// check returns the mistakes in a page's snippets.
func (c checker) check(p page) []error {
	var mistakes []error
	program := "package main\nfunc main() {}"
	var snippets []block
	for _, b := range p.blocks {
		switch {
		case b.isProgram():
			mistakes = append(mistakes, c.checkAfter(p.name, program, snippets)...)
			program, snippets = b.text, nil
		case b.language == "go" || b.language == "given":
			snippets = append(snippets, b)
		}
	}
	return append(mistakes, c.checkAfter(p.name, program, snippets)...)
}

// checkAfter type-checks snippets at the end of a program's main, each in a scope inside that of the one before.
func (c checker) checkAfter(name, program string, snippets []block) []error {
	if len(snippets) == 0 {
		return nil
	}
	var statements, ends, declarations string
	for _, s := range snippets {
		text := fmt.Sprintf("\n//line %s:%d\n%s\n", name, s.line, s.text)
		if declaresFunc.MatchString(s.text) {
			declarations += text
			continue
		}
		statements += "{" + text
		ends += "}"
	}
	file, err := parser.ParseFile(c.files, "", program+"\n"+declarations+
		"\nfunc _() { _ = func(ctx context.Context, err error) error {"+statements+ends+"; return nil } }", 0)
	if err != nil {
		return []error{err}
	}
	moveIntoMain(file)
	c.addImports(file)

	var mistakes []error
	config := types.Config{Importer: c.importer, GoVersion: "go1.24", Error: func(err error) {
		if !unused.MatchString(err.Error()) {
			mistakes = append(mistakes, err)
		}
	}}
	_, _ = config.Check("main", c.files, []*ast.File{file}, nil) // Error has seen every mistake
	return mistakes
}

// moveIntoMain puts the statements of a file's last function at the end of main.
func moveIntoMain(file *ast.File) {
	last := file.Decls[len(file.Decls)-1].(*ast.FuncDecl)
	file.Decls = file.Decls[:len(file.Decls)-1]
	for _, declaration := range file.Decls {
		if f, ok := declaration.(*ast.FuncDecl); ok && f.Name.Name == "main" {
			f.Body.List = append(f.Body.List, last.Body.List...)
		}
	}
}

func (c checker) addImports(file *ast.File) {
	missing := &ast.GenDecl{Tok: token.IMPORT}
	for _, path := range c.imports {
		quoted := strconv.Quote(path)
		if !slices.ContainsFunc(file.Imports, func(s *ast.ImportSpec) bool { return s.Path.Value == quoted }) {
			literal := &ast.BasicLit{ValuePos: file.Package, Kind: token.STRING, Value: quoted}
			missing.Specs = append(missing.Specs, &ast.ImportSpec{Path: literal})
		}
	}
	file.Decls = slices.Insert(file.Decls, 0, ast.Decl(missing))
}

func TestSnippets(t *testing.T) {
	c := newChecker(t)
	for _, p := range readManual(t) {
		for _, mistake := range c.check(p) {
			t.Error(mistake)
		}
	}

	t.Run("stale ones are caught", func(t *testing.T) {
		for snippet, want := range map[string]string{
			"grid.Route()":            "grid.Route undefined",
			"path := grid.Path(a, a)": "assignment mismatch",
			"grid.Path(a, b)":         "undefined: b",
			"grid.Path(a":             "missing ','",
		} {
			mistakes := c.check(parsePage("stale.md", "<!-- given var grid *astar.Grid; var a astar.Point -->\n```go\n"+snippet+"\n```"))
			require.NotEmpty(t, mistakes, snippet)
			assert.ErrorContains(t, mistakes[0], "stale.md:3")
			assert.ErrorContains(t, mistakes[0], want)
		}
	})
}
