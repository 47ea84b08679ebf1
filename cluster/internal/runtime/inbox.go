package runtime

import (
	"sync"
	"time"

	"example.com/rookery/cluster/internal/protoactor"
	rookeryv1 "example.com/rookery/protos/rookery/v1"
)

const (
	// queueLimit bounds the calls that wait for one actor.
	queueLimit = 4096
	// turnLimit bounds the calls in one turn, and turnBytes their commands.
	turnLimit = 256
	turnBytes = 512 << 10
	// patience is the longest that a patient actor's news waits for a turn.
	patience = 250 * time.Millisecond
)

var errQueueFull = rookeryv1.Code_CODE_BUSY.Errorf("this has too many requests waiting; try again shortly")

// inbox is an actor's bounded queue. It signals the mailbox for one turn at a
// time, and for the next only when that has ended, commit and all.
type inbox struct {
	mailbox *protoactor.Mailbox

	mu     sync.Mutex
	queue  []delivery
	wanted bool // another turn is due
	busy   bool // a turn has been signalled, and has not ended
	closed bool
	// patient is as in the last turn's grain.Next. holding runs while news waits for that reason.
	patient bool
	holding *time.Timer
}

// push never turns away the actor's own work, which is bounded where it starts.
func (in *inbox) push(d delivery) *rookeryv1.Error {
	in.mu.Lock()
	defer in.mu.Unlock()
	if d.request != nil && len(in.queue) >= queueLimit {
		return errQueueFull
	}
	if d.call != nil {
		in.queue = append(in.queue, d)
	}
	if !d.canWait || !in.patient {
		in.wanted = true
		in.schedule()
	} else if in.holding == nil {
		in.holding = time.AfterFunc(patience, in.wake)
	}
	return nil
}

// pushOwn is push for a delivery with no request, which cannot be refused.
func (in *inbox) pushOwn(d delivery) { _ = in.push(d) }

// wake asks for a turn.
func (in *inbox) wake() { in.pushOwn(delivery{}) }

func (in *inbox) schedule() {
	if in.wanted && !in.busy && !in.closed {
		in.busy = true
		in.mailbox.Signal()
	}
}

// beginTurn takes the calls that fit in one.
func (in *inbox) beginTurn() (batch []delivery) {
	in.mu.Lock()
	defer in.mu.Unlock()
	if in.holding != nil {
		in.holding.Stop()
		in.holding = nil
	}
	count := 0
	for size := 0; count < min(len(in.queue), turnLimit) && size < turnBytes; count++ {
		call := in.queue[count].call
		size += len(call.GetCommand().GetValue())
		for _, letter := range call.GetMail().GetLetters() {
			size += len(letter.Body.GetValue())
		}
	}
	batch, in.queue = in.queue[:count:count], in.queue[count:]
	if in.wanted = len(in.queue) > 0; !in.wanted {
		in.queue = nil
	}
	return batch
}

func (in *inbox) endTurn(patient bool) {
	in.mu.Lock()
	defer in.mu.Unlock()
	in.busy, in.patient = false, patient
	in.wanted = in.wanted || !patient && len(in.queue) > 0
	in.schedule()
}

// close fails if another turn is on its way.
func (in *inbox) close() bool {
	in.mu.Lock()
	defer in.mu.Unlock()
	in.closed = !in.busy
	return in.closed
}
