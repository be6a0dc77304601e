// Command playground is the analyzer as WebAssembly. It gives its worker one function, connectlint.
package main

import (
	"syscall/js"

	"github.com/connectlint/connectlint/cmd/playground/internal/bridge"
)

func main() {
	js.Global().Set("connectlint", js.FuncOf(answer))
	select {}
}

// answer takes a request as JSON and a list of {name, data}, and returns JSON.
func answer(_ js.Value, arguments []js.Value) any {
	request, list := arguments[0].String(), arguments[1]
	files := bridge.Files{}
	for i := range list.Length() {
		file := list.Index(i)
		data := make([]byte, file.Get("data").Length())
		js.CopyBytesToGo(data, file.Get("data"))
		files[file.Get("name").String()] = data
	}
	return string(bridge.Answer([]byte(request), files))
}
