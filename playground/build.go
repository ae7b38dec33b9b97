package main

import (
	"embed"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"strings"
)

//go:embed web
var web embed.FS

const wasmPackage = "github.com/astar/astar/playground/wasm"

// build writes the page, the library as WebAssembly, and the toolchain's loader for it.
func build(dir string) error {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	compile := exec.Command("go", "build", "-trimpath", "-ldflags=-s -w", "-o", filepath.Join(dir, "astar.wasm"), wasmPackage)
	compile.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm")
	complaints, err := compile.CombinedOutput()
	if err != nil {
		return fmt.Errorf("compiling to WebAssembly, which needs Go and a checkout of the library: %w\n%s", err, complaints)
	}

	goroot, err := exec.Command("go", "env", "GOROOT").Output()
	if err != nil {
		return fmt.Errorf("go env GOROOT: %w", err)
	}
	if err := copyInto(dir, os.DirFS(strings.TrimSpace(string(goroot))), "lib/wasm/wasm_exec.js"); err != nil {
		return err
	}
	names, err := fs.Glob(web, "web/*")
	if err != nil {
		return err
	}
	return copyInto(dir, web, names...)
}

// copyInto overwrites an earlier build, which os.CopyFS refuses to do.
func copyInto(dir string, from fs.FS, names ...string) error {
	for _, name := range names {
		content, err := fs.ReadFile(from, name)
		if err != nil {
			return err
		}
		if err := os.WriteFile(filepath.Join(dir, path.Base(name)), content, 0o644); err != nil {
			return err
		}
	}
	return nil
}
