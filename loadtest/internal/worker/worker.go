// Package worker spreads a load test's sockets over child processes and source
// addresses, so that neither one process's files nor one address's ports cap them.
package worker

import (
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime"
	"sync"
	"time"
)

const (
	// preferred keeps a worker's heap, and so its pauses, small.
	preferred = 10_000
	// spareFiles are the open files that a worker needs besides its sockets.
	spareFiles = 100
	maxWorkers = 256
	// exitTime is how long a worker has to end by itself.
	exitTime = 5 * time.Second
)

// Count returns how many workers hold these sockets, given the open files that
// a process may have.
func Count(sockets int, files uint64) (int, error) {
	each := int(min(files, preferred+spareFiles)) - spareFiles
	if each*maxWorkers < sockets {
		return 0, fmt.Errorf("%d sockets do not fit in %d processes of %d open files: use fewer, or raise `ulimit -n`", sockets, maxWorkers, files)
	}
	return (sockets + each - 1) / each, nil
}

// Pipe is one end of the talk between a load test and a worker.
type Pipe[In, Out any] struct {
	in *gob.Decoder

	mu  sync.Mutex
	out *gob.Encoder
}

// NewPipe returns the end that reads and writes these.
func NewPipe[In, Out any](in io.Reader, out io.Writer) *Pipe[In, Out] {
	return &Pipe[In, Out]{in: gob.NewDecoder(in), out: gob.NewEncoder(out)}
}

// Send is safe for concurrent use.
func (p *Pipe[In, Out]) Send(message Out) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.out.Encode(message)
}

// Receive returns io.EOF once the other end is gone.
func (p *Pipe[In, Out]) Receive() (message In, err error) {
	err = p.in.Decode(&message)
	return message, err
}

// Start runs a worker, one of several that share the processors, and passes
// what it says to hear. The worker must end when its input does, which happens
// when ctx ends or this process dies. The channel then gets how it went.
func Start[In, Out any](ctx context.Context, command []string, several int, hear func(In)) (*Pipe[In, Out], <-chan error, error) {
	cmd := exec.CommandContext(ctx, command[0], command[1:]...)
	cmd.Env = append(os.Environ(), fmt.Sprint("GOMAXPROCS=", max(1, runtime.GOMAXPROCS(0)/several)))
	cmd.Stderr = os.Stderr
	input, inErr := cmd.StdinPipe()
	output, outErr := cmd.StdoutPipe()
	if err := errors.Join(inErr, outErr); err != nil {
		return nil, nil, fmt.Errorf("starting a worker: %w", err)
	}
	cmd.Cancel, cmd.WaitDelay = input.Close, exitTime
	if err := cmd.Start(); err != nil {
		return nil, nil, fmt.Errorf("starting a worker: %w", err)
	}
	pipe, ended := NewPipe[In, Out](output, input), make(chan error, 1)
	go func() {
		message, err := pipe.Receive()
		for ; err == nil; message, err = pipe.Receive() {
			hear(message)
		}
		input.Close()
		_ = cmd.Wait() // The state says the same.
		if ctx.Err() == nil {
			ended <- fmt.Errorf("a worker process ended early (%v): %w", cmd.ProcessState, err)
		}
		close(ended)
	}()
	return pipe, ended, nil
}

// StartInline is Start for a worker that is a function of this process.
func StartInline[In, Out any](ctx context.Context, work func(in io.Reader, out io.Writer) error, hear func(In)) (*Pipe[In, Out], <-chan error) {
	orders, input := io.Pipe()
	output, news := io.Pipe()
	context.AfterFunc(ctx, func() { input.Close() })
	go func() { news.CloseWithError(work(orders, news)) }()
	pipe, ended := NewPipe[In, Out](output, input), make(chan error, 1)
	go func() {
		message, err := pipe.Receive()
		for ; err == nil; message, err = pipe.Receive() {
			hear(message)
		}
		if ctx.Err() == nil {
			ended <- fmt.Errorf("a worker ended early: %w", err)
		}
		close(ended)
	}()
	return pipe, ended
}
