// Package stack starts goroutines that are known to go deep. One that begins on
// the smallest stack has it copied at each doubling, with every frame adjusted,
// and that was 7% of the cost of a move.
package stack

// Go runs work on a new goroutine with room to spare.
func Go(work func()) {
	go func() {
		Grow()
		work()
	}()
}

// Grow makes the caller's stack 8 KiB, in one step that is cheap while it is nearly empty.
//
//go:noinline
func Grow() {
	var room [5 << 10]byte
	keep(&room)
}

//go:noinline
func keep(*[5 << 10]byte) {}
