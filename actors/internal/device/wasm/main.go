//go:build js

// This program is package device in a browser's worker. The worker's script,
// gateway/web/src/device/worker/main.ts, describes the global object `platform`.
package main

import (
	"log/slog"
	"syscall/js"
	"time"

	"example.com/rookery/actors/internal/device"
	"example.com/rookery/actors/player"
)

func main() {
	p := platform{js.Global().Get("platform")}
	d, err := device.Open(device.Config{
		Owner:     device.Owner{Player: p.Get("player").String(), Nickname: p.Get("nickname").String()},
		Platform:  p,
		Saved:     p.saved(),
		Stockfish: p.Get("stockfish").String(),
		Log:       slog.Default(),
	})
	if err != nil {
		panic(err)
	}
	p.Call("opened", map[string]any{
		"levels": levels(),
		"serve":  export(func(args []js.Value) { d.Serve(fromJS(args[0])) }),
		"review": export(func(args []js.Value) { d.Review(uint64(args[0].Int()), fromJS(args[1])) }),
		"pause":  export(func(args []js.Value) { d.Pause(args[0].Bool()) }),
	})
	select {}
}

// export gives each call a goroutine, since one from JavaScript may not block.
func export(f func(args []js.Value)) js.Func {
	return js.FuncOf(func(_ js.Value, args []js.Value) any {
		go f(args)
		return nil
	})
}

func levels() (list []any) {
	for _, level := range player.Levels() {
		var boards []any
		for _, board := range level.Boards {
			boards = append(boards, board)
		}
		list = append(list, map[string]any{"xp": level.XP, "boards": boards})
	}
	return list
}

type platform struct{ js.Value }

func (p platform) saved() map[string][]byte {
	actors, entries := map[string][]byte{}, p.Get("saved")
	for i := range entries.Length() {
		actors[entries.Index(i).Index(0).String()] = fromJS(entries.Index(i).Index(1))
	}
	return actors
}

func (p platform) Save(actors map[string][]byte) {
	var entries []any
	for id, saved := range actors {
		entries = append(entries, []any{id, toJS(saved)})
	}
	p.Call("save", entries)
}

func (p platform) Send(frame []byte) { p.Call("send", toJS(frame)) }
func (p platform) Now() time.Time    { return time.UnixMilli(int64(p.Call("now").Float())) }

func fromJS(array js.Value) []byte {
	data := make([]byte, array.Length())
	js.CopyBytesToGo(data, array)
	return data
}

func toJS(data []byte) js.Value {
	if data == nil {
		return js.Undefined()
	}
	array := js.Global().Get("Uint8Array").New(len(data))
	js.CopyBytesToJS(array, data)
	return array
}
