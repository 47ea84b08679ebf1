// Package stack runs work that is known to go deep. A goroutine that begins on
// the smallest stack has it copied at each doubling, with every frame adjusted,
// and that was 7% of the cost of a move.
package stack

import "sync"

// crew is how many goroutines keep their stacks from one piece of work to the next.
const crew = 128

var (
	jobs  = make(chan func())
	hired sync.Once
)

// Hire starts the crew, for the life of the process.
func Hire() {
	hired.Do(func() {
		for range crew {
			go func() {
				for work := range jobs {
					work()
				}
			}()
		}
	})
}

// Go runs work on a goroutine with room to spare. It never waits for one.
func Go(work func()) {
	select {
	case jobs <- work:
	default:
		go func() {
			grow()
			work()
		}()
	}
}

// grow makes the caller's stack 8 KiB, in one step that is cheap while it is nearly empty.
//
//go:noinline
func grow() {
	var room [5 << 10]byte
	keep(&room)
}

//go:noinline
func keep(*[5 << 10]byte) {}
