//go:build unix

package uciproc

import (
	"errors"
	"syscall"
)

// Niceness gives an engine a tenth of a contested core: little, but enough to answer in time.
const Niceness = 10

// lowerPriority addresses the engine's process group, as a process id names only one thread on Linux.
func lowerPriority(pid int) error {
	err := syscall.Setpriority(syscall.PRIO_PGRP, pid, Niceness)
	if errors.Is(err, syscall.EACCES) || errors.Is(err, syscall.ESRCH) {
		return nil // it inherited a still lower priority, or has died, which the handshake will report
	}
	return err
}
