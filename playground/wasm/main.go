//go:build js && wasm

// Wasm gives the playground's worker one function, astar, from a JSON request to a JSON reply.
package main

import (
	"syscall/js"

	"github.com/astar/astar/playground/internal/api"
)

func main() {
	js.Global().Set("astar", js.FuncOf(func(_ js.Value, args []js.Value) any {
		return string(api.Handle([]byte(args[0].String())))
	}))
	select {}
}
