package freeport

import "syscall"

// holdForks keeps this process from starting another. A child has a copy of every
// socket until it runs its program, and would keep a port open after Check closed it.
func holdForks() (release func()) {
	syscall.ForkLock.RLock()
	return syscall.ForkLock.RUnlock
}
