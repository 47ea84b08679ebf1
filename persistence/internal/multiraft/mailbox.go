package multiraft

import (
	"sync/atomic"

	"example.com/rookery/persistence/internal/kv"
)

// mailboxSize bounds the loop's queue, and so the work that one round takes on.
const mailboxSize = 4096

// mailbox carries work from other goroutines to the loop.
type mailbox struct {
	work    chan func(*loop)
	wake    chan struct{}
	closed  chan struct{}
	failure error // set before closed is
	// These two are not work, since whoever sets them must not wait for a hung loop.
	probe     atomic.Bool  // asks for a sync
	usualSync atomic.Int64 // how long other nodes take over one
}

func newMailbox() *mailbox {
	return &mailbox{work: make(chan func(*loop), mailboxSize), wake: make(chan struct{}, 1), closed: make(chan struct{})}
}

// post hands work to the loop, waiting if the mailbox is full.
func (m *mailbox) post(work func(*loop)) error {
	err := m.postQuietly(work)
	select {
	case m.wake <- struct{}{}:
	default:
	}
	return err
}

// postQuietly is like post, for work that can wait until the loop next wakes.
func (m *mailbox) postQuietly(work func(*loop)) error {
	select {
	case m.work <- work:
		return nil
	case <-m.closed:
		return kv.ErrClosed
	}
}

// call runs work on the loop and waits for it.
func (m *mailbox) call(work func(*loop) error) error {
	done := make(chan error, 1)
	if err := m.post(func(l *loop) { done <- work(l) }); err != nil {
		return err
	}
	select {
	case err := <-done:
		return err
	case <-m.closed:
		return kv.ErrClosed
	}
}

func (m *mailbox) close(failure error) {
	m.failure = failure
	close(m.closed)
}

func (m *mailbox) err() error {
	select {
	case <-m.closed:
		return m.failure
	default:
		return nil
	}
}
