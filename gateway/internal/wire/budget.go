package wire

import "sync/atomic"

const (
	// Backlog is how many bytes may wait for a client before it is dropped.
	Backlog = 1 << 20
	// allowance is what may always wait, since under TLS every write is queued.
	allowance = 4 << 10
)

// Budget bounds what waits for all clients together. As it runs out each may
// queue less, so it is those who do not read that are dropped, and not their
// neighbours. The sum stays under Size, plus the allowance of each.
type Budget struct {
	Size   int64
	queued atomic.Int64
}

// Queued is how many bytes are waiting.
func (b *Budget) Queued() int64 { return b.queued.Load() }

// take finds room for more bytes behind those that a client has waiting.
func (b *Budget) take(more, waiting int) bool {
	// The share is whole until half is spent, and then falls to nothing. It does
	// not apply to a client that has read all so far.
	free := b.Size - b.queued.Add(int64(more))
	if waiting == 0 && free >= 0 || int64(waiting+more) <= max(allowance, min(Backlog, 2*Backlog*free/b.Size)) {
		return true
	}
	b.give(more)
	return false
}

func (b *Budget) give(bytes int) { b.queued.Add(-int64(bytes)) }
