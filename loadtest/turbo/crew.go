package turbo

import (
	"context"
	"errors"
	"fmt"
	"io"

	"example.com/rookery/loadtest/internal/worker"
)

// WorkerCommand is the subcommand of `rookery loadtest` that must call Work.
const WorkerCommand = "turbo-worker"

// crew is the load test's hold on its workers.
type crew struct {
	pipes []*worker.Pipe[news, order]
	// done gets each worker's end of a step, and its death.
	done    chan error
	dismiss func()
}

// hire starts the workers, which last until they are dismissed.
func hire(program string, dial worker.Dial, count int, hear func(news)) (*crew, error) {
	ctx, cancel := context.WithCancel(context.Background())
	c, gone := &crew{done: make(chan error, 2*count)}, make(chan struct{})
	c.dismiss = func() {
		cancel()
		for range c.pipes {
			<-gone
		}
	}
	listen := func(n news) {
		if hear(n); n.Failure != "" {
			c.done <- errors.New(n.Failure)
		} else if n.Done {
			c.done <- nil
		}
	}
	for range count {
		pipe, ended, err := startWorker(ctx, program, dial, count, listen)
		if err != nil {
			c.dismiss()
			return nil, err
		}
		c.pipes = append(c.pipes, pipe)
		go func() {
			if err := <-ended; err != nil {
				c.done <- err
			}
			gone <- struct{}{}
		}()
	}
	return c, nil
}

// startWorker runs a process, unless there is a dial, which no other process could use.
func startWorker(ctx context.Context, program string, dial worker.Dial, several int, hear func(news)) (*worker.Pipe[news, order], <-chan error, error) {
	if dial == nil {
		return worker.Start[news, order](ctx, []string{program, "loadtest", WorkerCommand}, several, hear)
	}
	pipe, ended := worker.StartInline[news, order](ctx, func(in io.Reader, out io.Writer) error { return work(ctx, in, out, dial) }, hear)
	return pipe, ended, nil
}

// send gives every worker the order, with its own part.
func (c *crew) send(o order) error {
	for i, pipe := range c.pipes {
		o.Part.First, o.Part.Of = i, len(c.pipes)
		if err := pipe.Send(o); err != nil {
			return fmt.Errorf("a worker process is gone: %w", err)
		}
	}
	return nil
}

// take has all the workers take a step. After an error the crew is of no more use.
func (c *crew) take(ctx context.Context, o order) error {
	err := c.send(o)
	for i := 0; i < len(c.pipes) && err == nil; i++ {
		select {
		case err = <-c.done:
		case <-ctx.Done():
			err = context.Cause(ctx)
		}
	}
	return err
}
