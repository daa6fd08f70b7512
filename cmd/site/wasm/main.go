//go:build js && wasm

// Wasm answers package routes in a browser's worker.
package main

import (
	"context"
	"syscall/js"

	"example.com/battleship/internal/board"
	"example.com/battleship/internal/board/routes"
	"example.com/battleship/internal/seed"
)

func main() {
	table := &board.Table{Seed: seed.Fresh()}
	// answer(address, bytes, reply) calls reply with the JSON that a server would send.
	js.Global().Set("answer", js.FuncOf(func(_ js.Value, args []js.Value) any {
		body := make([]byte, args[1].Length())
		js.CopyBytesToGo(body, args[1])
		go func() { args[2].Invoke(string(routes.Answer(context.Background(), table, args[0].String(), body))) }()
		return nil
	}))
	select {}
}
