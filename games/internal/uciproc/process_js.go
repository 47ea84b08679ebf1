package uciproc

import (
	"cmp"
	"context"
	"errors"
	"sync"
	"syscall/js"
)

// linesWaiting bounds the output that nobody has read yet.
const linesWaiting = 4096

// In a browser a process is a Web Worker, whose messages are lines. Its path is
// the address of its script.
type process struct {
	worker    js.Value
	listeners []js.Func
	lines     chan string // closed by Kill
	readErr   error       // why it was killed, if by a fault of its own
	once      sync.Once
}

func startProcess(path string) (*process, error) {
	class := js.Global().Get("Worker")
	if class.IsUndefined() {
		return nil, errors.New("this browser cannot start a worker")
	}
	p := &process{worker: class.New(path), lines: make(chan string, linesWaiting)}
	p.listen("onmessage", func(event js.Value) {
		select {
		case p.lines <- event.Get("data").String():
		default:
			p.fail(errors.New("it printed faster than it was read"))
		}
	})
	p.listen("onerror", func(event js.Value) {
		event.Call("preventDefault") // Or the worker that started it would seem to have failed too.
		p.fail(errors.New("it died: " + event.Get("message").String()))
	})
	return p, nil
}

func (p *process) listen(property string, handle func(event js.Value)) {
	listener := js.FuncOf(func(_ js.Value, args []js.Value) any {
		handle(args[0])
		return nil
	})
	p.listeners = append(p.listeners, listener)
	p.worker.Set(property, listener)
}

func (p *process) fail(why error) {
	p.readErr = why
	p.Kill()
}

// Kill ends the worker. It may be called again.
func (p *process) Kill() {
	p.once.Do(func() {
		p.worker.Set("onmessage", nil)
		p.worker.Set("onerror", nil)
		p.worker.Call("terminate")
		for _, listener := range p.listeners {
			listener.Release()
		}
		close(p.lines)
	})
}

func (p *process) send(_ context.Context, commands ...string) error {
	for _, command := range commands {
		p.worker.Call("postMessage", command)
	}
	return nil
}

func (p *process) died() error { return cmp.Or(p.readErr, errors.New("it quit")) }
