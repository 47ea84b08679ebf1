package uciproc

import "syscall"

// childAttributes has the kernel kill the engine with its parent, even one that had no time to
// clean up. The engine's own process group lets lowerPriority reach all its threads.
func childAttributes() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
}
