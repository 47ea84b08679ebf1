package replica

import (
	"errors"
	"sync"
	"time"

	"example.com/rookery/persistence/internal/stored"
)

// What may wait for one group's leader.
const (
	maxQueued      = 1 << 16
	maxQueuedBytes = 8 * stored.MaxCommand
)

// ErrBusy means that too much is waiting for the group. Nothing was written.
var ErrBusy = errors.New("the shard has too many commits waiting")

// request is a proposal if it has a command, a call if it has one, and otherwise a read.
type request struct {
	command []byte
	id      uint64
	began   time.Time // zero unless its latency is measured
	call    func(*leader) error

	done   func(error)
	result error
}

// queue carries requests from any goroutine to the loop.
type queue struct {
	signal chan<- struct{}

	mu       sync.Mutex
	requests []request
	bytes    int
	closed   bool
}

func (q *queue) add(r request) {
	if err := q.push(r); err != nil {
		r.done(err)
		return
	}
	select {
	case q.signal <- struct{}{}:
	default:
	}
}

func (q *queue) push(r request) error {
	q.mu.Lock()
	defer q.mu.Unlock()
	switch {
	case q.closed:
		return ErrNotLeader
	case len(q.requests) >= maxQueued || q.bytes+len(r.command) > maxQueuedBytes:
		return ErrBusy
	}
	q.requests, q.bytes = append(q.requests, r), q.bytes+len(r.command)
	return nil
}

func (q *queue) take() (requests []request) {
	q.mu.Lock()
	defer q.mu.Unlock()
	requests, q.requests, q.bytes = q.requests, nil, 0
	return requests
}

// close refuses new requests. Those that it has can still be taken.
func (q *queue) close() {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.closed = true
}
